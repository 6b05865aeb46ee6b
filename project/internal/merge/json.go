package merge

import (
	"bytes"
	"slices"
	"strings"
	"sync"

	"github.com/go-json-experiment/json/jsontext"

	"plinth/engine/schema"
)

// value is compact JSON. The empty value stands for a member that is not there.
type value string

func (v value) isObject() bool { return v != "" && v[0] == '{' }

// canonical undoes what formatters change: the order of keys, and the spelling of numbers and text.
func (v value) canonical() value {
	text := jsontext.Value(v)
	if text.Canonicalize(jsontext.CanonicalizeRawInts(false)) != nil {
		return v
	}
	return value(text)
}

func (v value) same(other value) bool {
	return v == other || v != "" && other != "" && v.canonical() == other.canonical()
}

// object is the members of a JSON object, in their order.
type object struct {
	keys    []string
	members map[string]value
}

var decoders = sync.Pool{New: func() any { return new(jsontext.Decoder) }}

// split returns no members for what is not an object.
func (v value) split() object {
	o := object{make([]string, 0, 8), map[string]value{}}
	if !v.isObject() {
		return o
	}
	in := decoders.Get().(*jsontext.Decoder)
	defer decoders.Put(in)
	in.Reset(bytes.NewBufferString(string(v)), jsontext.AllowDuplicateNames(true))
	for _, _ = in.ReadToken(); in.PeekKind() == '"'; { // it has been read once before, so nothing fails
		name, _ := in.ReadToken()
		key := name.String()
		member, _ := in.ReadValue()
		end := int(in.InputOffset())
		o.set(key, v[end-len(member):end])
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

// finder looks up paths in v, and splits each object on their way only once.
func (v value) finder() (at func(jsontext.Pointer) value) {
	objects := map[jsontext.Pointer]object{}
	return func(path jsontext.Pointer) value {
		if path == "" {
			return v
		}
		if _, ok := objects[path.Parent()]; !ok {
			objects[path.Parent()] = at(path.Parent()).split()
		}
		return objects[path.Parent()].members[path.LastToken()]
	}
}

func (v value) raw() jsontext.Value {
	if v == "" {
		return nil
	}
	return jsontext.Value(v)
}

// change puts a value at a path.
type change struct {
	path []string
	to   value
}

// with returns v after changes, of which the later win. It makes the objects on their way.
func (v value) with(changes []change) value {
	for i, c := range slices.Backward(changes) {
		if len(c.path) == 0 {
			v, changes = c.to, changes[i+1:]
			break
		}
	}
	if len(changes) == 0 {
		return v
	}
	o, below := v.split(), map[string][]change{}
	for _, c := range changes {
		key := c.path[0]
		o.set(key, o.members[key])
		below[key] = append(below[key], change{c.path[1:], c.to})
	}
	for key, changes := range below {
		o.members[key] = o.members[key].with(changes)
	}
	if joined := o.join(); v != "" || joined != "{}" {
		return joined
	}
	return ""
}
