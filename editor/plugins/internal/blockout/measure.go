package blockout

import (
	"fmt"
	"math"

	"plinth/editor/command"
	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/viewport"
)

func init() {
	command.RegisterTool(command.Tool{
		Name: "measure", Title: "Measure tool", Icon: "measure", Key: "M", Order: 90,
		Help: "Drag from one point to another, or click both, to see how far apart they are, and how long the walk is.",
	}, struct{}{}, func(*command.Call, *struct{}) (viewport.Tool, error) { return new(measureTool), nil })
}

// measureTool shows its last measurement until the next. It changes nothing.
type measureTool struct {
	from, to, cursor geom.Vec3
	pressed          geom.Vec2
	over, held       bool
	open, shown      bool // the second point follows the mouse; there is a first
	walk             walk
}

// pointAt is on the surface. While snapping it is on the grid too, along each axis that lies in that surface.
func pointAt(v *viewport.Viewport, pixel geom.Vec2) geom.Vec3 {
	spot := v.Surface(pixel, nil)
	for i, x := range spot.Point {
		if math.Abs(spot.Normal[i]) < 1e-6 {
			spot.Point[i] = v.Snap(x)
		}
	}
	return spot.Point
}

func (t *measureTool) Update(v *viewport.Viewport, in viewport.Input) error {
	t.over = in.Over || t.held
	if t.over {
		t.cursor = pointAt(v, in.Mouse)
	}
	if t.open {
		t.to = t.cursor
	}
	switch {
	case in.Pressed[input.Left] && t.open:
		t.open = false
	case in.Pressed[input.Left]:
		t.from, t.to, t.pressed, t.open, t.shown, t.held = t.cursor, t.cursor, in.Mouse, true, true, true
	case t.held && !in.Down[input.Left]:
		t.held, t.open = false, !v.Moved(t.pressed)
	}
	if t.shown && !v.Is2D() {
		t.walk.follow(v.Doc(), t.from, t.to)
	}
	return nil
}

// Working makes it [viewport.Timed].
func (t *measureTool) Working() bool { return t.walk.job != nil }

func (t *measureTool) Cancel() bool {
	shown := t.shown
	*t = measureTool{}
	return shown
}

func (t *measureTool) Hint() string {
	if !t.shown {
		return "Drag from one point to another, or click both   ·   Ctrl: invert snapping   ·   Esc: put the tool down"
	}
	d := t.to.Sub(t.from)
	return fmt.Sprintf("%s   ·   X %s, Y %s, Z %s   ·   slope %.3g°%s   ·   Esc: clear",
		viewport.Metres(d.Len()), viewport.Metres(d[0]), viewport.Metres(d[1]), viewport.Metres(d[2]), geom.Snap(geom.Atan2(math.Abs(d[1]), math.Hypot(d[0], d[2])), 0.1), t.walk.hint())
}

func (t *measureTool) Draw(_ *viewport.Viewport, over, _ *debugdraw.Buffer) {
	if t.over {
		dot(over, t.cursor)
	}
	if !t.shown {
		return
	}
	whole, at := t.to.Sub(t.from), t.from
	for _, axis := range [3]int{0, 2, 1} {
		if part := math.Abs(whole[axis]); part > 0.001 && part < whole.Len()-0.001 {
			next := at.Add(geom.Axis(axis).Mul(whole[axis]))
			over.Line(at, next, viewport.Style(geom.AxisColor(axis), 1.5))
			label(over, at.Add(next).Mul(0.5), viewport.Metres(part), geom.AxisColor(axis))
			at = next
		}
	}
	t.walk.draw(over)
	stroke(over, t.from, t.to)
	dot(over, t.from)
	dot(over, t.to)
	label(over, t.from.Add(t.to).Mul(0.5), viewport.Metres(whole.Len()), toolColor)
}
