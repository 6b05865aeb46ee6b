package gltfread

import (
	"fmt"

	"plinth/engine/mesh"
)

// The primitive modes.
const (
	points whole = iota
	lines
	lineLoop
	lineStrip
	triangles
	triangleStrip
	triangleFan
)

// readIndices returns an accessor's indices, or every vertex in turn if it is absent.
func (r *reader) readIndices(index whole, vertices int) ([]uint32, error) {
	if index == absent {
		if err := r.budget.spend(vertices, 4); err != nil {
			return nil, err
		}
		indices := make([]uint32, vertices)
		for i := range indices {
			indices[i] = uint32(i)
		}
		return indices, nil
	}
	a, err := lookup(r.accessors, index, "accessor")
	if err != nil {
		return nil, err
	}
	if a.kind != "SCALAR" || !a.component.unsigned() {
		return nil, damaged("the indices (accessor %d) are not unsigned integers", index)
	}
	if err := r.budget.spend(a.count, 4); err != nil {
		return nil, err
	}
	indices := make([]uint32, a.count)
	if err := a.each(func(i int, element []byte) { indices[i] = a.component.index(element) }); err != nil {
		return nil, fmt.Errorf("accessor %d: %w", index, err)
	}
	for _, vertex := range indices {
		if vertex >= uint32(vertices) {
			return nil, damaged("index %d is out of range for %d vertices", vertex, vertices)
		}
	}
	return indices, nil
}

// separate lists each point, line or triangle by itself. Indices that do not
// make a whole one are dropped.
func separate(mode whole, indices []uint32, b *budget) (mesh.Mode, []uint32, error) {
	n := len(indices)
	var out mesh.Mode
	var count int
	switch mode {
	case points:
		return mesh.Points, indices, nil
	case lines:
		return mesh.Lines, indices[:n-n%2], nil
	case triangles:
		return mesh.Triangles, indices[:n-n%3], nil
	case lineLoop, lineStrip:
		out, count = mesh.Lines, max(n-1, 0)
		if mode == lineLoop && n > 1 {
			count++
		}
	case triangleStrip, triangleFan:
		out, count = mesh.Triangles, max(n-2, 0)
	default:
		return 0, nil, damaged("mode %d is not in the specification", mode)
	}
	if err := b.spend(count, 4*out.Corners()); err != nil {
		return 0, nil, err
	}
	listed := make([]uint32, 0, count*out.Corners())
	for i := range count {
		switch mode {
		case triangleStrip:
			listed = append(listed, indices[i], indices[i+1+i%2], indices[i+2-i%2])
		case triangleFan:
			listed = append(listed, indices[i+1], indices[i+2], indices[0])
		default:
			listed = append(listed, indices[i], indices[(i+1)%n])
		}
	}
	return out, listed, nil
}
