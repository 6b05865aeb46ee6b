// Package schema describes components. A component is a Go struct whose tags
// are read once, here; the inspector, the console, the file format and the
// manual all follow from the result. [Define] makes one from a description instead.
//
// The tags are help, unit, range ("MIN,MAX", either may be left out), step (how
// far a drag of one point moves a number), choices ("a,b"), asset (the kind of
// asset wanted), names (see [Naming]), show (see [Field.Show]), unset (see [Field.Unset]), other (see [Field.Other]),
// omit ("initial": a member of a list's or a map's struct is left out of JSON while it is as in a new one)
// and when ("FIELD=a,b": the field only matters for those choices, or for true or false).
package schema

import (
	"fmt"
	"reflect"
	"slices"
)

// Data is a pointer to a component's struct.
type Data = any

// Info is what tags cannot say about a component.
type Info struct {
	Help string
	Icon string // a name from package icons
	// Kind says that an entity with this component alone is of use, so that the Add menu offers one.
	Kind bool
	// Group is the submenu that offers it there, or empty.
	Group string
	// Setting says that it belongs to a scene as a whole, and to no entity.
	Setting bool
	// Essential says that every entity has it, so no project can define another of its name.
	Essential bool
}

// Type is one kind of component.
type Type struct {
	Name string
	Info
	root     *Field
	defaults reflect.Value
	links    bool
	typed    bool              // it has a text that NamesValue
	wrap     func(Values) Data // nil unless it is defined
}

var registry []*Type // sorted by name

// Register adds the struct T under its Go name, with the values that a new one
// has. Call it at start-up; it panics on a struct that cannot be a component.
func Register[T any](defaults T, info Info) *Type {
	t := Describe(reflect.TypeFor[T]().Name(), defaults)
	if Find(t.Name) != nil {
		panic(fmt.Sprintf("schema: %s must have a name of its own", t.Name))
	}
	t.Info, registry = info, append(registry, t)
	slices.SortFunc(registry, byName)
	registered[t.Name] = t
	return t
}

// Describe is Register for a tagged struct that is no component, such as a tool's options.
func Describe[T any](name string, defaults T) *Type {
	v := reflect.ValueOf(&defaults).Elem()
	t := &Type{Name: name, defaults: v, root: newField(name, v.Type(), "")}
	if t.root.Kind != Struct {
		panic(fmt.Sprintf("schema: %s must be a struct", v.Type()))
	}
	if err := t.Check(t.New()); err != nil {
		panic(fmt.Sprintf("schema: default of %v", err))
	}
	t.links = t.root.holds(Entity)
	t.typed = t.root.holds(typedValue)
	return t
}

// Types returns every registered component, sorted by name.
func Types() []*Type { return slices.Clone(registry) }

// Find returns the registered component of that name in any letter case, or nil.
func Find(name string) *Type {
	if t := registered[name]; t != nil {
		return t
	}
	return find(registry, name)
}

// registered is the registry by exact name, as files nearly always spell it.
var registered = map[string]*Type{}

// Fields returns the component's fields in the order of its struct.
func (t *Type) Fields() []*Field { return t.root.Fields }

// New returns a component that has the default values.
func (t *Type) New() Data {
	if t.Defined() {
		return t.wrap(Values{t: t, v: clone(t.defaults)})
	}
	return clone(t.defaults).Addr().Interface()
}

// Clone returns a copy that shares nothing with d.
func (t *Type) Clone(d Data) Data {
	if t.Defined() {
		return t.wrap(valuesOf(d).cloned())
	}
	return clone(t.Value(d).v).Addr().Interface()
}

// Value returns the whole of d.
func (t *Type) Value(d Data) Value {
	if t.Defined() {
		return Value{t.root, valuesOf(d).v}
	}
	return Value{t.root, reflect.ValueOf(d).Elem()}
}

// Equal reports whether two components have the same values, and keep the same.
func (t *Type) Equal(a, b Data) bool { return t.Value(a).Equal(t.Value(b)) && t.keepsSame(a, b) }

// Check reports a value in d that its field does not allow.
func (t *Type) Check(d Data) error { return t.Value(d).check().in(t.Name).err() }

// Path returns the path of the whole component.
func (t *Type) Path() Path { return Path{Type: t, Field: t.root} }

func clone(v reflect.Value) reflect.Value {
	out := reflect.New(v.Type()).Elem()
	out.Set(v)
	unshare(out)
	return out
}

// unshare gives v its own copy of every list and map in it.
func unshare(v reflect.Value) {
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			if v.Field(i).CanSet() {
				unshare(v.Field(i))
			}
		}
	case reflect.Slice:
		v.Set(reflect.AppendSlice(reflect.Zero(v.Type()), v))
		for i := range v.Len() {
			unshare(v.Index(i))
		}
	case reflect.Map:
		own := reflect.MakeMapWithSize(v.Type(), v.Len())
		for key, entry := range v.Seq2() {
			own.SetMapIndex(key, clone(entry))
		}
		v.Set(own)
	default:
	}
}

// Implementing returns the registered components whose structs are an I.
func Implementing[I any]() (types []*Type) {
	for _, t := range registry {
		if reflect.PointerTo(t.defaults.Type()).Implements(reflect.TypeFor[I]()) {
			types = append(types, t)
		}
	}
	return types
}
