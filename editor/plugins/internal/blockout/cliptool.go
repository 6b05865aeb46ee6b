package blockout

import (
	"errors"

	"plinth/editor/command"
	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/plugins/blockout"
	"plinth/engine/scene"
	"plinth/project/edit"
	"plinth/viewport"
)

type clipOptions struct {
	Split bool `help:"Keeps both parts, as two solids."`
}

func init() {
	command.RegisterTool(command.Tool{
		Name: "clip", Title: "Clip tool", Icon: "clip", Key: "C", Order: 54, Only3D: true, Help: "Draw a line across a shape or a solid, and click the side that is to go.",
	}, clipOptions{}, func(_ *command.Call, o *clipOptions) (viewport.Tool, error) { return &clipTool{options: o}, nil })
}

// clipTool cuts square into the surface that its line is drawn on. It works on the selected bodies, unless the line begins on another.
type clipTool struct {
	options  *clipOptions
	phase    phase // in the last, the side is chosen
	line     draft
	over     bool
	held     bool
	subjects []subject
	normal   geom.Vec3 // that is shown; zero before any is
	gesture  *edit.Gesture
}

// Gridded makes it snap by default.
func (*clipTool) Gridded() {}

func (t *clipTool) Update(v *viewport.Viewport, in viewport.Input) error {
	if t.phase != aiming && !t.gesture.Open() {
		t.phase = aiming
	}
	t.over = in.Over
	switch t.phase {
	case aiming:
		return t.aim(v, in)
	case footprint:
		if p, ok := t.line.at(v, in.Mouse); ok {
			t.line.to = p
		}
		ends := in.Pressed[input.Left] || t.held && !in.Down[input.Left]
		t.held = t.held && in.Down[input.Left]
		if ends && t.line.to != t.line.from {
			t.phase = height
		}
		if t.phase == height && t.options.Split {
			return t.chooseSide(v, in.Mouse, true)
		}
		return nil
	default:
		return t.chooseSide(v, in.Mouse, in.Pressed[input.Left])
	}
}

func (t *clipTool) aim(v *viewport.Viewport, in viewport.Input) (err error) {
	var spot viewport.Spot
	t.line, spot = planeUnder(v, in.Mouse)
	if !in.Pressed[input.Left] {
		return nil
	}
	d := v.Doc()
	if spot.Slot != scene.Root && blockout.HasBody(d.Scene.At(spot.Slot)) && d.World.Flags(spot.Slot) == 0 && !d.Selected(spot.Slot) && !t.cutsSelection(v) {
		d.Select(spot.Slot)
	}
	if len(d.Tops()) == 0 {
		return errors.New("select what is to be clipped, or begin the line on it")
	}
	if t.subjects, err = selectedSubjects(d); err == nil {
		t.phase, t.held, t.normal, t.gesture = footprint, true, geom.Vec3{}, d.Begin()
	}
	return err
}

// cutsSelection reports whether the line begins at a selected body, as it may on the floor beside one.
func (t *clipTool) cutsSelection(v *viewport.Viewport) bool {
	b := v.SelectionBounds()
	return len(bodiesIn(v.Doc().Scene, v.Doc().Tops())) > 0 && (v.Camera.Ortho || b.Distance(t.line.frame.Point(t.line.from)) < b.Size().Len()/2)
}

func (t *clipTool) chooseSide(v *viewport.Viewport, mouse geom.Vec2, final bool) (err error) {
	from, to := t.line.frame.Point(t.line.from), t.line.frame.Point(t.line.to)
	normal := geom.Unit(to.Sub(from).Cross(t.line.normal()))
	if at, ok := v.OnPlane(mouse, from, t.line.normal()); ok && at.Sub(from).Dot(normal) < 0 {
		normal = normal.Mul(-1)
	}
	if normal != t.normal || final {
		t.normal, err = normal, t.gesture.Update(clip(t.subjects, from, normal, t.options.Split))
	}
	if !final {
		return nil
	}
	if err == nil {
		t.gesture.End()
	}
	t.Cancel()
	return err
}

func (t *clipTool) Draw(_ *viewport.Viewport, over, _ *debugdraw.Buffer) {
	from, to := t.line.frame.Point(t.line.from), t.line.frame.Point(t.line.to)
	if t.phase != aiming {
		beyond := geom.Unit(to.Sub(from)).Mul(50)
		over.Line(from.Sub(beyond), to.Add(beyond), viewport.Style(toolColor.Fade(0.45), 1.25))
		drawSides(over, []geom.Vec3{from, to}, false, 0)
	} else if t.over {
		dot(over, from)
	}
}

func (t *clipTool) Hint() string {
	if t.phase == height {
		return "Click the side that is to go   ·   Esc: cancel"
	}
	return "Drag a line across a shape or a solid, or click its ends   ·   Ctrl: invert snapping   ·   Esc: put the tool down"
}

func (t *clipTool) Cancel() bool {
	begun := t.phase != aiming
	t.gesture.Cancel()
	t.phase, t.over = aiming, false
	return begun
}
