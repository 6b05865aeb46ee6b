package walker

import (
	"math"
	"slices"
	"sync"

	"plinth/engine/collision"
	"plinth/engine/geom"
	"plinth/engine/play"
	"plinth/engine/plugins/internal/upright"
	"plinth/engine/reach"
	"plinth/engine/renderable"
)

// pilot makes legs with a Walker's own body, among the hard shapes of a course.
type pilot struct {
	*course
	body   upright.Body
	rising float64
}

func (c *course) Pilot() reach.Pilot { return &pilot{course: c} }

// AppendFaces makes it [upright.Surroundings].
func (p *pilot) AppendFaces(to []renderable.Face, within geom.Box) []renderable.Face {
	p.hard.Each(within, func(s *collision.Shape) { s.Faces(within, func(f renderable.Face) { to = append(to, f) }) })
	return to
}

// When a pilot jumps.
type timing uint8

const (
	never timing = iota
	atOnce
	atTheEdge
)

// legCache has the legs that have been tried, by all that they depend on.
type legCache struct {
	mu    sync.Mutex
	known map[legKey]legResult
}

type legKey struct {
	Walker
	leg    reach.LegKey
	shapes uint64
}

type legResult struct {
	track  reach.Track
	made   bool
	shapes []*collision.Shape // which their hash needs alive
}

func (p *pilot) Try(leg *reach.Leg) (reach.Track, bool) {
	const most = 1 << 17
	around := leg.Bounds()
	content := p.hard.In(around.Grown(p.Height + p.JumpHeight))
	key, cache := legKey{*p.Walker, leg.Key(), content.Hash}, &p.legs
	cache.mu.Lock()
	r, known := cache.known[key]
	cache.mu.Unlock()
	if known {
		return r.track, r.made
	}
	r.track, r.made = p.tryAll(leg)
	r.shapes = content.Shapes
	cache.mu.Lock()
	defer cache.mu.Unlock()
	if cache.known == nil || len(cache.known) >= most {
		cache.known = map[legKey]legResult{}
	}
	cache.known[key] = r
	return r.track, r.made
}

func (p *pilot) tryAll(leg *reach.Leg) (reach.Track, bool) {
	timings := []timing{atOnce, atTheEdge, never}
	switch {
	case !leg.Airborne || leg.Placed || p.JumpHeight*p.Gravity == 0:
		timings = []timing{never}
	case leg.Aloft:
		timings = []timing{atOnce, never}
	case leg.To[1] < leg.From[1]+p.StepHeight && upright.Planar(leg.To.Sub(leg.From)).Len() < 3*p.Radius:
		timings = []timing{never, atOnce}
	}
	routes := []int{len(leg.Via)} // the first point of Via that each goes by
	if len(leg.Via) > 1 && (leg.Thorough || leg.Placed) {
		routes = append(routes, 0)
	}
	for _, firstPoint := range routes {
		for _, when := range timings {
			if track, ok := p.attempt(leg, when, firstPoint, 0); ok {
				return track, true
			}
		}
	}
	for i := 0; i < len(earlier) && leg.Thorough && slices.Contains(timings, atOnce) && !leg.Aloft; i++ {
		if track, ok := p.attempt(leg, atOnce, len(leg.Via), earlier[i]); ok {
			return track, true
		}
	}
	return reach.Track{}, false
}

// earlier are the metres further back from which a jump is tried too, as it may need room to rise.
var earlier = [...]float64{0.3, 0.9, 1.8}

func (p *pilot) step(m reach.Move) {
	p.body.Again()
	p.rising = p.move(&p.body, geom.Vec3{m.Way[0], 0, m.Way[1]}.Mul(p.fastest()*play.Seconds), m.Jump, p.rising)
}

// attempt steers straight at each point of a leg's Via from one on, and then at its end. It first backs away by some metres.
func (p *pilot) attempt(leg *reach.Leg, when timing, point int, back float64) (track reach.Track, ok bool) {
	const maxSteps, patience = 900, 3
	b, stride := &p.body, max(p.fastest()*play.Seconds, 1e-9)
	b.Place(p, &p.shape, leg.From, !leg.Placed)
	p.rising = 0
	if !leg.Aloft && !leg.Placed && !b.Fits() {
		return track, false
	}
	for away := upright.Planar(leg.From.Sub(leg.To)); back > 0 && away.Len() > 0; back -= stride {
		m := reach.Move{Way: away.Normalize().Mul(min(back/stride, 1))}
		p.step(m)
		if !b.Standing || len(track.Moves) == maxSteps {
			return track, false
		}
		track.Moves = append(track.Moves, m)
	}
	nearest, aim, idle := math.Inf(1), point, 0
	for i := 0; i < maxSteps && idle < patience; i++ {
		way, before := upright.Planar(leg.Aim(b.Feet, &point).Sub(b.Feet)), b.Feet
		m := reach.Move{Way: way.Mul(1 / max(way.Len(), stride)), Jump: when == atOnce}
		if when == atTheEdge {
			m = p.runUp(m)
		}
		if m.Jump {
			when = never
		}
		p.step(m)
		track.Moves, track.End = append(track.Moves, m), b.Feet
		if outcome := leg.Judge(b.Feet, b.Standing); outcome != reach.Going {
			return track, outcome == reach.Made
		}
		idle++
		if left := way.Len(); aim != point || left < nearest-stride/10 || !b.Standing && math.Abs(b.Feet[1]-before[1]) > 1e-3 {
			nearest, aim, idle = left, point, 0
		}
	}
	return track, false
}

// runUp shortens a move that would go over an edge, and makes it a jump once it can get no further on foot.
func (p *pilot) runUp(m reach.Move) reach.Move {
	feet, on := p.body.Feet, p.body.On
	for _, share := range [3]float64{1, 0.4, 0.15} {
		short := reach.Move{Way: m.Way.Mul(share)}
		p.step(short)
		gained := p.body.Standing && upright.Planar(p.body.Feet.Sub(feet)).Dot(m.Way) > 0.5*share*p.fastest()*play.Seconds
		p.body.Feet, p.body.On, p.body.Standing, p.rising = feet, on, true, 0
		if gained {
			return short
		}
	}
	m.Jump = true
	return m
}

func (p *pilot) Arc(from, direction geom.Vec3) (points []geom.Vec3) {
	const maxSteps, deepest = 300, 15
	p.body.Place(p, &p.shape, from, true)
	for i := 0; i == 0 || i < maxSteps && !p.body.Standing && p.body.Feet[1] > from[1]-deepest; i++ {
		points = append(points, p.body.Feet)
		p.step(reach.Move{Way: upright.Planar(direction), Jump: i == 0})
	}
	p.rising = 0
	return append(points, p.body.Feet)
}
