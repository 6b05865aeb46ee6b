package check

import (
	"fmt"
	"slices"

	"plinth/engine/scene"
	"plinth/internal/prefab"
	"plinth/project/edit"
)

func init() {
	Register(func(d *edit.Document, report func(Problem)) func(scene.Slot, *scene.Entity) {
		return func(slot scene.Slot, e *scene.Entity) {
			if prefab.Waiting(e) && d.Instances().Template(d.Scene.Get(e.Parent)).Err == nil {
				report(Problem{Text: "was added under an entity that its instance no longer has, so it is under the instance's root, perhaps in the wrong place; give it another parent"})
			}
			if !e.IsInstance() {
				return
			}
			if err := d.Instances().Template(e).Err; err != nil {
				report(Problem{Error: true, Text: fmt.Sprintf("%v; this placeholder keeps its overrides until that is fixed", err)})
				return
			}
			if e.Inner() { // the rest is told of in the prefab that holds it
				return
			}
			if d.Instances().Foreign(e) {
				name := d.Instances().Template(e).Name
				report(Problem{Text: fmt.Sprintf("was made from an entity that the prefab %s does not have, so it may show something else than it did; `replace %s` accepts that", name, name)})
			}
			if rival := d.Instances().Clash(d.Scene, e); rival != nil {
				report(Problem{Error: true, Text: fmt.Sprintf("lacks parts, since its prefab and that of %s were made of the same entities; delete one of the two instances", rival.Name)})
			}
			if len(e.Prefab.Overrides) == 0 {
				return
			}
			changes, _ := d.Instances().Changes(d.Scene, slot, "") // an instance has them
			if unused := slices.DeleteFunc(changes, func(c prefab.Change) bool { return !c.Unused }); len(unused) > 0 {
				report(Problem{
					Text:  fmt.Sprintf("has overrides that fit nothing in its prefab (%d in all): %s", len(unused), d.DescribeChange(unused[0])),
					Fixes: []Fix{{Title: "Drop the unused overrides", Op: edit.Revert(edit.TheseChanges(unused...))}},
				})
			}
		}
	})
}
