package settings

import (
	"bytes"

	"github.com/go-json-experiment/json/jsontext"

	"plinth/engine/renderable"
	"plinth/engine/world"
	"plinth/project"
	"plinth/viewport"
)

const projectFile = "user.json"

// Project is .plinth/user.json: how this user left one project.
type Project struct {
	Version int              `json:"version"`
	Scene   string           `json:"scene"`
	Tools   *Tools           `json:"tools,omitzero"`
	Scenes  map[string]Scene `json:"scenes"`
	Unknown jsontext.Value   `json:",embed"` //nolint:staticcheck // it does not know this option

	written []byte
}

// Tools is how this user left the toolbar.
type Tools struct {
	viewport.Editing
	Shading renderable.Shading `json:"shading"` // of the first view
}

// Scene is how this user left one scene.
type Scene struct {
	Camera viewport.Camera `json:"camera"`
	Hidden []string        `json:"hidden,omitempty"` // entity IDs

	HiddenLayers []string `json:"hiddenLayers,omitempty"`
	LockedLayers []string `json:"lockedLayers,omitempty"`
}

// RecordLayers takes down which layers of a world are hidden and locked.
func (s *Scene) RecordLayers(w *world.World) {
	for _, name := range w.Layers() {
		_, state := w.Layer(name)
		if state&world.Concealed != 0 {
			s.HiddenLayers = append(s.HiddenLayers, name)
		}
		if state&world.Locked != 0 {
			s.LockedLayers = append(s.LockedLayers, name)
		}
	}
}

// RestoreLayers hides and locks them again.
func (s *Scene) RestoreLayers(w *world.World) {
	for flag, names := range map[world.Flags][]string{world.Concealed: s.HiddenLayers, world.Locked: s.LockedLayers} {
		for _, name := range names {
			_, state := w.Layer(name)
			w.SetLayer(name, state|flag)
		}
	}
}

// LoadProject starts afresh if the file is missing or damaged, since it holds no work.
func LoadProject(p *project.Project) *Project {
	state := &Project{Version: 1}
	if data, err := p.ReadUserFile(projectFile); err != nil || decode(data, state) != nil {
		state = &Project{Version: 1}
	}
	if state.Scenes == nil {
		state.Scenes = map[string]Scene{}
	}
	if t := state.Tools; t != nil && !(t.Grid >= 1e-4 && t.Grid <= 1e4 && t.Angle > 0) {
		state.Tools = nil
	}
	state.written = encode(state)
	return state
}

// Save writes the file if anything has changed.
func (state *Project) Save(p *project.Project) error {
	data := encode(state)
	if bytes.Equal(data, state.written) {
		return nil
	}
	state.written = data
	return p.WriteUserFile(projectFile, data)
}
