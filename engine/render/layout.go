package render

import (
	"reflect"

	"plinth/engine/geom"
)

// layout packs the per-instance attributes that a program uses, and no others.
// Their values come from a Go struct: the field Tint feeds in_Tint.
type layout struct {
	stride int
	slots  []slot
	direct bool // the struct is packed already
}

type slot struct {
	attribute
	color        bool // four bytes, not four floats
	from, offset int  // in the struct, and in the packed instance
	size         int
}

func newLayout(attributes map[string]attribute, instance reflect.Type) *layout {
	l := new(layout)
	for field := range instance.Fields() {
		if a, used := attributes["in_"+field.Name]; used {
			size := int(field.Type.Size())
			l.slots = append(l.slots, slot{a, field.Type == reflect.TypeFor[geom.Color](), int(field.Offset), l.stride, size})
			l.stride += size
		}
	}
	l.direct = l.stride == int(instance.Size())
	return l
}

// pack appends the instances in structs, each of which is size bytes long.
func (l *layout) pack(to, structs []byte, size int) []byte {
	for ; len(structs) > 0; structs = structs[size:] {
		for _, s := range l.slots {
			to = append(to, structs[s.from:s.from+s.size]...)
		}
	}
	return to
}
