package panel

import (
	"plinth/editor/internal/ui"
	"plinth/engine/prefab"
	"plinth/engine/scene"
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
	h.Submenu("Prefab", func() { h.Items("ask prefab", "editprefab", "-", "apply", "revert", "-", "unpack") })
}
