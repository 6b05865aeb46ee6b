// Package survey keeps a scene's navigation mesh and its map of reach up to date while it is edited, in the background. It changes nothing.
package survey

import (
	"plinth/engine/world"
	"plinth/project/edit"
)

// Survey is what is known of one world. It belongs to that world's goroutine.
type Survey struct {
	Navigation Navigation
	Reach      Reach
}

// Of returns that of a scene. It has done no work yet.
func Of(d *edit.Document) *Survey {
	s, ok := world.Find[*Survey](d.World)
	if !ok {
		s = &Survey{Navigation{world: d.World}, Reach{doc: d}}
		d.World.Attach(s)
	}
	return s
}

// Reset makes it a [world.Follower].
func (*Survey) Reset() {}

// Pending counts its jobs that are under way.
func (s *Survey) Pending() (n int) {
	for _, busy := range [2]bool{s.Navigation.next != nil, s.Reach.job != nil} {
		if busy {
			n++
		}
	}
	return n
}

// Stop cancels those.
func (s *Survey) Stop() {
	s.Navigation.Stop()
	s.Reach.Stop()
}
