package viewport

import (
	"reflect"
	"strings"

	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/project/edit"
)

// carry takes the motions of a drag into a gesture, for the selection or, after Shift, for copies of it.
type carry struct {
	gesture *edit.Gesture
	magnet  *magnet
	copies  *edit.Copies // or nil
	applied []edit.Motion
	refused bool
}

func (v *Viewport) beginCarry(anchor geom.Vec3) *carry {
	c := &carry{magnet: v.newMagnet(anchor), gesture: v.doc.Begin()}
	if v.in.Mods&input.Shift != 0 {
		c.copies = new(edit.Copies)
	}
	return c
}

// moving tells what goes with the drag.
func (c *carry) moving(v *Viewport) func(scene.Slot) bool {
	if c.copies != nil {
		return c.copies.Has
	}
	v.covered()
	return v.marks.set.Has
}

// apply also ends the gesture, unless the drag goes on.
func (c *carry) apply(motions []edit.Motion, goesOn bool) (err error) {
	if !reflect.DeepEqual(motions, c.applied) {
		op := edit.InTurn(motions...)
		if c.copies != nil {
			op = c.copies.Op(motions...)
		}
		c.applied, err = motions, c.gesture.Update(op)
	}
	if !goesOn {
		c.gesture.End()
	}
	if c.refused { // once is enough to say so
		return nil
	}
	c.refused = err != nil
	return err
}

func (c *carry) draw(b *debugdraw.Buffer) {
	if c == nil {
		return
	}
	if c.magnet.met != nil {
		drawVertex(b, *c.magnet.met)
	}
	for _, box := range c.magnet.boxes {
		b.Box(box, new(geom.Identity()), style(guideColor, 2))
	}
}

func drawVertex(b *debugdraw.Buffer, p geom.Vec3) {
	b.Point(p, style(badgeColor, 15))
	b.Point(p, style(guideColor, 10))
}

// vertexDrag takes the selection by one of its vertices to a vertex of something else.
type vertexDrag struct {
	vertex geom.Vec3
	from   geom.Vec2
	carry  *carry // nil until the mouse moves
}

func (v *Viewport) grabVertex() drag {
	if !v.toVertices() {
		return nil
	}
	if p, ok := v.nearestVertex(v.covered()); ok {
		return &vertexDrag{vertex: p, from: v.in.Mouse}
	}
	return nil
}

func (d *vertexDrag) button() input.Button { return input.Left }

func (d *vertexDrag) hint() string { return "Release on a vertex of something else   ·   Esc: cancel" }

func (d *vertexDrag) update(v *Viewport) error {
	if d.carry == nil && !v.Moved(d.from) {
		return nil
	}
	if d.carry == nil {
		d.carry = v.beginCarry(d.vertex)
	}
	if !d.carry.gesture.Open() {
		v.drag = nil
		return nil
	}
	view, axes := v.View(), geom.Identity().Axes
	depth := view.Depth(d.vertex)
	move := edit.Motion{Kind: scene.Move, Offset: view.Unproject(v.in.Mouse, depth).Sub(view.Unproject(d.from, depth)), SkipLocked: true}
	v.in.Vertex = true // the key may come up before the button
	return d.carry.apply(d.carry.magnet.bend(v, move, axes[:], d.carry.moving(v)), v.in.Down[input.Left])
}

// typing is a number that is typed in the middle of a drag.
type typing struct {
	text    string
	entered bool
}

var signKeys = map[input.Key]string{".": ".", ",": ".", "KeypadPoint": ".", "-": "-", "KeypadMinus": "-"}

// Key takes digits, a point, a minus, Backspace and Enter.
func (t *typing) Key(e input.Event) bool {
	digit, sign := strings.TrimPrefix(string(e.Place), "Keypad"), signKeys[e.Key]
	switch {
	case len(digit) == 1 && digit >= "0" && digit <= "9":
		t.text += digit[:min(1, 12-len(strings.TrimPrefix(t.text, "-")))]
	case sign == "-" && strings.HasPrefix(t.text, "-"):
		t.text = t.text[1:]
	case sign == "-":
		t.text = "-" + t.text
	case sign == ".":
		if !strings.Contains(t.text, ".") && len(t.text) < 12 {
			t.text += "."
		}
	case e.Key == "Backspace":
		t.text = t.text[:max(len(t.text)-1, 0)]
	case e.Key == "Enter":
		t.entered = true
	default:
		return false
	}
	return true
}

// amount is false until a digit has been typed.
func (t *typing) amount() (float64, bool) {
	x, err := schema.ParseNumber(strings.TrimSuffix(t.text, "."))
	return x, err == nil
}
