package tscn

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
)

// Object is a class with some of its properties, in the order in which Godot is to set them.
type Object struct {
	Type       string
	Properties []Property
}

// Property is one of an object's.
type Property struct {
	Name           string
	Value, Default Value // it is left out of a file while these are equal
}

// New returns an object of a class.
func New(class string) *Object { return &Object{Type: class} }

// Set gives it a property that is always written, unless it is null.
func (o *Object) Set(name string, v Value) *Object { return o.Optional(name, v, Null) }

// Optional gives it a property, with what Godot takes in its absence. It must not have that one yet.
func (o *Object) Optional(name string, v, absent Value) *Object {
	o.Properties = append(o.Properties, Property{name, v, absent})
	return o
}

// Get returns a property's value; false if it has none of that name.
func (o *Object) Get(name string) (Value, bool) {
	if i := slices.IndexFunc(o.Properties, func(p Property) bool { return p.Name == name }); i >= 0 {
		return o.Properties[i].Value, true
	}
	return Null, false
}

// Size is about the number of bytes that it takes in a file.
func (o *Object) Size() (n int) {
	for _, p := range o.Properties {
		n += p.Value.Len()
	}
	return n
}

// Digest is 12 hexadecimal digits that stand for its content.
func (o *Object) Digest() string {
	var text bytes.Buffer
	writeProperties(&text, o.written())
	return digest(append(text.Bytes(), o.Type...))
}

func digest(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data))[:12] }

func (o *Object) written() []Property {
	return slices.DeleteFunc(slices.Clone(o.Properties), func(p Property) bool { return p.Value.Equal(p.Default) })
}

func writeProperties(to *bytes.Buffer, all []Property) {
	for _, p := range all {
		name := p.Name
		if strings.ContainsFunc(name, func(r rune) bool { return r <= ' ' || r > '~' || strings.ContainsRune(`="[];`, r) }) {
			name = Quote(name)
		}
		to.WriteString(name + " = " + p.Value.text + "\n")
	}
}

// Resource is what a Value can refer to: a file, or an object inside the file that uses it.
type Resource struct {
	class, id  string
	path       string
	properties []Property
}

// Inline returns a reference to an object as it is now, which each file that uses it holds once.
func Inline(o *Object) Value {
	r := &Resource{class: o.Type, id: o.Type + "_" + o.Digest(), properties: o.written()}
	return Value{text: `SubResource("` + r.id + `")`, uses: []*Resource{r}}
}

// External returns a reference to a file, by its path in the project.
func External(class, path string) Value {
	r := &Resource{class: class, id: digest([]byte(path)), path: "res://" + path}
	return Value{text: `ExtResource("` + r.id + `")`, uses: []*Resource{r}}
}

// header collects the resources that a file uses, each after those that it uses itself.
type header struct {
	external, inline bytes.Buffer
	listed           map[string]bool
}

func (h *header) use(v Value) {
	for _, r := range v.uses {
		if h.listed[r.id] {
			continue
		}
		h.listed[r.id] = true
		if r.path != "" {
			fmt.Fprintf(&h.external, "[ext_resource type=%s path=%s id=%s]\n", Quote(r.class), Quote(r.path), Quote(r.id))
			continue
		}
		for _, p := range r.properties {
			h.use(p.Value)
		}
		fmt.Fprintf(&h.inline, "\n[sub_resource type=%s id=%s]\n", Quote(r.class), Quote(r.id))
		writeProperties(&h.inline, r.properties)
	}
}

// UID returns one that follows from a text.
func UID(text string) string {
	const digits = "abcdefghijklmnopqrstuvwxy012345678"
	uid, sum := []byte("uid://b"), sha256.Sum256([]byte(text))
	for _, b := range sum[:12] {
		uid = append(uid, digits[int(b)%len(digits)])
	}
	return string(uid)
}

func (h *header) file(kind, uid string, body []byte) []byte {
	top := fmt.Appendf(nil, "[%s format=3 uid=%s]\n", kind, Quote(uid))
	if h.external.Len() > 0 {
		top = append(top, '\n')
	}
	return slices.Concat(top, h.external.Bytes(), h.inline.Bytes(), body)
}

// File returns the .tres file of an object, for a path in the project.
func (o *Object) File(path string) []byte {
	h, body := header{listed: map[string]bool{}}, bytes.NewBufferString("\n[resource]\n")
	for _, p := range o.written() {
		h.use(p.Value)
	}
	writeProperties(body, o.written())
	return h.file("gd_resource type="+Quote(o.Type), UID(path), body.Bytes())
}
