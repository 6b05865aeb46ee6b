package blockout

import (
	"errors"
	"math"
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

type drawOptions struct {
	Shape string `choices:"box,ramp,stairs,column,arch,wall,opening" help:"What is drawn. An opening is drawn on a wall or a box, and cuts through it."`
}

func init() {
	command.RegisterTool(command.Tool{
		Name: "draw", Title: "Draw tool", Icon: "stairs", Key: "B", Order: 50, Only3D: true,
		Help: "Drag a shape's footprint on any surface, and then click at its height.",
	}, drawOptions{"box"}, func(c *command.Call, options *drawOptions) (viewport.Tool, error) {
		return &drawTool{options: options}, choose(c, &options.Shape, append(slices.Clip(shapeNames), "opening")...)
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
	typed   viewport.NumberEntry
	gesture *edit.Gesture
	shown   shownDraft
	id      scene.ID
}

type shownDraft struct {
	draft
	shape string
}

var toolColor, rimColor = geom.RGB(0xffd75e), geom.RGB(0x14161b)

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
		if p, ok := d.at(v, in.Mouse); ok {
			d.to = p
		}
		switch {
		case in.Down[input.Left]:
		case d.from == d.to:
			t.Cancel()
			return nil
		case t.cutting():
			return t.finish(v)
		default:
			t.phase, t.mouse, t.typed = height, in.Mouse, viewport.NumberEntry{}
			t.raise(v, in.Mouse)
		}
	case height:
		if in.Over || t.typed.Text != "" {
			t.raise(v, in.Mouse)
		}
		if in.Pressed[input.Left] || t.typed.Entered {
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
	if t.options.Shape == "wall" && v.PlaneAxis() == 1 {
		spot = footing(v, spot)
	}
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

// raise follows the mouse, or takes the number that has been typed.
func (t *drawTool) raise(v *viewport.Viewport, mouse geom.Vec2) {
	d := &t.draft
	d.to[d.out] = d.from[d.out]
	rise, typed := t.typed.Amount()
	if !typed || rise == 0 {
		rise = snapSize(v, pulled(v, d.frame.Point(d.to), d.normal(), t.mouse, mouse))
	}
	d.to[d.out] = geom.Round(d.from[d.out] + rise*d.side)
}

// Gridded makes it snap by default.
func (*drawTool) Gridded() {}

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
	op := edit.Numbered(edit.Add(e, e.Transform.Position))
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
	if err != nil {
		return err
	}
	return t.gesture.Finish(op)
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
	return turns || t.phase == height && t.typed.Key(e)
}

func (t *drawTool) Hint() string {
	const more = "   ·   Ctrl: invert snapping   ·   Esc: "
	switch {
	case t.cutting():
		return "Drag a rectangle on a wall to cut it out" + more + "cancel"
	case t.phase == footprint:
		return "Release, and then set the height   ·   R: turn" + more + "cancel"
	case t.phase == height:
		return "Move the mouse to set the height, and click; or type it   ·   R: turn" + more + "cancel"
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
			label(over, d.frame.Point(base.Add(end).Mul(0.5)), viewport.Metres(end[axis]-base[axis]), toolColor)
		}
	}
	dot(over, d.frame.Point(d.to))
}

func dot(b *debugdraw.Buffer, at geom.Vec3) {
	b.Point(at, viewport.Style(rimColor, 11))
	b.Point(at, viewport.Style(toolColor, 7))
}

func stroke(b *debugdraw.Buffer, from, to geom.Vec3) {
	b.Line(from, to, viewport.Style(rimColor, 4.5))
	b.Line(from, to, viewport.Style(toolColor, 2))
}

func label(b *debugdraw.Buffer, at geom.Vec3, text string, color geom.Color) {
	s := viewport.Style(color, 0)
	s.Center, s.Plate = true, true
	b.Text(at, text, s)
}
