package viewport

import (
	"math"

	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/project/edit"
)

// How near, in points, a vertex or a box must be to attract.
const (
	vertexReach = 30
	boxReach    = 14
)

// VertexUnder returns the nearest vertex of what is under the cursor, or else close to it.
func (v *Viewport) VertexUnder(accept func(scene.Slot) bool) (geom.Vec3, bool) {
	if hit, ok := v.picker().cast(v.in.Mouse, accept); ok {
		return v.picker().nearestVertex(v.in.Mouse, []scene.Slot{hit.Slot})
	}
	var slots []scene.Slot
	renderable.Of(v.doc.World).Touching(new(v.picker().around(v.in.Mouse, vertexReach)), func(o *renderable.Object) bool { return len(slots) < maxUnder && accept(o.Slot) },
		func(slot scene.Slot) { slots = append(slots, slot) })
	return v.picker().nearestVertex(v.in.Mouse, slots)
}

// toVertices reports whether a drag would go from vertex to vertex.
func (m manipulator) toVertices() bool {
	return m.viewport.tool == nil && len(m.viewport.doc.Tops()) > 0 && m.viewport.doc.Selection().Component == nil && m.viewport.in.Vertex
}

// snapper bends a move toward the geometry that stands still. It is made before anything has moved.
type snapper struct {
	mode   SnapTo
	anchor geom.Vec3 // the point that goes to a vertex or a surface
	up     geom.Vec3 // of the active entity
	bounds geom.Box
	below  float64    // how far the geometry reaches under the anchor, along up
	target *geom.Vec3 // the point that has attracted it, or nil
	boxes  []geom.Box // those that it touches
}

func (v *Viewport) newSnapper(anchor geom.Vec3) *snapper {
	w := v.doc.World
	m := &snapper{mode: v.Settings.Editing.SnapTo, anchor: anchor, bounds: v.SelectionBounds(), up: geom.Unit(w.Matrix(v.doc.Selection().Active).Axes[1])}
	if m.up == (geom.Vec3{}) || v.doc.Selection().Component != nil {
		m.up = geom.Axis(1)
	} else if m.mode == SnapToNormals {
		frame := geom.TurnBetween(geom.Axis(1), m.up)
		own, at := geom.EmptyBox(), new(frame.Transposed()).Vector(anchor)
		for _, slot := range v.selection.subtree() {
			own.Join(edit.PlacedBounds(v.doc, slot, &frame))
		}
		m.below = standoff(geom.Box{Min: own.Min.Sub(at), Max: own.Max.Sub(at)}, geom.Axis(1))
	}
	return m
}

// snap returns the motions that take the place of a move along free directions.
func (m *snapper) snap(v *Viewport, move edit.Motion, free []geom.Vec3, moving func(scene.Slot) bool) []edit.Motion {
	accept := func(slot scene.Slot) bool { return !moving(slot) }
	along := func(offset geom.Vec3) (sum geom.Vec3) {
		for _, axis := range free {
			sum = sum.Add(axis.Mul(geom.Snap(offset.Dot(axis), 1e-6)))
		}
		return sum
	}
	m.target, m.boxes = nil, nil
	switch mode := m.mode; {
	case v.in.Vertex || mode == SnapToVertices && v.in.Mods&input.Ctrl == 0:
		if p, ok := v.VertexUnder(accept); ok {
			m.target, move.Offset = &p, along(p.Sub(m.anchor))
		}
	case v.in.Mods&input.Ctrl != 0:
	case mode == SnapToBoxes:
		move.Offset = m.alignBoxes(v, move.Offset, free, accept)
	case (mode == SnapToSurfaces || mode == SnapToNormals) && len(free) > 1 && !v.Is2D():
		spot := v.Surface(v.in.Mouse, accept)
		m.target = &spot.Point
		if mode == SnapToNormals && spot.Normal != (geom.Vec3{}) {
			move.Offset = spot.Point.Add(spot.Normal.Mul(m.below)).Sub(m.anchor)
			return []edit.Motion{{Kind: scene.Rotate, Turn: geom.TurnBetween(m.up, spot.Normal), Pivot: &m.anchor, SkipLocked: true}, move}
		}
		box := geom.Box{Min: m.bounds.Min.Sub(m.anchor), Max: m.bounds.Max.Sub(m.anchor)}
		at, outward := v.Placer().restingPoint(spot, v.Snapping(), accept)
		move.Offset = at.Add(outward.Mul(standoff(box, outward))).Sub(m.anchor)
	}
	return []edit.Motion{move}
}

// alignBoxes moves a little more along each free axis of the world, where that brings a side of the box level with a neighbour's.
func (m *snapper) alignBoxes(v *Viewport, offset geom.Vec3, free []geom.Vec3, accept func(scene.Slot) bool) geom.Vec3 {
	view, own := v.View(), geom.Box{Min: m.bounds.Min.Add(offset), Max: m.bounds.Max.Add(offset)}
	reach := boxReach * v.Scale * view.PixelAt(view.Depth(own.Center()))
	margin := geom.Vec3{reach, reach, reach}
	var others []geom.Box
	for _, slot := range edit.PlacedNear(v.doc, geom.Box{Min: own.Min.Sub(margin), Max: own.Max.Add(margin)}) {
		if accept(slot) && !v.doc.World.Concealed().Has(slot) && len(others) < maxOverlay {
			others = append(others, edit.PlacedBounds(v.doc, slot, new(geom.Identity())))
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
