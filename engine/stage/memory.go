package stage

import (
	"fmt"
	"slices"

	"plinth/engine/asset"
	"plinth/engine/renderable"
	"plinth/internal/logging"
)

// Keep loads a model, and keeps it for as long as the manager lives. The name is as for [asset.Library.Find].
func (m *Manager) Keep(name string) error {
	id, err := m.Assets.Find(name, asset.ModelKind)
	if err != nil {
		return err
	}
	if _, err = m.Assets.Model(id); err == nil && !slices.Contains(m.kept, id) {
		m.kept = append(m.kept, id)
	}
	return err
}

// free lets go of the assets that are not kept and that no active scene uses.
func (m *Manager) free() {
	used := slices.Clone(m.kept)
	for _, s := range m.active {
		used = slices.AppendSeq(append(used, s.assets...), renderable.Of(s.Level().World).Assets())
	}
	m.Assets.Retain(used)
	if m.Freed != nil {
		m.Freed()
	}
	if logging.DebugBuild {
		m.log.Debug(fmt.Sprintf("in memory: %d scenes, %d models", len(m.active), len(slices.Collect(m.Assets.Loaded()))))
	}
}

func (m *Manager) logMemory(s *Scene, event string) {
	if logging.DebugBuild {
		s.logged = s.Level().Memory()
		m.log.Debug(fmt.Sprintf("scene %s %s: %d entities, %v", s.name, event, s.Level().World.Scene.Len(), s.logged))
	}
}

func (m *Manager) logGrowth(s *Scene) {
	if logging.DebugBuild {
		if now := s.Level().Memory(); now.Scratch.Held > s.logged.Scratch.Held || now.Pooled.Held > s.logged.Pooled.Held {
			m.logMemory(s, "grows")
		}
	}
}

// Step is [play.Host.Step].
func (m *Manager) Step(meanwhile func()) error {
	err := m.Host.Step(meanwhile)
	for _, s := range m.active {
		m.logGrowth(s)
	}
	return err
}
