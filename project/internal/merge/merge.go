package merge

import (
	"cmp"
	"maps"
	"slices"

	"plinth/engine/content"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/internal/prefab"
)

// Result is a merged scene.
type Result struct {
	Scene     *scene.Scene
	Conflicts int // that this merge has added to it
}

// Scenes merges what two sides have made of base, and changes none of the three. It reads all of them.
func Scenes(base, mine, theirs *scene.Scene, options ...Option) (Result, error) {
	base, mine, theirs = inSameTerms(base, mine, theirs)
	m := merger{
		base: base, sides: map[Side]*scene.Scene{Mine: mine, Theirs: theirs}, changed: Differing(base, theirs), held: map[scene.ID]bool{},
		records: map[scene.ID]*scene.Entity{}, conflicts: map[scene.ID][]Conflict{}, revived: map[scene.ID]bool{},
		types: cmp.Or(mine.Types(), theirs.Types()), prefabs: prefab.NoPrefabs(),
		applied:    map[Side]map[scene.ID]scene.ID{Mine: prefab.Applied(mine), Theirs: prefab.Applied(theirs)},
		expansions: map[subtree]*scene.Scene{}, instances: map[Side][]*scene.Entity{},
	}
	for _, option := range options {
		option(&m)
	}
	m.resolveParents()
	if err := m.mergeRecords(); err != nil {
		return Result{}, err
	}
	m.reviveWhatIsNeeded()
	m.reviveApplied()
	if err := cmp.Or(m.mergePrefabChanges(), m.mergeAbsorbed()); err != nil {
		return Result{}, err
	}
	m.reattach()
	if m.areRivals() {
		m.markRivals()
	} else if err := m.askAboutPrefab(); err != nil {
		return Result{}, err
	}
	return m.build()
}

type merger struct {
	base    *scene.Scene
	sides   map[Side]*scene.Scene
	changed []scene.ID        // by them
	held    map[scene.ID]bool // in my place, with theirs in a conflict

	records   map[scene.ID]*scene.Entity // that are not simply mine; nil is deleted
	conflicts map[scene.ID][]Conflict
	revived   map[scene.ID]bool

	types      *schema.Set
	prefabs    *prefab.Library
	applied    map[Side]map[scene.ID]scene.ID // see prefab.Applied
	isPrefab   bool
	expansions map[subtree]*scene.Scene // see expanded
	instances  map[Side][]*scene.Entity // see newInstances
}

// addConflict is for an entity that the result has.
func (m *merger) addConflict(id scene.ID, list ...Conflict) {
	if len(list) > 0 {
		m.records[id], m.conflicts[id] = m.get(id), append(m.conflicts[id], list...)
	}
}

// versions returns an entity's three records, of which any may be nil.
func (m *merger) versions(id scene.ID) (base, mine, theirs *scene.Entity) {
	return m.base.Get(id), m.sides[Mine].Get(id), m.sides[Theirs].Get(id)
}

func (m *merger) get(id scene.ID) *scene.Entity {
	if e, ok := m.records[id]; ok {
		return e
	}
	return m.sides[Mine].Get(id)
}

func (m *merger) mergeRecords() error {
	for _, id := range m.changed {
		switch base, mine, theirs := m.comparableVersions(id); {
		case mine != nil && theirs != nil:
			e, conflicts, err := mergeEntity(m.values(id), base, mine, theirs, m.parent(id), m.held[id])
			if err != nil {
				return err
			}
			if m.held[id] {
				conflicts = append(conflicts, m.parentConflict(mine, theirs))
			}
			m.records[id] = e
			if conflicts != nil {
				m.conflicts[id] = conflicts
			}
		case base == nil:
			m.records[id] = theirs
		default:
			m.records[id] = nil
		}
	}
	return nil
}

func (m *merger) build() (result Result, err error) {
	for id, list := range m.conflicts {
		if m.records[id] == nil { // it has gone with a part that was deleted
			continue
		}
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
