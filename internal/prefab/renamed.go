package prefab

import (
	"strings"

	"plinth/engine/scene"
	"plinth/engine/schema"
)

// followRenames gives the overrides of a defined component the names that its fields have now,
// so that an edit replaces one that was stored under a former name.
func (d *differ) followRenames(t *schema.Type) {
	if !t.Defined() {
		return
	}
	for i, o := range d.list {
		name, inside := strings.CutPrefix(o.Field, t.Name+".")
		f := t.Path().Field.Member(name)
		if inside && f != nil && !d.has(t.Name+"."+f.Name) {
			d.list[i] = scene.Override{Entity: o.Entity, Field: t.Name + "." + f.Name, JSON: o.JSON}
		}
	}
}
