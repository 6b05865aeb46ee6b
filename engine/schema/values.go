package schema

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"
	"sync"

	"github.com/go-json-experiment/json/jsontext"
)

// Values is the data of a defined component. Its definition can change at any
// time, so it also holds what its file said, and writes back all that has not been set since.
type Values struct {
	t *Type
	v reflect.Value

	read    reflect.Value // v as the file had it
	text    string        // the file's JSON; empty if there was none, or a kept value has gone
	members []member      // of that; shared, and never changed
}

type member struct {
	Kept
	field *Field // nil if the definition has none of that name
}

// Kept is a value that a component's definition has no place for.
type Kept struct {
	Name string // empty for a component that is no object at all
	json string
	// Misfit says why the field of that name does not take it. It is empty if there is no such field.
	Misfit string
}

func (v *Values) values() *Values { return v }

func valuesOf(d Data) *Values { return d.(interface{ values() *Values }).values() }

// Field returns the value of a field, which is named in any letter case.
func (v *Values) Field(name string) (Value, bool) {
	f := v.t.root.member(name)
	if f == nil {
		return Value{}, false
	}
	return Value{v.t.root, v.v}.Member(f), true
}

// Type returns the component's type.
func (v *Values) Type() *Type { return v.t }

// Defined reports whether the component comes from [Define].
func (t *Type) Defined() bool { return t.wrap != nil }

var decoders = sync.Pool{New: func() any { return new(jsontext.Decoder) }}

// Adopt reads a defined component from valid, compact JSON. A field that is lacking, or whose value does not fit, has its default.
// Only a Clone of the result may be changed.
func (t *Type) Adopt(json string) Data {
	v := Values{t: t, v: clone(t.defaults), text: json, members: make([]member, 0, len(t.root.Fields))}
	in := decoders.Get().(*jsontext.Decoder)
	defer decoders.Put(in)
	in.Reset(bytes.NewBufferString(json), jsontext.AllowDuplicateNames(true))
	for _, _ = in.ReadToken(); json[0] == '{' && in.PeekKind() == '"'; { // it is valid, so nothing fails
		token, _ := in.ReadToken()
		name := token.String()
		raw, _ := in.ReadValue()
		end := int(in.InputOffset())
		v.members = append(v.members, member{Kept: Kept{Name: name, json: json[end-len(raw) : end]}})
	}
	for _, f := range t.root.Fields {
		i := v.find(f)
		if i < 0 {
			continue
		}
		m, value := &v.members[i], f.Zero()
		in.Reset(bytes.NewBufferString(m.json))
		m.field = f
		if bad := (&decoder{in: in}).value(value); bad != nil {
			m.Misfit = bad.in(f.Name).in(t.Name).Error()
		} else {
			v.v.Field(f.index).Set(value.v)
		}
	}
	v.read = v.v
	return t.wrap(v)
}

func (v *Values) cloned() Values {
	own := *v
	own.v = clone(v.v)
	return own
}

// stands reports whether a member is still as its file had it.
func (v *Values) stands(m member) bool {
	return m.field == nil || m.json != "" && Value{v.t.root, v.v}.Member(m.field).Equal(Value{v.t.root, v.read}.Member(m.field))
}

// Kept lists the values of d that its definition has no place for. A registered component has none.
func (t *Type) Kept(d Data) (kept []Kept) {
	if !t.Defined() {
		return nil
	}
	v := valuesOf(d)
	if v.isNoObject() {
		return []Kept{{json: v.text, Misfit: t.root.refuse(v.text).in(t.Name).Error()}}
	}
	for _, m := range v.members {
		if (m.field == nil || m.Misfit != "") && v.stands(m) {
			kept = append(kept, m.Kept)
		}
	}
	return kept
}

// Explain says why a value is kept.
func (t *Type) Explain(k Kept) string {
	if k.Misfit != "" {
		return k.Misfit + "; the value is kept, and the default stands in until you set it"
	}
	return fmt.Sprintf("%s has no field %q; its value, %s, is kept", t.Name, excerpt(k.Name), excerpt(k.json))
}

func (v *Values) isNoObject() bool { return v.text != "" && v.text[0] != '{' }

// WithoutKept returns a copy of d that lacks one of its kept values.
func (t *Type) WithoutKept(d Data, name string) Data {
	d = t.Clone(d)
	v := valuesOf(d)
	v.text, v.members = "", slices.DeleteFunc(slices.Clone(v.members), func(m member) bool { return m.Name == name })
	return d
}

// giveWay drops the value that does not fit a field, or with nil those of all fields.
func (v *Values) giveWay(f *Field) {
	if v.isNoObject() {
		v.text = ""
	}
	for i, m := range v.members {
		if m.Misfit != "" && (f == nil || m.field == f) {
			v.text, v.members = "", slices.Clone(v.members)
			v.members[i].Kept = Kept{Name: m.Name}
		}
	}
}

func (t *Type) keepsSame(a, b Data) bool {
	if !t.Defined() {
		return true
	}
	unknown := func(d Data) (all []Unknown) {
		for _, k := range t.Kept(d) {
			all = append(all, Unknown{Name: k.Name, JSON: k.json})
		}
		return all
	}
	return EqualUnknown(unknown(a), unknown(b)) && slices.Equal(valuesOf(a).formerNames(), valuesOf(b).formerNames())
}

// appendStored gives every field once the component has been edited. Until then the text stays as it was read.
func (v *Values) appendStored(b []byte) []byte {
	if v.text != "" && (Value{v.t.root, v.v}).Equal(Value{v.t.root, v.read}) {
		return append(b, v.text...)
	}
	return v.appendWhole(b)
}

func (v *Values) appendWhole(b []byte) []byte {
	if v.isNoObject() {
		return append(b, v.text...)
	}
	whole := Value{v.t.root, v.v}
	b = append(b, '{')
	for _, m := range v.members {
		b = append(AppendText(comma(b), m.Name), ':')
		if v.stands(m) {
			b = append(b, m.json...)
		} else {
			b = whole.Member(m.field).AppendJSON(b, nil)
		}
	}
	for _, f := range v.t.root.Fields {
		if !slices.ContainsFunc(v.members, func(m member) bool { return m.field == f }) {
			b = whole.Member(f).AppendJSON(append(AppendText(comma(b), f.Name), ':'), nil)
		}
	}
	return append(b, '}')
}
