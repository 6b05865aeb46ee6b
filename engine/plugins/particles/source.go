package particles

import (
	"cmp"
	"math"
	"math/rand/v2"

	"plinth/engine/geom"
	"plinth/engine/play"
	"plinth/engine/scene"
)

// source is the particles of one entity, in two buffers: a step reads the one that is being drawn, and writes the other.
type source struct {
	slot      scene.Slot
	emitter   *Emitter
	now, next progress
	random    *rand.Rand // on next.chance
	lacking   string     // a behavior that has been told of
}

type progress struct {
	alive       []Particle
	chance      rand.PCG
	seed        uint64
	local       bool
	steps       int       // since emitting began
	accumulator float64   // the part of a particle that the rate has made due
	origin      geom.Vec3 // of the entity
}

// early is by how much a time may fall short of another and still count as it, since a step is no round number.
const early = 1e-6

// restart drops all particles if they were made with another seed or in another space.
func (s *source) restart(id scene.ID) {
	if seed := cmp.Or(uint64(s.emitter.Seed), uint64(id)); seed != s.now.seed || s.emitter.Local != s.now.local {
		s.now = progress{alive: s.now.alive[:0], seed: seed, local: s.emitter.Local}
		s.now.chance.Seed(seed, 0x9e3779b97f4a7c15)
	}
}

// span returns the seconds of emitting that the next step makes up for.
func (s *source) span() float64 {
	if s.now.steps == 0 && s.emitter.Prewarm {
		return play.Seconds + s.emitter.Lifetime
	}
	return play.Seconds
}

// due returns how many a burst has in the step of that number.
func (b *Burst) due(step int) float64 {
	upTo := func(step int) float64 {
		since := float64(step)*play.Seconds - early - b.Time
		if since < 0 {
			return 0
		} else if b.Every == 0 {
			return 1
		}
		return 1 + math.Floor(since/max(b.Every, early))
	}
	return float64(b.Count) * (upTo(step+1) - upTo(step))
}

// room returns the most particles that there can be after the next step.
func (s *source) room() int {
	n := float64(len(s.now.alive))
	if e := s.emitter; e.Emitting {
		n += e.Rate*s.span() + 2
		for i := range e.Bursts {
			n += e.Bursts[i].due(s.now.steps)
		}
	}
	return int(min(n, float64(s.emitter.Max)))
}

// step makes next, which has room, for an entity whose space m maps into the world.
func (s *source) step(m *geom.Affine, own Behavior) {
	e, gravity, room := s.emitter, s.emitter.Gravity, s.next.alive[:0]
	if into, solid := m.Inverse(); e.Local && solid {
		gravity = into.Vector(gravity)
	}
	s.next = s.now
	s.next.alive = age(room, s.now.alive[max(len(s.now.alive)-e.Max, 0):], geom.Narrow(gravity))
	s.next.origin = m.Origin
	if e.Emitting {
		s.emit(m, gravity, own)
	} else {
		s.next.steps, s.next.accumulator = 0, 0
	}
	if own.Update != nil {
		own.Update(s.next.alive, play.Seconds)
	}
}

// age moves particles through one step, and leaves out those that end in it. It is exact for constant gravity.
func age(into, from []Particle, gravity [3]float32) []Particle {
	const dt = float32(play.Seconds)
	gx, gy, gz := gravity[0]*dt, gravity[1]*dt, gravity[2]*dt
	hx, hy, hz := gx/2, gy/2, gz/2
	into, n := into[:len(from)], 0
	for i := range from {
		p := &from[i]
		if older := p.Age + dt; older < p.Lifetime-dt/100 {
			q := &into[n]
			vx, vy, vz := p.Velocity[0], p.Velocity[1], p.Velocity[2]
			q.Position[0], q.Position[1], q.Position[2] = p.Position[0]+(vx+hx)*dt, p.Position[1]+(vy+hy)*dt, p.Position[2]+(vz+hz)*dt
			q.Velocity[0], q.Velocity[1], q.Velocity[2] = vx+gx, vy+gy, vz+gz
			q.Age, q.Lifetime, q.Size, q.Turn, q.Color = older, p.Lifetime, p.Size, p.Turn, p.Color
			n++
		}
	}
	return into[:n]
}

// emit gives each new particle the age that its moment of birth within the step makes, so that a stream is even.
func (s *source) emit(m *geom.Affine, gravity geom.Vec3, own Behavior) {
	e, p := s.emitter, &s.next
	b := birth{Emitter: e, random: s.random, own: own, matrix: *m, gravity: gravity}
	_, b.leastCos = geom.SinCos(e.Spread)
	if e.Local {
		b.matrix = geom.Identity()
	} else if p.steps > 0 {
		b.drift = s.now.origin.Sub(m.Origin).Mul(1 / play.Seconds)
	}
	for i := range e.Bursts {
		for range int(min(e.Bursts[i].due(p.steps), float64(e.Max-len(p.alive)))) {
			p.alive = b.add(p.alive, 0)
		}
	}
	p.accumulator += e.Rate * s.span()
	due := math.Floor(p.accumulator + early)
	p.accumulator -= due
	count := min(due, float64(e.Max-len(p.alive)))
	for i := count - 1; i >= 0; i-- {
		p.alive = b.add(p.alive, max((p.accumulator+i*due/count)/e.Rate, 0))
	}
	p.steps++
}
