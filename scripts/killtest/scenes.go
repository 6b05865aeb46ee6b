package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
)

const ballastPrefix = "ballast"

// sceneFile is a scene or a prefab.
type sceneFile struct {
	path          string
	enter, create string // commands
	ballast       int    // entities that are never edited
	undo          []state
}

func (s *sceneFile) edit(m *model, before state) (line string, after state) {
	if before == nil {
		return "time " + s.create, state{}
	}
	serial, target := m.next(), m.pick(before)
	after, fresh := maps.Clone(before), fmt.Sprint("N", serial)
	s.undo = append(s.undo, before)
	switch choice := m.random.IntN(10); {
	case choice == 0 && len(s.undo) > 1:
		line, after, s.undo = "time undo", s.undo[len(s.undo)-2], s.undo[:len(s.undo)-2]
	case choice < 4 || target == "":
		line, after[fresh] = "time add empty "+fresh, 0
	case choice == 4 && len(before) > 1:
		line = "select " + target + "; time delete"
		delete(after, target)
	case choice == 5:
		line, after[fresh] = "select "+target+"; time set name "+fresh, before[target]
		delete(after, target)
	default:
		line, after[target] = fmt.Sprint("select ", target, "; time set Transform.position.x ", serial), serial
	}
	return s.enter + "; " + line, after
}

// text returns the file as it is before any edit.
func (s *sceneFile) text(first state) string {
	var entities []string
	add := func(name string, x int) {
		id := uint64(len(entities)+1) * 0x9e3779b97f4a7c15
		entities = append(entities, fmt.Sprintf(`"%016x":{"name":%q,"components":{"Transform":{"position":[%d,0,0]}}}`, id, name, x))
	}
	for _, name := range slices.Sorted(maps.Keys(first)) {
		add(name, first[name])
	}
	for i := range s.ballast {
		add(ballastPrefix+strconv.Itoa(i), i)
	}
	return `{"format":"plinth-scene","version":1,"entities":{` + strings.Join(entities, ",\n") + "}}"
}

func (s *sceneFile) read(project string) (state, error) {
	var file struct {
		header
		Was         []string
		FormerRoots json.RawMessage
		Assets      struct{}
		Settings    struct{ Ambient, Post json.RawMessage }
		Entities    map[string]struct {
			Name, Order string
			Components  struct{ Transform struct{ Position [3]int } }
		}
	}
	err := decode(project, s.path, &file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	found, ballast := state{}, 0
	for _, e := range file.Entities {
		if x := e.Components.Transform.Position[0]; e.Name == ballastPrefix+strconv.Itoa(x) {
			ballast++
		} else {
			found[e.Name] = x
		}
	}
	if ballast != s.ballast || ballast+len(found) != len(file.Entities) {
		return nil, fmt.Errorf("of its %d entities %d are ballast, want %d, and %d have other names", len(file.Entities), ballast, s.ballast, len(found))
	}
	return found, nil
}

// roamingScene is an empty scene that is only renamed, to "roam" and a number.
type roamingScene struct{}

func (roamingScene) edit(m *model, s state) (string, state) {
	serial := m.next()
	return fmt.Sprint("setscene roam", s["name"], "; time renamescene roam", serial), state{"name": serial}
}

func (roamingScene) read(project string) (state, error) {
	paths, _ := fs.Glob(os.DirFS(project), "scenes/roam*") // the pattern is sound
	if len(paths) != 1 {
		return nil, fmt.Errorf("its files are %q", paths)
	}
	var number int
	_, nameErr := fmt.Sscanf(paths[0], "scenes/roam%d", &number)
	_, err := (&sceneFile{path: paths[0]}).read(project)
	return state{"name": number}, errors.Join(nameErr, err)
}
