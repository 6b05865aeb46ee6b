package audio

import (
	"fmt"
	"math"
	"runtime"
	"slices"
	"testing"
	"weak"

	"plinth/engine/asset"
	"plinth/engine/geom"
)

var plain = Settings{Volume: 1, Pitch: 1}

// steady is a second of the same level in each channel.
func steady(levels ...float64) *asset.Sound {
	s := &asset.Sound{Rate: int(Rate), Channels: len(levels)}
	for range int(Rate) {
		for _, level := range levels {
			s.Samples = append(s.Samples, int16(level*(1<<15)))
		}
	}
	return s
}

// sine is at half of full level.
func sine(rate, frames int, hertz float64) *asset.Sound {
	s := &asset.Sound{Rate: rate, Channels: 1}
	for i := range frames {
		s.Samples = append(s.Samples, int16(math.Round(math.Sin(2*math.Pi*hertz*float64(i)/float64(rate))*(1<<14))))
	}
	return s
}

// rising is a second in which the level of frame i is i / 2 / 32768.
func rising() *asset.Sound {
	s := steady(0)
	for i := range s.Samples {
		s.Samples[i] = int16(i / 2)
	}
	return s
}

// mix takes frames in blocks of an odd size, as a device may.
func mix(m *Manager, frames int) [][2]float64 {
	all := make([][2]float64, frames)
	for block := range slices.Chunk(all, 701) {
		m.Stream(block)
	}
	return all
}

func wantMix(t *testing.T, got [][2]float64, within float64, want func(frame int) (left, right float64)) {
	t.Helper()
	for i, frame := range got {
		if left, right := want(i); !(math.Abs(frame[0]-left) <= within && math.Abs(frame[1]-right) <= within) {
			t.Fatalf("frame %d is %.6f, want [%.6f %.6f]", i, frame, left, right)
		}
	}
}

func both(level func(frame int) float64) func(int) (float64, float64) {
	return func(i int) (float64, float64) { return level(i), level(i) }
}

// line goes from one level to another in the time of a ramp.
func line(from, to float64) func(int) (float64, float64) {
	return both(func(i int) float64 { return from + (to-from)*min(float64(i+1)/960, 1) })
}

func TestSoundsAddUpByTheirVolumesAndEnd(t *testing.T) {
	m := New(nil, nil)
	first := m.NewGroup().Play(steady(0.5, -0.25), Settings{Volume: 0.5, Pitch: 1})
	m.NewGroup().Play(steady(0.125), Settings{Volume: 2, Pitch: 2})
	wantMix(t, mix(m, 48100), 1e-12, func(i int) (float64, float64) {
		if i < 24000 {
			return 0.25 + 0.25, -0.125 + 0.25
		} else if i < 48000 {
			return 0.25, -0.125
		}
		return 0, 0
	})
	if first.Playing() || !m.idle() {
		t.Error("a sound that has ended still plays")
	}
}

func TestALoopAtAnyRateAndPitchIsAnEndlessSine(t *testing.T) {
	for _, c := range []struct {
		rate  int
		pitch float64
	}{{48000, 1}, {44100, 1}, {11000, 1}, {96000, 1}, {22000, 1.5}} {
		m := New(nil, nil)
		m.NewGroup().Play(sine(c.rate, c.rate/100, 200), Settings{Volume: 1, Pitch: c.pitch, Loop: true})
		mix(m, 10) // before its first sample there is silence, not its last
		wantMix(t, mix(m, 5000), 1e-4, both(func(i int) float64 { return 0.5 * math.Sin(2*math.Pi*200*c.pitch*float64(i+10)/48000) }))
	}
}

func TestDistanceAndDirectionSetEachEarsGain(t *testing.T) {
	middle, turned := math.Sqrt(0.5), geom.Euler(geom.Vec3{0, 90, 0}) // faces -X, with -Z on its right
	turned.Origin = geom.Vec3{100, 0, 0}
	for _, c := range []struct {
		from        geom.Affine
		at          geom.Vec3
		falloff     Falloff
		left, right float64
	}{
		{geom.Identity(), geom.Vec3{}, Inverse, middle, middle},
		{geom.Identity(), geom.Vec3{2, 0, 0}, Inverse, 0, 1},
		{geom.Identity(), geom.Vec3{-1, 0, 0}, Inverse, math.Cos(math.Pi / 8), math.Sin(math.Pi / 8)},
		{geom.Identity(), geom.Vec3{-4, 0, 0}, Linear, 0.75, 0},
		{geom.Identity(), geom.Vec3{0, 0, -4}, Inverse, 0.375 * middle, 0.375 * middle},
		{geom.Identity(), geom.Vec3{0, 6, 0}, Linear, 0.5 * middle, 0.5 * middle},
		{geom.Identity(), geom.Vec3{3, 0, 4}, Inverse, 0.25 * math.Cos(0.4*math.Pi), 0.25 * math.Sin(0.4*math.Pi)},
		{geom.Identity(), geom.Vec3{0, 0, 10}, Inverse, 0, 0},
		{turned, geom.Vec3{100, 0, -6}, Linear, 0, 0.5},
	} {
		t.Run(fmt.Sprint(c.at), func(t *testing.T) {
			m := New(nil, nil)
			g := m.NewGroup()
			g.Listen(c.from)
			g.Play(steady(0.75, 0.25), Settings{Volume: 1, Pitch: 1, Spatial: true, Position: c.at, Near: 2, Range: 10, Falloff: c.falloff})
			wantMix(t, mix(m, 100), 1e-9, func(int) (float64, float64) { return 0.5 * c.left, 0.5 * c.right })
		})
	}
}

