package check

import (
	"fmt"
	"slices"

	"plinth/engine/prefab"
	"plinth/engine/scene"
	"plinth/project/edit"
)

func init() {
	Register(func(d *edit.Document, report func(Problem)) func(scene.Slot, *scene.Entity) {
		return func(slot scene.Slot, e *scene.Entity) {
			if !e.IsInstance() {
				return
			}
			if err := d.Instances().Template(e).Err; err != nil {
				report(Problem{Error: true, Text: fmt.Sprintf("%v; this placeholder keeps its overrides until that is mended", err)})
				return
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
