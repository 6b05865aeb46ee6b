package merge

import (
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/internal/prefab"
)

// Side is one of the two that are merged.
type Side string

// The sides.
const (
	Mine   Side = "mine"
	Theirs Side = "theirs"
)

func (s Side) other() Side {
	if s == Mine {
		return Theirs
	}
	return Mine
}

// conflictsKey is the member of an entity that lists its conflicts. To the
// engine it is one more unknown key, so it is saved, undone and journalled with the record.
const conflictsKey = prefab.ConflictsKey

// Conflict is a choice that a merge has left to the designer. Until it is made
// the scene has my value and my parent, and keeps what either side deleted.
type Conflict struct {
	// Field has the two values, of which one is left out if that side removed it.
	Field  jsontext.Pointer `json:"field,omitzero"`
	Mine   jsontext.Value   `json:"mine,omitzero"`
	Theirs jsontext.Value   `json:"theirs,omitzero"`
	// DeletedBy is set in place of Field where the other side changed the entity or what lies below it.
	DeletedBy Side `json:"deletedBy,omitzero"`
	// Rival marks, beside DeletedBy, the top level of one of two prefabs that were made under one name. One choice decides them all.
	Rival bool `json:"rival,omitzero"`
	// Places is where entities go, by ID, if their parent or the deletion is chosen. It has their ancestors
	// on that side too, which move only if there would be a cycle.
	Places map[string]place `json:"places,omitempty"`
}

func isConflicts(u schema.Unknown) bool { return u.In == "" && u.Name == conflictsKey }

// Conflicts returns an entity's unresolved conflicts.
func Conflicts(e *scene.Entity) (list []Conflict) {
	if e == nil {
		return nil
	}
	i := slices.IndexFunc(e.Unknown, isConflicts)
	if i < 0 || json.Unmarshal([]byte(e.Unknown[i].JSON), &list) != nil { // then it is some other program's key
		return nil
	}
	return slices.DeleteFunc(list, func(c Conflict) bool { return c.Field == "" && c.DeletedBy != Mine && c.DeletedBy != Theirs })
}

// WithConflicts returns a record that has these conflicts and no others.
func WithConflicts(e *scene.Entity, list []Conflict) *scene.Entity {
	if len(list) == 0 && len(Conflicts(e)) == 0 {
		return e
	}
	e = e.Copy()
	e.Unknown = slices.DeleteFunc(slices.Clone(e.Unknown), isConflicts)
	if len(list) > 0 {
		e.Unknown = slices.Insert(e.Unknown, 0, schema.Unknown{Name: conflictsKey, JSON: string(encode(list))})
	}
	return e
}

func encode(list []Conflict) value {
	text, err := json.Marshal(list, json.Deterministic(true))
	if err != nil {
		panic(err) // all that it holds came out of the same decoder
	}
	return value(text)
}

// key is the same for two conflicts that say the same.
func (c Conflict) key() value { return encode([]Conflict{c}).canonical() }

func keysOf(list []Conflict) map[value]bool {
	keys := map[value]bool{}
	for _, c := range list {
		keys[c.key()] = true
	}
	return keys
}

// unresolved returns the older conflicts that neither side has resolved.
func unresolved(base, mine, theirs *scene.Entity) (kept []Conflict) {
	m, t := Conflicts(mine), Conflicts(theirs)
	inBase, inMine, inTheirs, seen := keysOf(Conflicts(base)), keysOf(m), keysOf(t), map[value]bool{}
	for _, c := range slices.Concat(m, t) {
		if key := c.key(); !seen[key] && (!inBase[key] || inMine[key] && inTheirs[key]) {
			kept, seen[key] = append(kept, c), true
		}
	}
	return kept
}

// resolvedByBoth returns the conflicts of base that both sides have resolved. There, base's value is not one that they agreed on.
func resolvedByBoth(base, mine, theirs *scene.Entity) []Conflict {
	open := keysOf(slices.Concat(Conflicts(mine), Conflicts(theirs)))
	return slices.DeleteFunc(Conflicts(base), func(c Conflict) bool { return open[c.key()] })
}

// Name is the field that the conflict is in, as the console spells it, or "deleted".
func (c Conflict) Name() string {
	if c.DeletedBy != "" {
		return "deleted"
	}
	return fieldName(c.Field)
}

// SideOf returns Theirs or Mine.
func SideOf(theirs bool) Side {
	if theirs {
		return Theirs
	}
	return Mine
}
