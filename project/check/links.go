package check

import (
	"fmt"
	"slices"
	"strings"

	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/internal/reference"
	"plinth/project/edit"
)

func init() {
	Register(func(d *edit.Document, report func(Problem)) func(scene.Slot, *scene.Entity) {
		return func(slot scene.Slot, e *scene.Entity) {
			for _, c := range e.Components {
				var missing []scene.ID
				c.Type.Links(c.Data, func(id scene.ID) {
					if (id == scene.SettingsID || d.Scene.Get(id) == nil) && !slices.Contains(missing, id) {
						missing = append(missing, id)
					}
				})
				for _, id := range missing {
					if id != schema.NoTarget {
						report(brokenLink(d, slot, c, id))
					} else if d.Prefab() == "" { // in a prefab, that is left to each instance
						report(cutLink(d, slot, c))
					}
				}
			}
		}
	})
}

func brokenLink(d *edit.Document, slot scene.Slot, c scene.Component, id scene.ID) Problem {
	p := Problem{Error: true, Text: fmt.Sprintf("broken link: its %s names the entity @%s, which is missing", c.Type.Name, id)}
	if len(emptyMeanings(d, c, id)) > 0 {
		p.Text += ", so it needs a target"
	}
	p.Fixes = []Fix{Change("Clear the link", slot, func(e *scene.Entity) {
		e.Set(c.Type, c.Type.Relink(e.Component(c.Type), map[scene.ID]scene.ID{id: 0}))
	})}
	return p
}

func cutLink(d *edit.Document, slot scene.Slot, c scene.Component) Problem {
	p := Problem{Error: true, Text: fmt.Sprintf("its %s needs a target: one of its links leads nowhere, and does nothing until you choose an entity", c.Type.Name)}
	for _, meaning := range emptyMeanings(d, c, schema.NoTarget) {
		p.Fixes = append(p.Fixes, Change("Use "+strings.ToLower(meaning), slot, func(e *scene.Entity) {
			emptied := reference.Rewrite(alone(c.Type, e.Component(c.Type)), d.Scene.Types(), func(r reference.Ref) string {
				if leadsTo(r, schema.NoTarget) && r.Field.Unset == meaning {
					return ""
				}
				return r.Name
			})
			e.Set(c.Type, emptied.Component(c.Type))
		}))
	}
	return p
}

// emptyMeanings lists what a component's links to an entity would mean if they were empty.
func emptyMeanings(d *edit.Document, c scene.Component, id scene.ID) (meanings []string) {
	reference.Visit(alone(c.Type, c.Data), d.Scene.Types(), func(r reference.Ref) {
		if leadsTo(r, id) && r.Field.Unset != "" && !slices.Contains(meanings, r.Field.Unset) {
			meanings = append(meanings, r.Field.Unset)
		}
	})
	return meanings
}

func leadsTo(r reference.Ref, id scene.ID) bool {
	return r.Kind == reference.Entity && strings.TrimPrefix(r.Name, "@") == id.String()
}

// alone is a record with nothing but one component.
func alone(t *schema.Type, data schema.Data) *scene.Entity {
	return &scene.Entity{Components: []scene.Component{{Type: t, Data: data}}}
}
