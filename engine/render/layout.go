package render

import (
	"maps"
	"reflect"
	"slices"

	"plinth/engine/asset"
	"plinth/engine/geom"
)

// layout packs the per-instance attributes that a program uses, and no others.
// Their values come from a Go struct, whose field Tint feeds in_Tint, or else from the entity's inputs.
type layout struct {
	stride int
	slots  []slot
	direct bool // the struct is packed already
}

type slot struct {
	variable
	color        bool // four bytes, not four floats
	from, offset int  // in the struct, and in the packed instance
	size         int
	input        *asset.ShaderInput // nil if the struct has it
}

func newLayout(attributes map[string]variable, instance reflect.Type) *layout {
	l, left := new(layout), maps.Clone(attributes)
	add := func(s slot) {
		s.offset, l.stride = l.stride, l.stride+s.size
		l.slots = append(l.slots, s)
	}
	for _, field := range reflect.VisibleFields(instance) {
		if a, used := attributes["in_"+field.Name]; used {
			from := int(field.Offset)
			if len(field.Index) > 1 {
				from += int(instance.Field(field.Index[0]).Offset)
			}
			add(slot{variable: a, color: field.Type == reflect.TypeFor[geom.Color](), from: from, size: int(field.Type.Size())})
			delete(left, "in_"+field.Name)
		}
	}
	l.direct = l.stride == int(instance.Size())
	for _, name := range slices.Sorted(maps.Keys(left)) {
		if a := left[name]; !isOfMesh(name) {
			in := inputOf(name, a)
			s := slot{variable: a, color: in.Kind == asset.ColorInput, size: 4 * in.Axes, input: &in}
			l.direct = false
			if s.color {
				s.size = 4
			}
			add(s)
		}
	}
	return l
}

// pack appends the instances in structs, each of which is size bytes long.
func (l *layout) pack(to, structs []byte, size int, inputs []*asset.Inputs) []byte {
	for i := 0; len(structs) > 0; i, structs = i+1, structs[size:] {
		for _, s := range l.slots {
			if s.input == nil {
				to = append(to, structs[s.from:s.from+s.size]...)
				continue
			}
			value := inputs[i].Value(s.input)
			if !s.color {
				to = append(to, bytesOf(value[:s.input.Axes])...)
				continue
			}
			for _, x := range value {
				to = append(to, uint8(255*x+0.5))
			}
		}
	}
	return to
}
