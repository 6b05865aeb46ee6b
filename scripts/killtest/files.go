package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

const ballastPrefix = "ballast"

func (s *modelScene) path(project string) string {
	return filepath.Join(project, "scenes", s.name+".scene.json")
}

// write makes the scene's file as it is before any edit.
func (s *modelScene) write(project string) error {
	if s.versions[0].state == nil {
		return nil
	}
	var entities []string
	add := func(name string, x int) {
		id := uint64(len(entities)+1) * 0x9e3779b97f4a7c15
		entities = append(entities, fmt.Sprintf(`"%016x":{"name":%q,"components":{"Transform":{"position":[%d,0,0]}}}`, id, name, x))
	}
	for _, name := range slices.Sorted(maps.Keys(s.versions[0].state)) {
		add(name, s.versions[0].state[name])
	}
	for i := range s.ballast {
		add(ballastPrefix+strconv.Itoa(i), i)
	}
	return os.WriteFile(s.path(project), []byte(`{"format":"plinth-scene","version":1,"entities":{`+strings.Join(entities, ",\n")+"}}"), 0o666)
}

// read refuses a file that holds anything but what edits could have made, such as a conflict.
func (s *modelScene) read(project string) (state, error) {
	data, err := os.ReadFile(s.path(project))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	var file struct {
		Format   string
		Version  int
		Assets   struct{}
		Entities map[string]struct {
			Name, Order string
			Components  struct{ Transform struct{ Position [3]int } }
		}
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&file); err != nil {
		return nil, err
	}
	if len(bytes.TrimSpace(data[decoder.InputOffset():])) > 0 {
		return nil, errors.New("there is more after its end")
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
