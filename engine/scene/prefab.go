package scene

import (
	"cmp"
	"slices"
	"strings"

	"plinth/engine/schema"
)

// PrefabRef names a prefab.
type PrefabRef struct {
	Name string
	// Source is the ID that the prefab's root had when the instance was made, or 0 for whichever is its root now.
	Source ID
}

// Prefab is what an entity has to do with prefabs. Like its record, it never changes.
type Prefab struct {
	PrefabRef            // of which it is an instance; the name is empty if it is none
	Overrides []Override // sorted by CompareOverrides
	// Under is the entity in the prefab below which it has been added to an instance.
	Under ID

	// The rest comes of expanding instances, and is in no file.

	Instance ID   // the outermost one that it is a part of, or that Under is meant for
	Inner    bool // it is there only because its instance is
	Expanded bool // it is an instance, and has the components of the prefab's root
}

// Override is one way in which an instance differs from its prefab.
type Override struct {
	Entity ID // in the prefab; 0 stands for the instance's Source
	// Field is name, visible, locked, order, a component, or a path in one. Empty means the whole entity.
	Field string
	JSON  string // null removes an entity, a component or a map's entry
}

// CompareOverrides sorts a component before its fields.
func CompareOverrides(a, b Override) int {
	return cmp.Or(cmp.Compare(a.Entity, b.Entity), strings.Compare(a.Field, b.Field))
}

func (p *Prefab) equal(other *Prefab) bool {
	if p == other || p == nil || other == nil {
		return p == other
	}
	return p.PrefabRef == other.PrefabRef && p.Under == other.Under && p.Instance == other.Instance &&
		p.Inner == other.Inner && p.Expanded == other.Expanded && slices.Equal(p.Overrides, other.Overrides)
}

// Inner reports whether the entity, which may be nil, is a part of a prefab instance that no file holds.
func (e *Entity) Inner() bool { return e != nil && e.Prefab != nil && e.Prefab.Inner }

// IsInstance reports whether the entity, which may be nil, is the root of a prefab instance. That may be an inner one.
func (e *Entity) IsInstance() bool { return e != nil && e.Prefab != nil && e.Prefab.Name != "" }

// SetPrefab is for a record that is not yet in a Scene.
func (e *Entity) SetPrefab(p Prefab) {
	e.Prefab = &p
	if p.equal(&Prefab{}) {
		e.Prefab = nil
	}
}

// Stored returns the record, which may be nil, as its file holds it. For an inner entity that is nil.
func (e *Entity) Stored() *Entity {
	switch {
	case e == nil || e.Prefab == nil || e.Prefab.Instance == 0 && !e.Prefab.Expanded:
		return e
	case e.Prefab.Inner:
		return nil
	}
	stored, p := e.stored()
	stored.Prefab = &p
	return &stored
}

func (e *Entity) stored() (Entity, Prefab) {
	stored, p := *e, *e.Prefab
	stored.Parent, stored.Prefab = cmp.Or(p.Instance, e.Parent), nil
	if p.Expanded {
		stored.Hidden, stored.Components = false, nil
		stored.Unknown = slices.DeleteFunc(slices.Clone(e.Unknown), func(u schema.Unknown) bool { return u.In != "" && u.In != TransformType.Name })
	}
	p.Instance, p.Expanded = 0, false
	return stored, p
}

// SameStored is Equal for what a file holds of two records.
func (e *Entity) SameStored(other *Entity) bool {
	if e == other || e == nil || other == nil || e.Prefab == nil || other.Prefab == nil || e.Inner() || other.Inner() {
		return e == other || e.Stored().Equal(other.Stored())
	}
	a, ofA := e.stored()
	b, ofB := other.stored()
	return a.Equal(&b) && ofA.equal(&ofB)
}
