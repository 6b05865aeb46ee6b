// Package scene holds what the designer wrote: a tree of immutable entity
// records, changed only by transactions that yield patches. It touches no files
// and no GPU. A Scene belongs to one goroutine; records and snapshots may be shared.
package scene

import (
	"math/rand/v2"
	"slices"
	"strings"

	"plinth/engine/schema"
)

// ID names an entity for good.
type ID = schema.EntityID

// The reserved IDs.
const (
	// SettingsID is the record whose components are the scene's settings. It is not in the tree.
	SettingsID ID = 1<<64 - 1
	// SystemID is reserved: no file may give it to an entity.
	SystemID ID = 1<<64 - 2
)

// NewID returns a random ID, so that entities made on two branches do not collide.
func NewID() ID { return ID(1 + rand.Uint64N(uint64(schema.Other-1))) }

// Entity is the record of one entity. Once it is in a Scene neither it nor
// anything that it points to changes: an edit puts a changed [Entity.Copy] in its place.
type Entity struct {
	ID         ID
	Parent     ID // 0 at the top level
	Name       string
	Order      Order
	Hidden     bool
	Locked     bool
	Stray      bool // its file named a parent that is missing or lies below it; this is not saved
	Transform  Transform
	Components []Component      // all but Transform, sorted by name
	Unknown    []schema.Unknown // what its file holds that this build does not know
	Prefab     *Prefab          // nil if it has nothing to do with one
}

// Component is one component of an entity.
type Component struct {
	Type *schema.Type
	Data schema.Data
}

// NewEntity returns a record with a new ID, at the origin.
func NewEntity(name string) *Entity {
	return &Entity{ID: NewID(), Name: name, Transform: identity}
}

// Copy returns a record that may be changed through its own fields, Set and Remove.
func (e *Entity) Copy() *Entity {
	c := *e
	return &c
}

// Get returns the entity's component of the Go type T, or nil.
func Get[T any](e *Entity) *T {
	for _, c := range e.Components {
		if data, ok := c.Data.(*T); ok {
			return data
		}
	}
	transform, _ := schema.Data(&e.Transform).(*T)
	return transform
}

// Component returns the entity's component of that type, or nil.
func (e *Entity) Component(t *schema.Type) schema.Data {
	if t == TransformType {
		return &e.Transform
	}
	for _, c := range e.Components {
		if c.Type == t {
			return c.Data
		}
	}
	return nil
}

// Types lists the entity's components, Transform first.
func (e *Entity) Types() []*schema.Type {
	types := []*schema.Type{TransformType}
	for _, c := range e.Components {
		types = append(types, c.Type)
	}
	return types
}

// Set adds or replaces a component of a record that is not yet in a Scene.
func (e *Entity) Set(t *schema.Type, data schema.Data) {
	if t == TransformType {
		e.Transform = *data.(*Transform)
		return
	}
	i, found := slices.BinarySearchFunc(e.Components, t, func(c Component, t *schema.Type) int {
		return strings.Compare(c.Type.Name, t.Name)
	})
	rest := e.Components[i:]
	if found {
		rest = rest[1:]
	}
	e.Components = slices.Concat(e.Components[:i], []Component{{t, data}}, rest)
}

// Remove takes a component, with its unknown fields, off a record that is not yet in a Scene.
func (e *Entity) Remove(t *schema.Type) {
	e.Components = slices.DeleteFunc(slices.Clone(e.Components), func(c Component) bool { return c.Type == t })
	e.Unknown = slices.DeleteFunc(slices.Clone(e.Unknown), func(u schema.Unknown) bool {
		owner, _, _ := strings.Cut(u.In, ".")
		return owner == t.Name && !t.Defined()
	})
}

// Equal reports whether two records, either of which may be nil, say the same.
func (e *Entity) Equal(other *Entity) bool { return e.equal(other, Component.equal) }

func (c Component) equal(other Component) bool {
	return c == other || c.Type == other.Type && c.Type.Equal(c.Data, other.Data)
}

func (e *Entity) equal(other *Entity, same func(a, b Component) bool) bool {
	if e == other || e == nil || other == nil {
		return e == other
	}
	return e.Transform == other.Transform && e.ID == other.ID && e.Parent == other.Parent &&
		e.Name == other.Name && e.Order == other.Order && e.Hidden == other.Hidden && e.Locked == other.Locked &&
		e.Stray == other.Stray && e.Prefab.equal(other.Prefab) && schema.EqualUnknown(e.Unknown, other.Unknown) &&
		slices.EqualFunc(e.Components, other.Components, same)
}

// SharesComponents is a quick test that an edit touched no component but Transform.
func (e *Entity) SharesComponents(other *Entity) bool {
	a, b := e.Components, other.Components
	return len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0])
}

// Find returns the entity's first component, other than its Transform, that is an I.
func Find[I any](e *Entity) (found I, t *schema.Type) {
	for _, c := range e.Components {
		if data, ok := c.Data.(I); ok {
			return data, c.Type
		}
	}
	return found, nil
}

// Has reports whether Find would find one.
func Has[I any](e *Entity) bool {
	_, t := Find[I](e)
	return t != nil
}
