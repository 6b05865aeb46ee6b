package viewport

import (
	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/scene"
)

// manipulator is the gizmo, the rectangle and the handles of the selection in one view: where they are, which is hot, and what a press grabs.
type manipulator struct{ viewport *Viewport }

func (v *Viewport) manipulator() manipulator { return manipulator{v} }

// grab returns nil if the mouse is on none of them.
func (m manipulator) grab() drag {
	for _, grab := range []func() drag{m.grabHandle, m.grabVertex, m.grabGizmo, m.grabRect} {
		if grabbed := grab(); grabbed != nil {
			return grabbed
		}
	}
	return nil
}

func (m manipulator) draw(b *debugdraw.Buffer) {
	v := m.viewport
	view := v.View()
	switch d := v.drag.(type) {
	case *gizmoDrag:
		d.Draw(b, &view)
		d.edit.draw(b)
		d.Label(v, b)
	case *handleDrag:
		d.Label(v, b)
	case *vertexDrag:
		d.edit.draw(b)
	case *marquee:
		d.draw(v, b)
	case nil:
		if d, ok := m.grabVertex().(*vertexDrag); ok && v.in.Over {
			drawVertex(b, d.vertex)
		}
	}
	if _, held := v.drag.(*gizmoDrag); !held && !v.placing.Open() && !m.toVertices() {
		if g, ok := m.gizmo(); ok {
			g.Draw(b, &view, m.hotHandle())
		}
	}
	m.drawRect(b)
}

func (m manipulator) drawHandles(b *debugdraw.Buffer) {
	s := m.viewport.doc.Selection()
	chosen := map[int]bool{}
	for _, object := range s.Handles {
		chosen[object] = true
	}
	for _, h := range handlesOf(m.viewport.doc) {
		color := plainColor
		if h.item.Component == s.Component && chosen[h.item.Object] {
			color = selectedColor
		}
		b.Point(h.at, Style(badgeColor, 12))
		b.Point(h.at, Style(color, 8))
	}
	if item, over := m.viewport.picker().handleAt(m.viewport.in.Mouse); over && m.viewport.in.Over && m.viewport.drag == nil && !m.editsElements() {
		c := m.viewport.doc.World.Context(s.Active)
		if named, ok := c.Entity.Component(item.Component).(scene.NamedHandles); ok {
			b.Text(m.viewport.doc.Pose(item).Origin, named.HandleName(c, item.Object), debugdraw.Style{Color: plainColor, Offset: geom.Vec2{16, -16}, Plate: true})
		}
	}
}
