package scene

import (
	"fmt"
	"slices"
	"strings"

	"plinth/engine/schema"
)

// AsUnknown returns a record that keeps its built-in component t as text, or e itself if it has none.
func AsUnknown(e *Entity, t *schema.Type) *Entity {
	data := e.Component(t)
	if data == nil {
		return e
	}
	text := string(t.AppendStored(nil, data, e.Unknown, ""))
	e = e.Copy()
	e.Remove(t)
	e.insertUnknown(schema.Unknown{In: InComponents, Name: t.Name, JSON: text})
	return e
}

// insertUnknown needs the record to have its own list.
func (e *Entity) insertUnknown(u schema.Unknown) {
	at := slices.IndexFunc(e.Unknown, func(other schema.Unknown) bool { return other.In > u.In || other.In == u.In && other.Name > u.Name })
	if at < 0 {
		at = len(e.Unknown)
	}
	e.Unknown = slices.Insert(e.Unknown, at, u)
}

// checkShadowed refuses a built-in component whose name means another in this project or on this entity.
func (s *Scene) checkShadowed(e *Entity) error {
	if e.ID == SettingsID || len(s.types.Shadowed())+len(e.Unknown) == 0 {
		return nil
	}
	for _, c := range e.Components {
		name := c.Type.Name
		if s.types.Shadows(c.Type) {
			return fmt.Errorf("%s needs the built-in %s, and this project's own %s takes its place; to use both, give your own another name", e.Name, name, name)
		}
		namesake := func(u schema.Unknown) bool { return u.In == InComponents && strings.EqualFold(u.Name, name) }
		if !c.Type.Defined() && slices.ContainsFunc(e.Unknown, namesake) {
			return fmt.Errorf("%s has a %s whose definition is missing; bring that back, or remove the component in Problems", e.Name, name)
		}
	}
	return nil
}
