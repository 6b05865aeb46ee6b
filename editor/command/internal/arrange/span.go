package arrange

import (
	"math"

	"plinth/engine/geom"
	"plinth/engine/mesh"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/engine/world"
	"plinth/project/edit"
)

// span is how far an entity and its descendants reach along one of the world's axes.
type span struct {
	slot      scene.Slot
	low, high float64
}

var noSpan = span{low: math.Inf(1), high: math.Inf(-1)}

func (s *span) at(share float64) float64 { return s.low + (s.high-s.low)*share }

func (s *span) join(low, high float64) { s.low, s.high = min(s.low, low), max(s.high, high) }

// spansOf measures the selection's tops, and all of them together, by the vertices of their
// visible geometry. One that is not visible itself has only boxes to go by, and one without geometry its origin.
func spansOf(e *edit.Edit, axis int) (each []span, all span) {
	w, known := e.Document().World, reaches{}
	each, all = make([]span, len(e.Tops)), noSpan
	var family []scene.Slot
	for i, top := range e.Tops {
		s := noSpan
		family = e.Scene.Subtree(family[:0], top)
		for _, slot := range family {
			for piece := range renderable.Of(w).Submeshes(slot) {
				m := w.Matrix(slot).Mul(&piece.Matrix)
				reach := known.along(piece.Mesh, geom.Vec3{m.Axes[0][axis], m.Axes[1][axis], m.Axes[2][axis]})
				s.join(m.Origin[axis]+reach.low, m.Origin[axis]+reach.high)
			}
			if w.Flags(top)&world.Hidden == 0 {
				continue
			}
			if box := renderable.Of(w).BoundsOf(e.Scene.At(slot)); !box.Empty() {
				box = box.Mapped(w.Matrix(slot))
				s.join(box.Min[axis], box.Max[axis])
			}
		}
		if origin := w.Matrix(top).Origin[axis]; s == noSpan {
			s.join(origin, origin)
		}
		s.slot = top
		each[i] = s
		all.join(s.low, s.high)
	}
	return each, all
}

// reaches remembers how far meshes reach in directions, since kit pieces stand in few.
type reaches map[heading]span

type heading struct {
	mesh      *mesh.Mesh
	direction geom.Vec3
}

func (r reaches) along(m *mesh.Mesh, direction geom.Vec3) span {
	s, known := r[heading{m, direction}]
	if known {
		return s
	}
	s = noSpan
	for i := range m.Indices {
		x := m.Corner(i).Dot(direction)
		s.join(x, x)
	}
	if len(r) < 4096 {
		r[heading{m, direction}] = s
	}
	return s
}
