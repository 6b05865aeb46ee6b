package prefab

import (
	"maps"
	"slices"

	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

// rootBefore returns a prefab's root as it was when a transaction began, or nil.
func rootBefore(tx *scene.Tx) (root *scene.Entity) {
	consider := func(e *scene.Entity) {
		if root == nil || e.Order < root.Order || e.Order == root.Order && e.ID < root.ID {
			root = e
		}
	}
	var changed scene.Set
	for _, c := range tx.Begun() {
		changed.Put(c.Slot, true)
		if c.Slot != scene.Root && c.Before != nil && c.Before.Parent == 0 {
			consider(c.Before)
		}
	}
	for slot := range tx.Scene.Children(scene.Root) {
		if !changed.Has(slot) {
			consider(tx.Scene.At(slot))
			break
		}
	}
	return root
}

// recordRootChange records where a prefab's root stood, if a transaction has given the prefab another, or moved its pivot.
func recordRootChange(tx *scene.Tx) error {
	s := tx.Scene
	old, root := rootBefore(tx), firstRoot(s)
	if old == nil || root == nil || old.ID == root.ID && !pivotMoved(tx, old) {
		return nil
	}
	if s.Get(old.ID) == nil && inConflict(old) { // the side that is chosen has brought its own list, or is another prefab altogether
		return nil
	}
	all := member[formerRoots](s, formerRootsKey)
	promoted := old.ID != root.ID
	for _, c := range tx.Begun() {
		if c.Slot == scene.Root && !schema.EqualUnknown(c.Before.Unknown, s.At(scene.Root).Unknown) && all[root.ID.String()] != nil {
			return nil // an earlier Reconcile of this transaction has done it
		}
		if c.Slot == s.Slot(root.ID) && c.Before == nil {
			promoted = false
		}
	}
	into, solid := new(root.Transform.Matrix()).Inverse()
	change := into.Mul(new(old.Transform.Matrix()))
	_, reversible := change.Inverse()
	if !solid || !reversible || !change.Within(schema.Limit/2) {
		change = geom.Identity()
	}
	list := all[old.ID.String()]
	if len(list) == 0 {
		list = []formerRoot{newFormerRoot(old.ID)}
	}
	for i := range list {
		list[i].setMatrix(change.Mul(new(list[i].matrix())))
		list[i].Promoted = list[i].Promoted || promoted
	}
	for _, f := range all[root.ID.String()] { // from another branch
		if !slices.ContainsFunc(list, func(own formerRoot) bool { return own.Source == f.Source }) {
			list = append(list, f)
		}
	}
	source := root.ID
	switch i := indexOfSource(list, source); {
	case i < 0:
	case isIdentity(list[i].matrix()): // it is the root again, and where it was
		list = slices.Delete(list, i, i+1)
	default: // its old instances stay where they are, so new ones need a source of their own
		source = scene.NewID()
	}
	next := formerRoots{}
	maps.Copy(next, all)
	delete(next, old.ID.String())
	next[root.ID.String()] = append(list, newFormerRoot(source))
	return setMember(tx, formerRootsKey, next)
}

// pivotMoved reports whether a transaction has moved a root, which was old, and left all its children where they were.
func pivotMoved(tx *scene.Tx, old *scene.Entity) bool {
	s := tx.Scene
	root := s.Get(old.ID)
	if root.Transform == old.Transform || !onlyGroups(root) {
		return false
	}
	stayed := 0
	for _, c := range tx.Begun() {
		now := s.At(c.Slot)
		if c.Before == nil || now == nil || c.Before.Parent != old.ID || now.Parent != old.ID {
			continue
		}
		was := new(old.Transform.Matrix()).Mul(new(c.Before.Transform.Matrix()))
		if was.Origin.Sub(s.Matrix(c.Slot).Origin).Len() < 1e-6 && now.Transform != c.Before.Transform {
			stayed++
		}
	}
	return stayed > 0 && stayed == s.ChildCount(s.Slot(old.ID))
}

func inConflict(e *scene.Entity) bool {
	return slices.ContainsFunc(e.Unknown, func(u schema.Unknown) bool { return u.In == "" && u.Name == ConflictsKey })
}

// HasFormerRoots reports whether a prefab's settings record says that its root has changed.
func HasFormerRoots(settings *scene.Entity) bool {
	return slices.ContainsFunc(settings.Unknown, func(u schema.Unknown) bool { return u.In == "" && u.Name == formerRootsKey })
}
