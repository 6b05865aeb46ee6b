package viewport

import (
	"math"

	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/mesh"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/engine/world"
	"plinth/project/edit"
)

// How near, in points, a vertex or a box must be to attract.
const (
	vertexReach = 30
	boxReach    = 14
)

// maxVertices is the most that one search reads of an entity or a selection.
const maxVertices = 300000

// nearestVertex returns the vertex of some entities that shows nearest to the cursor; of two in line, the nearer.
func (v *Viewport) nearestVertex(slots []scene.Slot) (found geom.Vec3, ok bool) {
	view, w, best, budget := v.View(), v.doc.World, math.Inf(1), maxVertices
	offer := func(p geom.Vec3) {
		pixel, visible := view.Project(p)
		depth := view.Depth(p)
		// Depth counts for a little, so that what is behind loses to what is nearly in line with it.
		if score := pixel.Sub(v.in.Mouse).Len() + 60*v.Scale*math.Log(max(depth, 1e-9)); visible && score < best {
			found, best, ok = p, score, true
		}
	}
	for _, slot := range slots[:min(len(slots), maxVertices/100)] {
		if !renderable.Of(w).HasGeometry(slot) {
			if v.hasIcon(slot) {
				offer(w.Matrix(slot).Origin)
			}
			continue
		}
		renderable.Of(w).Meshes(v.doc.Scene.At(slot), func(shape *mesh.Mesh, within *geom.Affine) {
			m := w.Matrix(slot).Mul(within)
			for _, p := range shape.Positions[:min(len(shape.Positions), budget)] {
				offer(m.Point(geom.Wide(p)))
			}
			budget = max(budget-len(shape.Positions), 0)
		})
	}
	return found, ok
}

// VertexUnder returns the nearest vertex of what is under the cursor, or else close to it.
func (v *Viewport) VertexUnder(accept func(scene.Slot) bool) (geom.Vec3, bool) {
	view := v.View()
	if hit, ok := v.cast(&view, v.in.Mouse, accept); ok {
		return v.nearestVertex([]scene.Slot{hit.Slot})
	}
	var slots []scene.Slot
	renderable.Of(v.doc.World).Touching(new(v.around(&view, v.in.Mouse, vertexReach)), func(o *renderable.Object) bool { return len(slots) < maxUnder && accept(o.Slot) },
		func(slot scene.Slot) { slots = append(slots, slot) })
	return v.nearestVertex(slots)
}

// toVertices reports whether a drag would go from vertex to vertex.
func (v *Viewport) toVertices() bool {
	return v.tool == nil && len(v.doc.Tops()) > 0 && v.doc.Selection().Component == nil && v.in.Vertex
}

// magnet bends a move toward the geometry that stands still. It is made before anything has moved.
type magnet struct {
	mode   world.SnapTo
	anchor geom.Vec3 // the point that goes to a vertex or a surface
	up     geom.Vec3 // of the active entity
	bounds geom.Box
	below  float64    // how far the geometry reaches under the anchor, along up
	met    *geom.Vec3 // the point that has attracted it, or nil
	boxes  []geom.Box // those that it touches
}

func (v *Viewport) newMagnet(anchor geom.Vec3) *magnet {
	w := v.doc.World
	m := &magnet{mode: w.System.UI.SnapTo, anchor: anchor, bounds: v.SelectionBounds(), up: geom.Unit(w.Matrix(v.doc.Selection().Active).Axes[1])}
	if m.up == (geom.Vec3{}) || v.doc.Selection().Component != nil {
		m.up = geom.Axis(1)
	} else if m.mode == world.SnapToNormals {
		frame := geom.TurnBetween(geom.Axis(1), m.up)
		own, at := geom.EmptyBox(), new(frame.Transposed()).Vector(anchor)
		for _, slot := range v.covered() {
			own.Join(v.doc.PieceBounds(slot, &frame))
		}
		m.below = standoff(geom.Box{Min: own.Min.Sub(at), Max: own.Max.Sub(at)}, geom.Axis(1))
	}
	return m
}

// bend returns the motions that take the place of a move along free directions.
func (m *magnet) bend(v *Viewport, move edit.Motion, free []geom.Vec3, moving func(scene.Slot) bool) []edit.Motion {
	accept := func(slot scene.Slot) bool { return !moving(slot) }
	along := func(offset geom.Vec3) (sum geom.Vec3) {
		for _, axis := range free {
			sum = sum.Add(axis.Mul(geom.Snap(offset.Dot(axis), 1e-6)))
		}
		return sum
	}
	m.met, m.boxes = nil, nil
	switch mode := m.mode; {
	case v.in.Vertex || mode == world.SnapToVertices && v.in.Mods&input.Ctrl == 0:
		if p, ok := v.VertexUnder(accept); ok {
			m.met, move.Offset = &p, along(p.Sub(m.anchor))
		}
	case v.in.Mods&input.Ctrl != 0:
	case mode == world.SnapToBoxes:
		move.Offset = m.abut(v, move.Offset, free, accept)
	case (mode == world.SnapToSurfaces || mode == world.SnapToNormals) && len(free) > 1 && !v.Flat():
		spot := v.Surface(v.in.Mouse, accept)
		if m.met = &spot.Point; mode == world.SnapToNormals && spot.Normal != (geom.Vec3{}) {
			move.Offset = spot.Point.Add(spot.Normal.Mul(m.below)).Sub(m.anchor)
			return []edit.Motion{{Kind: scene.Rotate, Turn: geom.TurnBetween(m.up, spot.Normal), Pivot: &m.anchor, SkipLocked: true}, move}
		}
		box := geom.Box{Min: m.bounds.Min.Sub(m.anchor), Max: m.bounds.Max.Sub(m.anchor)}
		at, outward := v.foothold(spot, v.snapping(), accept)
		move.Offset = at.Add(outward.Mul(standoff(box, outward))).Sub(m.anchor)
	}
	return []edit.Motion{move}
}

// abut moves a little more along each free axis of the world, where that brings a side of the box level with a neighbour's.
func (m *magnet) abut(v *Viewport, offset geom.Vec3, free []geom.Vec3, accept func(scene.Slot) bool) geom.Vec3 {
	view, own := v.View(), geom.Box{Min: m.bounds.Min.Add(offset), Max: m.bounds.Max.Add(offset)}
	reach := boxReach * v.Scale * view.PixelAt(view.Depth(own.Center()))
	margin := geom.Vec3{reach, reach, reach}
	var others []geom.Box
	for _, slot := range v.doc.PiecesNear(geom.Box{Min: own.Min.Sub(margin), Max: own.Max.Add(margin)}) {
		if accept(slot) && !v.doc.World.Concealed().Has(slot) && len(others) < maxOverlay {
			others = append(others, v.doc.PieceBounds(slot, new(geom.Identity())))
		}
	}
	for _, direction := range free {
		for i := range 3 {
			if math.Abs(direction[i]) < 1-1e-9 {
				continue
			}
			pull, by := reach, -1
			for n, b := range others {
				for _, gap := range [4]float64{b.Min[i] - own.Max[i], b.Max[i] - own.Min[i], b.Min[i] - own.Min[i], b.Max[i] - own.Max[i]} {
					if math.Abs(gap) < math.Abs(pull) {
						pull, by = gap, n
					}
				}
			}
			if by >= 0 {
				offset[i], m.boxes = geom.Snap(offset[i]+pull, 1e-6), append(m.boxes, others[by])
			}
		}
	}
	return offset
}
