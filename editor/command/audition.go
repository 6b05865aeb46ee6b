package command

import (
	"plinth/engine/asset"
	"plinth/engine/geom"
)

// Audition is something that the designer listens to outside the level.
type Audition interface {
	// Asset returns the file that it is still playing as it is, or "".
	Asset() asset.ID
	// Follow is called for each frame, and reports whether it goes on.
	Follow(s *Session, camera geom.Affine) bool
	Stop()
}

// SetAudition stops the one before. Nil is none.
func (s *Session) SetAudition(a Audition) {
	if s.Audition != nil {
		s.Audition.Stop()
	}
	s.Audition, s.auditionIn = a, nil
	if a != nil {
		s.auditionIn = s.Workspace.Playing()
	}
}

// FollowSounds makes the editor's camera the listener, unless a running level has its own, and ends an audition that
// is over or that play has interrupted. Call it for each frame. It reports whether an audition goes on.
func (s *Session) FollowSounds(camera geom.Affine) bool {
	p := s.Workspace.Playing()
	if p != nil {
		if _, own := p.Level.View(geom.Vec2{1, 1}); !own {
			p.Level.Sound.Group.Listen(camera)
		}
	}
	if s.Audition != nil && (p != nil && p != s.auditionIn || !s.Audition.Follow(s, camera)) {
		s.SetAudition(nil)
	}
	return s.Audition != nil
}
