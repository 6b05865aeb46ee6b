package reference

import (
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"plinth/engine/schema"
)

// The functions here take valid JSON, and keep the text of all that they do not change.

type member struct{ key, json string }

func decoderOf(json string) *jsontext.Decoder {
	in := jsontext.NewDecoder(strings.NewReader(json), jsontext.AllowDuplicateNames(true))
	_, _ = in.ReadToken() // the opening bracket
	return in
}

// splitObject returns nil for what is no object, or an empty one.
func splitObject(json string) (members []member) {
	if !strings.HasPrefix(json, "{") {
		return nil
	}
	in := decoderOf(json)
	for in.PeekKind() == '"' {
		token, _ := in.ReadToken()
		key := token.String()
		value, _ := in.ReadValue()
		members = append(members, member{key, string(value)})
	}
	return members
}

func joinObject(members []member) string {
	parts := make([]string, len(members))
	for i, m := range members {
		parts[i] = quote(m.key) + ":" + m.json
	}
	return "{" + strings.Join(parts, ",") + "}"
}

// indexOf finds a key in any letter case.
func indexOf(members []member, key string) int {
	return slices.IndexFunc(members, func(m member) bool { return strings.EqualFold(m.key, key) })
}

// eachElement changes the elements of a list, and leaves any other value alone.
func eachElement(json string, change func(string) string) string {
	if !strings.HasPrefix(json, "[") {
		return json
	}
	var elements []string
	changed := false
	in := decoderOf(json)
	for {
		value, end := in.ReadValue()
		if end != nil {
			break
		}
		element := string(value)
		next := change(element)
		elements = append(elements, next)
		changed = changed || next != element
	}
	if !changed {
		return json
	}
	return "[" + strings.Join(elements, ",") + "]"
}

// eachText changes a string, and leaves any other value alone.
func eachText(json string, change func(string) string) string {
	text, ok := unquote(json)
	if !ok {
		return json
	}
	if next := change(text); next != text {
		return quote(next)
	}
	return json
}

func quote(text string) string { return string(schema.AppendText(nil, text)) }

func unquote(json string) (string, bool) {
	text, err := jsontext.AppendUnquote(nil, json)
	return string(text), err == nil
}
