package schema

import (
	"slices"
	"strings"
)

// FormerNames returns the names in Was that still stand for a field: those that none of all has now.
func (s *FieldSpec) FormerNames(all []FieldSpec) []string {
	return slices.DeleteFunc(slices.Clone(s.Was), func(name string) bool {
		return slices.ContainsFunc(all, func(other FieldSpec) bool { return strings.EqualFold(other.Name, name) })
	})
}

// Member returns the field of a struct that has that name in any letter case, or else had it; or nil.
func (f *Field) Member(name string) *Field {
	if member := f.member(name); member != nil {
		return member
	}
	for _, member := range f.Fields {
		if slices.ContainsFunc(member.was, func(former string) bool { return strings.EqualFold(former, name) }) {
			return member
		}
	}
	return nil
}

// Current returns a path that a file holds, such as Door.speed, with the name that its field has now.
func (s *Set) Current(path string) string {
	component, rest, _ := strings.Cut(path, ".")
	t := find(s.Defined(), component)
	if t == nil {
		return path
	}
	name, _, _ := strings.Cut(rest, ".")
	f := t.root.Member(name)
	if f == nil || strings.EqualFold(f.Name, name) {
		return path
	}
	return component + "." + f.Name + rest[len(name):]
}

// find returns the place of the member that holds a field's value, or -1. Of its names, the latest counts.
func (v *Values) find(f *Field) int {
	if i := slices.IndexFunc(v.members, func(m member) bool { return m.Name == f.Name }); i >= 0 {
		return i
	}
	for _, name := range slices.Backward(append(slices.Clip(f.was), f.Name)) {
		i := slices.IndexFunc(v.members, func(m member) bool { return m.field == nil && strings.EqualFold(m.Name, name) })
		if i >= 0 {
			return i
		}
	}
	return -1
}

// formerNames lists the keys under which values are stored, where those are not spelled as their fields are now.
func (v *Values) formerNames() (names []string) {
	for _, m := range v.members {
		if m.field != nil && m.Name != m.field.Name {
			names = append(names, m.Name)
		}
	}
	slices.Sort(names)
	return names
}
