package main

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"

	"plinth/engine/content"
)

const soundRate = 22050

var sounds = map[string]func(*rand.Rand) wave{"fountain_loop": fountainSound, "fire_loop": fireSound, "chime": chimeSound}

// wave is one channel. What is added past its end goes round to its start, so that it loops without a seam.
type wave []float64

func newWave(seconds float64) wave { return make(wave, int(seconds*soundRate)) }

// add mixes in a sound of that length, which level gives for each time since it began.
func (w wave) add(start, seconds float64, level func(t float64) float64) {
	for i := range int(seconds * soundRate) {
		w[(int(start*soundRate)+i)%len(w)] += level(float64(i) / soundRate)
	}
}

// addNoise mixes in a band of noise, which swells by depth that many times in the loop.
func (w wave) addNoise(random *rand.Rand, lowHertz, highHertz, gain, depth float64, swells int) {
	band := make(wave, len(w))
	for i := range band {
		band[i] = random.NormFloat64()
	}
	band = band.below(highHertz).below(highHertz)
	for i, low := range band.below(lowHertz) {
		w[i] += gain * (band[i] - low) * (1 + depth*math.Sin(2*math.Pi*float64(swells*i)/float64(len(w))))
	}
}

// below is a low-pass filter. It goes round twice, so that it begins as it ends.
func (w wave) below(hertz float64) wave {
	low, level, follow := make(wave, len(w)), 0.0, 1-math.Exp(-2*math.Pi*hertz/soundRate)
	for i := range 2 * len(w) {
		level += (w[i%len(w)] - level) * follow
		low[i%len(w)] = level
	}
	return low
}

// fountainSound is a soft wash, and many bubbles, each of which rises in pitch as it dies.
func fountainSound(random *rand.Rand) wave {
	const seconds = 5
	w := newWave(seconds)
	w.addNoise(random, 700, 4500, 0.10, 0.12, 3)
	w.addNoise(random, 150, 700, 0.12, 0.2, 2)
	for range 140 * seconds {
		hertz, gain := 450*math.Pow(7, random.Float64()), 0.02+0.13*math.Pow(random.Float64(), 4)
		decay := 40 + hertz/14
		w.add(seconds*random.Float64(), 7/decay, func(t float64) float64 {
			return gain * min(t/0.001, 1) * math.Exp(-decay*t) * math.Sin(2*math.Pi*hertz*t*(1+0.07*decay*t))
		})
	}
	return w
}

// fireSound is a low flutter, a faint hiss, and crackles that come in small bursts.
func fireSound(random *rand.Rand) wave {
	const seconds = 6
	w := newWave(seconds)
	w.addNoise(random, 40, 160, 0.6, 0.3, 5)
	w.addNoise(random, 150, 500, 0.12, 0.4, 8)
	w.addNoise(random, 1500, 6000, 0.012, 0.5, 3)
	for range 7 * seconds {
		start, loudness := seconds*random.Float64(), 0.04+0.3*math.Pow(random.Float64(), 3)
		for range 1 + random.IntN(4) {
			hertz, decay, gain := 900+2600*random.Float64(), 350+900*random.Float64(), loudness*(0.4+0.6*random.Float64())
			w.add(start, 7/decay, func(t float64) float64 {
				return gain * math.Exp(-decay*t) * (math.Sin(2*math.Pi*hertz*t) + 0.5*random.NormFloat64())
			})
			start += 0.005 + 0.04*random.Float64()
		}
	}
	return w
}

// chimeSound is three bars, struck upward through a major chord.
func chimeSound(*rand.Rand) wave {
	const seconds = 2.4
	w := newWave(seconds)
	for i, hertz := range []float64{659.26, 830.61, 987.77} {
		start := 0.11 * float64(i)
		for _, partial := range []struct{ times, gain, decay float64 }{{1, 1, 2.4}, {2.76, 0.22, 6}, {5.4, 0.06, 14}} {
			w.add(start, seconds-start, func(t float64) float64 {
				edges := min(t/0.003, 1, (seconds-start-t)/0.4)
				return partial.gain * edges * math.Exp(-partial.decay*t) * math.Sin(2*math.Pi*hertz*partial.times*t)
			})
		}
	}
	return w
}

// encode returns a WAV file of 16 bits, whose peak is at 0.7 of full level.
func (w wave) encode() []byte {
	peak := 0.0
	for _, level := range w {
		peak = max(peak, math.Abs(level))
	}
	little, size := binary.LittleEndian, uint32(2*len(w))
	data := append(little.AppendUint32([]byte("RIFF"), 36+size), "WAVEfmt "...)
	for _, word := range []uint32{16, 1 | 1<<16, soundRate, 2 * soundRate, 2 | 16<<16} { // PCM in one channel; 2 bytes of 16 bits
		data = little.AppendUint32(data, word)
	}
	data = little.AppendUint32(append(data, "data"...), size)
	for _, level := range w {
		data = little.AppendUint16(data, uint16(int16(math.Round(0.7*math.MaxInt16*level/peak))))
	}
	return data
}

// writeSounds writes each with its .meta, whose ID does not change with the sound.
func writeSounds(dir string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	for name, synthesise := range sounds {
		data, file := synthesise(rand.New(rand.NewPCG(1, 2))).encode(), filepath.Join(dir, name+".wav")
		meta := content.Meta{ID: content.AssetID("assets/sounds/"+name+".wav", ""), Hash: fmt.Sprintf("sha256:%x", sha256.Sum256(data))}
		if err := os.WriteFile(file, data, 0o666); err != nil {
			return err
		}
		if err := os.WriteFile(file+".meta", meta.Encode(), 0o666); err != nil {
			return err
		}
	}
	return nil
}
