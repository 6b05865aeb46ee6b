package command

import (
	"errors"
	"time"

	"plinth/engine/content"
)

// pause is how long a script without a window must have stood still for the assets' files to be looked at again.
const pause = 50 * time.Millisecond

// Press is Run for the mouse and the keys. It does not wait for assets that are still loading.
func (s *Session) Press(line string) error {
	defer func(before bool) { s.pressed = before }(s.pressed)
	s.pressed = true
	return s.Run(line)
}

// withAssets runs a command on whole assets, so that its result never depends on how fast they load.
func (s *Session) withAssets(run func() error) error {
	w := s.Workspace
	if w == nil || s.pressed {
		return run()
	}
	if s.Window == nil && !s.lastEnded.IsZero() && time.Since(s.lastEnded) > pause {
		w.Refresh()
		w.Assets.Convert()
	}
	defer func() { s.lastEnded = time.Now() }()
	if err := w.Assets.Await(); err != nil {
		return err
	}
	err := w.Project.Assets.Waiting(run)
	if errors.Is(err, content.ErrNotConverted) && w.Assets.Convert() && w.Assets.Await() == nil {
		err = w.Project.Assets.Waiting(run)
	}
	return err
}
