package pose

import "math"

// Playback is where a pose is in its clips. The zero Playback is before any.
type Playback struct {
	// Running makes it go on in the editor too.
	Running bool

	now    cursor
	before cursor     // the clip that is fading out
	frozen *localPose // what fades out in its place, if that was itself a fade; it never changes
	fade   float64    // seconds in all
	faded  float64    // and so far
	begun  bool       // time has passed, so that another clip fades in
}

type cursor struct {
	clip int // one more than its index
	time float64
}

// Clip returns the index of the clip that is shown, or -1.
func (f *Pose) Clip() int { return f.now.clip - 1 }

// Time returns how many seconds it is into that clip, and how long that is.
func (f *Pose) Time() (time, duration float64) { return f.now.time, f.Rig.duration(f.now) }

func (r *Rig) duration(c cursor) float64 {
	if c.clip == 0 {
		return 0
	}
	return r.Model.Clips[c.clip-1].Duration
}

// Seek goes to a time in the clip, and ends any fade.
func (f *Pose) Seek(time float64) {
	f.Playback = Playback{Running: f.Running, now: cursor{f.now.clip, min(max(time, 0), f.Rig.duration(f.now))}}
}

// Advance lets seconds pass, in which the clips go on at a speed. It reports whether that changes anything.
func (f *Pose) Advance(seconds, speed float64, loop bool) bool {
	was := f.Playback
	for _, c := range [2]*cursor{&f.now, &f.before} {
		duration := f.Rig.duration(*c)
		c.time += seconds * speed
		if loop && duration > 0 {
			c.time -= duration * math.Floor(c.time/duration)
		}
		c.time = min(max(c.time, 0), duration)
	}
	f.faded, f.begun = f.faded+seconds, true
	if f.faded >= f.fade {
		f.before, f.frozen, f.fade, f.faded = cursor{}, nil, 0, 0
	}
	return f.Playback != was
}

// Play sets the posture from a clip, or with -1 to the rest pose. Another clip than the last begins at
// its start, and if time has passed, fades in over so many seconds.
func (f *Pose) Play(clip int, fade float64) {
	if clip != f.Clip() {
		next := Playback{Running: f.Running, now: cursor{clip: clip + 1}, begun: f.begun}
		if f.begun && fade > 0 {
			next.before, next.fade = f.now, fade
			if f.fade > 0 {
				f.sample()
				next.frozen = new(localPose)
				next.frozen.set(&f.posture)
			}
		}
		f.Playback = next
	}
	f.sample()
}

func (f *Pose) sample() {
	f.Rig.sample(&f.posture, f.Clip(), f.now.time)
	if f.fade == 0 {
		return
	}
	from := f.frozen
	if from == nil {
		from = &f.spare
		f.Rig.sample(from, f.before.clip-1, f.before.time)
	}
	f.posture.blend(from, 1-f.faded/f.fade)
}

// Follow takes up where a pose of another version of the model was.
func (f *Pose) Follow(old *Pose) {
	f.Running = old.Running
	if old.Clip() >= 0 {
		f.now.clip = f.Rig.Clip(old.Rig.Model.Clips[old.Clip()].Name) + 1
		f.Seek(old.now.time)
	}
}
