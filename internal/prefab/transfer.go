package prefab

import (
	"cmp"
	"fmt"
	"slices"

	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/internal/reference"
)

// Transfer is what goes from a scene into a prefab, with that prefab's IDs.
type Transfer struct {
	Prefab string
	Source scene.ID // the root of a new prefab
	// Done is the changes that it takes care of. Those that link to something outside the instance are not among them.
	Done, Left []Change
	// Own is the changes for which the prefab has no place, since its root has changed.
	Own []Change

	layout    layout // of the instance that it comes from
	overrides []scene.Override
	records   []*scene.Entity // parents first
	linked    []*scene.Entity // the scene's own records of those that link to something outside
}

// Whole returns what makes a new prefab of an entity that is not an inner one.
func (l *Library) Whole(s *scene.Scene, root scene.Slot, name string) *Transfer {
	t := &Transfer{Prefab: name, Source: l.freeSource(s, root, name)}
	into := newShift(s.At(root).ID, t.Source)
	slots := s.Subtree(nil, root)
	to := make(map[scene.ID]scene.ID, len(slots))
	for _, slot := range slots {
		to[s.At(slot).ID] = into.of(s.At(slot).ID)
	}
	t.take(s, slots, to)
	top := t.records[0]
	top.Parent, top.Order, top.Locked, top.Transform.Position = 0, scene.Between("", ""), false, scene.NewEntity("").Transform.Position
	return t
}

// Plan returns what applies changes, which are all of one instance.
func (x *Instances) Plan(s *scene.Scene, changes []Change) (*Transfer, error) {
	in := x.instance(s.At(changes[0].Root))
	if in.Err != nil {
		return nil, fmt.Errorf("nothing can be applied from %s: %w", in.root.Name, in.Err)
	}
	t, to := &Transfer{Prefab: in.Name, layout: in.layout}, map[scene.ID]scene.ID{}
	for _, n := range in.nodes {
		to[in.idOf(n.ID)] = n.ID
	}
	var slots []scene.Slot
	for _, c := range changes {
		if c.Child != scene.Root {
			slots, t.Done = s.Subtree(slots, c.Child), append(t.Done, c)
		}
	}
	for _, slot := range slots {
		to[s.At(slot).ID] = in.sourceOf(s.At(slot).ID)
	}
	t.take(s, slots, to)
	for _, c := range changes {
		if c.Child != scene.Root || c.Unused {
			continue
		}
		if in.onlyHere(c.Override) {
			t.Own = append(t.Own, c)
			continue
		}
		o, outside := c.Override, false
		o.Entity, o.JSON = cmp.Or(o.Entity, in.anchor), relink(o.JSON, func(id scene.ID) scene.ID {
			outside = outside || to[id] == 0 && s.Slot(id) != scene.Root
			return cmp.Or(to[id], id)
		})
		if outside {
			t.Left = append(t.Left, c)
		} else {
			t.overrides, t.Done = append(t.overrides, o), append(t.Done, c)
		}
	}
	return t, nil
}

// onlyHere reports whether an override is of the pivot, or of what a prefab's root does not hand on to its instances.
func (in *instance) onlyHere(o scene.Override) bool {
	i := in.index[cmp.Or(o.Entity, in.anchor)]
	return in.layout.pivot != 0 && (i == 0 || i == 1 && (o.Field == "" || Within(o.Field, scene.TransformType.Name)))
}

// take copies records under other IDs. Links to any that are not among those are cut; see [schema.NoTarget].
func (t *Transfer) take(s *scene.Scene, slots []scene.Slot, to map[scene.ID]scene.ID) {
	taken := make(map[scene.ID]bool, len(slots))
	for _, slot := range slots {
		own := reference.Pin(s.At(slot), s.Types(), reference.NamesIn(s, nil))
		e := own.Copy()
		taken[own.ID], e.ID, e.Parent, e.Stray = true, to[own.ID], to[own.Parent], false
		e.Unknown = slices.DeleteFunc(slices.Clone(e.Unknown), func(u schema.Unknown) bool { return u.In == "" })
		if own.Prefab != nil {
			p := *own.Prefab
			p.Instance = to[p.Instance]
			if !taken[own.Prefab.Instance] {
				p.Instance, p.Under = 0, 0
			}
			e.SetPrefab(p)
		}
		links, outside := map[scene.ID]scene.ID{}, false
		for _, c := range own.Components {
			c.Type.Links(c.Data, func(id scene.ID) { links[id], outside = to[id], outside || id != 0 && to[id] == 0 })
		}
		relinkEntity(e, links)
		if outside {
			t.linked = append(t.linked, own)
		}
		t.records = append(t.records, e)
	}
}

// Receive makes a transfer's changes in the prefab itself, and returns what to reconcile that with.
func (t *Transfer) Receive(tx *scene.Tx) (pins []Pins, err error) {
	s := tx.Scene
	for _, e := range t.records {
		if _, err := tx.Add(t.placed(s, e)); err != nil {
			return nil, err
		}
	}
	for _, o := range t.overrides {
		slot, e := s.Slot(o.Entity), s.Get(o.Entity)
		if e == nil { // it has gone with its parent
			continue
		} else if o.Field == "" {
			tx.Delete(slot)
			continue
		}
		e = e.Copy()
		space := geom.Identity()
		if Within(o.Field, scene.TransformType.Name) {
			space = t.layout.space(s, e)
		}
		back, _ := space.Inverse()
		e.Transform = moved(e.Transform, space)
		apply(e, o, s.Types())
		e.Transform = moved(e.Transform, back)
		if o.Field == "order" && e.Parent == 0 { // which would choose another root
			continue
		}
		if err := tx.Put(slot, e); err != nil {
			return nil, err
		}
		pins = append(pins, Pins{[]scene.Slot{slot}, []string{o.Field}})
	}
	return pins, nil
}

// placed returns a record that was added to an instance as the prefab has to hold it.
func (t *Transfer) placed(s *scene.Scene, e *scene.Entity) *scene.Entity {
	if e.Parent == 0 {
		return e
	}
	e = e.Copy()
	if e.Parent == t.layout.pivot {
		e.Parent, e.Order = 0, scene.Between(s.At(s.LastChild(scene.Root)).Order, "")
	}
	back, _ := new(t.layout.space(s, e)).Inverse()
	e.Transform = moved(e.Transform, back)
	return e
}

// Relink gives the entities that have become inner ones the links back that the prefab could not take. Reconcile makes those overrides.
func (t *Transfer) Relink(tx *scene.Tx) error {
	for _, old := range t.linked {
		if e := tx.Scene.Get(old.ID); e != nil {
			e = e.Copy()
			e.Components = old.Components
			if err := tx.Put(tx.Scene.Slot(e.ID), e); err != nil {
				return err
			}
		}
	}
	return nil
}
