package schema

import (
	"iter"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"plinth/engine/asset"
	"plinth/engine/geom"
)

// Value is the content of a field. It is read-only, and each accessor panics
// on a field of another kind.
type Value struct {
	Field *Field
	v     reflect.Value
}

// Of wraps x, which must convert to the field's Go type.
func (f *Field) Of(x any) Value { return Value{f, reflect.ValueOf(x).Convert(f.goType)} }

// Zero returns the plainest value that the field allows.
func (f *Field) Zero() Value {
	v := reflect.New(f.goType).Elem()
	switch f.Kind {
	case Int, Number:
		v.Set(f.Of(min(max(0, f.Min), f.Max)).v)
	case Text:
		if f.Literal {
			v.SetString("0")
		}
	case Choice:
		v.SetString(f.Choices[0])
	case Color:
		v.Set(reflect.ValueOf(geom.RGB(0xffffff)))
	case Struct, Vector:
		for _, member := range f.Fields {
			Value{f, v}.Member(member).v.Set(member.Zero().v)
		}
		if element, ok := reflect.TypeAssert[Initializer](v.Addr()); ok {
			element.Initialize()
		}
	default:
	}
	return Value{f, v}
}

// Initializer is a struct in a list or a map, of which a new one is not all zero.
type Initializer interface{ Initialize() }

// Bool returns a Bool.
func (v Value) Bool() bool { return v.v.Bool() }

// Number returns a Number or an Int.
func (v Value) Number() float64 {
	if v.Field.Kind == Int {
		return float64(v.v.Int())
	}
	return v.v.Float()
}

// Text returns a Text or a Choice.
func (v Value) Text() string { return v.v.String() }

// Color returns a Color.
func (v Value) Color() (c geom.Color) {
	for i := range c {
		c[i] = uint8(v.v.Index(i).Uint())
	}
	return c
}

// Vec3 returns a Vector. Of two numbers, Z is 0.
func (v Value) Vec3() (vector geom.Vec3) {
	for i := range v.v.Len() {
		vector[i] = v.v.Index(i).Float()
	}
	return vector
}

// Entity returns an Entity.
func (v Value) Entity() EntityID { return EntityID(v.v.Uint()) }

// Asset returns an Asset.
func (v Value) Asset() asset.ID { return asset.ID(v.v.String()) }

// Member returns one of the Fields of a Struct or a Vector.
func (v Value) Member(member *Field) Value {
	if v.Field.Kind == Vector {
		return Value{member, v.v.Index(member.index)}
	}
	return Value{member, v.v.Field(member.index)}
}

// Uses reports whether a member of a Struct matters, by its when tag.
func (v Value) Uses(member *Field) bool {
	choice := v.Field.member(member.when)
	if choice != nil && choice.Kind == Bool {
		return member.whenValues[0] == strconv.FormatBool(v.Member(choice).v.Bool())
	}
	if choice != nil && choice.open != nil {
		return slices.Contains(choice.open.uses[v.Member(choice).Text()], member.Name)
	}
	return choice == nil || slices.Contains(member.whenValues, v.Member(choice).Text())
}

// Len returns the length of a List or a Map.
func (v Value) Len() int {
	if m, ok := v.textMap(); ok {
		return m.Len()
	}
	return v.v.Len()
}

// Index returns an element of a List.
func (v Value) Index(i int) Value { return Value{v.Field.Element, v.v.Index(i)} }

// Splice returns a List with the elements from i up to j replaced.
func (v Value) Splice(i, j int, with ...Value) Value {
	list := reflect.AppendSlice(reflect.Zero(v.v.Type()), v.v.Slice(0, i))
	for _, element := range with {
		list = reflect.Append(list, element.v)
	}
	return Value{v.Field, reflect.AppendSlice(list, v.v.Slice(j, v.Len()))}
}

// Entries yields a Map in the order of its keys.
func (v Value) Entries() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		var keys []string
		if m, ok := v.textMap(); ok {
			for key := range m.All() {
				keys = append(keys, key)
			}
		} else {
			for key := range v.v.Seq() {
				keys = append(keys, key.String())
			}
		}
		slices.Sort(keys)
		for _, key := range keys {
			if !yield(key, v.entry(key)) {
				return
			}
		}
	}
}

// texts returns a Map of text as it is. A terrain's chunks are too many to sort and reflect on in each frame of a stroke.
func (v Value) texts() (map[string]string, bool) {
	texts, ok := reflect.TypeAssert[map[string]string](v.v)
	return texts, ok && v.Field.Element.Kind == Text
}

func (v Value) entry(key string) Value {
	if m, ok := v.textMap(); ok {
		if text, has := m.Get(key); has {
			return v.Field.Element.Of(text)
		}
		return Value{Field: v.Field.Element}
	}
	return Value{v.Field.Element, v.v.MapIndex(reflect.ValueOf(key))}
}

// Empty reports whether the value is blank text, a link to nothing, or a list that is empty or holds such a value.
func (v Value) Empty() bool {
	switch v.Field.Kind {
	case Text:
		return strings.TrimSpace(v.Text()) == ""
	case Entity, Asset:
		return v.v.IsZero()
	case List:
		for i := range v.Len() {
			if v.Index(i).Empty() {
				return true
			}
		}
		return v.Len() == 0
	default:
		return false
	}
}

// Equal compares two values of one field. An empty list equals a nil one.
func (v Value) Equal(other Value) bool {
	switch v.Field.Kind {
	case Number:
		return v.v.Float() == other.v.Float()
	case Struct, Vector:
		for _, member := range v.Field.Fields {
			if !v.Member(member).Equal(other.Member(member)) {
				return false
			}
		}
		return true
	case List:
		equal := v.Len() == other.Len()
		for i := 0; equal && i < v.Len(); i++ {
			equal = v.Index(i).Equal(other.Index(i))
		}
		return equal
	case Map:
		if m, ok := v.textMap(); ok {
			theirs, _ := other.textMap()
			return m.Equal(theirs)
		}
		if texts, ok := v.texts(); ok {
			theirs, _ := other.texts()
			return maps.Equal(texts, theirs)
		}
		for key, entry := range v.Entries() {
			if theirs := other.entry(key); !theirs.v.IsValid() || !entry.Equal(theirs) {
				return false
			}
		}
		return v.Len() == other.Len()
	default:
		return v.v.Equal(other.v)
	}
}

// Bytes estimates the memory that the value takes.
func (v Value) Bytes() int { return int(v.v.Type().Size()) + v.pointedAt() }

// pointedAt is the part of Bytes that lies outside the value itself.
func (v Value) pointedAt() (bytes int) {
	switch v.Field.Kind {
	case Struct:
		for _, member := range v.Field.Fields {
			if k := member.Kind; k == Struct || k == List || k == Map || k == Text {
				bytes += v.Member(member).pointedAt()
			}
		}
	case List, Map:
		if m, ok := v.textMap(); ok {
			return m.Bytes()
		}
		if v.Len() > 0 { // ranging allocates
			for _, element := range v.v.Seq2() {
				bytes += Value{v.Field.Element, element}.Bytes()
			}
		}
	case Text:
		bytes = v.v.Len()
	default:
	}
	return bytes
}

// As returns a value as its Go type; false if that is not T. The caller must not change what it holds.
func As[T any](v Value) (T, bool) { return reflect.TypeAssert[T](v.v) }
