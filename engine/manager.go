// Package engine is what a game or an editor links: the App, the managers that
// start and stop its parts in a chosen order, and a game's frame loop.
package engine

import (
	"fmt"
	"slices"
)

// Manager is one part of an App.
type Manager struct {
	Name  string
	Start func() error
	Stop  func() // called only if Start succeeded; may be nil
}

// managers are those that have started, in order.
type managers []Manager

// start starts each in turn. If one fails or panics, those before it are stopped, in reverse.
func (running *managers) start(list []Manager) error {
	complete := false
	defer func() {
		if !complete {
			running.stop()
		}
	}()
	for _, m := range list {
		if err := m.Start(); err != nil {
			return fmt.Errorf("cannot start the %s: %w", m.Name, err)
		}
		*running = append(*running, m)
	}
	complete = true
	return nil
}

func (running *managers) stop() {
	started := *running
	*running = nil
	for _, m := range slices.Backward(started) {
		if m.Stop != nil {
			m.Stop()
		}
	}
}
