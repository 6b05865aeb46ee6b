package edit

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"plinth/engine/content"
	"plinth/engine/scene"
	"plinth/internal/prefab"
	"plinth/project/internal/merge"
)

// Duplicate copies the selection with its descendants, or the selected handles. Each copy
// directly follows its original, and links among the originals become links among the copies.
func Duplicate() Op {
	return OnSelection("Duplicate", func(e *Edit) error {
		if e.Selection.Component != nil {
			return e.duplicateHandles()
		}
		return e.copyFrom(e.Scene, e.Tops, func(top scene.Slot, c *scene.Entity) {
			gap := e.Gap(e.Scene.Parent(top), top)
			c.Order = gap.Next()
			if top == e.Tops[0] {
				e.doc.recordCopy(copyPair{e.Scene.At(top).ID, c.ID})
			}
		})
	})
}

// copyFrom adds copies of subtrees of source, and selects them. Place gives the copy of each top its place.
func (e *Edit) copyFrom(source *scene.Scene, tops []scene.Slot, place func(top scene.Slot, c *scene.Entity)) error {
	return e.copyAs(e.copyIDs, source, tops, place)
}

// copyAs is copyFrom with the IDs that idsOf gives the records, which come in tree order.
func (e *Edit) copyAs(idsOf func([]*scene.Entity) []scene.ID, source *scene.Scene, tops []scene.Slot, place func(top scene.Slot, c *scene.Entity)) error {
	all := make([]scene.Slot, 0, len(tops))
	for _, top := range tops {
		all = source.Subtree(all, top)
	}
	records := e.doc.detached(source, all, source.At)
	ids := idsOf(records)
	links := sync.OnceValue(func() map[scene.ID]scene.ID {
		copies := make(map[scene.ID]scene.ID, len(all))
		for i, record := range records {
			copies[record.ID] = ids[i]
		}
		return copies
	})
	e.created = slices.Grow(e.created, len(tops))
	var above []int // the ancestors of the entity in hand, as places in all
	for i, slot := range all {
		for len(above) > 0 && all[above[len(above)-1]] != source.Parent(slot) {
			above = above[:len(above)-1]
		}
		c, isTop := records[i].Copy(), len(above) == 0
		if c.Prefab != nil && c.Prefab.Instance != 0 {
			p := *c.Prefab
			p.Instance, c.Prefab = links()[p.Instance], &p
		}
		c.Stray = false
		if len(c.Unknown) > 0 {
			c = merge.WithConflicts(c, nil) // they are the original's to resolve
		}
		c.ID = ids[i]
		if isTop {
			place(slot, c)
		} else {
			c.Parent = ids[above[len(above)-1]]
		}
		above = append(above, i)
		for _, component := range c.Components {
			if component.Type.HasLinks() {
				c.Set(component.Type, component.Type.Relink(component.Data, links()))
			}
		}
		added, err := e.Add(c)
		if err != nil {
			return err
		}
		if isTop {
			e.Select(added)
		}
	}
	return nil
}

// detached returns the records of whole subtrees as they can stand alone: a part of an instance that is not among them is a plain entity.
func (d *Document) detached(s *scene.Scene, all []scene.Slot, record func(scene.Slot) *scene.Entity) []*scene.Entity {
	among := sync.OnceValue(func() (set *scene.Set) {
		set = new(scene.Set)
		for _, slot := range all {
			set.Put(slot, true)
		}
		return set
	})
	goesAlong := func(id scene.ID) bool { return among().Has(s.Slot(id)) }
	records := make([]*scene.Entity, len(all))
	for i, slot := range all {
		records[i] = d.pinned(s, d.instances.Detach(s, record(slot), goesAlong))
	}
	return records
}

// copyIDs returns new IDs, of which those of inner entities follow from their instances'.
func (e *Edit) copyIDs(records []*scene.Entity) []scene.ID {
	plain := 0
	for _, record := range records {
		if !record.Inner() {
			plain++
		}
	}
	fresh := e.NewIDs(plain)
	if plain == len(records) {
		return fresh
	}
	ids, roots := make([]scene.ID, len(records)), map[scene.ID]scene.ID{}
	for i, record := range records {
		if record.Inner() {
			ids[i] = prefab.CopyID(record.ID, record.Prefab.Instance, roots[record.Prefab.Instance])
		} else {
			ids[i], fresh = fresh[0], fresh[1:]
			if record.IsInstance() {
				roots[record.ID] = ids[i]
			}
		}
	}
	return ids
}

