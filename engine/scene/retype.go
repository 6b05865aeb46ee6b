package scene

import (
	"slices"

	"plinth/engine/schema"
)

// InComponents is the In of the members of [Entity.Unknown] that are whole components.
const InComponents = "components"

// Retyper moves records to the defined components of one Set. A component that
// the Set lacks becomes an unknown one and back, so a record's JSON stays the same.
// So does a built-in one that the Set shadows.
type Retyper struct {
	types *schema.Set
	// Records that shared their components still share them afterwards.
	shed  map[*Component]shedding
	added map[addition][]Component
}

type shedding struct {
	left    []Component
	unknown []schema.Unknown
}

type addition struct {
	to   *Component
	t    *schema.Type
	json string
}

// NewRetyper returns one that belongs to one goroutine. It holds on to all that it has moved.
func NewRetyper(types *schema.Set) *Retyper {
	return &Retyper{types, map[*Component]shedding{}, map[addition][]Component{}}
}

func (r *Retyper) stale(c Component) bool {
	return c.Type.Defined() && !slices.Contains(r.types.Defined(), c.Type)
}

// typeOf returns the type that an unknown member of e should have, or nil.
func (r *Retyper) typeOf(e *Entity, u schema.Unknown) *schema.Type {
	if u.In != InComponents {
		return nil
	}
	t := r.types.Find(u.Name)
	if t == nil || !t.Defined() || e.Component(t) != nil {
		return nil
	}
	if u.Name != t.Name && slices.ContainsFunc(e.Unknown, func(other schema.Unknown) bool { return other.In == u.In && other.Name == t.Name }) {
		return nil
	}
	return t
}

// entity returns e itself, which may be nil, if there is nothing to move.
func (r *Retyper) entity(e *Entity) *Entity {
	if e == nil {
		return nil
	}
	given := e
	if e.ID != SettingsID {
		for _, t := range r.types.Shadowed() {
			e = AsUnknown(e, t)
		}
	}
	if slices.ContainsFunc(e.Components, r.stale) {
		e = e.Copy()
		r.shedStale(e)
	}
	for i := len(e.Unknown) - 1; i >= 0; i-- {
		t := r.typeOf(e, e.Unknown[i])
		if t == nil {
			continue
		}
		if e == given {
			e = e.Copy()
		}
		r.add(e, t, e.Unknown[i].JSON)
		e.Unknown = slices.Concat(e.Unknown[:i], e.Unknown[i+1:])
	}
	return e
}

func (r *Retyper) shedStale(e *Entity) {
	s, known := r.shed[&e.Components[0]]
	if !known {
		for _, c := range e.Components {
			if r.stale(c) {
				s.unknown = append(s.unknown, schema.Unknown{In: InComponents, Name: c.Type.Name, JSON: string(c.Type.AppendStored(nil, c.Data, nil, ""))})
			} else {
				s.left = append(s.left, c)
			}
		}
		r.shed[&e.Components[0]] = s
	}
	e.Components, e.Unknown = s.left, slices.Clone(e.Unknown)
	for _, u := range s.unknown {
		e.insertUnknown(u)
	}
}

func (r *Retyper) add(e *Entity, t *schema.Type, json string) {
	key := addition{t: t, json: json}
	if len(e.Components) > 0 {
		key.to = &e.Components[0]
	}
	if list := r.added[key]; list != nil {
		e.Components = list
		return
	}
	e.Set(t, t.Adopt(json))
	r.added[key] = e.Components
}

// Patch returns a patch of its own if any record in p has to move, and otherwise p.
func (r *Retyper) Patch(p Patch) Patch {
	own := false
	for i, c := range p {
		moved := Change{c.Slot, r.entity(c.Before), r.entity(c.After)}
		if moved != c && !own {
			p, own = slices.Clone(p), true
		}
		if moved != c {
			p[i] = moved
		}
	}
	return p
}

// Snapshot reads all of s, and leaves it as it is.
func (r *Retyper) Snapshot(s Snapshot) Snapshot {
	t := table{Snapshot{slices.Clone(s.pages)}, slices.Repeat([]bool{true}, len(s.pages))}
	for slot := range Slot(s.Slots()) {
		if e := r.entity(s.At(slot)); e != s.At(slot) {
			t.put(slot, e)
		}
	}
	return t.Snapshot
}

// Types returns the components that the scene's entities can have.
func (s *Scene) Types() *schema.Set { return s.types }

// Retype moves the scene to the Set of r, as it will each record that is put into
// it from then on. It reads every record, and tells the scene's follower. No transaction may be open.
func (s *Scene) Retype(r *Retyper) { s.retype(r, s.swap) }

// Define is Retype for a scene that nothing follows yet.
func (s *Scene) Define(types *schema.Set) { s.retype(NewRetyper(types), s.records.put) }

func (s *Scene) retype(r *Retyper, put func(Slot, *Entity)) {
	same := s.types.Equal(r.types)
	s.types = r.types
	if same {
		return
	}
	for slot := range Slot(s.Slots()) {
		if e := r.entity(s.At(slot)); e != s.At(slot) {
			put(slot, e)
		}
	}
}

// retyped returns a record as the scene has to hold it.
func (tx *Tx) retyped(e *Entity) *Entity {
	if tx.Scene.types == nil {
		return e
	}
	if tx.retyper == nil {
		tx.retyper = NewRetyper(tx.Scene.types)
	}
	return tx.retyper.entity(e)
}
