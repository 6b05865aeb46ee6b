package blockout

import (
	"errors"
	"slices"

	"plinth/editor/command"
	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/plugins/blockout"
	"plinth/engine/scene"
	"plinth/project/edit"
	"plinth/viewport"
)

type reshapeOptions struct {
	Mode string `choices:"extrude,inset,bevel,hollow" help:"What a drag does to the face, the edge or the solid that it begins on."`
}

func init() {
	command.RegisterTool(command.Tool{
		Name: "reshape", Title: "Reshape tool", Icon: "extrude", Key: "A", Order: 53, Only3D: true, Help: "Drag a face to extrude or inset it, an edge to bevel it, or a solid to hollow it.",
	}, reshapeOptions{extrude}, func(c *command.Call, o *reshapeOptions) (viewport.Tool, error) {
		return &reshapeTool{options: o}, choose(c, &o.Mode, extrude, inset, bevel, hollow)
	})
}

// reshapeTool works on the element that is pressed, and if that is selected, on all that are.
type reshapeTool struct {
	options  *reshapeOptions
	element  viewport.Element
	over     bool
	pressed  geom.Vec2
	subject  subject
	gesture  *edit.Gesture
	distance float64 // 0 until the mouse has moved
	typed    viewport.NumberEntry
	refused  bool
}

// Gridded makes it snap by default.
func (*reshapeTool) Gridded() {}

func (t *reshapeTool) Update(v *viewport.Viewport, in viewport.Input) error {
	if !t.gesture.Open() {
		return t.aim(v, in)
	}
	if !in.Down[input.Left] || t.typed.Entered {
		defer t.gesture.End()
	}
	distance, typed := t.typed.Amount()
	switch view := v.View(); {
	case typed:
	case t.distance == 0 && !v.Moved(t.pressed):
		return nil
	case t.options.Mode == extrude:
		distance = snapSize(v, pulled(v, t.element.Point, t.element.Normal, t.pressed, in.Mouse))
	default:
		distance = snapSize(v, in.Mouse.Sub(t.pressed).Len()*view.PixelAt(view.Depth(t.element.Point))/2)
	}
	if distance == t.distance || distance < 0.001 && (t.options.Mode != extrude || distance > -0.001) {
		return nil
	}
	t.distance = distance
	err := t.gesture.Update(reshape([]subject{t.subject}, t.options.Mode, distance))
	if t.refused { // once is enough to say so
		return nil
	}
	t.refused = err != nil
	return err
}

func (t *reshapeTool) aim(v *viewport.Viewport, in viewport.Input) (err error) {
	kind, d := scene.Face, v.Doc()
	if t.options.Mode == bevel {
		kind = scene.Edge
	}
	t.element, t.over = v.ElementAt(in.Mouse, kind)
	t.over = t.over && in.Over
	if !in.Pressed[input.Left] {
		return nil
	} else if !t.over {
		return errors.New("press on a shape, a primitive or a solid; of a room or a sweep, first make a solid")
	}
	slot, before := d.Scene.Slot(t.element.Entity), d.Selection()
	handles, same := []int{t.element.Object}, before.Component == blockout.SolidType && before.Active == slot
	if same && slices.Contains(before.Handles, t.element.Object) {
		handles = before.Handles
	} else if same && in.Mods&input.Shift != 0 {
		handles = append(slices.Clone(before.Handles), t.element.Object)
	}
	d.Select(slot)
	if err := d.SelectHandles(blockout.SolidType, handles...); err != nil {
		return err
	}
	if t.subject, err = subjectOf(d, slot); err == nil {
		t.gesture, t.pressed, t.distance, t.typed, t.refused = d.Begin(), in.Mouse, 0, viewport.NumberEntry{}, false
	}
	return err
}

func (t *reshapeTool) Key(e input.Event) bool { return t.gesture.Open() && t.typed.Key(e) }

func (t *reshapeTool) Draw(v *viewport.Viewport, over, _ *debugdraw.Buffer) {
	if t.gesture.Open() && t.distance != 0 {
		v.Label(over, viewport.Metres(t.distance))
	} else if t.over {
		v.MarkElement(over, t.element)
	}
}

func (t *reshapeTool) Hint() string {
	if t.gesture.Open() {
		return "Release to keep it   ·   Type a number, then Enter   ·   Ctrl: invert snapping   ·   Esc: cancel"
	}
	return "Drag to " + t.options.Mode + "   ·   Shift + click: select more to go with it   ·   Esc: put the tool down"
}

func (t *reshapeTool) Cancel() bool {
	begun := t.gesture.Open()
	t.gesture.Cancel()
	t.over = false
	return begun
}
