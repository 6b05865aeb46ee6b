package variable

import (
	"maps"
	"slices"
)

// Table is a project's variables. The zero Table is empty, and so is a nil one. It belongs to one goroutine.
type Table struct {
	values  map[string]Value
	version int
}

// NewTable copies the values.
func NewTable(values map[string]Value) *Table { return &Table{values: maps.Clone(values)} }

// Get is a [Lookup].
func (t *Table) Get(name string) (Value, bool) {
	if t == nil {
		return Value{}, false
	}
	v, ok := t.values[name]
	return v, ok
}

// Set gives a variable a value, and makes it if it is new.
func (t *Table) Set(name string, v Value) {
	if old, ok := t.values[name]; ok && old == v {
		return
	}
	if t.values == nil {
		t.values = map[string]Value{}
	}
	t.values[name] = v
	t.version++
}

// Become copies the values, in place of all that it has.
func (t *Table) Become(values map[string]Value) {
	if !maps.Equal(t.values, values) {
		t.values = maps.Clone(values)
		t.version++
	}
}

// Names lists the variables, sorted.
func (t *Table) Names() []string {
	if t == nil {
		return nil
	}
	return slices.Sorted(maps.Keys(t.values))
}

// Version changes whenever a variable does.
func (t *Table) Version() int {
	if t == nil {
		return 0
	}
	return t.version
}
