package schema

import (
	"fmt"
	"slices"
	"strings"
)

// Set is the components of one project: those that its designers have defined, and the registered
// ones whose names those leave free. It never changes. The nil Set has only the registered ones.
type Set struct {
	defined  []*Type
	shadowed []*Type // registered
}

// NewSet takes what [Define] has returned. No two may have the same name in any letter case.
func NewSet(defined ...*Type) *Set {
	s := &Set{defined: slices.SortedFunc(slices.Values(defined), byName)}
	for _, t := range s.defined {
		s = s.Shadowing(t.Name)
	}
	return s
}

// Shadowing returns s without the registered component of that name, for a project whose own
// definition of it is not at hand. If there is none, or it cannot be shadowed, the result is s.
func (s *Set) Shadowing(name string) *Set {
	t := Find(name)
	if t == nil || t.Essential || s.Shadows(t) {
		return s
	}
	shadowed := append(slices.Clone(s.Shadowed()), t)
	slices.SortFunc(shadowed, byName)
	return &Set{defined: s.Defined(), shadowed: shadowed}
}

func byName(a, b *Type) int { return strings.Compare(a.Name, b.Name) }

// Defined returns the designers' components, sorted by name. The caller must not change them.
func (s *Set) Defined() []*Type {
	if s == nil {
		return nil
	}
	return s.defined
}

// Shadowed returns the registered components whose names the project has taken. The caller must not change them.
func (s *Set) Shadowed() []*Type {
	if s == nil {
		return nil
	}
	return s.shadowed
}

// Shadows reports whether t is among [Set.Shadowed]. No entity can have it then, though a scene's settings can.
func (s *Set) Shadows(t *Type) bool { return slices.Contains(s.Shadowed(), t) }

// Equal reports whether two sets have the very same types.
func (s *Set) Equal(other *Set) bool {
	return slices.Equal(s.Defined(), other.Defined()) && slices.Equal(s.Shadowed(), other.Shadowed())
}

// Types returns every component, sorted by name.
func (s *Set) Types() []*Type {
	all := slices.DeleteFunc(slices.Concat(registry, s.Defined()), s.Shadows)
	slices.SortFunc(all, byName)
	return all
}

// Find returns the component of that name in any letter case, or nil.
func (s *Set) Find(name string) *Type {
	if t := find(s.Defined(), name); t != nil {
		return t
	}
	if t := Find(name); !s.Shadows(t) {
		return t
	}
	return nil
}

func find(types []*Type, name string) *Type {
	for _, t := range types {
		if strings.EqualFold(t.Name, name) {
			return t
		}
	}
	return nil
}

// CheckNameFree refuses a registered component's name, which a new definition would take from it.
func CheckNameFree(name string) error {
	if t := Find(name); t != nil {
		return fmt.Errorf("%s is the name of a built-in component; choose another", t.Name)
	}
	return nil
}
