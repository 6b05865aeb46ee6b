package panel

import (
	"errors"

	"plinth/editor/internal/ui"
	"plinth/engine/scene"
	"plinth/internal/prefab"
	"plinth/project/edit"
)

// prefabMarks cuts off the end of a row what says that the entity has been added to an instance, or has overrides.
func (t *Tree) prefabMarks(h *Host, r *ui.Rect, e *scene.Entity) {
	if len(t.doc.Instances().Overrides(t.doc.Scene, e)) > 0 || e.IsInstance() && len(e.Prefab.Overrides) > 0 {
		box := r.Right(12)
		h.Plate(box.Centered(6, 6), prefabColor)
		h.Tip(box, "It has overrides")
	}
	if prefab.Added(t.doc.Scene, e) {
		box := r.Right(14)
		h.SizedIcon(box, "add", 14, prefabColor)
		h.Tip(box, "Added to this instance; it is not in the prefab")
	}
}

// PrefabItems puts what can be done with prefabs in a menu.
func (h *Host) PrefabItems() {
	h.Submenu("Prefab", func() {
		var noSelection, noInstance error
		if doc := h.Doc(); doc != nil && len(doc.Tops()) == 0 {
			noSelection, noInstance = edit.ErrNoSelection, edit.ErrNoSelection
		} else if doc != nil && doc.PrefabOf(doc.Selection().Active) == nil {
			noInstance = errors.New("the selection is no prefab instance")
		}
		h.ItemAs("ask prefab", ui.Item{Disabled: noSelection})
		h.ItemAs("editprefab", ui.Item{Disabled: noInstance})
		h.Items("-", "apply", "revert")
	})
}
