package physics

import (
	"math"
	"sync"

	"plinth/engine/geom"
	"plinth/engine/play"
	"plinth/engine/plugins/physics/internal/form"
	"plinth/engine/plugins/physics/internal/space"
	"plinth/engine/reach"
	"plinth/engine/scene"
)

// pilot makes legs with a Platformer's own body and controller, among the hard bodies of a course.
type pilot struct {
	*course
	space  *space.Space
	shape  *form.Fixture // of the player; nil if it has none
	body   *space.Body
	runner controller
}

func (c *course) Pilot() reach.Pilot {
	p := &pilot{course: c}
	if c.abilities.Speed > 0 {
		p.shape, _ = c.player.key.form() // it has abilities, so it has one
	}
	p.build()
	return p
}

func (p *pilot) build() {
	p.space, p.body = space.New(geom.Vec2{0, -gravity}), nil
	for _, b := range p.hard {
		if shape, err := b.key.form(); err == nil && b.pose.Valid() {
			p.space.Add(b.key.body.spec(b.slot, space.Static, shape, false), b.pose)
		}
	}
}

func (p *pilot) place(at geom.Vec3, aloft bool) {
	if p.body != nil {
		p.body.Remove()
	}
	p.body = p.space.Add(p.player.key.body.spec(p.player.slot, space.Dynamic, p.shape, true), form.Pose{At: at.Vec2(), Angle: p.player.pose.Angle})
	p.runner = controller{}
	if aloft {
		p.runner.footed = grace
	}
}

// step is false if the solver has failed.
func (p *pilot) step(m reach.Move) bool {
	p.body.Wake()
	err := p.space.Step(play.Seconds, func() {
		p.runner.steer(p.body, p.Platformer, controls{speed: m.Way[0] * p.fastest(), climb: m.Way[1], jump: m.Jump, holding: true})
	})
	if err != nil {
		p.build()
	}
	return err == nil
}

func (p *pilot) at() geom.Vec3  { return p.body.Pose().At.Vec3(p.abilities.Start[2]) }
func (p *pilot) standing() bool { return p.runner.ground != scene.Root }

// manoeuvre is one way to go about a leg.
type manoeuvre struct {
	jumps   bool
	early   float64 // metres before the leg's beginning at which it jumps
	runUp   float64 // and that it runs before that
	late    int     // unless 0, it jumps past an edge instead, when so many steps of grace are left
	waits   bool    // it keeps to where it has jumped until it is as high as the leg's end
	presses bool    // it runs on at full speed until it is higher than that
	via     bool
	drops   bool // through what is one-way, down to the leg's end
}

// longestRunUp is in metres.
const longestRunUp = 1.5

func manoeuvres(leg *reach.Leg) []manoeuvre {
	switch {
	case !leg.Airborne:
		return []manoeuvre{{}}
	case leg.Placed:
		return []manoeuvre{{}, {via: true}}
	case leg.Aloft:
		return []manoeuvre{{jumps: true}, {}, {jumps: true, waits: true}, {jumps: true, via: true}}
	}
	all := []manoeuvre{{jumps: true}, {}, {jumps: true, runUp: longestRunUp, late: 2}}
	if leg.To[1] < leg.From[1] {
		all = append(all, manoeuvre{drops: true})
	}
	if !leg.Thorough {
		return all
	}
	all = append(all, manoeuvre{runUp: longestRunUp}, manoeuvre{jumps: true, late: 2}, manoeuvre{jumps: true, via: true}, manoeuvre{via: true})
	all = append(all, manoeuvre{jumps: true, runUp: longestRunUp, late: 2, presses: true}, manoeuvre{jumps: true, runUp: longestRunUp, late: 4, presses: true})
	for _, early := range []float64{0, 0.15, 0.5, 0.9, 1.4, 2, 2.7, 3.5, -0.15} {
		all = append(all, manoeuvre{jumps: true, early: early, runUp: longestRunUp}, manoeuvre{jumps: true, early: early})
		if leg.To[1] > leg.From[1] {
			all = append(all, manoeuvre{jumps: true, early: early, runUp: longestRunUp, presses: true})
		}
		if early < 1 {
			all = append(all, manoeuvre{jumps: true, early: early, waits: true})
		}
	}
	return all
}

