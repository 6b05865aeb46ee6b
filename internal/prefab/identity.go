package prefab

import (
	"hash/fnv"
	"slices"

	"plinth/engine/scene"
)

// Duplicate returns the stored form of a resolved prefab under IDs of its own, so that no
// instance of the original can take it for that. It changes nothing in s.
func Duplicate(s *scene.Scene) *scene.Scene {
	slots := s.Subtree(nil, scene.Root)
	to := make(map[scene.ID]scene.ID, len(slots))
	copied := shift{b: uint32(scene.NewID()) | 1, power: 1}
	for _, slot := range slots {
		to[s.At(slot).ID] = copied.of(s.At(slot).ID)
	}
	var records []*scene.Entity
	for _, slot := range slots {
		if e := s.At(slot).Stored(); e != nil {
			e = Relinked(e, to).Copy()
			e.ID, e.Parent = to[e.ID], to[e.Parent]
			records = append(records, e)
		}
	}
	settings := withoutMembers(s.At(scene.Root), formerRootsKey, formerNamesKey, appliedKey)
	duplicate, _ := scene.Load(Relinked(settings, to), records) // the same tree has no strays
	return duplicate
}

// related reports whether two IDs share their first half, as an entity of a prefab does with its copy in a duplicate.
func related(a, b scene.ID) bool {
	first, _ := halves(a)
	second, _ := halves(b)
	return first == second
}

// freeSource returns the ID for the root of a new prefab that is made of an entity. That is the entity's own,
// unless instances of another prefab could then take this for theirs. Two branches that make the same prefab get the same one.
func (l *Library) freeSource(s *scene.Scene, root scene.Slot, name string) scene.ID {
	hash := fnv.New32a()
	_, _ = hash.Write([]byte(name)) // it never fails
	step := shift{b: hash.Sum32() | 1, power: 1}
	own := s.At(root).ID
	source := own
	taken := func(other string) bool {
		f := l.file(other)
		if f.err != nil || f.Len() == 0 {
			return false
		}
		e := s.Get(firstRoot(f.Scene).ID)
		holdsItsRoot := source == own && e != nil && !e.IsInstance() && s.Under(s.Slot(e.ID), root)
		return f.knows(source) || holdsItsRoot
	}
	for slices.ContainsFunc(l.names(), taken) {
		source = step.of(source)
	}
	return source
}

// RecordRename is for a prefab that has been renamed. Where another prefab has its root's ID too,
// it records the old name in it, by which instances on other branches can still tell the two apart.
func (x *Instances) RecordRename(tx *scene.Tx, old string) error {
	l, root := x.Library, firstRoot(tx.Scene)
	names := member[[]string](tx.Scene, formerNamesKey)
	if root == nil || slices.Contains(names, old) {
		return nil
	}
	for _, other := range l.names() {
		if other != x.Within && other != old && l.file(other).knows(root.ID) {
			return setMember(tx, formerNamesKey, append(names, old))
		}
	}
	return nil
}

// MadeInPlace reports whether an instance is the entity that its prefab was made of.
func MadeInPlace(root *scene.Entity) bool { return related(root.Prefab.Source, root.ID) }
