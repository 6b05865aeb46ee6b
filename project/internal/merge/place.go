package merge

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

const (
	parentField    jsontext.Pointer = "/parent"
	orderField     jsontext.Pointer = "/order"
	transformField                  = components + "/Transform"
)

// place is an entity's parent with all that only has a meaning under that parent.
type place struct {
	Parent    jsontext.Value `json:"parent"`
	Under     jsontext.Value `json:"under,omitzero"`
	Order     jsontext.Value `json:"order"`
	Transform jsontext.Value `json:"Transform"`
}

func parentOf(e *scene.Entity) value {
	if e.Parent == 0 {
		return "null"
	}
	return value(schema.AppendText(nil, e.Parent.String()))
}

func placeOf(e *scene.Entity) place {
	p := place{Parent: parentOf(e).raw(), Order: schema.AppendText(nil, string(e.Order)), Transform: scene.TransformType.AppendWhole(nil, &e.Transform, e.Unknown)}
	if under := attachmentOf(e).source; under != 0 {
		p.Under = schema.AppendText(nil, under.String())
	}
	return p
}

// idOf returns zero, which no entity has, for what is no ID.
func idOf(text string) scene.ID {
	id, _ := schema.ParseEntityID(strings.Trim(text, `"`))
	if id == scene.SettingsID {
		return 0
	}
	return id
}

// moves is what the conflicts that are being resolved do to the tree.
type moves struct {
	s      *scene.Scene
	wanted map[scene.ID]place
	spare  map[scene.ID]place // only used to keep those from making a cycle
}

func (m *moves) offer(c Conflict) {
	for key, p := range c.Places {
		m.spare[idOf(key)] = p
	}
}

// want moves an entity if the conflict has a place for it, and reports whether it has.
func (m *moves) want(c Conflict, slot scene.Slot) bool {
	id := m.s.At(slot).ID
	p, ok := c.Places[id.String()]
	if ok && slot != scene.Root {
		m.wanted[id] = p
	}
	return ok
}

// rescue moves out what a deletion was not meant to take.
func (m *moves) rescue(c Conflict, doomed scene.Slot) {
	for child := range m.s.Children(doomed) {
		if !m.want(c, child) {
			m.rescue(c, child)
		}
	}
}

func (m *moves) parent(id scene.ID) scene.ID {
	if p, ok := m.wanted[id]; ok {
		return idOf(string(p.Parent))
	} else if e := m.s.Get(id); e != nil {
		return e.Parent
	}
	return 0
}

func (m *moves) avoidCycles() {
	for starts := slices.Collect(maps.Keys(m.wanted)); len(starts) > 0; {
		found := cycles(starts, m.parent)
		starts = nil
		for _, id := range slices.Concat(found...) {
			_, moving := m.wanted[id]
			if p, ok := m.spare[id]; ok && !moving {
				m.wanted[id], starts = p, append(starts, id)
			}
		}
	}
}

// carryOut first lifts all to the top level, since each may be in another's way.
func (m *moves) carryOut(tx *scene.Tx, warn func(string)) error {
	m.avoidCycles()
	var lifted, placed []*scene.Entity
	for _, id := range slices.Sorted(maps.Keys(m.wanted)) {
		old, p := m.s.Get(id), m.wanted[id]
		e, err := apply(old, field{Path: parentField, New: string(p.Parent)}, field{Path: orderField, New: string(p.Order)}, field{Path: transformField, New: string(p.Transform)})
		if err != nil {
			return fmt.Errorf("the other place of %s does not fit: %w", old.Name, err)
		}
		if e.Prefab != nil || p.Under != nil {
			e = attachedAt(e, home{e.Parent, idOf(string(p.Under))})
		}
		if e.Prefab != nil { // reconciling finds it, and puts the entity under its part
			e.Prefab.Instance = 0
		}
		lifted, placed = append(lifted, atTopLevel(m.s, old)), append(placed, e)
	}
	for _, e := range lifted {
		if err := tx.Put(m.s.Slot(e.ID), e); err != nil {
			return err
		}
	}
	for _, e := range placed {
		if err := tx.Put(m.s.Slot(e.ID), e); err != nil {
			warn(fmt.Sprintf("%v, so it is now at the top level", err))
		}
	}
	return nil
}

// atTopLevel keeps the world transform, if a Transform can hold its size.
func atTopLevel(s *scene.Scene, e *scene.Entity) *scene.Entity {
	top := e.Copy()
	if world := s.Matrix(s.Slot(e.ID)); e.Parent != 0 && world.Within(schema.Limit/2) {
		t, _ := world.Decompose(e.Transform.Rotation)
		(*geom.Transform)(&top.Transform).SetRounded(&t)
	}
	top.Parent = 0
	return top
}
