// Package merge compares scenes and merges them three ways, by entity,
// component and field. It works on the JSON of records, so components that this
// build does not know merge as well as those it does. A vector or a list is one
// value; a struct or a map goes by its members. It touches no files.
package merge

import (
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"plinth/engine/content"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

const components jsontext.Pointer = "/components"

// fileMembers holds the unknown keys of the file itself, in the settings' JSON.
const fileMembers = "file"

var prefabMembers = []string{"prefab", "source", "under", "overrides"}

// field is a value that differs between two records of one entity.
type field struct {
	Path     jsontext.Pointer // in the entity, such as /components/Light/range
	Old, New string           // JSON; empty where a record lacks it
}

// fieldName spells a path as the console does, on one line: Light.range.
func fieldName(path jsontext.Pointer) string {
	if path != components && components.Contains(path) {
		path = path[len(components):]
	}
	return oneLine(strings.Join(slices.Collect(path.Tokens()), "."))
}

// brief leaves the defaults out of a whole built-in component, as its file does.
func brief(path jsontext.Pointer, json string) string {
	t := schema.Find(path.LastToken())
	if t == nil || path.Parent() != components || !value(json).isObject() {
		return json
	}
	e, err := content.DecodeEntity(1, []byte(`{"components":{"`+t.Name+`":`+json+`}}`))
	if err != nil || !value(json).same(value(t.AppendWhole(nil, e.Component(t), e.Unknown))) { // it is the project's own
		return json
	}
	return string(t.AppendStored(nil, e.Component(t), e.Unknown, ""))
}

// describe returns "FIELD: OLD -> NEW".
func (f field) describe(names Names) string {
	return fieldName(f.Path) + ": " + names.Show(brief(f.Path, f.Old)) + " -> " + names.Show(brief(f.Path, f.New))
}

func jsonOf(e *scene.Entity) value {
	text := value(content.EncodeEntity(e))
	if e.ID == scene.SettingsID && text.split().members[fileMembers] == "" { // so that its first key is a field like the rest
		return text.with([]change{{[]string{fileMembers}, "{}"}})
	}
	return text
}

// differences lists what differs between two records. A component that only one has is one field.
func differences(before, after *scene.Entity) []field {
	if before.Equal(after) {
		return nil
	}
	return appendFields(nil, "", jsonOf(before), jsonOf(after))
}

func appendFields(fields []field, path jsontext.Pointer, before, after value) []field {
	switch {
	case before == after:
	case before.isObject() && after.isObject():
		a, b := before.split(), after.split()
		for _, key := range a.keysWith(b) {
			if a.members[key] != b.members[key] {
				fields = appendFields(fields, path.AppendToken(key), a.members[key], b.members[key])
			}
		}
	case !before.same(after):
		fields = append(fields, field{path, string(before), string(after)})
	}
	return fields
}

// apply returns a copy of a record that has the new values of fields.
func apply(e *scene.Entity, fields ...field) (*scene.Entity, error) {
	return applyWith(nil, e, fields...)
}

// applyWith is apply for fields that may bring a component of the project's own.
func applyWith(types *schema.Set, e *scene.Entity, fields ...field) (*scene.Entity, error) {
	types = typesOf(types, e)
	changes := make([]change, len(fields))
	for i, f := range fields {
		changes[i] = change{slices.Collect(f.Path.Tokens()), value(f.New)}
	}
	if slices.ContainsFunc(changes, func(c change) bool { return len(c.path) > 0 && slices.Contains(prefabMembers, c.path[0]) }) && !e.Inner() {
		return content.DecodeProjectEntity(types, e.ID, []byte(jsonOf(e.Stored()).with(changes)))
	}
	next, err := content.DecodeProjectEntity(types, e.ID, []byte(jsonOf(e).with(changes)))
	next.Prefab = e.Prefab // with all that no JSON holds
	return next, err
}
