package blockout

import (
	"errors"
	"math"

	"plinth/editor/command"
	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/plugins/blockout"
	"plinth/engine/scene"
	"plinth/project/edit"
	"plinth/viewport"
)

type drawOptions struct {
	Shape string `choices:"box,ramp,stairs,column,arch,wall,opening" help:"What is drawn. An opening is drawn on a wall or a box, and cuts through it."`
}

func init() {
	command.RegisterTool(command.Tool{
		Name: "draw", Title: "Draw tool", Icon: "stairs", Key: "B", Order: 50,
		Help: "Drag a shape's footprint on any surface, and then click at its height.",
	}, drawOptions{"box"}, func(c *command.Call, options *drawOptions) (viewport.Tool, error) {
		if len(c.Args) > 1 {
			choices := append(shapeNames[:len(shapeNames):len(shapeNames)], "opening")
			i, err := c.Choice(1, choices...)
			if err != nil {
				return nil, err
			}
			options.Shape = choices[i]
		}
		return &drawTool{options: options}, nil
	})
}

type phase uint8

const (
	aiming phase = iota
	footprint
	height
)

// drawTool shows what it draws as the real thing, in a gesture.
type drawTool struct {
	options *drawOptions
	phase   phase
	draft   draft
	over    bool       // while aiming, the draft is under the mouse
	on      scene.Slot // what it is drawn on
	mouse   geom.Vec2  // where the phase began
	gesture *edit.Gesture
	shown   shownDraft
	id      scene.ID
}

type shownDraft struct {
	draft
	shape string
}

var toolColor = geom.RGB(0xffd75e)

func (t *drawTool) cutting() bool { return t.options.Shape == "opening" }

func (t *drawTool) Update(v *viewport.Viewport, in viewport.Input) error {
	if t.phase != aiming && !t.gesture.Open() {
		t.phase = aiming
	}
	d := &t.draft
	switch t.phase {
	case aiming:
		return t.aim(v, in)
	case footprint:
		if p, ok := v.OnPlane(in.Mouse, d.frame.Point(d.from), d.frame.Axes[d.out]); ok {
			d.to = d.snapped(v, p)
			d.to[d.out] = d.from[d.out]
		}
		switch {
		case in.Down[input.Left]:
		case d.from == d.to:
			t.Cancel()
			return nil
		case t.cutting():
			return t.finish(v)
		default:
			t.phase, t.mouse = height, in.Mouse
			t.raise(v, in.Mouse)
		}
	case height:
		if in.Over {
			t.raise(v, in.Mouse)
		}
		if in.Pressed[input.Left] {
			return t.finish(v)
		}
	}
	t.show(v)
	return nil
}

func (t *drawTool) aim(v *viewport.Viewport, in viewport.Input) error {
	t.over = in.Over
	if !in.Over {
		return nil
	}
	spot := v.Surface(in.Mouse, nil)
	t.draft, t.on = draftAt(v, spot), spot.Slot
	if !in.Pressed[input.Left] {
		return nil
	}
	if doc := v.Doc(); t.cutting() && (!mayCut(doc.Scene.At(t.on)) || math.Abs(spot.Normal.Dot(geom.Unit(doc.World.Matrix(t.on).Axes[2]))) < 0.9) {
		return errors.New("draw an opening on the front or the back of a blockout wall or box")
	}
	t.phase, t.gesture, t.shown, t.id = footprint, v.Doc().Begin(), shownDraft{}, scene.NewID()
	return nil
}

// raise follows the mouse along the line that leaves the footprint, or where that points at the camera, up the screen.
func (t *drawTool) raise(v *viewport.Viewport, mouse geom.Vec2) {
	d, view := &t.draft, v.View()
	d.to[d.out] = d.from[d.out]
	base, axis := d.frame.Point(d.to), d.frame.Axes[d.out]
	rise := (t.mouse[1] - mouse[1]) * view.PixelAt(view.Depth(base)) * d.side
	if toward := view.Toward(base); math.Abs(toward.Dot(axis)) < 0.95 {
		facing := geom.Unit(toward.Sub(axis.Mul(toward.Dot(axis))))
		from, _ := v.OnPlane(t.mouse, base, facing)
		to, _ := v.OnPlane(mouse, base, facing)
		rise = to.Sub(from).Dot(axis)
	}
	rise = v.Snap(min(max(rise, -1000), 1000))
	if math.Abs(rise) < blockout.MinSize {
		rise = d.side * 0.1
		if v.Snapping() {
			rise = d.side * max(v.Settings.Editing.Grid, blockout.MinSize)
		}
	}
	d.to[d.out] = geom.Round(d.from[d.out] + rise)
}

