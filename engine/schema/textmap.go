package schema

import (
	"iter"
	"reflect"
)

// TextMap is the Go type of a Map of text that is too large to copy at each edit. It never changes, and its zero value is empty.
type TextMap interface {
	Len() int
	Get(key string) (text string, ok bool)
	All() iter.Seq2[string, string]
	// With returns one of the same type that has these entries, and lacks those keys.
	With(entries map[string]string, without ...string) TextMap
	Equal(TextMap) bool
	Hash() uint64
	// Bytes estimates the memory that it does not share with the one that it was made from.
	Bytes() int
}

func (v Value) textMap() (TextMap, bool) {
	if v.Field.Kind != Map || v.v.Kind() == reflect.Map {
		return nil, false
	}
	return reflect.TypeAssert[TextMap](v.v)
}

// setEntry changes a Map that is the caller's own. The zero Value deletes.
func (v Value) setEntry(key string, entry Value) {
	switch m, ok := v.textMap(); {
	case ok && entry.v.IsValid():
		v.v.Set(reflect.ValueOf(m.With(map[string]string{key: entry.Text()})))
	case ok:
		v.v.Set(reflect.ValueOf(m.With(nil, key)))
	case v.v.IsNil() && entry.v.IsValid():
		v.v.Set(reflect.MakeMap(v.v.Type()))
		fallthrough
	default:
		v.v.SetMapIndex(reflect.ValueOf(key), entry.v)
	}
}

// textMap reads all the entries before it makes the map.
func (d *decoder) textMap(v Value) *fault {
	var entries map[string]string
	bad := d.object(Value{v.Field, reflect.ValueOf(&entries).Elem()})
	v.v.SetZero()
	empty, _ := v.textMap()
	v.v.Set(reflect.ValueOf(empty.With(entries)))
	return bad
}
