package particles

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"plinth/engine/geom"
	"plinth/engine/plugins/internal/rig"
	"plinth/engine/renderable"
	"plinth/engine/scene"
)

type vec = geom.Vec3

func emitter(change func(*Emitter)) *scene.Entity {
	return rig.Entity("Emitter", vec{}, rig.With(Type, change))
}

func alive(l *rig.Level, e *scene.Entity) []Particle {
	for s := range renderable.ParticlesOf(l.World).All() {
		if s.Slot == l.Slot(e) {
			return slices.Clone(s.Particles)
		}
	}
	return nil
}

func tweak(l *rig.Level, e *scene.Entity, change func(*Emitter)) {
	l.Tweak(e, func(e *scene.Entity) { change(scene.Get[Emitter](e)) })
}

func wantCount(t *testing.T, what string, l *rig.Level, want int) {
	t.Helper()
	if got := renderable.ParticlesOf(l.World).Count(); got != want {
		t.Errorf("%s: %d particles, want %d", what, got, want)
	}
}

func TestTheCountFollowsFromRateLifetimeAndMax(t *testing.T) {
	for _, c := range []struct {
		rate, lifetime   float64
		max, steps, want int
	}{
		{100, 1, 1000, 30, 50}, {100, 1, 1000, 60, 100}, {100, 1, 1000, 600, 100}, {60, 2, 1000, 300, 120}, {0.5, 10, 1000, 240, 2},
		{1000, 10, 70, 60, 70}, {6000, 0.005, 1000, 10, 30}, {0, 1, 1000, 10, 0}, {100, 0, 1000, 10, 0}, {100, 1, 0, 10, 0}, {1e8, 1, 5, 3, 5},
	} {
		l := rig.Start(t, emitter(func(e *Emitter) { e.Rate, e.Lifetime, e.Max = c.rate, c.lifetime, c.max }))
		l.Run(c.steps)
		wantCount(t, fmt.Sprintf("%+v", c), l, c.want)
	}
}

func TestBurstsComeAtTheirTimesAndAgainWhenEmittingIsSwitchedOn(t *testing.T) {
	e := emitter(func(e *Emitter) {
		e.Rate, e.Lifetime, e.Bursts = 0, 100, []Burst{{Count: 7}, {Time: 0.5, Count: 100, Every: 1}}
	})
	l := rig.Start(t, e)
	l.Run(30)
	wantCount(t, "just before half a second", l, 7)
	l.Run(1)
	wantCount(t, "just after", l, 107)
	l.Run(120)
	wantCount(t, "after two more", l, 307)
	tweak(l, e, func(e *Emitter) { e.Emitting = false })
	l.Run(200)
	wantCount(t, "switched off", l, 307)
	tweak(l, e, func(e *Emitter) { e.Emitting = true })
	l.Run(1)
	wantCount(t, "switched on", l, 314)
	tweak(l, e, func(e *Emitter) { e.Max = 10 })
	l.Run(1)
	wantCount(t, "with a lower max", l, 10)
}

func TestParticlesFlyOnParabolasFromTheirEntity(t *testing.T) {
	for _, local := range []bool{false, true} {
		e := emitter(func(e *Emitter) {
			e.Spread, e.Speed, e.Gravity, e.Rate, e.Local, e.Prewarm = 0, 5, vec{0, -10, 0}, 77, local, true
		})
		e.Transform.Position, e.Transform.Rotation = vec{1, 2, 3}, vec{0, 0, -90} // its +Y is the world's +X
		l := rig.Start(t, e)
		l.Run(20)
		wantCount(t, "prewarmed", l, 154)
		for _, p := range alive(l, e) {
			at, age := geom.Wide(p.Position), float64(p.Age)
			if local {
				at = l.World.Matrix(l.Slot(e)).Point(at)
			}
			rig.Near(t, "a particle", at, vec{1 + 5*age, 2 - 5*age*age, 3}, 1e-3)
		}
	}
}

func TestParticlesFillTheirShapeAndTheirCone(t *testing.T) {
	for shape, size := range map[Shape]vec{Point: {}, Sphere: {4, 4, 4}, Disc: {4, 0, 4}, Box: {1, 2, 3}} {
		e := emitter(func(e *Emitter) {
			e.Shape, e.Radius, e.Extent, e.Spread, e.Rate, e.Bursts, e.Seed = shape, 2, vec{1, 2, 3}, 60, 0, []Burst{{Count: 5000}}, 1
		})
		l := rig.Start(t, e)
		l.Run(1)
		bounds, lowest := geom.EmptyBox(), 1.0
		for _, p := range alive(l, e) {
			bounds.Add(geom.Wide(p.Position))
			lowest = min(lowest, geom.Unit(geom.Wide(p.Velocity))[1])
			if geom.Wide(p.Position).Len() > 2 {
				t.Fatalf("%s: %v lies outside", shape, p.Position)
			}
		}
		rig.Near(t, string(shape), bounds.Size(), size, 0.2)
		if math.Abs(lowest-0.5) > 0.01 {
			t.Errorf("%s: the widest heads at a cosine of %g, want 0.5", shape, lowest)
		}
	}
}