// op is the zero Op while the draft makes nothing.
func (t *drawTool) op(v *viewport.Viewport) (edit.Op, error) {
	d := t.draft
	switch {
	case d.from == d.to:
		return edit.Op{}, nil
	case t.cutting():
		into, _ := v.Doc().World.Matrix(t.on).Inverse() // a flat wall gives an empty opening
		b := geom.EmptyBox()
		b.Add(into.Point(d.frame.Point(d.from)))
		b.Add(into.Point(d.frame.Point(d.to)))
		b.Min[1] = max(b.Min[1], 0)
		if min(b.Size()[0], b.Size()[1]) < blockout.MinSize {
			return edit.Op{}, nil
		}
		size := geom.RoundVec(b.Size())
		return cut([]scene.Slot{t.on}, blockout.Opening{Offset: geom.Round(b.Center()[0]), Sill: geom.Round(b.Min[1]), Width: size[0], Height: size[1]}), nil
	case t.phase == footprint:
		d.to[d.out] += 2 * blockout.MinSize * d.side
	}
	e, err := d.entity(t.options.Shape)
	if err != nil {
		return edit.Op{}, err
	}
	e.ID = t.id
	op := edit.Add(e, e.Transform.Position)
	op.Label = "Draw"
	return op, nil
}

// show keeps what it last showed while the draft is refused, as one under a centimetre is. Finish says why.
func (t *drawTool) show(v *viewport.Viewport) {
	if now := (shownDraft{t.draft, t.options.Shape}); now != t.shown {
		t.shown = now
		if op, err := t.op(v); err == nil {
			_ = t.gesture.Update(op)
		}
	}
}

func (t *drawTool) finish(v *viewport.Viewport) error {
	defer t.Cancel()
	op, err := t.op(v)
	if err == nil {
		err = t.gesture.Update(op)
	}
	if err == nil {
		t.gesture.End()
	}
	return err
}

func (t *drawTool) Cancel() bool {
	begun := t.phase != aiming
	t.gesture.Cancel()
	t.phase, t.over = aiming, false
	return begun
}

func (t *drawTool) Key(e input.Event) bool {
	turns := t.phase != aiming && e.Key == "R" && e.Mods&input.Ctrl == 0
	if turns {
		t.draft.turns++
	}
	return turns
}

func (t *drawTool) Hint() string {
	const more = "   ·   Ctrl: invert snapping   ·   Esc: "
	switch {
	case t.cutting():
		return "Drag a rectangle on a wall to cut it out" + more + "cancel"
	case t.phase == footprint:
		return "Release, and then set the height   ·   R: turn" + more + "cancel"
	case t.phase == height:
		return "Move the mouse to set the height, and click   ·   R: turn" + more + "cancel"
	}
	return "Drag a footprint on any surface" + more + "put the tool down"
}

func (t *drawTool) Draw(_ *viewport.Viewport, over, _ *debugdraw.Buffer) {
	d := &t.draft
	if t.phase == aiming {
		if t.over {
			dot(over, d.frame.Point(d.from))
		}
		return
	}
	over.Box(d.bounds(), &d.frame, viewport.Style(toolColor, 1.5))
	base := d.to
	base[d.out] = d.from[d.out]
	for axis := range 3 { // the edges that meet at the footprint's last corner
		end := base
		end[axis] = d.from[axis]
		if axis == d.out {
			end = d.to
		}
		if end != base {
			label(over, d.frame.Point(base.Add(end).Mul(0.5)), metres(end[axis]-base[axis]), toolColor)
		}
	}
	dot(over, d.frame.Point(d.to))
}

func dot(b *debugdraw.Buffer, at geom.Vec3) {
	b.Point(at, viewport.Style(geom.RGB(0x14161b), 11))
	b.Point(at, viewport.Style(toolColor, 7))
}

func label(b *debugdraw.Buffer, at geom.Vec3, text string, color geom.Color) {
	s := viewport.Style(color, 0)
	s.Center, s.Plate = true, true
	b.Text(at, text, s)
}
