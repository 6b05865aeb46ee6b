package merge

import (
	"maps"
	"slices"

	"plinth/engine/content"
	"plinth/engine/scene"
)

// Result is a merged scene.
type Result struct {
	Scene     *scene.Scene
	Conflicts int // that this merge has added to it
}

// Scenes merges what two sides have made of base, and changes none of the three. It reads all of them.
func Scenes(base, mine, theirs *scene.Scene) (Result, error) {
	m := merger{base: base, sides: map[Side]*scene.Scene{Mine: mine, Theirs: theirs}, changed: Differing(base, theirs), held: map[scene.ID][]scene.ID{}}
	for _, id := range m.changed {
		b, a, t := base.Get(id), mine.Get(id), theirs.Get(id)
		if a != nil && t != nil && a.Parent != t.Parent && (b == nil || b.Parent != a.Parent && b.Parent != t.Parent) {
			m.held[id] = []scene.ID{id}
		}
	}
	for settled := false; !settled; settled = !m.breakCycles() {
		if err := m.mergeRecords(); err != nil {
			return Result{}, err
		}
	}
	return m.build()
}

type merger struct {
	base    *scene.Scene
	sides   map[Side]*scene.Scene
	changed []scene.ID // by them
	// held are the entities that stay in my place although they moved them, each with all that their choice would move.
	held map[scene.ID][]scene.ID

	records   map[scene.ID]*scene.Entity // that are not simply mine; nil is deleted
	conflicts map[scene.ID][]Conflict
	revived   map[scene.ID]bool
}

func (m *merger) get(id scene.ID) *scene.Entity {
	if e, ok := m.records[id]; ok {
		return e
	}
	return m.sides[Mine].Get(id)
}

func (m *merger) mergeRecords() (err error) {
	m.records, m.conflicts, m.revived = map[scene.ID]*scene.Entity{}, map[scene.ID][]Conflict{}, map[scene.ID]bool{}
	for _, id := range m.changed {
		switch base, mine, theirs := m.base.Get(id), m.sides[Mine].Get(id), m.sides[Theirs].Get(id); {
		case mine != nil && theirs != nil:
			if m.records[id], m.conflicts[id], err = mergeEntity(base, mine, theirs, m.held[id] != nil); err != nil {
				return err
			}
			if m.held[id] != nil {
				m.conflicts[id] = append(m.conflicts[id], m.parentConflict(mine, theirs))
			}
		case base == nil:
			m.records[id] = theirs
		default:
			m.records[id] = nil
		}
	}
	m.reviveWhatIsNeeded()
	return nil
}

func (m *merger) parentConflict(mine, theirs *scene.Entity) Conflict {
	c := Conflict{Field: parentField, Mine: placeOf(mine).Parent, Theirs: placeOf(theirs).Parent, Places: map[string]place{}}
	for _, id := range m.held[mine.ID] {
		c.Places[id.String()] = placeOf(m.sides[Theirs].Get(id))
	}
	return c
}

// breakCycles holds one entity of each cycle in my place, and reports whether
// there was any. Neither side has a cycle, so each has an entity that only they moved.
func (m *merger) breakCycles() (found bool) {
	seenFrom := map[scene.ID]scene.ID{}
	for _, start := range m.changed {
		id := start
		for ; m.get(id) != nil && seenFrom[id] == 0; id = m.get(id).Parent {
			seenFrom[id] = start
		}
		if seenFrom[id] != start { // it came to the top, or to where an earlier walk has been
			continue
		}
		var differing, movedByThem []scene.ID
		for _, each := range m.cycleOf(id) {
			if mine, theirs := m.sides[Mine].Get(each), m.sides[Theirs].Get(each); mine != nil && theirs != nil && mine.Parent != theirs.Parent {
				if differing = append(differing, each); m.get(each).Parent != mine.Parent {
					movedByThem = append(movedByThem, each)
				}
			}
		}
		m.held[slices.Min(movedByThem)], found = differing, true
	}
	return found
}

func (m *merger) cycleOf(start scene.ID) []scene.ID {
	cycle := []scene.ID{start}
	for id := m.get(start).Parent; id != start; id = m.get(id).Parent {
		cycle = append(cycle, id)
	}
	return cycle
}

func (m *merger) build() (result Result, err error) {
	for id, list := range m.conflicts {
		m.records[id] = WithConflicts(m.records[id], append(Conflicts(m.records[id]), list...))
		result.Conflicts += len(list)
	}
	records := content.Records{Settings: m.get(scene.SettingsID)}
	delete(m.records, scene.SettingsID)
	for _, e := range m.sides[Mine].All() {
		if _, replaced := m.records[e.ID]; !replaced {
			records.Entities = append(records.Entities, e)
		}
	}
	for _, id := range slices.Sorted(maps.Keys(m.records)) {
		if e := m.records[id]; e != nil {
			records.Entities = append(records.Entities, e)
		}
	}
	file, err := records.Build("the merged scene")
	if err == nil {
		result.Scene = file.Scene
	}
	return result, err
}
