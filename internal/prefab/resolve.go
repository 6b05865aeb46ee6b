package prefab

import (
	"errors"
	"fmt"

	"plinth/engine/scene"
)

var errTooLarge = fmt.Errorf("that is more than the limit of %d entities in a prefab, with all that is nested in it", maxEntities)

// Resolve returns the resolved form of a stored scene, or of the prefab within, and gives the scene the
// library's types. It reads all of it. If there is no instance, the result is the scene itself.
func (l *Library) Resolve(stored *scene.Scene, within string) (*scene.Scene, error) {
	stored.Define(l.types)
	total, instances := stored.Len(), 0
	for _, e := range stored.All() {
		if e.IsInstance() {
			total, instances = total+l.Get(e.Prefab.PrefabRef, within).Len()-1, instances+1
		}
	}
	switch {
	case within != "" && total > maxEntities:
		return nil, errTooLarge
	case total > scene.MaxEntities:
		return nil, fmt.Errorf("with its prefabs expanded, %w", scene.ErrTooMany)
	case instances == 0:
		return stored, nil
	}
	s, _, err := scene.Assemble(stored.At(scene.Root), l.expanded(stored, within, total, nil))
	if errors.Is(err, scene.ErrSameID) {
		s, _, err = scene.Assemble(stored.At(scene.Root), l.expanded(stored, within, total, map[scene.ID]bool{}))
	}
	if err == nil {
		s.Define(l.types)
	}
	return s, err
}

// expanded returns the records of a resolved scene. Given a map, it leaves an inner
// entity to the first of two instances that have its ID, as after a merge.
func (l *Library) expanded(stored *scene.Scene, within string, total int, taken map[scene.ID]bool) []*scene.Entity {
	records := make([]*scene.Entity, 0, total)
	var present []bool
	for _, e := range stored.All() {
		if parent := stored.Get(e.Parent); e.Prefab != nil && e.Prefab.Under != 0 && parent.IsInstance() {
			in := l.instance(parent, within)
			e = in.attached(e, in.has(stored, e.Prefab.Under))
		}
		if !e.IsInstance() {
			records = append(records, e)
			continue
		}
		in := l.instance(e, within)
		present = present[:0]
		for i, n := range in.nodes {
			record := in.record(i)
			there := i == 0 || record != nil && present[n.parent] && stored.Get(record.ID) == nil && !taken[record.ID]
			present = append(present, there)
			if there {
				records = append(records, record)
			}
			if there && taken != nil {
				taken[record.ID] = true
			}
		}
	}
	return records
}

// has reports whether an entity of the prefab is in the instance. One whose ID a stored entity has, as after a merge, gives way to that.
func (in *instance) has(stored *scene.Scene, source scene.ID) bool {
	i, ok := in.index[source]
	for ; ok && i > 0; i = in.nodes[i].parent {
		ok = in.record(i) != nil && stored.Get(in.idOf(in.nodes[i].ID)) == nil
	}
	return ok
}

// attached returns an added child under its inner entity, or while that is not there under the root.
func (in *instance) attached(child *scene.Entity, there bool) *scene.Entity {
	e, p := child.Copy(), *child.Prefab
	p.Instance, e.Parent = in.root.ID, in.root.ID
	if there {
		e.Parent = in.idOf(p.Under)
	}
	e.Prefab = &p
	return e
}
