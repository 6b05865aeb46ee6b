package merge

import (
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"plinth/engine/content"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

// typesOf shadows the built-in components whose names these records, which may be nil, use for the project's own.
func typesOf(types *schema.Set, records ...*scene.Entity) *schema.Set {
	for _, e := range records {
		if e == nil {
			continue
		}
		for _, c := range e.Components {
			if c.Type.Defined() {
				types = types.Shadowing(c.Type.Name)
			}
		}
		for _, name := range content.UnknownComponents(e) {
			types = types.Shadowing(name)
		}
	}
	return types
}

// readAlike returns versions of a scene, the oldest first, in which no entity has a component as the built-in
// one in one version and as the project's own in another. [content.DecodeLoneScene] can leave them so.
func readAlike(versions ...*scene.Scene) []*scene.Scene {
	changed := make([]map[scene.ID]*scene.Entity, len(versions))
	for i := range changed {
		changed[i] = map[scene.ID]*scene.Entity{}
	}
	records := make([]*scene.Entity, len(versions))
	for _, id := range withAmbiguousComponents(versions) {
		for i, s := range versions {
			records[i] = s.Get(id)
		}
		for _, t := range typesOf(nil, records...).Shadowed() {
			agreeOn(t, records)
		}
		for i, s := range versions {
			if records[i] != s.Get(id) {
				changed[i][id] = records[i]
			}
		}
	}
	alike := make([]*scene.Scene, len(versions))
	for i, s := range versions {
		alike[i] = withRecords(s, changed[i])
	}
	return alike
}

// withAmbiguousComponents lists the entities that have an unknown component with a built-in one's name.
func withAmbiguousComponents(versions []*scene.Scene) (ids []scene.ID) {
	doubtful := func(u schema.Unknown) bool { return u.In == scene.InComponents && schema.Find(u.Name) != nil }
	for _, s := range versions {
		for _, e := range s.All() {
			if slices.ContainsFunc(e.Unknown, doubtful) {
				ids = append(ids, e.ID)
			}
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// agreeOn replaces records, so that all have t as text, or all as the built-in component.
func agreeOn(t *schema.Type, records []*scene.Entity) {
	builtIn := droppedDefaults(t, records)
	for i, e := range records {
		switch {
		case e == nil:
		case builtIn:
			records[i] = asBuiltIn(e, t)
		default:
			records[i] = scene.AsUnknown(e, t)
		}
	}
}

// droppedDefaults reports whether a later record has lost a field that the first spells out with t's default.
// A save does that to a built-in component that was written by hand, and never to a defined one.
func droppedDefaults(t *schema.Type, records []*scene.Entity) bool {
	first := records[0]
	if first == nil || first.Component(t) != nil {
		return false
	}
	read := asBuiltIn(first, t)
	if read == first {
		return false
	}
	stored := func(e *scene.Entity) object {
		return value(t.AppendStored(nil, e.Component(t), e.Unknown, "")).split()
	}
	needed := stored(read)
	for _, later := range records[1:] {
		if later == nil || later.Component(t) == nil {
			continue
		}
		for _, key := range value(textOf(first, t).JSON).split().keys {
			if needed.members[key] == "" && stored(later).members[key] == "" {
				return true
			}
		}
	}
	return false
}

// textOf returns the unknown component that has t's name, or the zero value.
func textOf(e *scene.Entity, t *schema.Type) schema.Unknown {
	for _, u := range e.Unknown {
		if u.In == scene.InComponents && strings.EqualFold(u.Name, t.Name) {
			return u
		}
	}
	return schema.Unknown{}
}

// asBuiltIn returns e itself unless it has a text that fits t.
func asBuiltIn(e *scene.Entity, t *schema.Type) *scene.Entity {
	text := textOf(e, t)
	if text.JSON == "" {
		return e
	}
	data := t.New()
	unknown, err := t.ReadStored(jsontext.NewDecoder(strings.NewReader(text.JSON)), data)
	if err != nil {
		return e
	}
	e = e.Copy()
	content.RemoveUnknownComponent(e, text.Name)
	e.Set(t, data)
	e.Unknown = append(e.Unknown, unknown...)
	return e
}

// withRecords returns s with other records for some entities, in the same tree. With none it is s itself.
func withRecords(s *scene.Scene, records map[scene.ID]*scene.Entity) *scene.Scene {
	if len(records) == 0 {
		return s
	}
	var patch scene.Patch
	for id, e := range records {
		patch = append(patch, scene.Change{Slot: s.Slot(id), After: e})
	}
	next := s.Fork()
	next.Apply(patch)
	return next
}
