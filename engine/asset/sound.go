package asset

// Sound is a decoded recording. It never changes, so any goroutine may read it.
type Sound struct {
	Rate     int     // frames a second
	Channels int     // 1, or 2 for left and right
	Samples  []int16 // frame by frame; there is at least one
}

// Frames counts the samples of one channel.
func (s *Sound) Frames() int { return len(s.Samples) / s.Channels }

// Seconds returns how long it lasts.
func (s *Sound) Seconds() float64 { return float64(s.Frames()) / float64(s.Rate) }

// Sound returns the same Sound until its file changes. The empty ID has neither one nor an error.
// While it loads in the background, the error is [ErrLoading].
func (l *Library) Sound(id ID) (*Sound, error) {
	if id == "" {
		return nil, nil
	}
	e := l.get(id, SoundKind)
	if sound, ok := e.good.Value.(*Sound); ok {
		return sound, nil
	} else if !e.loaded() {
		return nil, ErrLoading
	}
	return nil, e.last.Err
}
