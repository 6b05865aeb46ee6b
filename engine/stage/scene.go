package stage

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"plinth/engine/asset"
	"plinth/engine/content"
	"plinth/engine/geom"
	"plinth/engine/job"
	"plinth/engine/play"
	"plinth/engine/renderable"
	"plinth/engine/world"
	"plinth/internal/logging"
)

// Scene is a place in which a scene runs. A switch puts another scene in the same place.
type Scene struct {
	play.Place
	running
}

// running is all that goes with a switch.
type running struct {
	name   string
	assets []asset.ID // that its file names, shown or not
	bounds geom.Box   // as it began
	logged play.Memory
}

// Name is as the project writes it.
func (s *Scene) Name() string { return s.name }

// Start runs a scene beside those that are active. Its name may be in any letter case; the empty name is the start scene's.
func (m *Manager) Start(name string) (*Scene, error) {
	s := new(Scene)
	s.OnSwitch = func(name string) error { return m.Switch(s, name) }
	s.OnRestart = func() error { return m.Switch(s, s.name) }
	if err := m.run(s, name); err != nil {
		return nil, err
	}
	return s, nil
}

// Switch runs a scene from its start in place of s, and frees what only the old one used. If it fails, s runs on.
func (m *Manager) Switch(s *Scene, name string) error {
	if !slices.Contains(m.active, s) {
		return errors.New("the scene to switch from is not running")
	}
	return m.run(s, name)
}

func (m *Manager) run(s *Scene, name string) error {
	defer m.free()
	r, w, err := m.load(name) // first, so that what it shares with the old one stays loaded
	if err != nil {
		return err
	}
	switching := s.Level() != nil
	if switching {
		m.logMemory(s, "ends")
	}
	if err := logging.Catch(func() error { // plugins start here
		m.Run(&s.Place, w)
		return nil
	}); err != nil {
		return err
	}
	if !switching {
		m.active = append(m.active, s)
	}
	s.running, s.Title = r, "scene "+r.name
	s.Level().Sound.Group.Listen(Overview(w, r.bounds, geom.Vec2{16, 9}).Pose) // for a level without a camera
	m.logMemory(s, "starts")
	return nil
}

// Stop ends a scene, and frees what only it used.
func (m *Manager) Stop(s *Scene) {
	if i := slices.Index(m.active, s); i >= 0 {
		m.logMemory(s, "ends")
		m.End(&s.Place)
		m.active, s.running = slices.Delete(m.active, i, i+1), running{}
		m.free()
	}
}

func (m *Manager) load(name string) (r running, w *world.World, err error) {
	if r.name, err = m.spell(name); err != nil {
		return r, nil, err
	}
	file, err := m.read(r.name)
	if err != nil {
		return r, nil, err
	}
	m.warn(file.Warnings)
	for id, path := range file.Assets {
		m.Assets.Remember(id, path)
	}
	r.assets = slices.Collect(maps.Keys(file.Assets))
	if err := m.Assets.Preload(r.assets, job.Block); err != nil {
		return r, nil, err
	}
	w = world.New(file.Scene, m.Assets)
	var problems []string
	for _, err := range renderable.Of(w).Problems() {
		problems = append(problems, fmt.Sprintf("scene %s: %v", r.name, err))
	}
	slices.Sort(problems)
	m.warn(slices.Compact(problems))
	r.bounds = renderable.Of(w).Extent()
	return r, w, nil
}

func (m *Manager) read(name string) (*content.SceneFile, error) {
	if s, ok := m.created[name]; ok {
		file := &content.SceneFile{Scene: s.Fork(), Assets: map[asset.ID]string{}}
		for _, e := range s.All() {
			for _, c := range e.Components {
				c.Type.Assets(c.Data, func(id asset.ID) {
					if f, ok := m.Assets.File(id); ok {
						file.Assets[id] = f.Path
					}
				})
			}
		}
		return file, nil
	}
	return content.ReadScene(m.files, name)
}
