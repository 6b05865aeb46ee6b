package viewport

import (
	"reflect"

	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/scene"
	"plinth/project/edit"
)

// dragEdit takes the motions of a drag into a gesture, for the selection or, after Shift, for copies of it.
type dragEdit struct {
	gesture *edit.Gesture
	snapper *snapper
	copies  *edit.Copies // or nil
	applied []edit.Motion
	refused bool
}

func (v *Viewport) beginDragEdit(anchor geom.Vec3) *dragEdit {
	c := &dragEdit{snapper: v.newSnapper(anchor), gesture: v.doc.Begin()}
	if v.in.Mods&input.Shift != 0 {
		c.copies = new(edit.Copies)
	}
	return c
}

// moving tells what goes with the drag.
func (c *dragEdit) moving(v *Viewport) func(scene.Slot) bool {
	if c.copies != nil {
		return c.copies.Has
	}
	v.selection.subtree()
	return v.selection.set.Has
}

// apply also ends the gesture, unless the drag goes on.
func (c *dragEdit) apply(motions []edit.Motion, goesOn bool) (err error) {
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

func (c *dragEdit) draw(b *debugdraw.Buffer) {
	if c == nil {
		return
	}
	if c.snapper.target != nil {
		drawVertex(b, *c.snapper.target)
	}
	for _, box := range c.snapper.boxes {
		b.Box(box, new(geom.Identity()), Style(guideColor, 2))
	}
}

func drawVertex(b *debugdraw.Buffer, p geom.Vec3) {
	b.Point(p, Style(badgeColor, 15))
	b.Point(p, Style(guideColor, 10))
}

// vertexDrag takes the selection by one of its vertices to a vertex of something else.
type vertexDrag struct {
	vertex geom.Vec3
	from   geom.Vec2
	edit   *dragEdit // nil until the mouse moves
}

func (m manipulator) grabVertex() drag {
	if !m.toVertices() {
		return nil
	}
	if p, ok := m.viewport.picker().nearestVertex(m.viewport.in.Mouse, m.viewport.selection.subtree()); ok {
		return &vertexDrag{vertex: p, from: m.viewport.in.Mouse}
	}
	return nil
}

func (d *vertexDrag) button() input.Button { return input.Left }

func (d *vertexDrag) hint() string { return "Release on a vertex of something else   ·   Esc: cancel" }

func (d *vertexDrag) update(v *Viewport) error {
	if d.edit == nil && !v.Moved(d.from) {
		return nil
	}
	if d.edit == nil {
		d.edit = v.beginDragEdit(d.vertex)
	}
	if !d.edit.gesture.Open() {
		v.drag = nil
		return nil
	}
	view, axes := v.View(), geom.Identity().Axes
	depth := view.Depth(d.vertex)
	move := edit.Motion{Kind: scene.Move, Offset: view.Unproject(v.in.Mouse, depth).Sub(view.Unproject(d.from, depth)), SkipLocked: true}
	v.in.Vertex = true // the key may come up before the button
	return d.edit.apply(d.edit.snapper.snap(v, move, axes[:], d.edit.moving(v)), v.in.Down[input.Left])
}