// Copy returns the selection with its descendants as the text of a scene file,
// where it stands in the world.
func (d *Document) Copy() (string, error) {
	d.HideOverlay()
	if len(d.Tops()) == 0 {
		return "", ErrNoSelection
	}
	var records []*scene.Entity
	var order scene.Order
	for _, top := range d.Tops() {
		order = scene.Between(order, "")
		family := d.detached(d.Scene, d.Scene.Subtree(nil, top), d.World.Entity)
		root := family[0].Copy()
		root.Parent, root.Order = 0, order
		root.Transform.Rebase(d.World.Matrix(d.Scene.Parent(top)))
		if err := scene.TransformType.Check(&root.Transform); err != nil {
			return "", fmt.Errorf("%s cannot be copied as it stands in the world: %w", root.Name, err)
		}
		family[0] = root
		for _, record := range family {
			record = record.Stored()
			if record != nil {
				records = append(records, record)
			}
		}
	}
	return string(content.EncodeScene(nil, records, d.World.Assets.Path)), nil
}

// Paste adds what [Document.Copy] gave, in this editor or another, to the top level. What has been cut
// from this scene, and is not back yet, takes its place again in all that links to it.
func Paste(text string) Op {
	return Op{"Paste", func(e *Edit) error {
		file, err := content.DecodeProjectScene(e.Scene.Types(), "the clipboard", []byte(text))
		if err != nil {
			return fmt.Errorf("there are no entities to paste (%w)", err)
		}
		if file.Scene.Len() == 0 {
			return errors.New("there are no entities to paste")
		}
		for id, path := range file.Assets {
			e.Assets.Remember(id, path)
			if _, ok := e.Assets.File(id); !ok {
				e.Warn("%s is not in this project; import it, and what was pasted will show it", path)
			}
		}
		if file.Scene, err = e.doc.instances.Library.Resolve(file.Scene, e.doc.Prefab()); err != nil {
			return err
		}
		var tops []scene.Slot
		for top := range file.Scene.Children(scene.Root) {
			tops = append(tops, top)
		}
		gap := e.Gap(scene.Root, e.Scene.LastChild(scene.Root))
		relinks := map[scene.ID]scene.ID{}
		idsOf := func(records []*scene.Entity) []scene.ID { return e.pastedIDs(records, relinks) }
		if err := e.copyAs(idsOf, file.Scene, tops, func(_ scene.Slot, c *scene.Entity) { c.Order = gap.Next() }); err != nil {
			return err
		}
		return e.Relink(relinks)
	}}
}

// pastedIDs gives the records of each subtree their own IDs, if the scene has had its top and now has none of them.
// A part that was cut from an instance gets new ones, since reverting brings it back; those are noted in relinks.
func (e *Edit) pastedIDs(records []*scene.Entity, relinks map[scene.ID]scene.ID) []scene.ID {
	wasCut := func(top *scene.Entity) bool { return e.Scene.Slot(top.ID) != scene.Root && e.Scene.Get(top.ID) == nil }
	if !slices.ContainsFunc(records, wasCut) {
		return e.copyIDs(records)
	}
	removed := e.doc.instances.Removed(e.Scene)
	var ids []scene.ID
	for len(records) > 0 {
		n := 1
		for n < len(records) && records[n].Parent != 0 {
			n++
		}
		family := records[:n]
		records = records[n:]
		taken := slices.ContainsFunc(family, func(r *scene.Entity) bool { return e.Scene.Get(r.ID) != nil || removed[r.ID] })
		if wasCut(family[0]) && !taken {
			for _, r := range family {
				ids = append(ids, r.ID)
			}
			continue
		}
		fresh := e.copyIDs(family)
		for i, r := range family {
			if wasCut(r) {
				relinks[r.ID] = fresh[i]
			}
		}
		ids = append(ids, fresh...)
	}
	return ids
}

// Relink makes every link in the scene to a key of to lead to its value. It reads the whole scene.
func (e *Edit) Relink(to map[scene.ID]scene.ID) error {
	if len(to) == 0 {
		return nil
	}
	for _, slot := range e.Scene.Subtree([]scene.Slot{scene.Root}, scene.Root) {
		old := e.Scene.At(slot)
		if next := prefab.Relinked(old, to); next != old {
			if err := e.Put(slot, next); err != nil {
				return err
			}
		}
	}
	return nil
}
