package merge

import (
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"plinth/engine/scene"
	"plinth/engine/schema"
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
const conflictsKey = "conflicts"

// Conflict is a choice that a merge has left to the designer. Until it is made
// the scene has my value and my parent, and keeps what either side deleted.
type Conflict struct {
	// Field has the two values, of which one is left out if that side removed it.
	Field  jsontext.Pointer `json:"field,omitzero"`
	Mine   jsontext.Value   `json:"mine,omitzero"`
	Theirs jsontext.Value   `json:"theirs,omitzero"`
	// DeletedBy is set in place of Field where the other side changed the entity or what lies below it.
	DeletedBy Side `json:"deletedBy,omitzero"`
	// Places is where entities go if their parent, or the deletion, is chosen.
	Places map[string]place `json:"places,omitempty"`
}

const parentField jsontext.Pointer = "/parent"

// place is an entity's parent with all that only has a meaning under that parent.
type place struct {
	Parent    jsontext.Value `json:"parent"`
	Order     jsontext.Value `json:"order"`
	Transform jsontext.Value `json:"Transform"`
}

func placeOf(e *scene.Entity) place {
	text := jsonOf(e)
	return place{jsontext.Value(text.at(parentField)), jsontext.Value(text.at("/order")), jsontext.Value(text.at(components + "/Transform"))}
}

func (p place) fields() []Field {
	return []Field{{Path: parentField, New: string(p.Parent)}, {Path: "/order", New: string(p.Order)}, {Path: components + "/Transform", New: string(p.Transform)}}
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
	if e.Unknown = slices.DeleteFunc(slices.Clone(e.Unknown), isConflicts); len(list) > 0 {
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

func (c Conflict) same(other Conflict) bool {
	return encode([]Conflict{c}).same(encode([]Conflict{other}))
}

// mergeConflicts keeps the older conflicts that neither side has resolved.
func mergeConflicts(base, mine, theirs []Conflict) (kept []Conflict) {
	for _, c := range slices.Concat(mine, theirs) {
		in := func(list []Conflict) bool { return slices.ContainsFunc(list, c.same) }
		if !in(kept) && (!in(base) || in(mine) && in(theirs)) {
			kept = append(kept, c)
		}
	}
	return kept
}

// Name is the field that the conflict is in, as the console spells it, or "deleted".
func (c Conflict) Name() string {
	if c.DeletedBy != "" {
		return "deleted"
	}
	return oneLine(fieldName(c.Field))
}

// Choice tells what choosing a side leaves in an entity. My side is the entity as it stands now.
func (c Conflict) Choice(side Side, e *scene.Entity, names Names) string {
	shown := value(c.Theirs)
	if side == Mine {
		shown = jsonOf(e).at(c.Field)
	}
	switch {
	case c.DeletedBy == side:
		return "deleted"
	case c.DeletedBy != "":
		return "kept, with changes in or below it"
	case c.Field == parentField && shown == "null":
		return "at the top level"
	case c.Field == parentField:
		return "under " + names.Show(string(shown))
	case shown == "":
		return "removed"
	}
	return names.Show(string(shown))
}

// Text tells of the conflict and both sides on one line.
func (c Conflict) Text(e *scene.Entity, names Names) string {
	what := "conflict in " + c.Name()
	if c.DeletedBy != "" {
		what = "conflict"
	}
	return what + ": mine is " + c.Choice(Mine, e, names) + "; theirs is " + c.Choice(Theirs, e, names)
}
