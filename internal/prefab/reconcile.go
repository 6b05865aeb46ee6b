package prefab

import (
	"errors"
	"fmt"

	"plinth/engine/scene"
	"plinth/engine/schema"
)

// Pins are fields that have been set on purpose. They become overrides even where they equal the prefab's.
type Pins struct {
	Slots  []scene.Slot
	Fields []string
}

// work is what an edit has done to one instance.
type work struct {
	root    scene.ID
	edited  []scene.ID // its entities, also those that were deleted
	arrived bool       // it was no instance of that prefab before
	whole   bool       // it has to be expanded again
}

type reconciler struct {
	*Instances
	tx     *scene.Tx
	works  []*work
	byRoot map[scene.ID]*work
	pinned map[scene.ID][]string
}

// Reconcile finishes an edit of a resolved scene. What was done to the entities of instances becomes their
// overrides, and a root that was put there in its stored form is expanded. It may be called again after more edits.
func (x *Instances) Reconcile(tx *scene.Tx, pins ...Pins) error { return x.reconcile(tx, pins, true) }

// ReconcileRunning is Reconcile for a running level, whose records are not what the designer wrote. It makes no overrides.
func (x *Instances) ReconcileRunning(tx *scene.Tx) error { return x.reconcile(tx, nil, false) }

func (x *Instances) reconcile(tx *scene.Tx, pins []Pins, derive bool) error {
	t := reconciler{Instances: x, tx: tx}
	for _, c := range tx.Begun() {
		if err := t.inspect(c.Slot, c.Before, tx.Scene.At(c.Slot)); err != nil {
			return err
		}
	}
	for _, each := range pins {
		for _, slot := range each.Slots {
			if e := tx.Scene.At(slot); e.Inner() || e.IsInstance() {
				t.edit(rootOf(e), e.ID)
				t.pinned[e.ID] = append(t.pinned[e.ID], each.Fields...)
			}
		}
	}
	for _, w := range t.works {
		root := tx.Scene.Get(w.root)
		if !isOuter(root) {
			continue
		}
		in := x.instance(root)
		var err error
		switch {
		case w.arrived && errors.Is(in.Err, ErrCycle):
			return in.Err
		case !root.Prefab.Expanded:
			w.whole = true
		case !derive:
			continue
		default:
			err = t.derive(&in, w.edited)
		}
		if err == nil && w.whole {
			err = in.expand(tx)
		}
		if err != nil {
			return err
		}
	}
	if x.Within != "" && tx.Scene.Len() > maxEntities {
		return errTooLarge
	}
	if x.Within != "" && derive {
		return recordRootChange(tx)
	}
	return nil
}

// rootOf returns the outermost instance that an inner entity or a root belongs to.
func rootOf(e *scene.Entity) scene.ID {
	if e.Inner() {
		return e.Prefab.Instance
	}
	return e.ID
}

func (t *reconciler) work(root scene.ID) *work {
	if t.byRoot == nil {
		t.byRoot, t.pinned = map[scene.ID]*work{}, map[scene.ID][]string{}
	}
	if t.byRoot[root] == nil {
		t.byRoot[root] = &work{root: root}
		t.works = append(t.works, t.byRoot[root])
	}
	return t.byRoot[root]
}

func (t *reconciler) edit(root, id scene.ID) {
	w := t.work(root)
	w.edited = append(w.edited, id)
}

func (t *reconciler) inspect(slot scene.Slot, before, after *scene.Entity) error {
	s := t.tx.Scene
	moved := after != nil && (before == nil || before.Parent != after.Parent)
	switch {
	case after == nil && before.Inner():
		t.edit(before.Prefab.Instance, before.ID)
		return nil
	case after == nil:
		if before != nil && len(t.families) > 0 {
			t.unshadow(before)
		}
		if isOuter(before) && MadeInPlace(before) {
			t.releaseParts()
		}
		return nil
	case after.Inner():
		t.edit(after.Prefab.Instance, after.ID)
		return t.checkPlace(before, after)
	case after.Prefab != nil && (moved || after.Prefab.Under != 0) || moved && s.At(s.Parent(slot)).Inner():
		if err := t.recordAttachment(slot, after); err != nil {
			return err
		}
	}
	switch {
	case !after.IsInstance():
		if isOuter(before) {
			return collapse(t.tx, slot)
		}
	case !sameRef(before, after) || !after.Prefab.Expanded:
		t.edit(after.ID, after.ID)
		t.work(after.ID).whole, t.work(after.ID).arrived = true, !sameRef(before, after)
	case !after.SharesComponents(before) || after.Hidden != before.Hidden || !schema.EqualUnknown(after.Unknown, before.Unknown):
		t.edit(after.ID, after.ID)
	}
	return nil
}

