package gltfread

import (
	"fmt"
	"math"
	"slices"

	"plinth/engine/geom"
)

// absent stands for an accessor that a primitive does not name.
const absent whole = -1

type vector interface {
	[2]float32 | [3]float32 | [4]float32
}

// attributes holds decoded vertex data by accessor, since the primitives of a
// mesh often index into the same vertices.
type attributes struct {
	offsets            map[whole][][3]float32
	positions, normals map[whole][][3]float32
	tangents, colors   map[whole][][4]float32
	joints, weights    map[whole][][4]float32
	uvs                map[whole][][2]float32
}

// attribute says how one kind of vertex data is decoded.
type attribute[T vector] struct {
	name  string
	kinds []string
	clean func(v *T, width int) (usable bool)
}

var (
	positionData = attribute[[3]float32]{"POSITION", []string{"VEC3"}, func(v *[3]float32, _ int) bool {
		return zeroNonFinite(v[:])
	}}
	normalData = attribute[[3]float32]{"NORMAL", []string{"VEC3"}, func(v *[3]float32, _ int) bool {
		*v = geom.Narrow(geom.Unit(geom.Wide(*v)))
		return true
	}}
	tangentData = attribute[[4]float32]{"TANGENT", []string{"VEC4", "VEC3"}, func(v *[4]float32, _ int) bool {
		unit, sign := geom.Narrow(geom.Unit(geom.Wide([3]float32(v[:3])))), float32(1)
		if unit == [3]float32{} {
			unit[0] = 1
		}
		if v[3] < 0 {
			sign = -1
		}
		*v = [4]float32{unit[0], unit[1], unit[2], sign}
		return true
	}}
	uvData = attribute[[2]float32]{"TEXCOORD", []string{"VEC2"}, func(v *[2]float32, _ int) bool {
		zeroNonFinite(v[:])
		return true
	}}
	colorData = attribute[[4]float32]{"COLOR_0", []string{"VEC3", "VEC4"}, func(v *[4]float32, width int) bool {
		zeroNonFinite(v[:])
		if width == 3 {
			v[3] = 1
		}
		return true
	}}
)

// zeroNonFinite reports whether all the values were finite already.
func zeroNonFinite(values []float32) (finite bool) {
	finite = true
	for i, x := range values {
		if !(math.Abs(float64(x)) <= math.MaxFloat32) {
			values[i], finite = 0, false
		}
	}
	return finite
}

// read decodes an accessor that is in range and must have count elements. It
// returns nil for one that is absent.
func (kind *attribute[T]) read(r *reader, cache *map[whole][]T, index whole, count int) ([]T, error) {
	if index == absent {
		return nil, nil
	}
	a := &r.accessors[index]
	if a.count != count {
		return nil, damaged("%s has %d elements, but POSITION has %d", kind.name, a.count, count)
	}
	if values, ok := (*cache)[index]; ok {
		return values, nil
	}
	values, err := kind.decode(a, &r.budget)
	if err != nil {
		return nil, fmt.Errorf("%s (accessor %d): %w", kind.name, index, err)
	}
	if *cache == nil {
		*cache = map[whole][]T{}
	}
	(*cache)[index] = values
	return values, nil
}

func (kind *attribute[T]) decode(a *accessor, b *budget) ([]T, error) {
	if !slices.Contains(kind.kinds, a.kind) {
		return nil, damaged("the type is %s, not %s", a.kind, kind.kinds[0])
	}
	var zero T
	if err := b.spend(a.count, 4*len(zero)); err != nil {
		return nil, err
	}
	values, width, size := make([]T, a.count), widths[a.kind], a.component.size()
	normalized := a.normalized || kind.name == "COLOR_0" // exporters forget the flag on integer colours
	err := a.each(func(i int, element []byte) {
		for j := range width {
			values[i][j] = a.component.number(element[j*size:], normalized)
		}
	})
	if err != nil {
		return nil, err
	}
	for i := range values {
		if !kind.clean(&values[i], width) {
			return nil, damaged("vertex %d is NaN or infinite", i)
		}
	}
	return values, nil
}
