package merge

import (
	"plinth/engine/scene"
	"plinth/engine/schema"
)

// Edit is one part of what differs between two records of an entity, which can be carried to a third.
type Edit struct {
	fields []field
	types  *schema.Set
}

// Edits returns one for each field, except that a new parent comes with the order and the transform under it.
func Edits(before, after *scene.Entity) (edits []Edit) {
	if before.Parent != after.Parent {
		moved := before.Copy()
		moved.Parent, moved.Order, moved.Transform = after.Parent, after.Order, after.Transform
		edits, before = append(edits, Edit{fields: differences(before, moved)}), moved
	}
	for _, f := range differences(before, after) {
		edits = append(edits, Edit{[]field{f}, typesOf(nil, after)})
	}
	return edits
}

// Text gives the field's name and both of its values.
func (e Edit) Text(names Names) string {
	f := e.fields[0]
	return f.describe(names)
}

// Apply returns a copy of a record that has the new value.
func (e Edit) Apply(to *scene.Entity) (*scene.Entity, error) {
	return applyWith(e.types, to, e.fields...)
}

// Name returns the field's name, as the console spells it.
func (e Edit) Name() string { return fieldName(e.fields[0].Path) }
