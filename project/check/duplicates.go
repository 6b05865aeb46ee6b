package check

import (
	"hash/maphash"

	"plinth/engine/component"
	"plinth/engine/content"
	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/engine/world"
	"plinth/project/edit"
	"plinth/project/merge"
)

func init() {
	Register(func(d *edit.Document, report func(Problem)) func(scene.Slot, *scene.Entity) {
		seed, first, lists := maphash.MakeSeed(), map[uint64]scene.Slot{}, map[*scene.Component]uint64{}
		contentOf := func(e *scene.Entity) uint64 {
			return maphash.Bytes(seed, content.EncodeEntity(merge.WithConflicts(&scene.Entity{Components: e.Components, Unknown: e.Unknown}, nil)))
		}
		return func(slot scene.Slot, e *scene.Entity) {
			onlyHolds := len(e.Components) == 0 || len(e.Components) == 1 && e.Components[0].Type == component.GroupType
			if slot == scene.Root || onlyHolds || d.World.Flags(slot)&world.Hidden != 0 {
				return
			}
			key := struct {
				place   geom.Affine
				content uint64
			}{rounded(d.World.Matrix(slot)), lists[&e.Components[0]]}
			if len(e.Unknown) > 0 {
				key.content = contentOf(e)
			} else if key.content == 0 { // many entities share one list
				key.content = contentOf(e)
				lists[&e.Components[0]] = key.content
			}
			sum := maphash.Comparable(seed, key)
			if original, taken := first[sum]; taken {
				report(duplicate(d, slot, original))
			} else {
				first[sum] = slot
			}
		}
	})
}

func rounded(m *geom.Affine) geom.Affine {
	return geom.Affine{Origin: geom.RoundVec(m.Origin), Axes: [3]geom.Vec3{geom.RoundVec(m.Axes[0]), geom.RoundVec(m.Axes[1]), geom.RoundVec(m.Axes[2])}}
}

func duplicate(d *edit.Document, slot, original scene.Slot) Problem {
	p := Problem{Text: "is an exact duplicate of " + merge.Title(d.Scene, original) + ", in the same place"}
	if d.Scene.ChildCount(slot) == 0 { // its children may be its own
		p.Fixes = []Fix{{Title: "Delete the duplicate", Op: edit.Op{Label: "Delete the duplicate", Run: func(e *edit.Edit) error {
			if e.Scene.At(slot) != nil {
				e.Delete(slot)
			}
			return nil
		}}}}
	}
	return p
}
