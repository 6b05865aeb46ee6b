package agent

import (
	"math"

	"plinth/engine/collision"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/navigation"
	"plinth/engine/play"
	"plinth/engine/plugins/internal/aim"
	"plinth/engine/plugins/internal/each"
	"plinth/engine/plugins/internal/gait"
	"plinth/engine/plugins/internal/upright"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/engine/world"
)

const (
	turnSpeed = 540 // °/s
	// Searches are spread over steps: so many polygons in each on average, at most so many in one search, and each Agent's so many steps apart.
	searchRate, searchLimit, searchRest = 1000, 6000, 15
	searchHaste                         = 1.3
)

func init() { play.Register(play.Plugin{Name: "Agent", Moves: 35, Start: start}) }

// system has one task, as Agents share the searches of a step.
type system struct {
	*each.Mover[Agent, state]
	level      *play.Level
	meshes     meshes
	solids     *collision.Solids
	crowd      crowd
	characters []*schema.Type
	player     scene.Slot
	allowance  int // polygons that may still be searched; a long search leaves it below 0 for some steps
	waited     int // steps, by the Agents whose turn it is to search
	longest    int // wait of any that has been put off in this step
}

type state struct {
	mesh    *navigation.Mesh
	place   navigation.Place
	written geom.Vec3 // the position that the last step gave it; any other is an edit's or a rule's
	lost    bool      // it has no floor, which has been told

	way      []geom.Vec3 // the corners that are still to come
	wayTo    geom.Vec3
	whole    bool // it leads there
	cutShort bool // its search was, so that another may lead on from its end
	rested   int  // steps since its last search
	wanting  int  // steps for which it has needed another
	settled  bool // it is as near as it gets, for the floor or for the others

	mind mind
	gait gait.Gait
}

func start(l *play.Level) play.System {
	sys := &system{level: l, characters: schema.Implementing[component.Character]()}
	sys.Mover = each.NewMover(l, Type, math.MaxInt32, sys.step)
	return sys
}

func (sys *system) Plan(f *play.Frame) {
	sys.Mover.Plan(f)
	if w := f.World; len(sys.Now) > 0 {
		sys.meshes.follow(w, sys.level.Steps)
		sys.solids, sys.player = collision.Of(w), sys.level.Player()
		sys.allowance, sys.waited, sys.longest = min(sys.allowance, 0)+searchRate, sys.longest, 0
		sys.crowd.gather(w, sys.Now, sys.characters)
	}
}

// Close makes it a [play.Closer].
func (sys *system) Close() { sys.meshes.close() }

func (sys *system) step(s *play.Step, slot scene.Slot, a *Agent, st *state, move *each.Move) {
	w := s.World
	parent := w.NextMatrix(w.Scene.Parent(slot))
	inverse, solid := parent.Inverse()
	if w.Flags(slot)&world.Hidden != 0 || !solid || w.Dragged(slot) || w.Is2D() || !sys.locate(s, a, st) {
		return
	}
	feet, front := w.Matrix(slot).Origin, aim.Front(w, slot, false)
	errand := st.mind.decide(sys, s, a, front)
	velocity := sys.follow(st, errand)
	there := st.settled && st.whole
	st.settled = st.settled || sys.crowd.queues(slot, a, errand)
	if st.settled {
		velocity = geom.Vec3{}
	}
	st.mind.moved(s, a, errand, st.settled, there)
	by := sys.crowd.steer(slot, a, velocity, errand)
	if by != (geom.Vec3{}) || navigation.Level(feet, st.place.At) > 1e-6 || (sys.level.Steps+int(slot))%refreshSteps == 0 {
		st.place = st.mesh.Slide(st.place, by)
		floor, most := st.mesh.Floor(st.place.At), (2*errand.speed+3)*play.Seconds // so that it takes a step smoothly
		if by != (geom.Vec3{}) {
			floor[1] = min(max(floor[1], feet[1]-most), feet[1]+most)
		}
		move.Position = geom.RoundChanged(move.Position, inverse.Point(floor))
	}
	facing, clip := velocity, a.WalkClip
	if velocity == (geom.Vec3{}) {
		facing, clip = errand.look, a.IdleClip
	}
	if back := facing.Mul(-front); navigation.Level(back, geom.Vec3{}) > 1e-6 {
		turn := math.Remainder(geom.Atan2(back[0], back[2])-upright.Heading(w.Matrix(slot)), 360)
		move.Rotation[1] = aim.Wrap(geom.Round(move.Rotation[1] + upright.Spin(&parent)*min(max(turn, -turnSpeed*play.Seconds), turnSpeed*play.Seconds)))
	}
	st.gait.Show(s, slot, clip)
	st.written = move.Position
}

