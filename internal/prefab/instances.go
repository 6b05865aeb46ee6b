package prefab

import (
	"iter"
	"maps"
	"slices"

	"plinth/engine/scene"
)

// Instances keeps the instances in one resolved scene true to their prefabs.
type Instances struct {
	Library *Library
	Within  string // the prefab that the scene is, or ""

	families map[scene.PrefabRef]*family
}

type family struct {
	shown *Template
	roots map[scene.Slot]struct{}
	order []scene.Slot // roots, sorted; nil once they have changed
}

// Track reads all of a scene that has just been resolved.
func (l *Library) Track(s *scene.Scene, within string) *Instances {
	x := &Instances{Library: l, Within: within, families: map[scene.PrefabRef]*family{}}
	for slot, e := range s.All() {
		x.record(scene.Change{Slot: slot, After: e})
	}
	return x
}

// Follow must be given all of the scene's changes.
func (x *Instances) Follow(patch scene.Patch) {
	for _, c := range patch {
		x.record(c)
	}
}

func isOuter(e *scene.Entity) bool { return e.IsInstance() && !e.Prefab.Inner }

func (x *Instances) record(c scene.Change) {
	was, is := isOuter(c.Before), isOuter(c.After)
	if was && is && c.Before.Prefab.PrefabRef == c.After.Prefab.PrefabRef {
		return
	}
	if was {
		ref := c.Before.Prefab.PrefabRef
		if f := x.families[ref]; f != nil {
			f.order = nil
			delete(f.roots, c.Slot)
			if len(f.roots) == 0 {
				delete(x.families, ref)
			}
		}
	}
	if is {
		ref := c.After.Prefab.PrefabRef
		if x.families[ref] == nil {
			x.families[ref] = &family{shown: x.Template(c.After), roots: map[scene.Slot]struct{}{}}
		}
		f := x.families[ref]
		f.roots[c.Slot], f.order = struct{}{}, nil
	}
}

// Template returns the prefab of an instance's root.
func (x *Instances) Template(root *scene.Entity) *Template {
	return x.Library.Get(root.Prefab.PrefabRef, x.Within)
}

func (x *Instances) instance(root *scene.Entity) instance { return x.Library.instance(root, x.Within) }

// Refresh follows the prefabs that have changed, in only the entities that have. With all it expands every instance again.
func (x *Instances) Refresh(tx *scene.Tx, all bool) error {
	for ref, f := range x.families {
		old, t := f.shown, x.Library.Get(ref, x.Within)
		if t == old && !all {
			continue
		}
		f.shown = t
		whole := all || t.Root().ID != old.Root().ID
		var changed []int
		var gone []scene.ID
		if !whole {
			changed, gone = t.since(old)
			if len(changed)+len(gone) == 0 {
				continue
			}
		}
		if (t.Len()-old.Len())*len(f.roots) > scene.MaxEntities-tx.Scene.Len() {
			return scene.ErrTooMany
		}
		tx.Grow(len(changed) * len(f.roots))
		if f.order == nil {
			f.order = slices.Sorted(maps.Keys(f.roots))
		}
		for in := range x.each(tx.Scene, f, changed) {
			var err error
			if whole {
				err = in.expand(tx)
			} else {
				err = in.follow(tx, changed, gone)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// each yields a family's instances, each until the next. It reads them a batch ahead, with the first
// of the changed nodes: they lie all over memory, and short loops let the waits for it overlap.
func (x *Instances) each(s *scene.Scene, f *family, changed []int) iter.Seq[*instance] {
	return func(yield func(*instance) bool) {
		const ahead = 32
		var (
			batch [ahead]instance
			ids   [ahead]scene.ID
			first [ahead]*scene.Entity
		)
		for slots := range slices.Chunk(f.order, ahead) {
			for k, slot := range slots {
				batch[k] = x.Library.instanceOf(f.shown, s.At(slot))
			}
			if len(changed) > 0 {
				for k := range slots {
					ids[k] = batch[k].idOf(f.shown.nodes[changed[0]].ID)
				}
				for k := range slots {
					first[k] = s.Get(ids[k])
				}
				for k := range slots {
					batch[k].sharePart(first[k])
				}
			}
			for k, slot := range slots {
				if root := s.At(slot); root != batch[k].root { // an instance before it has moved it
					batch[k] = x.Library.instanceOf(f.shown, root)
				}
				if !yield(&batch[k]) {
					return
				}
			}
		}
	}
}

func (in *instance) follow(tx *scene.Tx, changed []int, gone []scene.ID) error {
	for _, source := range gone {
		if id := in.idOf(source); in.owns(tx.Scene.Get(id)) {
			if err := in.evict(tx, tx.Scene.Slot(id)); err != nil {
				return err
			}
		}
	}
	grown := false
	for _, i := range changed {
		added, err := in.update(tx, i)
		grown = grown || added
		if err != nil {
			return err
		}
	}
	if !grown {
		return nil
	}
	return in.attachChildren(tx)
}

// Any reports whether the scene has an instance.
func (x *Instances) Any() bool { return len(x.families) > 0 }

// Fork returns Instances for a running copy of the scene, which is never refreshed.
func (x *Instances) Fork() *Instances {
	return &Instances{Library: x.Library, Within: x.Within, families: map[scene.PrefabRef]*family{}}
}

// Problems says why some of the scene's instances are placeholders.
func (x *Instances) Problems() (all []error) {
	for _, f := range x.families {
		if f.shown.Err != nil {
			all = append(all, f.shown.Err)
		}
	}
	return all
}
