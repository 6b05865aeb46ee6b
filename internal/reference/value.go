package reference

import (
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"plinth/engine/schema"
)

// anyField reports whether f, or a field in it, passes a test.
func anyField(f *schema.Field, test func(*schema.Field) bool) bool {
	if test(f) || f.Element != nil && anyField(f.Element, test) {
		return true
	}
	return slices.ContainsFunc(f.Fields, func(member *schema.Field) bool { return anyField(member, test) })
}

func isReference(f *schema.Field) bool {
	return f.Kind == schema.Entity || f.Kind == schema.Asset || f.Names != ""
}

// leadsToText is true of the references that are no IDs.
func leadsToText(f *schema.Field) bool { return f.Names != "" }

func (w walker) enters(f *schema.Field) bool {
	if w.only == nil || w.typed {
		return anyField(f, isReference)
	}
	return anyField(f, w.only)
}

// value walks the JSON of a field, which is nil if it is not known.
func (w walker) value(f *schema.Field, json string) string {
	switch {
	case f == nil && w.typed:
		return json
	case f == nil:
		return schema.SwapIDs(json, func(id string) string { return w.to(Ref{Kind: AnyID, Name: id}) })
	case !w.enters(f):
		return json
	case f.Kind == schema.List:
		return eachElement(json, func(element string) string { return w.value(f.Element, element) })
	case f.Kind == schema.Struct || f.Kind == schema.Map:
		return w.object(f, json)
	}
	return eachText(json, func(text string) string { return w.text(f, text) })
}

func (w walker) text(f *schema.Field, text string) string {
	r := Ref{Name: text, Field: f}
	switch {
	case strings.TrimSpace(text) == "" || f.Other != "" && text == schema.OtherName:
		return text
	case f.Kind == schema.Entity:
		r.Kind, r.Typed = Entity, w.typed
	case f.Kind == schema.Asset:
		r.Kind, r.Typed = Asset, w.typed
	case f.Names == schema.NamesScene:
		r.Kind = Scene
	case f.Names == schema.NamesPrefab:
		r.Kind = Prefab
	case f.Names == schema.NamesField:
		r.Kind = Field
	default:
		return text
	}
	return w.to(r)
}

func (w walker) object(f *schema.Field, json string) string {
	members := splitObject(json)
	next := slices.Clone(members)
	for i, m := range members {
		inner := f.Element
		if f.Kind == schema.Struct {
			inner = f.Member(m.key)
		}
		if inner != nil && inner.Names == schema.NamesValue {
			next[i].json = eachText(m.json, func(text string) string { return w.typedValue(pathIn(f, members), text) })
		} else {
			next[i].json = w.value(inner, m.json)
		}
	}
	if slices.Equal(next, members) {
		return json
	}
	return joinObject(next)
}

// pathIn returns the member of a struct that names a field.
func pathIn(f *schema.Field, members []member) string {
	for _, m := range members {
		if inner := f.Member(m.key); inner != nil && inner.Names == schema.NamesField {
			path, _ := unquote(m.json)
			return strings.TrimSpace(path)
		}
	}
	return ""
}

// typedValue walks a value for the field at path as [schema.Path.Parse] reads it: JSON, or else plain text.
func (w walker) typedValue(path, text string) string {
	if path == "" || w.skip != nil && w.skip(path, text) {
		return text
	}
	w.typed, w.skip = true, nil
	f, trimmed := w.fieldAt(path), strings.TrimSpace(text)
	plain := f != nil && f.Kind != schema.Struct && f.Element == nil
	valid := jsontext.Value(trimmed).IsValid()
	isJSON := valid && (!plain || trimmed[0] == '"' || trimmed == "null" && f.Kind != schema.Text)
	next := trimmed
	if isJSON {
		next = w.at(path, trimmed)
	} else if plain {
		next = w.text(f, trimmed)
	}
	switch {
	case next == trimmed:
		return text
	case !isJSON && (next == "null" || next != strings.TrimSpace(next) || strings.HasPrefix(next, `"`)): // it would not read back
		return quote(next)
	}
	return next
}
