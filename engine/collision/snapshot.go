package collision

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"plinth/engine/geom"
)

const (
	cellSize = 8   // metres
	maxCells = 256 // that one shape is listed in
)

// Snapshot is some shapes, in a grid that is seen from above. It never changes. The zero Snapshot is empty.
type Snapshot struct {
	cells map[[2]int32][]*Shape
	vast  []*Shape // too large for the grid
}

// cellsOf returns the first and last that a box lies in, and whether they are too many.
func cellsOf(b *geom.Box) (first, last [2]int32, vast bool) {
	cell := func(x float64) int32 { return int32(math.Floor(min(max(x, -reach), reach) / cellSize)) }
	first, last = [2]int32{cell(b.Min[0]), cell(b.Min[2])}, [2]int32{cell(b.Max[0]), cell(b.Max[2])}
	return first, last, int64(last[0]-first[0]+1)*int64(last[1]-first[1]+1) > maxCells
}

// With returns a snapshot that has some shapes less, and some more.
func (s *Snapshot) With(removed, added []*Shape) *Snapshot {
	next, own := &Snapshot{maps.Clone(s.cells), slices.Clone(s.vast)}, map[[2]int32]bool{}
	if next.cells == nil {
		next.cells = map[[2]int32][]*Shape{}
	}
	change := func(shape *Shape, edit func([]*Shape) []*Shape) {
		first, last, vast := cellsOf(&shape.Bounds)
		if vast {
			next.vast = edit(next.vast)
			return
		}
		for x := first[0]; x <= last[0]; x++ {
			for z := first[1]; z <= last[1]; z++ {
				cell := [2]int32{x, z}
				list := next.cells[cell]
				if !own[cell] {
					own[cell], list = true, slices.Clone(list)
				}
				next.cells[cell] = edit(list)
				if len(next.cells[cell]) == 0 {
					delete(next.cells, cell)
				}
			}
		}
	}
	for _, shape := range removed {
		change(shape, func(list []*Shape) []*Shape {
			return slices.DeleteFunc(list, func(each *Shape) bool { return each == shape })
		})
	}
	for _, shape := range added {
		change(shape, func(list []*Shape) []*Shape { return append(list, shape) })
	}
	return next
}

// Each visits, once each, the shapes whose bounds touch a box.
func (s *Snapshot) Each(b geom.Box, visit func(*Shape)) {
	for _, shape := range s.vast {
		if shape.Bounds.Touches(&b) {
			visit(shape)
		}
	}
	first, last, vast := cellsOf(&b)
	inCell := func(cell [2]int32, list []*Shape) {
		for _, shape := range list {
			if !shape.Bounds.Touches(&b) {
				continue
			}
			if own, _, _ := cellsOf(&shape.Bounds); cell == [2]int32{max(own[0], first[0]), max(own[1], first[1])} {
				visit(shape)
			}
		}
	}
	if vast {
		for cell, list := range s.cells {
			inCell(cell, list)
		}
		return
	}
	for x := first[0]; x <= last[0]; x++ {
		for z := first[1]; z <= last[1]; z++ {
			inCell([2]int32{x, z}, s.cells[[2]int32{x, z}])
		}
	}
}

// Column returns the box above and below a rectangle of X and Z.
func Column(low, high geom.Vec2) geom.Box {
	return geom.Box{Min: geom.Vec3{low[0], -reach, low[1]}, Max: geom.Vec3{high[0], reach, high[1]}}
}

// Everywhere holds all shapes.
func Everywhere() geom.Box { return Column(geom.Vec2{-reach, -reach}, geom.Vec2{reach, reach}) }

// Content is the shapes in a box, in an order that follows from the scene alone.
type Content struct {
	Shapes []*Shape
	// Hash is the same for the same geometry, as long as the Shapes are kept alive.
	Hash uint64
}

// In returns the shapes whose bounds touch a box.
func (s *Snapshot) In(b geom.Box) (c Content) {
	s.Each(b, func(shape *Shape) { c.Shapes, c.Hash = append(c.Shapes, shape), c.Hash+shape.hash })
	slices.SortStableFunc(c.Shapes, func(a, b *Shape) int { return cmp.Compare(a.id, b.id) })
	return c
}
