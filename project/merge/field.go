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
)

const components jsontext.Pointer = "/components"

// Field is a value that differs between two records of one entity.
type Field struct {
	Path     jsontext.Pointer // in the entity, such as /components/Light/range
	Old, New string           // JSON; empty where a record lacks it
}

// Name spells the field as the console does: Light.range.
func (f Field) Name() string { return fieldName(f.Path) }

func fieldName(path jsontext.Pointer) string {
	if path != components && components.Contains(path) {
		path = path[len(components):]
	}
	return strings.Join(slices.Collect(path.Tokens()), ".")
}

func jsonOf(e *scene.Entity) value { return value(content.EncodeEntity(e)) }

// Fields lists what differs between two records. A component that only one has is one field.
func Fields(before, after *scene.Entity) []Field {
	if before.Equal(after) {
		return nil
	}
	return appendFields(nil, "", jsonOf(before), jsonOf(after))
}

func appendFields(fields []Field, path jsontext.Pointer, before, after value) []Field {
	switch {
	case before == after:
	case before.isObject() && after.isObject():
		a, b := before.split(), after.split()
		for _, key := range a.keysWith(b) {
			fields = appendFields(fields, path.AppendToken(key), a.members[key], b.members[key])
		}
	case !before.same(after):
		fields = append(fields, Field{path, string(before), string(after)})
	}
	return fields
}

// Apply returns a copy of a record that has the new values of fields.
func Apply(e *scene.Entity, fields ...Field) (*scene.Entity, error) {
	text := jsonOf(e)
	for _, f := range fields {
		text = text.with(slices.Collect(f.Path.Tokens()), value(f.New))
	}
	return content.DecodeEntity(e.ID, []byte(text))
}
