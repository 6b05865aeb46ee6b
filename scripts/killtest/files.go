package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// The files that are no scenes are edited from a scene of their own, which never undoes.
const atDesk = "setscene desk; time "

// writeFirst makes the files as they are before any edit.
func (m *model) writeFirst(project string) error {
	empty := new(sceneFile).text(nil)
	files := map[string]string{
		"scenes/desk.scene.json": empty, "scenes/roam0.scene.json": empty, "assets/tri.obj": "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n",
		"assets/tri.obj.meta":  `{"format":"plinth-asset","version":1,"id":"00000000000000aa"}`,
		"assets/wood.material": `{"format":"plinth-material","version":1,"material":{"size":[1,1]}}`,
	}
	for _, d := range m.documents {
		if s, ok := d.kind.(*sceneFile); ok && d.versions[0].state != nil {
			files[s.path] = s.text(d.versions[0].state)
		}
	}
	for name, text := range files {
		path := filepath.Join(project, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
			return err
		}
	}
	return nil
}

type header struct {
	Format  string
	Version int
}

// decode refuses a file that has any member which into has no place for.
func decode(project, name string, into any) error {
	data, err := os.ReadFile(filepath.Join(project, name))
	if err != nil {
		return err
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(into); err != nil {
		return err
	}
	if len(bytes.TrimSpace(data[decoder.InputOffset():])) > 0 {
		return errors.New("there is more after its end")
	}
	return nil
}

// bindings is project.json, whose state is its actions.
type bindings struct{}

func (bindings) edit(m *model, s state) (string, state) {
	name := fmt.Sprint("act", m.next())
	s[name] = 1
	return atDesk + "action " + name + " K", s
}

func (bindings) read(project string) (state, error) {
	var file struct {
		header
		Name, StartScene string
		Input            map[string][]string
	}
	err := decode(project, "project.json", &file)
	found := state{}
	for name, controls := range file.Input {
		found[name] = len(controls)
	}
	return found, err
}

type material struct{}

func (material) edit(m *model, _ state) (string, state) {
	serial := m.next()
	return fmt.Sprint(atDesk, "material wood size.x ", serial), state{"size": serial}
}

func (material) read(project string) (state, error) {
	var file struct {
		header
		Material map[string]json.RawMessage
		Assets   struct{}
	}
	var size [2]int
	err := decode(project, "assets/wood.material", &file)
	if err == nil {
		err = json.Unmarshal(file.Material["size"], &size)
	}
	return state{"size": size[0]}, err
}

// definition is made, given fields and deleted. Its state is their defaults, and the number in its help.
type definition struct{}

func (definition) edit(m *model, s state) (string, state) {
	serial := m.next()
	switch {
	case s == nil:
		return fmt.Sprint(atDesk, "define Part help ", serial), state{"help": serial}
	case m.random.IntN(6) == 0:
		return atDesk + "undefine Part", nil
	}
	name := fmt.Sprint("field", m.random.IntN(4))
	s[name] = serial
	return fmt.Sprint(atDesk, "definefield Part ", name, " int default ", serial), s
}

func (definition) read(project string) (state, error) {
	var file struct {
		header
		Name   string
		Help   int `json:",string"`
		Fields []struct {
			Name, Type string
			Default    int
		}
	}
	err := decode(project, "components/Part.json", &file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	found := state{"help": file.Help}
	for _, f := range file.Fields {
		found[f.Name] = f.Default
	}
	return found, err
}

type importSettings struct{}

func (importSettings) edit(m *model, _ state) (string, state) {
	serial := m.next()
	return fmt.Sprint(atDesk, "importsetting tri scale ", serial), state{"scale": serial}
}

func (importSettings) read(project string) (state, error) {
	file := struct {
		header
		ID, Hash string
		Scale    int
	}{Scale: 1}
	err := decode(project, "assets/tri.obj.meta", &file)
	return state{"scale": file.Scale}, err
}
