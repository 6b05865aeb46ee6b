package main

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"time"
)

// state is the X of each entity of a scene that may be edited, by name. Nil is no scene.
type state map[string]int

func (s state) equal(other state) bool { return (s == nil) == (other == nil) && maps.Equal(s, other) }

// version is a scene after an edit.
type version struct {
	state
	done time.Time // when that was acknowledged; zero if it never was
}

type modelScene struct {
	name     string
	ballast  int       // entities that are never edited
	versions []version // the first is from before any edit
	undo     []state
	saved    int // the version of the last save that was acknowledged
	saving   int // or of one that has been asked for since
}

func (s *modelScene) last() *version { return &s.versions[len(s.versions)-1] }

// model makes up edits, and knows what they should lead to.
type model struct {
	random *rand.Rand
	scenes []*modelScene
	serial int // makes each name and position one of a kind
}

func newModel(random *rand.Rand, entities int) *model {
	start := []version{{state: state{"A": 0, "B": 0, "C": 0}}}
	return &model{random: random, scenes: []*modelScene{
		{name: "main", ballast: entities, versions: slices.Clone(start)},
		{name: "cave", versions: slices.Clone(start)},
		{name: "fresh", versions: []version{{}}},
	}}
}

// edit returns a line with one transaction, which prints one line when it is done.
func (m *model) edit() (line string, s *modelScene) {
	s = m.scenes[m.random.IntN(len(m.scenes))]
	before := s.last().state
	if before == nil {
		s.versions = append(s.versions, version{state: state{}})
		return "time newscene " + s.name, s
	}
	m.serial++
	after, fresh, target := maps.Clone(before), fmt.Sprint("N", m.serial), ""
	choice := m.random.IntN(10)
	if len(before) > 0 {
		target = slices.Sorted(maps.Keys(before))[m.random.IntN(len(before))]
	}
	switch s.undo = append(s.undo, before); {
	case choice == 0 && len(s.undo) > 1:
		line, after, s.undo = "time undo", s.undo[len(s.undo)-2], s.undo[:len(s.undo)-2]
	case choice < 4 || target == "":
		line, after[fresh] = "time add empty "+fresh, 0
	case choice == 4:
		line = "select " + target + "; time delete"
		delete(after, target)
	case choice == 5:
		line, after[fresh] = "select "+target+"; time set name "+fresh, before[target]
		delete(after, target)
	default:
		line, after[target] = fmt.Sprint("select ", target, "; time set Transform.position.x ", m.serial), m.serial
	}
	s.versions = append(s.versions, version{state: after})
	return "setscene " + s.name + "; " + line, s
}

func (m *model) beginSave() {
	for _, s := range m.scenes {
		s.saving = len(s.versions) - 1
	}
}

func (m *model) endSave() {
	for _, s := range m.scenes {
		s.saved = s.saving
	}
}
