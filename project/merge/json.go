package merge

import (
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"plinth/engine/schema"
)

// value is compact JSON. The empty value stands for a member that is not there.
type value string

func (v value) isObject() bool { return v != "" && v[0] == '{' }

// same ignores the order of keys and the spelling of numbers and text, which formatters change.
func (v value) same(other value) bool {
	if v == other || v == "" || other == "" {
		return v == other
	}
	a, b := jsontext.Value(v), jsontext.Value(other)
	exact := jsontext.CanonicalizeRawInts(false)
	return a.Canonicalize(exact) == nil && b.Canonicalize(exact) == nil && string(a) == string(b)
}

// object is the members of a JSON object, in their order.
type object struct {
	keys    []string
	members map[string]value
}

// split returns no members for what is not an object.
func (v value) split() object {
	o, in := object{members: map[string]value{}}, jsontext.NewDecoder(strings.NewReader(string(v)))
	if _, err := in.ReadToken(); err != nil || !v.isObject() {
		return o
	}
	for in.PeekKind() == '"' {
		name, _ := in.ReadToken() // it came out of the same decoder
		key := name.String()
		member, _ := in.ReadValue()
		o.set(key, value(member))
	}
	return o
}

func (o *object) set(key string, v value) {
	if _, had := o.members[key]; !had {
		o.keys = append(o.keys, key)
	}
	o.members[key] = v
}

func (o object) join() value {
	b := []byte{'{'}
	for _, key := range o.keys {
		if member := o.members[key]; member != "" {
			b = append(append(append(schema.AppendText(b, key), ':'), member...), ',')
		}
	}
	return value(strings.TrimSuffix(string(b), ",") + "}")
}

// keysWith lists the keys of o, and then those that only other has.
func (o object) keysWith(other object) []string {
	keys := slices.Clip(o.keys)
	for _, key := range other.keys {
		if _, had := o.members[key]; !had {
			keys = append(keys, key)
		}
	}
	return keys
}

func (v value) at(path jsontext.Pointer) value {
	for key := range path.Tokens() {
		v = v.split().members[key]
	}
	return v
}

// with returns v with another value at a path. It makes the objects on the way.
func (v value) with(path []string, to value) value {
	if len(path) == 0 || v == "" && to == "" {
		return to
	}
	o := v.split()
	o.set(path[0], o.members[path[0]].with(path[1:], to))
	return o.join()
}
