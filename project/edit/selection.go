package edit

import (
	"errors"
	"fmt"
	"slices"

	"plinth/engine/asset"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

// ErrNoSelection is the error of an operation that has nothing to work on.
var ErrNoSelection = errors.New("nothing is selected")

// Selection is some entities, or some handles of one entity's component. Its
// slices are shared with the history, and must not be changed.
type Selection struct {
	Slots     []scene.Slot // in tree order
	Active    scene.Slot   // the one that was chosen last
	Component *schema.Type // whose handles are selected, or nil
	Handles   []int
}

type selection struct {
	Selection
	asset   asset.ID // that is edited while nothing is selected, or empty
	set     scene.Set
	tops    []scene.Slot // nil until asked for
	version int
}

// Selection returns what is selected.
func (d *Document) Selection() Selection { return d.selection.Selection }

// Selected reports whether an entity is selected.
func (d *Document) Selected(slot scene.Slot) bool { return d.selection.set.Has(slot) }

// Tops returns the selected entities that lie below no other selected one.
func (d *Document) Tops() []scene.Slot {
	if d.selection.tops == nil {
		d.selection.tops = d.Scene.Tops(d.selection.Slots)
	}
	return d.selection.tops
}

// Select selects these entities and no others. The last becomes the active one.
func (d *Document) Select(slots ...scene.Slot) {
	d.CancelGesture()
	d.selection.asset, d.refusal = "", nil
	d.selection.replace(d.entities(slices.DeleteFunc(slices.Clone(slots), func(slot scene.Slot) bool { return d.Scene.At(slot) == nil })))
}

// Extend adds entities to the selection.
func (d *Document) Extend(slots ...scene.Slot) { d.Select(slices.Concat(d.selection.Slots, slots)...) }

// Toggle selects an entity as well, or takes it out of the selection.
func (d *Document) Toggle(slot scene.Slot) {
	if !d.Selected(slot) {
		d.Extend(slot)
		return
	}
	d.Select(slices.DeleteFunc(slices.Clone(d.selection.Slots), func(s scene.Slot) bool { return s == slot })...)
}

// SelectHandles selects objects of a component of the one selected entity. The
// last becomes the active one; with none, the entity itself is selected again.
func (d *Document) SelectHandles(t *schema.Type, objects ...int) error {
	d.CancelGesture()
	d.refusal = nil
	next := d.Selection()
	if len(next.Slots) == 0 {
		return ErrNoSelection
	} else if len(next.Slots) > 1 {
		return fmt.Errorf("handles belong to one entity, and %d are selected", len(next.Slots))
	}
	c := d.World.Context(next.Active)
	if c.Entity.Component(t) == nil && (scene.Item{Component: t}).Editable(c.Entity) == nil {
		return lacks(c.Entity, t)
	}
	next.Component, next.Handles = nil, slices.Clone(objects)
	for _, object := range objects {
		if !d.hasHandle(t, object) {
			return fmt.Errorf("the %s of %s has no handle %d; handles are numbered from 0", t.Name, c.Entity.Name, object)
		}
		next.Component = t
	}
	d.selection.replace(next)
	return nil
}

func (d *Document) hasHandle(t *schema.Type, object int) bool {
	c := d.World.Context(d.selection.Active)
	item := scene.Item{Entity: c.Entity.ID, Component: t, Object: object}
	_, several := item.Editable(c.Entity).(scene.Handled)
	return (several || object == 0) && item.Motions(c) != 0
}

func (d *Document) hasHandles(s Selection) bool {
	return !slices.ContainsFunc(s.Handles, func(object int) bool { return !d.hasHandle(s.Component, object) })
}

// entities makes a Selection, and sorts slots in place.
func (d *Document) entities(slots []scene.Slot) Selection {
	if len(slots) == 0 {
		return Selection{}
	}
	active := slots[len(slots)-1]
	return Selection{Slots: d.Scene.Sort(slots), Active: active}
}

func (s *selection) replace(next Selection) {
	if same := len(next.Slots) == len(s.Slots) && (len(s.Slots) == 0 || &next.Slots[0] == &s.Slots[0]); !same {
		for _, slot := range s.Slots {
			s.set.Put(slot, false)
		}
		for _, slot := range next.Slots {
			s.set.Put(slot, true)
		}
		s.tops = nil
	}
	s.Selection = next
	if len(next.Slots) > 0 {
		s.asset = ""
	}
	s.version++
}

// follow drops what no longer exists, and keeps the tree order.
func (s *selection) follow(d *Document, reshaped bool) {
	if reshaped && len(s.Slots) > 0 {
		next := d.entities(slices.DeleteFunc(slices.Clone(s.Slots), func(slot scene.Slot) bool { return d.Scene.At(slot) == nil }))
		if d.Scene.At(s.Active) != nil {
			next.Active, next.Component, next.Handles = s.Active, s.Component, s.Handles
		}
		s.replace(next)
	}
	if s.Component != nil && !d.hasHandles(s.Selection) {
		s.replace(Selection{Slots: s.Slots, Active: s.Active})
	}
}

func lacks(e *scene.Entity, t *schema.Type) error {
	return fmt.Errorf("%s has no %s; add one with `attach %s`", e.Name, t.Name, t.Name)
}

// retyped keeps the selected handles if their component still has as many.
func (d *Document) retyped(s Selection) Selection {
	if s.Component == nil || !s.Component.Defined() {
		return s
	}
	s.Component = d.Scene.Types().Find(s.Component.Name)
	if s.Component != nil {
		if handled, ok := s.Component.New().(scene.Handled); ok && slices.Max(s.Handles) < len(handled.Handles(scene.Context{})) {
			return s
		}
	}
	return Selection{Slots: s.Slots, Active: s.Active}
}
