package edit

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"plinth/engine/content"
	"plinth/engine/prefab"
	"plinth/engine/scene"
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
			if c.Order = gap.Next(); top == e.Tops[0] {
				e.doc.noteCopy(copyPair{e.Scene.At(top).ID, c.ID})
			}
		})
	})
}

// copyFrom adds copies of subtrees of source, and selects them. Seat gives the copy of each top its place.
func (e *Edit) copyFrom(source *scene.Scene, tops []scene.Slot, seat func(top scene.Slot, c *scene.Entity)) error {
	all := make([]scene.Slot, 0, len(tops))
	for _, top := range tops {
		all = source.Subtree(all, top)
	}
	records := e.doc.detached(source, all, source.At)
	ids := e.copyIDs(records)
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
		if c.Stray = false; len(c.Unknown) > 0 {
			c = merge.WithConflicts(c, nil) // they are the original's to resolve
		}
		if c.ID = ids[i]; isTop {
			seat(slot, c)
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
		} else if ids[i], fresh = fresh[0], fresh[1:]; record.IsInstance() {
			roots[record.ID] = ids[i]
		}
	}
	return ids
}

// Copy returns the selection with its descendants as the text of a scene file,
// where it stands in the world.
func (d *Document) Copy() (string, error) {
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
			if record = record.Stored(); record != nil {
				records = append(records, record)
			}
		}
	}
	return string(content.EncodeScene(nil, records, d.World.Assets.Path)), nil
}

// Paste adds what [Document.Copy] gave, in this editor or another, to the top level.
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
		return e.copyFrom(file.Scene, tops, func(_ scene.Slot, c *scene.Entity) { c.Order = gap.Next() })
	}}
}
