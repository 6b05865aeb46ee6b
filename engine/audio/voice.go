package audio

import (
	"math"

	"plinth/engine/asset"
)

// rampFrames is how long a change of gain takes, so that it does not click: 20 ms, a little more than a level's step.
const rampFrames = int(Rate) / 50

// Voice is one playing of a sound.
type Voice struct {
	group    *Group
	sound    *asset.Sound // nil once it has ended
	settings Settings
	at       float64 // in the sound's frames
	looped   bool
	stopped  bool // it is fading out
	fresh    bool // none of it has passed, so it needs no fading in

	now, target, wanted gains
	ramp                int // frames until now is the target
}

// Status is a voice at one moment.
type Status struct {
	Seconds     float64 // into its sound
	Left, Right float64 // its gains for a sound of one channel, whether or not it is paused or muted
}

// Set changes how it is played, from where it is.
func (v *Voice) Set(s Settings) {
	v.group.manager.mu.Lock()
	defer v.group.manager.mu.Unlock()
	v.settings = s
}

// Stop fades it out, and lets go of its sound.
func (v *Voice) Stop() {
	v.group.manager.mu.Lock()
	defer v.group.manager.mu.Unlock()
	v.stop()
}

// Playing is false once it has ended or been stopped.
func (v *Voice) Playing() bool {
	v.group.manager.mu.Lock()
	defer v.group.manager.mu.Unlock()
	return v.sound != nil && !v.stopped
}

// Status is false unless it is playing.
func (v *Voice) Status() (s Status, playing bool) {
	v.group.manager.mu.Lock()
	defer v.group.manager.mu.Unlock()
	if v.sound == nil || v.stopped {
		return s, false
	}
	g := v.settings.gains(&v.group.listener)
	s.Left, s.Right = g.ears()
	s.Seconds = v.at / float64(v.sound.Rate)
	return s, true
}

func (v *Voice) stop() {
	v.stopped = true
	if v.now == (gains{}) {
		v.sound = nil
	}
}

func (v *Voice) silent() bool { return v.sound == nil || v.now == gains{} && v.target == gains{} }

// aim heads for the gains that are wanted.
func (v *Voice) aim() {
	if v.fresh {
		v.now, v.target = v.wanted, v.wanted
	} else if v.wanted != v.target {
		v.target, v.ramp = v.wanted, rampFrames
	}
}

// pass lets that many frames of the mix go by unheard.
func (v *Voice) pass(frames int) {
	v.now, v.target, v.ramp = (gains{}), (gains{}), 0
	if v.stopped {
		v.sound = nil
	} else if v.sound != nil && !v.group.paused {
		v.advance(float64(frames))
	}
}

// speed is the sound's frames to one of the mix.
func (v *Voice) speed() float64 {
	return max(v.settings.Pitch, 0) * float64(v.sound.Rate) / float64(Rate)
}

func (v *Voice) advance(frames float64) {
	v.fresh, v.at = false, v.at+frames*v.speed()
	v.wrap(float64(v.sound.Frames()))
}

// wrap goes round at the end of the sound, or ends.
func (v *Voice) wrap(length float64) {
	switch {
	case v.at < length:
	case v.settings.Loop:
		v.at, v.looped = math.Mod(v.at, length), true
	default:
		v.sound = nil
	}
}
