package merge

import (
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"plinth/engine/scene"
)

const (
	overridesField jsontext.Pointer = "/overrides"
	null           value            = "null"
)

// overridePath returns where an instance's JSON has an override.
func overridePath(source scene.ID, field string) jsontext.Pointer {
	if source == 0 {
		return overridesField.AppendToken(field)
	}
	return overridesField.AppendToken(source.String() + "/" + field)
}

// plainPath returns where a plain entity's JSON has the field of an override.
func plainPath(field string) jsontext.Pointer {
	if slices.Contains([]string{"name", "visible", "locked", "order"}, field) {
		return jsontext.Pointer("").AppendToken(field)
	}
	path := components
	for token := range strings.SplitSeq(field, ".") {
		path = path.AppendToken(token)
	}
	return path
}

// unwrapOverride returns the entity of the prefab, and the path in it, that a path in an instance's overrides is about.
// Any other path stays as it is.
func unwrapOverride(path jsontext.Pointer) (source scene.ID, plain jsontext.Pointer) {
	if path == overridesField || !overridesField.Contains(path) {
		return 0, path
	}
	tokens := slices.Collect(path.Tokens())
	field := tokens[1]
	id, rest, cut := strings.Cut(field, "/")
	if cut && !strings.Contains(id, ".") {
		source, field = idOf(id), rest
	}
	plain = plainPath(field)
	for _, token := range tokens[2:] {
		plain = plain.AppendToken(token)
	}
	return source, plain
}

// overrideEdit is an override that a side has set or dropped. Old or New is empty where there is none.
type overrideEdit struct {
	source   scene.ID
	field    string
	old, new value
}

func overrideEdits(before, after []scene.Override) (edits []overrideEdit) {
	for _, o := range before {
		if _, stays := slices.BinarySearchFunc(after, o, scene.CompareOverrides); !stays {
			edits = append(edits, overrideEdit{source: o.Entity, field: o.Field, old: value(o.JSON)})
		}
	}
	for _, o := range after {
		edit := overrideEdit{source: o.Entity, field: o.Field, new: value(o.JSON)}
		if i, had := slices.BinarySearchFunc(before, o, scene.CompareOverrides); had {
			edit.old = value(before[i].JSON)
		}
		if !edit.old.same(edit.new) {
			edits = append(edits, edit)
		}
	}
	return edits
}
