package agent

import (
	"plinth/engine/action"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/play"
	"plinth/engine/plugins/internal/upright"
	"plinth/engine/scene"
	"plinth/engine/world"
)

// glanceSteps is the time from one look for the target to the next.
const glanceSteps = 4

// mind is what an Agent is about.
type mind struct {
	target   scene.ID
	aware    bool // it has seen its target, and not yet given that up
	visible  bool
	unseen   int // steps
	lastSeen geom.Vec3
	arrived  bool

	patrol    scene.ID
	frame     geom.Affine // of a path that would move with it, as that lay at first
	point     int
	returning bool
	stood     int // steps at that point
}

// errand is where an Agent wants to be in this step.
type errand struct {
	going, chasing bool
	to             geom.Vec3
	within, speed  float64
	bounds         geom.Box   // of what it goes to
	target         scene.Slot // or Root
	look           geom.Vec3  // the direction that it faces while it stands, if any
}

func (m *mind) decide(sys *system, s *play.Step, a *Agent, front float64) errand {
	w, target := s.World, sys.player
	if a.Target != 0 {
		target = w.Scene.Slot(a.Target)
	}
	if target != scene.Root && (w.Scene.At(target) == nil || w.Scene.Under(target, s.Subject)) {
		target = scene.Root
	}
	m.watch(sys, s, a, target, front)
	if path := a.route(w.Scene); path != nil && !m.aware {
		return m.patrolling(w, s.Subject, a, path)
	}
	if target == scene.Root {
		return errand{}
	}
	e := errand{going: true, chasing: true, to: m.lastSeen, speed: a.Speed, within: 0.01, target: target}
	if a.route(w.Scene) == nil || m.visible {
		e.to, e.bounds = w.Matrix(target).Origin, sys.solids.Bounds(target)
		e.bounds, e.look = e.bounds.Mapped(w.Matrix(target)), e.to.Sub(w.Matrix(s.Subject).Origin)
		if other := sys.crowd.find(target); other != nil {
			e.within = max(a.Radius, sys.front(w, s.Subject, e.look)) + other.radius + 0.2
		}
	} else {
		e.chasing, e.bounds = false, geom.EmptyBox()
	}
	return e
}

// front returns how far an Agent's model reaches in a direction. If it went nearer than that, it would push its target ahead of it for ever.
func (sys *system) front(w *world.World, slot scene.Slot, way geom.Vec3) float64 {
	ahead := geom.Unit(geom.Vec3{way[0], 0, way[2]})
	along := geom.Affine{Axes: [3]geom.Vec3{{ahead[0]}, {}, {ahead[2]}}, Origin: geom.Vec3{-ahead.Dot(w.Matrix(slot).Origin)}}
	return sys.solids.SubtreeBounds(slot, &along).Max[0]
}

func (m *mind) watch(sys *system, s *play.Step, a *Agent, target scene.Slot, front float64) {
	w, id := s.World, scene.ID(0)
	if target != scene.Root {
		id = w.Scene.At(target).ID
	}
	if id != m.target {
		m.lose(s)
		m.target, m.arrived = id, false
	}
	if id != 0 && (sys.level.Steps+int(s.Subject))%glanceSteps == 0 {
		m.visible = m.sees(sys, s, a, target, front)
	}
	switch {
	case m.visible:
		if !m.aware {
			action.Announce(s, action.See, id)
		}
		m.aware, m.unseen, m.lastSeen = true, 0, w.Matrix(target).Origin
	case m.aware && m.unseen >= action.Steps(a.Memory):
		m.lose(s)
	default:
		m.unseen++
	}
}

func (m *mind) lose(s *play.Step) {
	if m.aware {
		action.Announce(s, action.Lose, m.target)
	}
	m.aware, m.visible = false, false
}

// sees looks for a character's head and its middle, and for anything else just above its origin. Other Agents do not block the view.
func (m *mind) sees(sys *system, s *play.Step, a *Agent, target scene.Slot, front float64) bool {
	w, own := s.World, s.World.Matrix(s.Subject)
	eye, at := own.Origin.Add(geom.Vec3{0, 0.9 * a.Height, 0}), w.Matrix(target).Origin
	way, ahead := upright.Planar(at.Sub(eye)), upright.Planar(own.Axes[2]).Mul(-front)
	_, narrowest := geom.SinCos(a.Cone / 2)
	if w.Flags(target)&world.Hidden != 0 || at.Sub(own.Origin).Len() > a.Sight || a.Sight == 0 || !m.aware && way.Dot(ahead) < narrowest*way.Len()*ahead.Len() {
		return false
	}
	heights := [2]float64{0.1, 0.1}
	if other := sys.crowd.find(target); other != nil {
		heights = [2]float64{0.9 * other.height, 0.5 * other.height}
	}
	opaque := func(slot scene.Slot) bool {
		return w.Flags(slot)&world.Hidden == 0 && !w.Scene.Under(slot, target) && upright.OwnerOf[*Agent](w.Scene, slot) == scene.Root
	}
	for _, height := range heights {
		if _, _, blocked := sys.solids.Raycast(geom.Ray{Origin: eye, Dir: at.Add(geom.Vec3{0, height, 0}).Sub(eye)}, 1, opaque); !blocked {
			return true
		}
	}
	return false
}

// patrolling begins with the nearest point.
func (m *mind) patrolling(w *world.World, slot scene.Slot, a *Agent, path *component.Path) errand {
	on, at := w.Scene.Slot(a.Patrol), w.Matrix(slot).Origin
	if m.patrol != a.Patrol || !w.Scene.Under(on, slot) {
		m.frame = *w.Matrix(on)
	}
	if m.patrol != a.Patrol || m.point >= len(path.Points) {
		m.patrol, m.point = a.Patrol, 0
		for i, p := range path.Points {
			if m.frame.Point(p).Sub(at).Len() < m.frame.Point(path.Points[m.point]).Sub(at).Len() {
				m.point = i
			}
		}
	}
	if n := len(path.Points); m.stood > action.Steps(a.Wait) && n > 1 {
		m.returning = !path.Closed && (m.point == n-1 || m.returning && m.point > 0)
		m.point, m.stood = (m.point+1)%n, 0
		if m.returning {
			m.point = (m.point + n - 2) % n
		}
	}
	e := errand{going: true, to: m.frame.Point(path.Points[m.point]), within: 0.1, speed: a.PatrolSpeed, bounds: geom.EmptyBox()}
	if len(path.Points) == 1 { // a post, where it looks the way that the path's entity does
		e.look = m.frame.Axes[2].Mul(-1)
	}
	return e
}

// moved is told whether the Agent is as near as it gets, and whether that is at the end of its errand.
func (m *mind) moved(s *play.Step, a *Agent, e errand, settled, there bool) {
	if e.target == scene.Root && settled {
		m.stood++
	}
	switch {
	case e.chasing && there && !m.arrived:
		m.arrived = true
		action.Announce(s, action.Arrive, m.target)
	case !e.chasing || !settled && upright.Planar(e.look).Len() > e.within+2*a.Radius:
		m.arrived = false
	}
}
