package particles

import (
	"math/bits"
	"math/rand/v2"

	"plinth/engine/play"
	"plinth/engine/renderable"
	"plinth/engine/world"
)

func init() { play.Register(play.Plugin{Name: "Emitter", Previews: true, Start: start}) }

type system struct {
	level          *play.Level
	sources, spare []*source // by slot
	pool           pool
	run            func(*play.Step)
}

func start(l *play.Level) play.System {
	sys := &system{level: l}
	sys.run = func(s *play.Step) {
		for _, each := range sys.sources[s.From:s.To] {
			name := each.emitter.Behavior
			own, known := behaviors[name]
			s.Subject = each.slot
			if !known && name != each.lacking && name != "" && l.Preview == nil {
				each.lacking = name
				s.Warn("this program has no behavior %q, so the particles go without it", name)
			}
			each.step(s.World.Matrix(each.slot), own)
		}
	}
	return sys
}

// perTask is the particles that are worth a task of their own.
const perTask = 8192

func (sys *system) Plan(f *play.Frame) {
	old, preview := sys.sources, sys.level.Preview
	sys.sources, sys.spare = sys.spare[:0], old
	total := 0
	for _, m := range f.World.Members(Type) {
		if f.World.Flags(m.Slot)&world.Hidden != 0 || preview != nil && !preview.All && !preview.Selected(m.Slot) {
			continue
		}
		for ; len(old) > 0 && old[0].slot < m.Slot; old = old[1:] {
			sys.end(old[0])
		}
		var s *source
		if len(old) > 0 && old[0].slot == m.Slot {
			s, old = old[0], old[1:]
		} else {
			s = &source{slot: m.Slot}
			s.random = rand.New(&s.next.chance)
		}
		s.emitter = m.Data.(*Emitter)
		s.restart(f.World.Scene.At(m.Slot).ID)
		room := s.room()
		s.next.alive = sys.pool.fit(s.next.alive, room)
		sys.sources, total = append(sys.sources, s), total+room
	}
	for _, s := range old {
		sys.end(s)
	}
	clear(sys.spare)
	f.Split(len(sys.sources), max(len(sys.sources)*perTask/max(total, 1), 1), sys.run)
}

// end costs the same for any number of particles.
func (sys *system) end(s *source) {
	renderable.ParticlesOf(sys.level.World).Show(s.slot, Type, nil)
	sys.pool.put(s.now.alive)
	sys.pool.put(s.next.alive)
}

func (sys *system) Finish() {
	for _, s := range sys.sources {
		s.now, s.next = s.next, s.now
		renderable.ParticlesOf(sys.level.World).Show(s.slot, Type, s.now.alive)
	}
}

func (sys *system) Close() {
	for _, s := range sys.sources {
		sys.end(s)
	}
	sys.sources = nil
}

// pool keeps arrays that are out of use, by the power of two that is their capacity.
type pool [bits.UintSize][][]Particle

// keptOfASize bounds what emitters that have ended leave behind.
const keptOfASize = 4

// fit returns an empty array that has room for n: this one, or another in exchange for it.
func (p *pool) fit(array []Particle, n int) []Particle {
	if array != nil && cap(array) >= n {
		return array[:0]
	}
	p.put(array)
	size := bits.Len(uint(max(n, 64) - 1))
	if last := len(p[size]) - 1; last >= 0 {
		array, p[size][last], p[size] = p[size][last], nil, p[size][:last]
		return array[:0]
	}
	return make([]Particle, 0, 1<<size)
}

func (p *pool) put(array []Particle) {
	if size := bits.Len(uint(cap(array))) - 1; size >= 0 && len(p[size]) < keptOfASize {
		p[size] = append(p[size], array)
	}
}