func (p *pilot) Try(leg *reach.Leg) (reach.Track, bool) {
	if p.shape == nil {
		return reach.Track{}, false
	}
	room := sync.OnceValue(func() float64 { return p.roomBehind(leg) })
	for _, m := range manoeuvres(leg) {
		if m.early+m.runUp > 0 {
			m.runUp = min(m.runUp, room()-m.early)
		}
		if m.runUp < 0 {
			continue
		}
		if track, ok := p.attempt(leg, m); ok {
			return track, true
		}
	}
	return reach.Track{}, false
}

// roomBehind returns how far it can back away from a leg's end, up to a limit.
func (p *pilot) roomBehind(leg *reach.Leg) (room float64) {
	const enough, pace = 5, 0.6
	back := -math.Copysign(1, leg.To[0]-leg.From[0])
	p.place(leg.From, false)
	for i := 0; room < enough && p.step(reach.Move{Way: geom.Vec2{pace * back}}); i++ {
		gone := (p.at()[0] - leg.From[0]) * back
		if i > 4 && (!p.standing() || gone < room+1e-3) {
			return max(room-0.15, 0)
		}
		room = gone
	}
	return room
}

// toward returns the input that takes it to an X as soon as can be, and stops it there.
func (p *pilot) toward(x float64) geom.Vec2 {
	left, braking := x-p.at()[0], p.Acceleration
	if !p.standing() {
		braking *= p.AirControl
	}
	speed := min(math.Sqrt(1.6*braking*math.Abs(left)), math.Abs(left)/(2*play.Seconds), p.fastest())
	return geom.Vec2{math.Copysign(speed, left) / p.fastest()}
}

func (p *pilot) attempt(leg *reach.Leg, m manoeuvre) (track reach.Track, ok bool) {
	const maxSteps, patience = 900, 12
	p.place(leg.From, leg.Aloft)
	if leg.Aloft { // where it could have run up
		p.body.SetVelocity(geom.Vec2{p.toward(leg.To[0])[0] * p.fastest()}, 0)
	}
	ahead, point, still := math.Copysign(1, leg.To[0]-leg.From[0]), len(leg.Via), 0
	if m.via {
		point = 0
	}
	takeoff := leg.From[0] - ahead*m.early
	backing := m.early != 0 || m.runUp > 0
	for i := 0; i < maxSteps && still < patience; i++ {
		before := p.at()
		move := reach.Move{Way: p.toward(leg.Aim(before, &point)[0])}
		velocity, _ := p.body.Velocity()
		backing = backing && math.Abs(takeoff-ahead*m.runUp-before[0]) > 0.02 && still < 4
		switch {
		case backing:
			move.Way = p.toward(takeoff - ahead*m.runUp)
		case m.jumps && m.late > 0:
			move.Way, move.Jump = geom.Vec2{ahead}, !p.standing() && p.runner.footed == m.late
		case m.jumps && m.runUp > 0:
			move.Way, move.Jump = geom.Vec2{ahead}, (before[0]+velocity[0]*play.Seconds-takeoff)*ahead >= 0
		case m.jumps:
			move.Jump = leg.Aloft || p.standing()
			if !leg.Aloft {
				move.Way = geom.Vec2{}
			}
		case m.presses && before[1] < leg.To[1] && velocity[1] > 0:
			move.Way = geom.Vec2{ahead}
		case m.waits && before[1] < leg.To[1] && velocity[1] > 0:
			move.Way = geom.Vec2{}
		}
		if m.drops && p.standing() && before[1] > leg.To[1]+p.abilities.Spacing {
			move.Way[1] = -1
		}
		m.jumps = m.jumps && !move.Jump
		if !p.step(move) {
			return track, false
		}
		track.Moves, track.End = append(track.Moves, move), p.at()
		velocity, _ = p.body.Velocity()
		if outcome := leg.Judge(track.End, p.standing() && velocity.Len() < 1); outcome != reach.Going {
			return track, outcome == reach.Made
		}
		still++
		if track.End.Sub(before).Len() > 2e-3 {
			still = 0
		}
	}
	return track, false
}

func (p *pilot) Arc(from, direction geom.Vec3) (points []geom.Vec3) {
	const maxSteps, deepest = 300, 15
	if p.shape == nil {
		return nil
	}
	p.place(from, true)
	way := geom.Vec2{math.Copysign(1, direction[0])}
	p.body.SetVelocity(way.Mul(p.fastest()), 0)
	for i := 0; i < 3 || i < maxSteps && !p.standing() && p.at()[1] > from[1]-deepest; i++ {
		points = append(points, p.at())
		if !p.step(reach.Move{Way: way, Jump: i == 0}) {
			break
		}
	}
	return points
}