func TestASeedRepeatsARunOnAnyNumberOfCores(t *testing.T) {
	run := func(seed, cores int) []Particle {
		e := emitter(func(e *Emitter) { e.Seed, e.Shape, e.Variation, e.Spin = seed, Sphere, 0.5, 10 })
		l := rig.Start(t, emitter(func(e *Emitter) { e.Rate = 1e5 }), e)
		l.Tasks.Cores = cores
		l.Run(100)
		return alive(l, e)
	}
	if first := run(7, 1); len(first) == 0 || !slices.Equal(first, run(7, 4)) || slices.Equal(first, run(8, 1)) {
		t.Error("want the same particles for the same seed, and others for another")
	}
}

func TestACopySharesNothingWithItsOriginal(t *testing.T) {
	e := emitter(func(e *Emitter) { e.Rate, e.Lifetime = 60, 10 })
	l, alone := rig.Start(t, e), rig.Start(t, e)
	l.Run(30)
	twin := e.Copy()
	twin.ID = scene.NewID()
	l.Add(twin)
	l.Run(10)
	alone.Run(10)
	if own := alive(l, twin); len(own) != 10 || slices.Equal(own, alive(alone, e)) {
		t.Errorf("the copy has %d particles; want 10, unlike the original's first", len(own))
	}
	l.Delete(twin)
	wantCount(t, "at once when the copy is gone", l, 40)
	l.Run(5)
	alone.Run(35)
	if !slices.Equal(alive(l, e), alive(alone, e)) {
		t.Error("the original differs from one that never had a copy")
	}
	l.Tweak(e, func(e *scene.Entity) { e.Hidden = true })
	wantCount(t, "hidden", l, 0)
}

func init() {
	Register("sidestep", Behavior{
		Spawn: func(p *Particle, _ *rand.Rand) { p.Position, p.Velocity = [3]float32{0, 0, 9}, [3]float32{} },
		Update: func(all []Particle, seconds float32) {
			for i := range all {
				all[i].Position[0] += 6 * seconds
			}
		},
	})
}

func TestGoCodeSpawnsAndUpdates(t *testing.T) {
	e := emitter(func(e *Emitter) { e.Rate, e.Bursts, e.Behavior = 0, []Burst{{Count: 1}}, "sidestep" })
	l := rig.Start(t, e)
	l.Run(30)
	rig.Near(t, "the particle", geom.Wide(alive(l, e)[0].Position), vec{3, 0, 9}, 1e-4)
	tweak(l, e, func(e *Emitter) { e.Behavior = "other" })
	l.Run(3)
	if len(l.Warnings()) != 1 || !strings.Contains(l.Warnings()[0], "other") || !strings.Contains(l.Warnings()[0], "the Emitter of ") {
		t.Errorf("told %q", l.Warnings())
	}
}

// full returns a level whose emitter has reached about n particles, of which a 120th are replaced in each step.
func full(t testing.TB, n int) (*rig.Level, *scene.Entity) {
	e := emitter(func(e *Emitter) { e.Rate, e.Max, e.Gravity, e.Prewarm = float64(n)/2, n, vec{0, -9.81, 0}, true })
	l := rig.Start(t, e)
	l.Run(4)
	if renderable.ParticlesOf(l.World).Count() < n*99/100 {
		t.Fatalf("it has %d particles, want %d", renderable.ParticlesOf(l.World).Count(), n)
	}
	return l, e
}

func TestAStepAllocatesNothing(t *testing.T) {
	l, _ := full(t, 10000)
	if n := testing.AllocsPerRun(50, func() { l.Run(1) }); n > 0 {
		t.Errorf("a step allocates %g times", n)
	}
}

func BenchmarkStepOfAMillion(b *testing.B) {
	l, _ := full(b, 1e6)
	b.ReportAllocs()
	for b.Loop() {
		l.Run(1)
	}
}

func BenchmarkCopyOfAMillion(b *testing.B) {
	l, e := full(b, 1e6)
	from, to := alive(l, e), alive(l, e)
	for b.Loop() {
		copy(to, from)
		from, to = to, from
	}
}

// BenchmarkRemove times the deletion and the step after it. Between times both levels run and 64 MiB are copied, so that the caches are as cold for either.
func BenchmarkRemove(b *testing.B) {
	small, few := full(b, 1000)
	large, many := full(b, 1e6)
	for _, c := range []struct {
		name    string
		level   *rig.Level
		emitter *scene.Entity
	}{{"1000", small, few}, {"1000000", large, many}} {
		b.Run(c.name, func(b *testing.B) {
			from, to := make([]byte, 64<<20), make([]byte, 64<<20)
			for b.Loop() {
				c.level.Delete(c.emitter)
				c.level.Run(1)
				b.StopTimer()
				c.level.Add(c.emitter)
				small.Run(2)
				large.Run(2)
				copy(to, from)
				b.StartTimer()
			}
		})
	}
}
