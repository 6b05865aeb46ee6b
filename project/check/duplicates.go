package check

import (
	"errors"
	"hash/maphash"
	"slices"

	"plinth/engine/component"
	"plinth/engine/content"
	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/engine/world"
	"plinth/project/edit"
	"plinth/project/internal/merge"
)

// ErrDuplicate is the Cause of the problem of an entity that lies exactly on its twin.
var ErrDuplicate = errors.New("an exact duplicate")

func init() {
	Register(func(d *edit.Document, report func(Problem)) func(scene.Slot, *scene.Entity) {
		c := duplicateCheck{d, maphash.MakeSeed(), map[uint64]scene.Slot{}, map[*scene.Component]uint64{}, map[scene.ID][]scene.Slot{}}
		return func(slot scene.Slot, e *scene.Entity) {
			for _, each := range e.Components {
				each.Type.Links(each.Data, func(id scene.ID) { c.linkers[id] = append(c.linkers[id], slot) })
			}
			if original, found := c.original(slot, e); found {
				p := Problem{Text: "is an exact duplicate of " + merge.Title(d.Scene, original) + ", in the same place", Cause: ErrDuplicate}
				if !slices.ContainsFunc(d.Scene.Subtree(nil, slot)[1:], func(each scene.Slot) bool { return !d.Scene.At(each).Inner() }) && len(merge.Conflicts(e)) == 0 { // those are its own
					p.Fixes = []Fix{c.remove(slot, original)}
				}
				report(p)
			}
		}
	})
}

type duplicateCheck struct {
	d       *edit.Document
	seed    maphash.Seed
	first   map[uint64]scene.Slot
	lists   map[*scene.Component]uint64 // the contents of lists of components, which many entities share
	linkers map[scene.ID][]scene.Slot
}

// original returns an entity that the scan has passed, if it has the same components and the same place.
func (c *duplicateCheck) original(slot scene.Slot, e *scene.Entity) (scene.Slot, bool) {
	onlyHolds := len(e.Components) == 0 || len(e.Components) == 1 && e.Components[0].Type == component.GroupType
	onlyHolds = onlyHolds && !e.IsInstance()
	if slot == scene.Root || onlyHolds || e.Inner() || c.d.World.Flags(slot)&world.Hidden != 0 {
		return slot, false
	}
	place := rounded(c.d.World.Matrix(slot))
	if place.Det() == 0 { // a zero scale above them puts things together that are apart
		return slot, false
	}
	sum := maphash.Comparable(c.seed, struct {
		geom.Affine
		content uint64
	}{place, c.content(e)})
	original, found := c.first[sum]
	if !found {
		c.first[sum] = slot
	}
	return original, found
}

func (c *duplicateCheck) content(e *scene.Entity) uint64 {
	if e.IsInstance() {
		return maphash.Bytes(c.seed, content.EncodeEntity(&scene.Entity{Prefab: &scene.Prefab{PrefabRef: e.Prefab.PrefabRef, Overrides: e.Prefab.Overrides}}))
	}
	sum, known := c.lists[&e.Components[0]]
	if !known || len(e.Unknown) > 0 {
		sum = maphash.Bytes(c.seed, content.EncodeEntity(merge.WithConflicts(&scene.Entity{Components: e.Components, Unknown: e.Unknown}, nil)))
	}
	if len(e.Unknown) == 0 {
		c.lists[&e.Components[0]] = sum
	}
	return sum
}

func rounded(m *geom.Affine) geom.Affine {
	return geom.Affine{Origin: geom.RoundVec(m.Origin), Axes: [3]geom.Vec3{geom.RoundVec(m.Axes[0]), geom.RoundVec(m.Axes[1]), geom.RoundVec(m.Axes[2])}}
}

// remove hands the duplicate's links to the original. They are all known once the scan has ended.
func (c *duplicateCheck) remove(slot, original scene.Slot) Fix {
	const title = "Delete the duplicate"
	return Fix{Title: title, Op: edit.Op{Label: title, Run: func(e *edit.Edit) error {
		if e.Scene.At(slot) == nil || e.Scene.At(original) == nil {
			return nil
		}
		from, to := e.Scene.At(slot).ID, e.Scene.At(original).ID
		e.Delete(slot)
		for _, linker := range c.linkers[from] {
			if err := Change(title, linker, func(e *scene.Entity) {
				for _, each := range e.Components {
					e.Set(each.Type, each.Type.Relink(each.Data, map[scene.ID]scene.ID{from: to}))
				}
			}).Op.Run(e); err != nil {
				return err
			}
		}
		return nil
	}}}
}
