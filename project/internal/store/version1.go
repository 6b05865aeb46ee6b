package store

import (
	"io"
	"maps"
	"slices"

	"github.com/go-json-experiment/json"

	"plinth/engine/content"
	"plinth/engine/input"
	"plinth/engine/scene"
	"plinth/project/internal/disk"
	"plinth/project/internal/journal"
)

// takeOtherFiles recovers what a journal of the first format holds beside its scene.
func (r *recovery) takeOtherFiles(old journal.Version1) error {
	var actions map[string]*[]input.Control
	var files map[string]struct {
		Text []byte `json:"text"`
		Base []byte `json:"base"`
	}
	if old.Input != "" {
		if err := json.Unmarshal([]byte(old.Input), &actions); err != nil {
			return err
		}
	}
	if old.Defined != "" {
		if err := json.Unmarshal([]byte(old.Defined), &files); err != nil {
			return err
		}
	}
	for _, path := range slices.Sorted(maps.Keys(files)) {
		if err := r.takeText(path, files[path].Base, files[path].Text); err != nil {
			return err
		}
	}
	if actions == nil {
		return nil
	}
	return r.changeProject(func(p *content.Project) {
		for action, controls := range actions {
			p.Bind(action, controls)
		}
	})
}

// takeText recovers a change to a file's text. An empty text stands for no file.
func (r *recovery) takeText(path string, base, text []byte) error {
	state := journal.State{Path: path, Deleted: len(text) == 0}
	if len(base) > 0 {
		state.File = path
		state.Stamp, _ = disk.Sum(disk.Bytes(base), io.Discard) // memory does not fail
	}
	if state.Deleted {
		text = base
	}
	f, err := r.find(state, false, func(scene.Snapshot) (*journal.Recovered, error) {
		edited, err := kindOf(state).Decode(path, text)
		if err != nil {
			return nil, err
		}
		result := &journal.Recovered{Base: scene.New(), Edited: edited.Scene, Assets: edited.Assets}
		if before, err := kindOf(state).Decode(path, base); err == nil {
			result.Base = before.Scene
		}
		return result, nil
	})
	if err == nil {
		_, err = r.takeEdits(f)
	}
	return err
}

// takeStart recovers such a journal's choice of a start scene, once that has its name.
func (r *recovery) takeStart() error {
	if r.start == nil || r.start.deleted {
		return nil
	}
	return r.changeProject(func(p *content.Project) { p.StartScene = content.SceneName(r.start.path) })
}

func (r *recovery) changeProject(change func(*content.Project)) error {
	d, err := r.batch.ChangeProject(change)
	if d != nil {
		r.collect(d)
	}
	return err
}