// unshadow brings back the inner entity whose ID a deleted one had.
func (t *reconciler) unshadow(deleted *scene.Entity) {
	if parent := t.tx.Scene.Get(deleted.Parent); parent.Inner() || parent.IsInstance() {
		in := t.instance(t.tx.Scene.Get(rootOf(parent)))
		if _, ok := in.nodeOf(deleted.ID); ok {
			t.work(in.root.ID).whole = true
		}
	}
}

// releaseParts lets instances have the parts that a deleted one may have kept from them; see [Instances.Clash].
func (t *reconciler) releaseParts() {
	s := t.tx.Scene
	for ref, f := range t.families {
		for slot := range f.roots {
			root := s.At(slot)
			if root == nil || !related(ref.Source, root.ID) || !isOuter(root) {
				continue
			}
			t.work(root.ID).whole = true
		}
	}
}

func (t *reconciler) checkPlace(before, after *scene.Entity) error {
	root := t.tx.Scene.Get(after.Prefab.Instance)
	if !before.Inner() || before.Parent == after.Parent {
		return nil
	}
	name := "a prefab"
	if root.IsInstance() {
		in := t.instance(root)
		if i, ok := in.nodeOf(after.ID); ok && in.idOf(in.nodes[i].Parent) == after.Parent {
			return nil
		}
		name = "the prefab " + in.Name
	}
	return fmt.Errorf("%s is a part of %s, so it cannot get another parent here; edit the prefab, or unpack the instance", after.Name, name)
}

// recordAttachment records which entity of a prefab a stored one lies under.
func (t *reconciler) recordAttachment(slot scene.Slot, e *scene.Entity) error {
	s := t.tx.Scene
	var p scene.Prefab
	if e.Prefab != nil {
		p = *e.Prefab
	}
	switch parent := s.At(s.Parent(slot)); {
	case parent.Inner():
		in := t.instance(s.Get(parent.Prefab.Instance))
		p.Instance, p.Under = in.root.ID, in.sourceOf(parent.ID)
	case p.Under == 0:
	case parent.IsInstance() && p.Instance == 0: // it has come in its stored form
		t.work(parent.ID).whole = true
	case parent.IsInstance() && p.Instance == parent.ID && s.Get(new(t.instance(parent)).idOf(p.Under)) == nil: // it waits
	default:
		p.Instance, p.Under = 0, 0
	}
	e = e.Copy()
	e.SetPrefab(p)
	return t.tx.Put(slot, e)
}

// derive makes overrides of all in which some entities differ from what the instance would make them.
func (t *reconciler) derive(in *instance, ids []scene.ID) error {
	s := t.tx.Scene
	var all []*differ
	nodes := []int{0}
	seen := map[scene.ID]bool{}
	for _, id := range ids {
		i, ok := in.nodeOf(id)
		if !ok || seen[id] {
			continue
		}
		seen[id] = true
		d, was, now := in.differ(i), in.record(i), s.Get(id)
		d.pinned = t.pinned[id]
		switch {
		case was == nil || now != nil && !in.owns(now):
			continue
		case now == nil && in.owns(s.Get(was.Parent)):
			d.list = append(d.list, scene.Override{Entity: d.key, JSON: removed})
		case now != nil:
			d.entity(in.nodes[i].Entity, was, now, i == 0)
			nodes = append(nodes, i)
		}
		all = append(all, d)
	}
	in.take(all...)
	for _, i := range nodes { // so that they are just what opening the file would give
		e := in.record(i)
		if slot := s.Slot(e.ID); s.At(slot).Parent == e.Parent {
			if err := t.tx.Put(slot, e); err != nil {
				return err
			}
		}
	}
	return nil
}
