package gltfread

import (
	"encoding/binary"
	"fmt"
	"math"
)

// component is the type of one number in a buffer.
type component whole

const (
	signedByte    component = 5120
	unsignedByte  component = 5121
	signedShort   component = 5122
	unsignedShort component = 5123
	unsignedInt   component = 5125
	float         component = 5126
)

// size is in bytes, and 0 for an unknown type.
func (c component) size() int {
	switch c {
	case signedByte, unsignedByte:
		return 1
	case signedShort, unsignedShort:
		return 2
	case unsignedInt, float:
		return 4
	}
	return 0
}

func (c component) unsigned() bool {
	return c == unsignedByte || c == unsignedShort || c == unsignedInt
}

// index decodes a component that is unsigned.
func (c component) index(b []byte) uint32 {
	switch c {
	case unsignedByte:
		return uint32(b[0])
	case unsignedShort:
		return uint32(binary.LittleEndian.Uint16(b))
	}
	return binary.LittleEndian.Uint32(b)
}

func (c component) number(b []byte, normalized bool) float32 {
	var x, full float32
	switch c {
	case float:
		return math.Float32frombits(binary.LittleEndian.Uint32(b))
	case signedByte:
		x, full = float32(int8(b[0])), math.MaxInt8
	case signedShort:
		x, full = float32(int16(binary.LittleEndian.Uint16(b))), math.MaxInt16
	default:
		x, full = float32(c.index(b)), float32(uint64(1)<<(8*c.size())-1)
	}
	if normalized {
		return max(x/full, -1)
	}
	return x
}

var widths = map[string]int{"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT2": 4, "MAT3": 9, "MAT4": 16}

// span is a run of elements that is known to lie within its buffer view.
type span struct {
	data          []byte
	count, stride int
}

// accessor is a checked accessor: zeros, overlaid by dense, overlaid by sparse.
type accessor struct {
	kind       string
	count      int
	component  component
	normalized bool
	err        error // only that of a clip or a skin is kept for its reader

	dense, sparse, sparseIndices span
	sparseComponent              component
}

func (r *reader) readAccessors() error {
	r.accessors = make([]accessor, len(r.doc.Accessors))
	spared := r.doc.partAccessors()
	for i := range r.accessors {
		a := &r.accessors[i]
		if err := r.readAccessor(a, &r.doc.Accessors[i]); err != nil {
			a.err = fmt.Errorf("accessor %d: %w", i, err)
			if !spared[whole(i)] {
				return a.err
			}
		}
	}
	return nil
}

func (r *reader) readAccessor(a *accessor, from *accessorJSON) (err error) {
	*a = accessor{kind: from.Type, count: int(from.Count), component: component(from.ComponentType), normalized: from.Normalized}
	size := a.component.size() * widths[a.kind]
	if size == 0 {
		return damaged("type %.20q with component type %d is not in the specification", a.kind, a.component)
	}
	if from.BufferView != nil {
		if a.dense, err = r.span(from.spanJSON, a.count, size); err != nil {
			return err
		}
	}
	sparse := from.Sparse
	if sparse == nil {
		return nil
	}
	a.sparseComponent = component(sparse.Indices.ComponentType)
	switch {
	case !a.sparseComponent.unsigned():
		return damaged("the sparse indices are not unsigned integers")
	case sparse.Indices.BufferView == nil || sparse.Values.BufferView == nil:
		return damaged("the sparse part lacks a buffer view")
	case sparse.Count > from.Count:
		return damaged("the sparse count %d exceeds the count %d", sparse.Count, from.Count)
	}
	if a.sparseIndices, err = r.span(sparse.Indices, int(sparse.Count), a.sparseComponent.size()); err != nil {
		return err
	}
	a.sparse, err = r.span(sparse.Values, int(sparse.Count), size)
	return err
}

func (r *reader) span(from spanJSON, count, size int) (span, error) {
	v, err := lookup(r.views, *from.BufferView, "buffer view")
	if err != nil || count == 0 {
		return span{}, err
	}
	if v.stride != 0 && v.stride < size {
		return span{}, damaged("the stride %d is less than the %d bytes of an element", v.stride, size)
	}
	stride := max(v.stride, size)
	if end := int64(from.ByteOffset) + int64(count-1)*int64(stride) + int64(size); end > int64(len(v.data)) {
		return span{}, damaged("a count of %d needs %d bytes, but buffer view %d has only %d", count, end, *from.BufferView, len(v.data))
	}
	return span{v.data[from.ByteOffset:], count, stride}, nil
}

// each visits the elements that have data. A later visit overrides an earlier one.
func (a *accessor) each(visit func(i int, element []byte)) error {
	if a.err != nil {
		return a.err
	}
	for i := range a.dense.count {
		visit(i, a.dense.data[i*a.dense.stride:])
	}
	for i := range a.sparse.count {
		at := a.sparseComponent.index(a.sparseIndices.data[i*a.sparseIndices.stride:])
		if at >= uint32(a.count) {
			return damaged("sparse index %d is out of range for %d elements", at, a.count)
		}
		visit(int(at), a.sparse.data[i*a.sparse.stride:])
	}
	return nil
}
