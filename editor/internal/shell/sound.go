package shell

import (
	"time"

	"plinth/internal/logging"
)

// previewPoll is how soon a button shows that its sound has ended.
const previewPoll = 100 * time.Millisecond

// FollowSounds lets what is playing follow the scene and the viewport's camera. Call it after RunFrames.
func (s *Shell) FollowSounds() {
	if s.project == nil || s.Busy() {
		return
	}
	s.Report(logging.Catch(func() error {
		was := s.project.previewing
		s.project.previewing = s.Session.FollowSounds(s.Viewport().View().Pose)
		if was || s.project.previewing {
			s.WakeAt(s.Now().Add(previewPoll))
		}
		return nil
	}))
}
