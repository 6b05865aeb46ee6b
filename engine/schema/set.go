package schema

import (
	"slices"
	"strings"
)

// Set is the components of one project: the registered ones, and those that its
// designers have defined. It never changes. The nil Set has only the registered ones.
type Set struct{ defined []*Type }

// NewSet takes what [Define] has returned. No two may have the same name in any letter case.
func NewSet(defined ...*Type) *Set {
	return &Set{slices.SortedFunc(slices.Values(defined), byName)}
}

func byName(a, b *Type) int { return strings.Compare(a.Name, b.Name) }

// Defined returns the designers' components, sorted by name. The caller must not change them.
func (s *Set) Defined() []*Type {
	if s == nil {
		return nil
	}
	return s.defined
}

// Types returns every component, sorted by name.
func (s *Set) Types() []*Type {
	all := slices.Concat(registry, s.Defined())
	slices.SortFunc(all, byName)
	return all
}

// Find returns the component of that name in any letter case, or nil.
func (s *Set) Find(name string) *Type {
	if t := find(s.Defined(), name); t != nil {
		return t
	}
	return Find(name)
}

func find(types []*Type, name string) *Type {
	for _, t := range types {
		if strings.EqualFold(t.Name, name) {
			return t
		}
	}
	return nil
}
