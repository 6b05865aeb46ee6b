package viewport

import (
	"plinth/engine/debugdraw"
	"plinth/engine/input"
	"plinth/engine/renderable"
	"plinth/engine/scene"
)

// PickOne hands use the next other entity that is clicked, and leaves the selection as it is.
func (s *Views) PickOne(use func(scene.Slot) error) { s.SetTool("link", &pickOne{use: use}) }

type pickOne struct {
	use   func(scene.Slot) error
	under scene.Slot
}

// Update takes a prefab instance or a group whole, unless the selection lies in it or Ctrl is held.
func (t *pickOne) Update(v *Viewport, in Input) error {
	t.under = scene.Root
	if in.Over {
		t.under = v.picker().entityAt(in.Mouse, func(slot scene.Slot) bool { return !v.doc.Selected(slot) })
	}
	if t.under == scene.Root {
		return nil
	}
	if whole := selectionLevels(v.doc, nil, t.under)[0]; in.Mods&input.Ctrl == 0 && !v.doc.Scene.Under(v.doc.Selection().Active, whole) {
		t.under = whole
	}
	if !in.Pressed[input.Left] {
		return nil
	}
	v.ClearTool()
	return t.use(t.under)
}

func (t *pickOne) Draw(v *Viewport, over, _ *debugdraw.Buffer) {
	if t.under == scene.Root || v.doc.Scene.At(t.under) == nil {
		return
	}
	if bounds := renderable.Of(v.doc.World).SubtreeBounds([]scene.Slot{t.under}); !bounds.Empty() {
		over.Box(bounds, v.doc.World.Matrix(scene.Root), Style(linkColor, 2))
	}
	v.Label(over, v.doc.Scene.At(t.under).Name)
}

func (*pickOne) Hint() string {
	return "Click the entity to link to   ·   Ctrl: a part of a prefab or a group   ·   Esc: cancel"
}

func (*pickOne) Cancel() bool { return false }
