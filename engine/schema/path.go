package schema

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Path names a value inside a kind of component, such as Path.points.2.y.
type Path struct {
	Type  *Type
	Field *Field
	steps []step
}

type step struct {
	name   string
	member *Field // in a struct or a vector
	index  int    // in a list
	entry  bool   // of a map
}

// ParsePath is [Set.ParsePath] for the registered components.
func ParsePath(text string) (Path, error) { return (*Set)(nil).ParsePath(text) }

// ParsePath reads a path. Only the keys of maps depend on letter case.
func (s *Set) ParsePath(text string) (Path, error) {
	names := strings.Split(text, ".")
	t := s.Find(names[0])
	if t == nil {
		var known []string
		for _, t := range s.Types() {
			known = append(known, t.Name)
		}
		return Path{}, fmt.Errorf("there is no component %q; there are %s", names[0], strings.Join(known, ", "))
	}
	p := t.Path()
	for _, name := range names[1:] {
		index, err := strconv.Atoi(name)
		switch member := p.Field.member(name); {
		case member != nil:
			p = p.Member(member)
		case p.Field.Kind == Map && utf8.ValidString(name):
			p = p.Entry(name)
		case p.Field.Kind == List && err == nil && index >= 0:
			p = p.Index(index)
		case p.Field.Kind == Vector && err == nil && index >= 0 && index < len(p.Field.Fields):
			p = p.Member(p.Field.Fields[index])
		default:
			return Path{}, fmt.Errorf("%s has no field %q%s", p, name, p.Field.offer())
		}
	}
	return p, nil
}

func (f *Field) offer() string {
	if f.Kind == List {
		return "; its elements are numbered from 0"
	}
	var names []string
	for _, member := range f.Fields {
		names = append(names, member.Name)
	}
	if names == nil {
		return ""
	}
	return "; it has " + strings.Join(names, ", ")
}

func (p Path) then(s step, f *Field) Path { return Path{p.Type, f, append(slices.Clip(p.steps), s)} }

// Member returns the path of one of p.Field.Fields.
func (p Path) Member(member *Field) Path {
	return p.then(step{name: member.Name, member: member}, member)
}

// Index returns the path of an element of a list.
func (p Path) Index(i int) Path {
	return p.then(step{name: strconv.Itoa(i), index: i}, p.Field.Element)
}

// Entry returns the path of an entry of a map.
func (p Path) Entry(key string) Path { return p.then(step{name: key, entry: true}, p.Field.Element) }

func (p Path) String() string {
	text := p.Type.Name
	for _, s := range p.steps {
		text += "." + s.name
	}
	return text
}

// Label is p in the inspector's words: "Light inner angle", or for a whole component "Audio source".
func (p Path) Label() string {
	text := p.Type.root.Label
	for _, s := range p.steps {
		word := s.name
		if s.member != nil {
			word = s.member.Label
			if letters := []rune(word); len(letters) > 1 && unicode.IsLower(letters[1]) { // not an axis, nor UV
				word = string(unicode.ToLower(letters[0])) + string(letters[1:])
			}
		}
		text += " " + word
	}
	return text
}

// Get fails if d lacks the element or entry.
func (p Path) Get(d Data) (Value, error) { return p.in(p.Type.Value(d)) }

func (p Path) in(v Value) (Value, error) {
	for _, s := range p.steps {
		switch {
		case s.member != nil:
			v = v.Member(s.member)
		case v.Field.Kind == Map:
			v = v.entry(s.name)
			if !v.v.IsValid() {
				return Value{}, fmt.Errorf("%s does not exist", p)
			}
		case s.index >= v.Len():
			return Value{}, fmt.Errorf("%s does not exist: the list has %d elements, numbered from 0", p, v.Len())
		default:
			v = v.Index(s.index)
		}
	}
	return v, nil
}

// Default returns what a new component has at p; false if it lacks that element or entry.
func (p Path) Default() (Value, bool) {
	v, err := p.in(Value{p.Type.root, p.Type.defaults})
	return v, err == nil
}

// Set writes value into d, which must be the caller's own copy. It makes a missing
// map entry, and drops a kept value that did not fit the field.
func (p Path) Set(d Data, value Value) error {
	if bad := value.check(); bad != nil {
		return bad.in(p.String())
	}
	if !set(p.Type.Value(d), p.steps, value) {
		_, err := p.Get(d)
		return err
	}
	if p.Type.Defined() {
		valuesOf(d).giveWay(append(slices.Clip(p.steps), step{})[0].member)
	}
	return nil
}

// Absent returns what p would name if the entries and elements on its way were new.
func (p Path) Absent() Value {
	v := p.Type.Value(p.Type.New())
	for _, s := range p.steps {
		if s.member != nil {
			v = v.Member(s.member)
		} else {
			v = v.Field.Element.Zero()
		}
	}
	return v
}

// IsEntry reports whether p names an entry of a map.
func (p Path) IsEntry() bool { return len(p.steps) > 0 && p.steps[len(p.steps)-1].entry }

// Delete takes an entry out of its map in d, which must be the caller's own copy.
func (p Path) Delete(d Data) error {
	last := len(p.steps) - 1
	holder, err := Path{p.Type, nil, p.steps[:last]}.Get(d)
	if err == nil {
		holder.setEntry(p.steps[last].name, Value{})
	}
	return err
}

func set(v Value, steps []step, to Value) bool {
	if len(steps) == 0 {
		v.v.Set(to.v)
		unshare(v.v)
		return true
	}
	switch s := steps[0]; {
	case s.member != nil:
		return set(v.Member(s.member), steps[1:], to)
	case v.Field.Kind == List:
		return s.index < v.Len() && set(v.Index(s.index), steps[1:], to)
	default:
		entry := v.Field.Element.Zero()
		if old := v.entry(s.name); old.v.IsValid() {
			entry.v.Set(old.v)
		}
		if !set(entry, steps[1:], to) {
			return false
		}
		v.setEntry(s.name, entry)
		return true
	}
}
