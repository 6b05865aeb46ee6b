package prefab

import (
	"maps"
	"slices"

	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

// formerRoot is a source that instances may have. An instance's Transform
// places that, and goes on doing so once another entity is the prefab's root.
type formerRoot struct {
	Source string `json:"source"`
	// Frame is where it stood when it was last the root, in the space of the root of today: three axes and the origin.
	Frame [4]geom.Vec3 `json:"frame"`
	// Promoted says that the root of today was an inner entity of those instances, which links and overrides may name.
	Promoted bool `json:"promoted,omitzero"`
}

// formerRoots lists them, oldest first, by the root that followed them. The last of a list is the source of new instances.
// There are several lists only where branches changed the root in different ways.
type formerRoots map[string][]formerRoot

func newFormerRoot(source scene.ID) formerRoot {
	f := formerRoot{Source: source.String()}
	f.setMatrix(geom.Identity())
	return f
}

func (f *formerRoot) matrix() geom.Affine {
	return geom.Affine{Axes: [3]geom.Vec3(f.Frame[:3]), Origin: f.Frame[3]}
}

func (f *formerRoot) setMatrix(m geom.Affine) {
	if isIdentity(m) {
		m = geom.Identity()
	}
	f.Frame = [4]geom.Vec3{m.Axes[0], m.Axes[1], m.Axes[2], m.Origin}
}

func isIdentity(m geom.Affine) bool {
	const tolerance = 1e-8 // records are rounded to nine decimals
	for i, axis := range geom.Identity().Axes {
		if m.Axes[i].Sub(axis).Len() > tolerance {
			return false
		}
	}
	return m.Origin.Len() <= tolerance
}

func indexOfSource(list []formerRoot, source scene.ID) int {
	text := source.String()
	return slices.IndexFunc(list, func(f formerRoot) bool { return f.Source == text })
}

func (all formerRoots) has(source scene.ID) bool {
	for _, list := range all {
		if indexOfSource(list, source) >= 0 {
			return true
		}
	}
	return false
}

// newSource returns the source that a new instance gets.
func (all formerRoots) newSource(root scene.ID) scene.ID {
	list := all[root.String()]
	if len(list) == 0 {
		return root
	}
	id, err := schema.ParseEntityID(list[len(list)-1].Source)
	if err != nil {
		return root
	}
	return id
}

// find returns how instances with that source stand, in the space of the entity that it also returns. A source
// that is not listed is from before the lists were kept, and goes with the oldest. The entity is nil if no list is of use.
func (all formerRoots) find(s *scene.Scene, source scene.ID) (found formerRoot, in *scene.Entity) {
	for _, key := range append([]string{firstRoot(s).ID.String()}, slices.Sorted(maps.Keys(all))...) {
		id, _ := schema.ParseEntityID(key) // no entity has the ID 0
		list, e := all[key], s.Get(id)
		if e == nil || len(list) == 0 {
			continue
		}
		i := indexOfSource(list, source)
		if i >= 0 {
			return list[i], e
		}
		if in == nil && source != firstRoot(s).ID {
			found, in = list[0], e
		}
	}
	return found, in
}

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

// recordRootChange notes where a prefab's root stood, if a transaction has given the prefab another.
func recordRootChange(tx *scene.Tx) error {
	s := tx.Scene
	old, root := rootBefore(tx), firstRoot(s)
	if old == nil || root == nil || old.ID == root.ID {
		return nil
	}
	if s.Get(old.ID) == nil && inConflict(old) { // the side that is chosen has brought its own list, or is another prefab altogether
		return nil
	}
	all := member[formerRoots](s, formerRootsKey)
	promoted := true
	for _, c := range tx.Begun() {
		if c.Slot == scene.Root && !schema.EqualUnknown(c.Before.Unknown, s.At(scene.Root).Unknown) && all[root.ID.String()] != nil {
			return nil // an earlier Settle of this transaction has done it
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

func inConflict(e *scene.Entity) bool {
	return slices.ContainsFunc(e.Unknown, func(u schema.Unknown) bool { return u.In == "" && u.Name == ConflictsKey })
}
