package main

import (
	"maps"
	"math/rand/v2"
	"slices"
	"time"
)

// state is what may be edited in a document, as numbers by name: in a scene, the X of each entity. Nil is no file.
type state map[string]int

func (s state) equal(other state) bool { return (s == nil) == (other == nil) && maps.Equal(s, other) }

// version is a document after an edit.
type version struct {
	state
	done time.Time // when that was acknowledged; zero if it never was
}

// document is one file, with all that it has been.
type document struct {
	name string
	kind
	versions []version // the first is from before any edit
	saved    int       // the version of the last save that was acknowledged
	saving   int       // or of one that has been asked for since
}

// kind is how one kind of document is edited and read.
type kind interface {
	// edit changes a copy of a state, and returns a line that does the same in one step, and prints one line when it is done.
	edit(m *model, s state) (line string, after state)
	// read refuses a file that holds anything but what edits could have made, such as a conflict.
	read(project string) (state, error)
}

func (d *document) last() *version { return &d.versions[len(d.versions)-1] }

// atOnce reports whether each edit is its own save.
func (d *document) atOnce() bool { return d.kind == importSettings{} }

// model makes up edits, and knows what they should lead to.
type model struct {
	random    *rand.Rand
	documents []*document // the first is the large scene
	serial    int         // makes each name and number one of a kind
}

func newModel(random *rand.Rand, entities int) *model {
	m := &model{random: random, serial: 1}
	add := func(name string, k kind, first state) {
		m.documents = append(m.documents, &document{name: name, kind: k, versions: []version{{state: first}}})
	}
	add("main", &sceneFile{path: "scenes/main.scene.json", enter: "setscene main", ballast: entities}, state{"A": 0, "B": 0, "C": 0})
	add("cave", &sceneFile{path: "scenes/cave.scene.json", enter: "setscene cave"}, state{"A": 0, "B": 0, "C": 0})
	add("fresh", &sceneFile{path: "scenes/fresh.scene.json", enter: "setscene fresh", create: "newscene fresh"}, nil)
	add("the prefab", &sceneFile{path: "prefabs/Kit.prefab.json", enter: "editprefab Kit"}, state{"A": 0})
	add("the scene that is renamed", roamingScene{}, state{"name": 0})
	add("project.json", bindings{}, state{})
	add("the material", material{}, state{"size": 1})
	add("the definition", definition{}, nil)
	add("the import settings", importSettings{}, state{"scale": 1})
	return m
}

func (m *model) next() int {
	m.serial++
	return m.serial
}

// pick returns one of the names in a state, or "".
func (m *model) pick(s state) string {
	if len(s) == 0 {
		return ""
	}
	return slices.Sorted(maps.Keys(s))[m.random.IntN(len(s))]
}

// edit changes some document.
func (m *model) edit() (line string, d *document) {
	d = m.documents[m.random.IntN(len(m.documents))]
	line, after := d.edit(m, maps.Clone(d.last().state))
	d.versions = append(d.versions, version{state: after})
	return line, d
}

func (m *model) beginSave() {
	for _, d := range m.documents {
		d.saving = len(d.versions) - 1
	}
}

func (m *model) endSave() {
	for _, d := range m.documents {
		d.saved = d.saving
	}
}
