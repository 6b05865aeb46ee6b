package reference

import (
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"plinth/engine/scene"
	"plinth/engine/schema"
)

// conflictsKey is the member in which a merge lists an entity's conflicts.
const conflictsKey = "conflicts"

// conflict walks the field that a conflict points at, and both of its values.
func (w walker) conflict(json string) string {
	members := splitObject(json)
	field := indexOf(members, "field")
	if field < 0 {
		return json
	}
	pointer, _ := unquote(members[field].json)
	steps := slices.Collect(jsontext.Pointer(pointer).Tokens())
	next := slices.Clone(members)
	for i, m := range members {
		if m.key == "mine" || m.key == "theirs" {
			next[i].json = w.pointedAt(steps, m.json)
		}
	}
	if renamed := w.pointer(steps); !slices.Equal(renamed, steps) {
		var p jsontext.Pointer
		for _, step := range renamed {
			p = p.AppendToken(step)
		}
		next[field].json = quote(string(p))
	}
	if slices.Equal(next, members) {
		return json
	}
	return joinObject(next)
}

// pointedAt walks the value at the steps of a pointer into a record's JSON.
func (w walker) pointedAt(steps []string, json string) string {
	switch {
	case len(steps) == 1 && steps[0] == "prefab":
		return eachText(json, func(name string) string { return w.to(Ref{Kind: Prefab, Name: name}) })
	case len(steps) > 1 && steps[0] == scene.InComponents:
		return w.at(strings.Join(steps[1:], "."), json)
	case len(steps) > 1 && steps[0] == "overrides":
		_, field := splitOverrideKey(steps[1])
		return w.at(strings.Join(append([]string{field}, steps[2:]...), "."), json)
	}
	return json
}

// pointer walks the defined field that the steps lead through.
func (w walker) pointer(steps []string) []string {
	next := slices.Clone(steps)
	if len(steps) < 2 || steps[0] != scene.InComponents && steps[0] != "overrides" {
		return next
	}
	entity, field := splitOverrideKey(steps[1])
	switch {
	case strings.Contains(field, "."):
		next[1] = entity + w.to(Ref{Kind: Field, Name: field})
	case len(steps) > 2:
		next[2] = strings.TrimPrefix(w.to(Ref{Kind: Field, Name: field + "." + steps[2]}), field+".")
	}
	return next
}

// splitOverrideKey cuts ID/FIELD after its slash.
func splitOverrideKey(key string) (entity, field string) {
	id, field, cut := strings.Cut(key, "/")
	if !cut || !schema.IsID(id) {
		return "", key
	}
	return id + "/", field
}
