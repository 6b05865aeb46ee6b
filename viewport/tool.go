package viewport

import (
	"plinth/engine/debugdraw"
	"plinth/engine/input"
)

// Tool takes the left button while it is in hand, in place of selecting and the gizmo. The camera works meanwhile.
type Tool interface {
	// Update is called in every frame. The left button is down in it only from a
	// press that the tool got, and Over is false while the camera is dragged.
	// An error is shown to the designer, so return it once, not in every frame.
	Update(v *Viewport, in Input) error
	// Draw adds its preview: what goes to over shows on top of the other marks, and what goes to among under them.
	Draw(v *Viewport, over, among *debugdraw.Buffer)
	// Hint says what the mouse and keys do now.
	Hint() string
	// Cancel takes back what has been begun, and reports whether there was anything.
	// Any command may also cancel a gesture that the tool has open.
	Cancel() bool
}

// Keyed is a Tool with keys of its own, which come before the editor's.
type Keyed interface {
	// Key reports whether it took a key that went down. It must not edit: an Update follows.
	Key(e input.Event) bool
}

// Timed is a Tool that goes on working while the mouse rests.
type Timed interface {
	// Working reports whether it needs frames now, with their Seconds.
	Working() bool
}

// Key offers a key to what is dragged, or else to the tool, and reports whether it was taken.
func (v *Viewport) Key(e input.Event) bool {
	if keyed, ok := v.drag.(Keyed); ok {
		return keyed.Key(e)
	}
	keyed, ok := v.tool.(Keyed)
	return ok && !v.draggingWithoutTool() && !v.ShowsGame() && keyed.Key(e)
}

// draggingWithoutTool reports whether a drag that is not the tool's is under way.
func (v *Viewport) draggingWithoutTool() bool { return v.drag != nil && v.drag != drag(toolPress{}) }

func (v *Viewport) updateTool() error {
	if v.tool == nil {
		return nil
	}
	in := v.in
	if v.drag != drag(toolPress{}) {
		in.Down[input.Left], in.Pressed[input.Left], in.Over = false, false, in.Over && v.drag == nil
	}
	return v.tool.Update(v, in)
}

// toolPress marks that the left button is the tool's.
type toolPress struct{}

func (toolPress) update(*Viewport) error { return nil }
func (toolPress) button() input.Button   { return input.Left }
func (toolPress) hint() string           { return "" }
