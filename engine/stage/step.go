package stage

import (
	"errors"
	"fmt"
)

// Step runs one step of each active scene that is not paused, and then makes the
// switches that their tasks asked for. Meanwhile, unless nil, is called while
// the tasks run: it may read the worlds, as to draw them, and must change nothing
// of the manager's. The error is of a task that panicked.
func (m *Manager) Step(meanwhile func()) (err error) {
	m.PauseSounds(m.hushed)
	for _, s := range m.active {
		if s.stepping = !s.Paused; s.stepping {
			s.level.Begin()
		}
	}
	defer func() { err = m.finish() }() // whatever becomes of the drawing, the tasks must be waited for
	if meanwhile != nil {
		meanwhile()
	}
	return nil
}

// PauseSounds holds the sounds of all scenes, which then move on only with their steps; or lets those of the scenes that are not paused go on.
func (m *Manager) PauseSounds(paused bool) {
	m.hushed = paused
	for _, s := range m.active {
		s.level.Sound.Group.Pause(paused || s.Paused)
	}
}

func (m *Manager) finish() (failed error) {
	for _, s := range m.active {
		if !s.stepping {
			continue
		}
		if err := s.level.Finish(); err != nil {
			failed = errors.Join(failed, fmt.Errorf("scene %s: %w", s.name, err))
		}
		m.logGrowth(s)
	}
	m.Input.EndStep()
	for _, s := range m.active {
		if name := s.level.TakeSwitch(); name != "" {
			if err := m.Switch(s, name); err != nil {
				m.log.Warn("the level cannot switch scenes: " + err.Error())
			}
		}
	}
	return failed
}
