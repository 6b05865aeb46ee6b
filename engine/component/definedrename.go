package component

import (
	"fmt"
	"slices"
	"strings"

	"plinth/engine/schema"
)

// RenameField returns the definition with another name for one field, which is named in any letter case.
// The field notes its old name, so that what is stored under that is still read as its own.
func (d Definition) RenameField(old, name string) (Definition, error) {
	find := func(name string) int {
		return slices.IndexFunc(d.Fields, func(f schema.FieldSpec) bool { return strings.EqualFold(f.Name, name) })
	}
	at := find(old)
	if at < 0 {
		return d, fmt.Errorf("%s has no field %q", d.Name, old)
	}
	if taken := find(name); taken >= 0 && taken != at {
		return d, fmt.Errorf("%s already has a field %s; choose another name", d.Name, d.Fields[taken].Name)
	}
	next := d
	next.Fields = slices.Clone(d.Fields)
	for i, f := range d.Fields {
		next.Fields[i].Was = f.FormerNames(d.Fields)
	}
	renamed := &next.Fields[at]
	renamed.Was = append(renamed.Was, renamed.Name)
	renamed.Name = name
	for i, f := range next.Fields {
		next.Fields[i].Was = f.FormerNames(next.Fields)
	}
	for _, shape := range []*string{&next.Box, &next.Radius} {
		if strings.EqualFold(*shape, old) {
			*shape = name
		}
	}
	if _, err := next.Type(); err != nil {
		return d, err
	}
	return next, nil
}
