package schema

import "slices"

// Choices is the values of a field to which any package may add at start-up. A file may hold others,
// which a program with more plugins has written; they are kept.
type Choices struct {
	names  []string
	uses   map[string][]string // the sibling fields that matter, by choice
	fields []*Field
}

// OpenChoice is a string type whose values are [Choices]. Its siblings in a struct have the tag when:"FIELD=*" if they matter only for some.
type OpenChoice interface{ Choices() *Choices }

// Add adds a choice, with the names of the sibling fields that matter for it. The first is the default.
func (c *Choices) Add(name string, uses ...string) {
	if slices.Contains(c.names, name) {
		panic("schema: the choice " + name + " is added twice")
	}
	if c.uses == nil {
		c.uses = map[string][]string{}
	}
	c.names, c.uses[name] = append(c.names, name), uses
	for _, f := range c.fields {
		f.Choices = c.names
	}
}

func (c *Choices) describe(f *Field) {
	f.Kind, f.Choices, f.open = Choice, c.names, c
	c.fields = append(c.fields, f)
}