// locate finds it on the mesh again if either has changed. It is false if it is on none.
func (sys *system) locate(s *play.Step, a *Agent, st *state) bool {
	w, slot := s.World, s.Subject
	mesh, at := sys.meshes.of(w, a.NavigationSize()), w.Matrix(slot).Origin
	placed := w.Local(slot).Position != st.written || navigation.Level(at, st.place.At) > 1e-3
	if mesh == st.mesh && (!placed || st.lost && (sys.level.Steps+int(slot))%refreshSteps != 0) {
		return st.place.Found()
	}
	if mesh != st.mesh || navigation.Level(at, st.place.At) > a.Radius {
		st.wanting = max(st.wanting, 1)
	}
	st.mesh, st.place = mesh, mesh.Locate(at, a.Radius+1.5)
	if !st.place.Found() && !st.lost {
		s.Warn("there is no floor for it here, or no room for its size")
	}
	st.lost = !st.place.Found()
	return !st.lost
}

// follow returns the velocity that takes it along its way, which it searches again when that is due.
func (sys *system) follow(st *state, e errand) geom.Vec3 {
	const astray = 30 // steps from one look whether it has been pushed off its way to the next
	st.rested++
	if !e.going {
		st.way, st.settled, st.wanting = nil, false, 1
		return geom.Vec3{}
	}
	moved := st.wayTo.Sub(e.to).Len() > 0.05+0.05*e.to.Sub(st.place.At).Len()
	moved = moved || st.cutShort && len(st.way) == 0
	if st.wanting > 0 || moved && (st.rested >= searchRest || len(st.way) == 0) || st.rested%astray == 0 && len(st.way) > 0 && !st.mesh.Clear(st.place, st.way[0]) {
		sys.search(st, e)
	}
	for len(st.way) > 0 && st.reaches(e.speed*play.Seconds) {
		st.way = st.way[1:]
	}
	near := navigation.Level(st.place.At, e.to) <= e.within && math.Abs(st.place.At[1]-e.to[1]) < st.mesh.Height && len(st.way) <= 1 && st.whole
	st.settled = near || len(st.way) == 0 && st.wanting == 0 && !moved
	if len(st.way) == 0 {
		return geom.Vec3{}
	}
	ahead := st.way[0].Sub(st.place.At)
	ahead[1] = 0
	return geom.Unit(ahead).Mul(min(e.speed, ahead.Len()/play.Seconds))
}

// reaches reports whether it is done with the next corner: it is there, or near it and can go straight to the one after.
func (st *state) reaches(stride float64) bool {
	left := navigation.Level(st.place.At, st.way[0])
	return left < 1e-3 || len(st.way) > 1 && left < 3*st.mesh.Radius+stride && st.mesh.Clear(st.place, st.way[1])
}

// search gives those that have waited longest their turn first.
func (sys *system) search(st *state, e errand) {
	st.wanting++
	if sys.allowance <= 0 || st.wanting < sys.waited-searchRest {
		sys.longest = max(sys.longest, st.wanting)
		return
	}
	end := st.mesh.Locate(e.to, st.mesh.Radius+1.5)
	if !end.Found() {
		end.At = e.to
	}
	path := st.mesh.Find(st.place, end, searchLimit, searchHaste)
	sys.allowance -= path.Searched + 40 // and finding its ends
	last := path.Points[len(path.Points)-1]
	st.way, st.wayTo, st.rested, st.wanting = path.Points[1:], e.to, 0, 0
	st.cutShort = path.Searched >= searchLimit && navigation.Level(last, st.place.At) > 1
	st.whole = path.Reached && end.At.Sub(e.to).Len() < st.mesh.Height+1 || e.bounds.Distance(last) <= st.mesh.Radius+0.5
}
