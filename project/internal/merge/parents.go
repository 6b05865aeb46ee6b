package merge

import (
	"slices"

	"plinth/engine/scene"
)

// parent is an entity's parent in the result, if it is there.
func (m *merger) parent(id scene.ID) scene.ID {
	base, mine, theirs := m.versions(id)
	if mine == nil || theirs != nil && base != nil && mine.Parent == base.Parent && !m.held[id] {
		return theirs.Parent
	}
	if theirs != nil && !m.held[id] && attachmentOf(mine).source != 0 && m.parentID(Mine, mine) == theirs.Parent && m.base.Get(theirs.Parent) == nil {
		return theirs.Parent // they have unpacked more than I
	}
	return mine.Parent
}

// resolveParents holds in my place each entity whose place is disputed, and then one of each cycle.
func (m *merger) resolveParents() {
	var starts []scene.ID
	for _, id := range m.changed {
		if base, mine, theirs := m.versions(id); theirs != nil {
			starts = append(starts, id)
			if mine != nil && m.disputed(base, mine, theirs) {
				m.held[id] = true
			}
		}
	}
	for len(starts) > 0 {
		found := cycles(starts, m.parent)
		starts = nil
		for _, cycle := range found { // neither side has a cycle, so each has an entity that only they moved
			id := slices.Min(slices.DeleteFunc(cycle, func(id scene.ID) bool {
				mine := m.sides[Mine].Get(id)
				return mine == nil || mine.Parent == m.parent(id)
			}))
			m.held[id], starts = true, append(starts, id)
		}
	}
}

// disputed reports whether the designer must choose between an entity's two parents. That is so as well
// where one side has given it a Transform that would mean something else under the parent of the other.
func (m *merger) disputed(base, mine, theirs *scene.Entity) bool {
	if attachmentOf(mine) == attachmentOf(theirs) {
		return false
	} else if base == nil {
		return true
	}
	b, my, t := &base.Transform, &mine.Transform, &theirs.Transform
	if m.parentID(Mine, mine) == m.parentID(Theirs, theirs) { // one side has unpacked it
		return false
	}
	if clash(attachmentOf(base), attachmentOf(mine), attachmentOf(theirs)) ||
		clash(b.Position, my.Position, t.Position) || clash(b.Rotation, my.Rotation, t.Rotation) || clash(b.Scale, my.Scale, t.Scale) ||
		slices.ContainsFunc(resolvedByBoth(base, mine, theirs), func(c Conflict) bool { return c.Field == parentField }) {
		return true
	}
	if attachmentOf(mine) == attachmentOf(base) {
		return misread(base, mine, theirs)
	}
	return misread(base, theirs, mine)
}

// misread reports whether one side has changed a Transform in a space that the other has left for one that is turned or scaled.
// A new parent keeps the place in the world, so what it does to the Transform tells how the spaces differ.
func misread(base, moved, reparented *scene.Entity) bool {
	b, r := &base.Transform, &reparented.Transform
	return moved.Transform != *b && moved.Transform != *r && (r.Rotation != b.Rotation || r.Scale != b.Scale)
}

// parentID returns the ID that an entity's parent has once instances are expanded.
func (m *merger) parentID(side Side, e *scene.Entity) scene.ID {
	under, parent := attachmentOf(e).source, m.sides[side].Get(e.Parent)
	if under == 0 || !parent.IsInstance() {
		return e.Parent
	}
	return m.prefabs.InnerID(parent, under)
}

func clash[T comparable](base, mine, theirs T) bool {
	return mine != theirs && base != mine && base != theirs
}

// cycles returns those that lie on the way up from starts, which must not repeat.
func cycles(starts []scene.ID, parent func(scene.ID) scene.ID) (found [][]scene.ID) {
	seenFrom := map[scene.ID]scene.ID{}
	for _, start := range starts {
		id := start
		for ; id != 0 && seenFrom[id] == 0; id = parent(id) {
			seenFrom[id] = start
		}
		if seenFrom[id] != start { // it came to the top, or to where an earlier walk has been
			continue
		}
		cycle := []scene.ID{id}
		for next := parent(id); next != id; next = parent(next) {
			cycle = append(cycle, next)
		}
		found = append(found, cycle)
	}
	return found
}

func (m *merger) parentConflict(mine, theirs *scene.Entity) Conflict {
	c := Conflict{Field: parentField, Mine: parentOf(mine).raw(), Theirs: parentOf(theirs).raw(), Places: map[string]place{}}
	m.addPlace(c.Places, Theirs, theirs)
	return c
}

// addPlace records where a side has an entity, and those of its ancestors there that the result has elsewhere.
func (m *merger) addPlace(places map[string]place, side Side, e *scene.Entity) {
	places[e.ID.String()] = placeOf(e)
	for s := m.sides[side]; e.Parent != 0; {
		e = s.Get(e.Parent)
		if e.Parent == m.parent(e.ID) {
			continue
		}
		if _, noted := places[e.ID.String()]; noted {
			return
		}
		places[e.ID.String()] = placeOf(e)
		if m.held[e.ID] && side == Theirs { // its own conflict has the rest
			return
		}
	}
}
