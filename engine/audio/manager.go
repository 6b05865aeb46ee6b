// Package audio is the audio manager: it mixes the sounds of any number of scenes, each round
// its own listener, into one stereo stream. It reaches hardware only through a [Device], and
// touches no files. All of it is safe for concurrent use.
package audio

import (
	"cmp"
	"log/slog"
	"math"
	"slices"
	"sync"

	"github.com/gopxl/beep/v2"
)

// Rate is the frames a second of the mix.
const Rate beep.SampleRate = 48000

// maxHeard is how many voices are mixed: the loudest. The others only keep their time.
const maxHeard = 64

// recovery is how much of its gain the mix gets back in a frame, after it has been too loud.
const recovery = 2.0 / float64(Rate)

// Manager is a [beep.Streamer] that never ends.
type Manager struct {
	output

	mu            sync.Mutex // also of its groups and voices
	voices        []*Voice
	muted         bool
	loud          []*Voice // scratch
	mixer         beep.Mixer
	gainReduction float64 // the part of the mix's gain that is taken to keep it from clipping
}

// New returns a manager that opens its device when a sound is first played, and warns once if that
// fails. With a nil device, sounds move on only by [Manager.Stream] and [Group.Step].
func New(device Device, log *slog.Logger) *Manager {
	return &Manager{output: newOutput(device, log)}
}

// Mute silences all sounds, which go on unheard; or lets them be heard again.
func (m *Manager) Mute(muted bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.muted = muted
}

// Muted reports what Mute was last given.
func (m *Manager) Muted() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.muted
}

// Stream fills all of samples with the next frames of the mix, between -1 and 1. The device calls it.
func (m *Manager) Stream(samples [][2]float64) (n int, ok bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.aim()
	for _, v := range m.voices {
		if v.silent() {
			v.pass(len(samples))
		} else {
			m.mixer.Add((*voiceStream)(v))
		}
	}
	m.mixer.Stream(samples)
	m.mixer.Clear()
	m.limit(samples)
	m.sweep()
	return len(samples), true
}

// Err is always nil.
func (m *Manager) Err() error { return nil }

// aim tells each voice how loud to become.
func (m *Manager) aim() {
	for _, v := range m.voices {
		v.wanted = (gains{})
		if !m.muted && !v.stopped && !v.group.paused {
			v.wanted = v.settings.gains(&v.group.listener)
			if v.wanted != (gains{}) {
				m.loud = append(m.loud, v)
			}
		}
	}
	if len(m.loud) > maxHeard {
		slices.SortStableFunc(m.loud, func(a, b *Voice) int { return cmp.Compare(b.wanted.power(), a.wanted.power()) })
		for _, v := range m.loud[maxHeard:] {
			v.wanted = gains{}
		}
	}
	clear(m.loud)
	m.loud = m.loud[:0]
	for _, v := range m.voices {
		v.aim()
	}
}

// limit turns the mix down where it would clip, and slowly up again.
func (m *Manager) limit(samples [][2]float64) {
	for i, frame := range samples {
		m.gainReduction = max(m.gainReduction-recovery, 0)
		if peak := max(math.Abs(frame[0]), math.Abs(frame[1])); peak > 1 {
			m.gainReduction = max(m.gainReduction, 1-1/peak)
		}
		for side, level := range frame {
			samples[i][side] = min(max(level*(1-m.gainReduction), -1), 1)
		}
	}
}

// pass moves the mix on without making it.
func (m *Manager) pass(frames int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, v := range m.voices {
		v.pass(frames)
	}
	m.sweep()
}

// sweep lets go of the voices that have ended.
func (m *Manager) sweep() {
	m.voices = slices.DeleteFunc(m.voices, func(v *Voice) bool { return v.sound == nil })
}

// idle reports whether the mix stays silent until a sound is played or a pause ends.
func (m *Manager) idle() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return !slices.ContainsFunc(m.voices, func(v *Voice) bool { return !v.group.paused || !v.silent() })
}
