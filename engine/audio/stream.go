package audio

// voiceStream is a Voice as the mixer sees it, which holds the manager's lock. It resamples
// by itself: beep's Resampler reads ahead, so it can neither skip nor follow a change of Loop.
type voiceStream Voice

func (s *voiceStream) Err() error { return nil }

func (s *voiceStream) Stream(samples [][2]float64) (n int, ok bool) {
	v := (*Voice)(s)
	if v.sound == nil {
		return 0, false
	}
	speed, frames := v.speed(), v.sound.Frames()
	for v.fresh = false; n < len(samples) && v.sound != nil; n++ {
		if v.ramp > 0 {
			v.slide()
		}
		left := v.level(0, frames)
		right := left
		if v.sound.Channels == 2 {
			right = v.level(1, frames)
		}
		samples[n] = [2]float64{v.now[0][0]*left + v.now[0][1]*right, v.now[1][0]*left + v.now[1][1]*right}
		v.at += speed
		v.wrap(float64(frames))
	}
	if v.stopped {
		v.stop()
	}
	return n, true
}

// slide takes one frame's step toward the target.
func (v *Voice) slide() {
	part := 1 / float64(v.ramp)
	for ear := range v.now {
		for channel, now := range v.now[ear] {
			v.now[ear][channel] += (v.target[ear][channel] - now) * part
		}
	}
	v.ramp--
	if v.ramp == 0 {
		v.now = v.target
	}
}

// level is of one channel where the voice is, on the Catmull-Rom spline through its samples.
func (v *Voice) level(channel, frames int) float64 {
	i, stride := int(v.at), v.sound.Channels
	var a, b, c, d float64
	if i >= 1 && i+2 < frames {
		near := v.sound.Samples[(i-1)*stride+channel:]
		a, b, c, d = float64(near[0]), float64(near[stride]), float64(near[2*stride]), float64(near[3*stride])
	} else {
		a, b, c, d = v.sample(i-1, channel), v.sample(i, channel), v.sample(i+1, channel), v.sample(i+2, channel)
	}
	t := v.at - float64(i)
	return (b + t/2*(c-a+t*(2*a-5*b+4*c-d+t*(3*(b-c)+d-a)))) / (1 << 15)
}

// sample also knows what lies past either end: the other end of a loop, or silence.
func (v *Voice) sample(frame, channel int) float64 {
	frames := v.sound.Frames()
	if frame < 0 && !v.looped || frame >= frames && !v.settings.Loop {
		return 0
	}
	return float64(v.sound.Samples[(frame+frames)%frames*v.sound.Channels+channel])
}