func TestEveryChangeOfGainIsAStraightLineOf20Milliseconds(t *testing.T) {
	m := New(nil, nil)
	g := m.NewGroup()
	v := g.Play(steady(0.5), plain)
	mix(m, 10)
	for _, c := range []struct {
		do       func()
		from, to float64
	}{
		{func() { v.Set(Settings{Volume: 0.5, Pitch: 1}) }, 0.5, 0.25},
		{func() { g.Pause(true) }, 0.25, 0},
		{func() { g.Pause(false) }, 0, 0.25},
		{func() { m.Mute(true) }, 0.25, 0},
		{func() { m.Mute(false) }, 0, 0.25},
		{v.Stop, 0.25, 0},
	} {
		c.do()
		wantMix(t, mix(m, 2000), 1e-9, line(c.from, c.to))
	}
}

func TestASoundOutOfRangeKeepsItsTimeAndAPausedOneOnlyThatOfItsSteps(t *testing.T) {
	m := New(nil, nil)
	g := m.NewGroup()
	v := g.Play(rising(), Settings{Volume: 1, Pitch: 1, Spatial: true, Position: geom.Vec3{9, 0, 0}, Near: 1, Range: 2})
	mix(m, 10000)
	g.Step(0.5)
	g.Pause(true)
	mix(m, 10000)
	g.Step(0.25)
	g.Pause(false)
	v.Set(plain)
	wantMix(t, mix(m, 2000)[1000:], 1e-9, both(func(i int) float64 { return float64((10000+12000+1000+i)/2) / (1 << 15) }))
}

func TestOnlyTheLoudestAreMixed(t *testing.T) {
	m, sound := New(nil, nil), steady(0.5)
	for i := range 2 * maxHeard {
		m.NewGroup().Play(sound, Settings{Volume: []float64{0.001, 0.01}[i%2], Pitch: 1})
	}
	wantMix(t, mix(m, 100), 1e-9, both(func(int) float64 { return maxHeard * 0.01 * 0.5 }))
}

func TestAMixThatIsTooLoudIsTurnedDownAndKeepsItsShape(t *testing.T) {
	m := New(nil, nil)
	m.NewGroup().Play(sine(48000, 4800, 1000), Settings{Volume: 4, Pitch: 1})
	wantMix(t, mix(m, 4800)[48:], 0.005, both(func(i int) float64 { return math.Sin(2 * math.Pi * float64(i) / 48) }))
}

func TestAGroupThatStopsLetsGoOfItsSoundsAndLeavesOthers(t *testing.T) {
	m, sound := New(nil, nil), steady(0.5)
	ending, held := m.NewGroup(), weak.Make(sound)
	v := ending.Play(sound, Settings{Volume: 1, Pitch: 1, Loop: true})
	m.NewGroup().Play(steady(0.25), plain)
	mix(m, 10)
	ending.Stop()
	wantMix(t, mix(m, 2000), 1e-9, line(0.75, 0.25))
	runtime.GC()
	if held.Value() != nil || v.Playing() || m.idle() {
		t.Error("the sound is still held, or the other is not")
	}
}

func TestMixingAllocatesOnlyBeepsScratch(t *testing.T) {
	m, block := crowd(1000), make([][2]float64, 480)
	if got := testing.AllocsPerRun(10, func() { m.Stream(block) }); got > 1 {
		t.Errorf("it allocates %g times", got)
	}
}

// crowd has looping sources on a spiral, one to 4 square metres, of which about 300 are in range.
func crowd(n int) *Manager {
	m, sound := New(nil, nil), sine(44100, 44100, 440)
	g := m.NewGroup()
	for i := range n {
		sin, cos := math.Sincos(2.4 * float64(i))
		at := geom.Vec3{cos, 0, sin}.Mul(math.Sqrt(4 * float64(i) / math.Pi))
		g.Play(sound, Settings{Volume: 1, Pitch: 1, Loop: true, Spatial: true, Position: at, Near: 2, Range: 20})
	}
	return m
}

func BenchmarkMix(b *testing.B) {
	for _, n := range []int{1, 64, 10_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			m, block := crowd(n), make([][2]float64, 960)
			for b.Loop() {
				m.Stream(block)
			}
			b.ReportMetric(100*b.Elapsed().Seconds()/float64(b.N)/Rate.D(len(block)).Seconds(), "%core")
		})
	}
}
