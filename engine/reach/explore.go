package reach

import (
	"context"
	"errors"
	"math"
	"slices"

	"plinth/engine/geom"
)

// ErrTooLarge is of a level that has more floor than is explored.
var ErrTooLarge = errors.New("the level has more floor than can be explored for reach: the limit is 400 by 400 m for a Walker of the usual size")

// explorer is one exploration. It walks wherever it can; then it squeezes; and only then it jumps, until that leads to new floor.
type explorer struct {
	lattice
	*Plan
	pilot Pilot

	busy       []*area // that have nodes waiting
	squeezes   []squeeze
	takeoffs   []node // from which something may be reached by air, in the order in which they were found
	launched   int
	air        air
	earlier    *Memory // or nil
	exhausted  bool    // there is nowhere left to go
	missed     []node  // that legs have failed to land on
	relaunched int32   // the last region

	regions            []floorRegion
	touching           [][2]int32         // regions that meet on foot
	actual             map[node]geom.Vec3 // where the player really is, at tight nodes that legs have led to
	legs               map[node]Passage   // that have led to nodes
	steps              []madeLeg
	arrivals           []*arrival // by spot; nil until it is reached
	wanted             int        // targets that are not yet reached
	failures           map[failure]float32
	cratesLeft         []geom.Box
	lifted, liftedUpTo float64 // the height of the last crate, and of the highest floor that it may lie on
	lowest             float64 // below which the player has fallen out of the level
}

// floorRegion is floor that is joined on foot.
type floorRegion struct {
	parent int32 // that it has first been reached from
	landed bool  // it began with no floor, where the player is put, and has one now
	safe   bool  // it leads to the start, a Goal or an exit
}

type squeeze struct{ from, to node }

type arrival struct {
	from    node
	passage *Passage // from there, or nil
}

// failure is a small part of the level at which a leg has failed.
type failure struct {
	x, y, z    int32
	side, spot int
	region     int32
}

var nowhere = node{area: -1}

// Explore goes on until all targets are reached; with whole, until there is nowhere left to go, and then finds the pits.
// Earlier, unless nil, is the Memory of an exploration of the level as it was, which saves work wherever that is the same.
func (p *Plan) Explore(ctx context.Context, whole bool, earlier *Memory) (*Map, error) {
	e := &explorer{
		lattice: newLattice(p.abilities, p.level), Plan: p, pilot: p.level.Pilot(), regions: []floorRegion{{}}, wanted: len(p.Targets),
		actual: map[node]geom.Vec3{}, legs: map[node]Passage{}, failures: map[failure]float32{}, cratesLeft: slices.Clone(p.crates),
	}
	for _, s := range slices.Concat(p.Targets, p.sources) {
		e.spots = append(e.spots, e.spot(s))
		e.within.Join(e.spots[len(e.spots)-1].bounds)
	}
	e.within.Add(e.Start)
	e.lowest = e.within.Min[1] - 1
	e.within, e.arrivals = e.within.Grown(margin), make([]*arrival, len(e.spots))
	e.recall(earlier)
	e.dropIn(e.Start, nowhere, true)
	for _, to := range p.anytime {
		e.dropIn(to, nowhere, false)
	}
	for n := 0; (whole || e.wanted > 0) && !e.full; n++ {
		if n%256 == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if !e.walk() && !e.squeeze() && !e.launch() && !e.fly(e.land) && !e.reconsider() && !e.climbCrate() && !e.relaunch() {
			e.exhausted = true
			break
		}
	}
	if e.full && (whole || e.wanted > 0) {
		return nil, ErrTooLarge
	}
	if whole {
		e.findPits(ctx)
		e.loadRest(ctx)
	}
	return e.result(whole), ctx.Err()
}

// margin is how far beyond a course's bounds is explored, in metres.
const margin = 16

// dropIn lets the player go from a point where it is put, as at the start.
func (e *explorer) dropIn(at geom.Vec3, from node, home bool) {
	e.regions = append(e.regions, floorRegion{parent: e.regionOf(from), safe: home})
	source := launch{from: from, at: at, region: int32(len(e.regions) - 1), placed: true}
	for i, s := range e.spots {
		if s.touches(at) {
			e.arrive(i, &arrival{from, &Passage{From: at, Placed: true}}, source.region)
		}
	}
	middle := e.columnAt(at)
	for _, way := range append([][2]int32{{}}, e.ways...) { // it may stand in a wall by a little, or in the floor
		c := e.beside(middle.node(0), way)
		for i := c.end - 1; i >= c.first; i-- {
			if s := c.spans[i]; s.footing != softFloor && float64(s.low) <= at[1]+e.Body.Size()[1]/2 && float64(s.high) >= at[1]-e.Step {
				e.air.launches = append(e.air.launches, source)
				e.enter(c.node(i), flight{launch: int32(len(e.air.launches)), apex: max(float32(at[1]), s.low), before: nowhere}, e.land)
				break
			}
		}
	}
}

func (e *explorer) regionOf(n node) int32 {
	if n == nowhere {
		return 0
	}
	return e.state(n).region
}

// reach marks a node, from which the player then goes on.
func (e *explorer) reach(n, from node, region int32) {
	a := e.all[n.area]
	a.states[n.span] = state{region, from}
	if len(a.waiting) == 0 {
		e.busy = append(e.busy, a)
	}
	a.waiting = append(a.waiting, n)
}

// where returns the player's place at a node.
func (e *explorer) where(n node) geom.Vec3 {
	if at, ok := e.actual[n]; ok {
		return at
	}
	return e.point(n)
}

// walk floods one area: that which is nearest to a target, so that a wide level need not be walked to its ends.
func (e *explorer) walk() bool {
	if len(e.busy) == 0 {
		return false
	}
	best, least := 0, math.Inf(1)
	if wanted := slices.Index(e.arrivals[:len(e.Targets)], nil); wanted >= 0 {
		for i, a := range e.busy {
			if distance := e.spots[wanted].bounds.Distance(e.point(a.waiting[0])); distance < least {
				best, least = i, distance
			}
		}
	}
	a := e.busy[best]
	for i := 0; i < len(a.waiting); i++ {
		e.goOn(a.waiting[i])
	}
	a.waiting, e.busy = nil, slices.Delete(e.busy, best, best+1)
	return true
}

func (e *explorer) goOn(n node) {
	own, region := *e.span(n), e.state(n).region
	if len(e.all[n.area].spots) > 0 && e.visit(n) {
		return
	}
	e.repeatLegs(n)
	tight, brink := e.surroundings(n)
	takeoff, sure := false, float32(0.7*e.Step) // the rise that it surely walks up
	if brink || e.Planar {
		sure = 0.005
	}
	for w, way := range e.ways {
		c, level := e.beside(n, way), false
		climb := float32(max(e.Step, e.Steepest*e.Spacing*(1+0.42*float64(w/4))))
		for i := c.first; i < c.end; i++ {
			s := &c.spans[i]
			rise := s.low - own.low
			walks := s.footing != nothing && rise <= climb && -rise <= climb && max(s.low, own.low) <= min(s.high, own.high)+climb/2
			level = level || walks && rise > -0.05
			takeoff = takeoff || !walks && s.high >= own.low && s.low <= own.low+float32(e.Jump+e.Scramble+e.Step) && s.low <= own.high+climb
			if other := c.states[i].region; !walks || other != 0 {
				if pair := [2]int32{region, other}; walks && other != region && !tight && !slices.Contains(e.touching[max(len(e.touching)-8, 0):], pair) {
					e.touching = append(e.touching, pair)
				}
				continue
			}
			if doubtful := tight || rise > sure || -rise > float32(e.Step); doubtful && s.footing == floor && own.footing == floor {
				e.squeezes = append(e.squeezes, squeeze{n, c.node(i)})
			} else {
				e.reach(c.node(i), n, region)
			}
		}
		takeoff = takeoff || !level && !tight
	}
	if takeoff {
		e.takeoffs = append(e.takeoffs, n)
	}
}

// visit looks what the player touches at a node, also by jumping. It reports whether that is an exit, from which it does not go on.
func (e *explorer) visit(n node) (exit bool) {
	at, region := e.where(n), e.state(n).region
	for _, i := range e.all[n.area].spots {
		s := e.spots[i]
		switch touches := s.touches(at); {
		case touches && e.isExit(i):
			exit, e.regions[region].safe = true, true
			fallthrough
		case touches && !e.tight(n):
			e.arrive(i, &arrival{from: n}, region)
		case e.arrivals[i] == nil:
			e.tryToTouch(i, &launch{from: n, at: at, region: region, aloft: e.span(n).footing == softFloor}, n, nil, min(at[1]+e.Jump, float64(e.span(n).high)))
		}
	}
	return exit
}

// tryToTouch has the pilot go for a spot that the player may touch at a node, up to some height.
func (e *explorer) tryToTouch(i int, from *launch, at node, via func() []geom.Vec3, top float64) {
	p := e.point(at)
	point, gap := e.spots[i].nearest(p, p[1], top)
	if gap > e.Spacing {
		return
	}
	worth, thorough := e.effort(p, i+1, from.region, -gap)
	if !worth {
		return
	}
	leg := e.newLeg(from, point, via)
	leg.Thorough = thorough
	leg.touch, leg.depth = e.spots[i], e.Body.Size()[1]+e.spots[i].Radius
	if track, ok := e.pilot.Try(leg); ok {
		e.arrive(i, &arrival{from.from, &Passage{From: from.at, Track: track, Placed: from.placed || from.aloft}}, from.region)
	}
}

// failedBefore reports whether a leg to the same square, of so many points of the lattice, has been tried with no less to spare. It remembers this one.
func (e *explorer) failedBefore(to geom.Vec3, side, spot int, region int32, spare float64) bool {
	cell := func(x float64) int32 { return int32(math.Floor(x / (float64(side) * e.Spacing))) }
	key := failure{cell(to[0]), cell(max(to[1], e.lowest)), cell(to[2]), side, spot, region}
	if best, tried := e.failures[key]; tried && float32(spare) <= best+0.01*float32(side*side) {
		return true
	}
	e.failures[key] = float32(spare)
	return false
}

// effort says whether a leg to a point is worth trying at all, and thoroughly. A plane has so few points that each is.
func (e *explorer) effort(to geom.Vec3, spot int, region int32, spare float64) (worth, thorough bool) {
	side := 2
	if e.Planar {
		side = 1
	}
	worth = !e.failedBefore(to, side, spot, region, spare)
	return worth, worth && !e.failedBefore(to, 5, spot, region, spare)
}

func (e *explorer) isExit(i int) bool {
	return i >= len(e.Targets) && e.teleports[i-len(e.Targets)].exit
}

func (e *explorer) arrive(i int, how *arrival, region int32) {
	if i < e.goals || i >= len(e.Targets) {
		e.regions[region].safe = true
	}
	if e.arrivals[i] != nil {
		return
	}
	e.arrivals[i] = how
	if i < len(e.Targets) {
		e.wanted--
		return
	}
	for _, to := range e.teleports[i-len(e.Targets)].to {
		e.dropIn(to, how.from, false)
	}
}

func (e *explorer) newLeg(from *launch, to geom.Vec3, via func() []geom.Vec3) *Leg {
	leg := &Leg{From: from.at, To: to, Aloft: from.aloft, Placed: from.placed, Airborne: true, tolerance: e.Spacing / 4, step: max(e.Step, e.Steepest*e.Spacing), passed: 1.5 * e.Spacing}
	leg.lower = leg.step
	if via != nil {
		leg.Via = via()
	}
	if e.Planar {
		leg.To[2], leg.lower = from.at[2], 0.02
	}
	around := geom.Box{Min: from.at, Max: from.at}
	around.Add(to)
	around = around.Grown(e.Jump + 2)
	for i := len(e.Targets); i < len(e.spots); i++ {
		if e.isExit(i) && e.spots[i].bounds.Touches(&around) {
			leg.exits = append(leg.exits, e.spots[i])
		}
	}
	return leg
}

// tryFor has the pilot make a leg to a node, and returns how.
func (e *explorer) tryFor(to node, leg *Leg) (Track, bool) {
	leg.soft = e.span(to).footing == softFloor
	if e.tight(to) || leg.soft || e.Planar {
		leg.tolerance = 0.9 * e.Spacing
	}
	return e.pilot.Try(leg)
}

func (e *explorer) made(to node, from *launch, track Track, region int32) {
	e.legs[to] = Passage{From: from.at, Track: track, Placed: from.placed || from.aloft}
	if e.span(to).footing == floor {
		e.actual[to] = track.End
	}
	if !from.placed && !from.lifted {
		e.steps = append(e.steps, madeLeg{from.from, to, from.at, track, region != from.region})
	}
	e.reach(to, from.from, region)
}

// squeeze tries the steps that are in doubt, until one leads somewhere new.
func (e *explorer) squeeze() bool {
	for len(e.squeezes) > 0 {
		s := e.squeezes[0]
		e.squeezes = e.squeezes[1:]
		if e.state(s.to).region != 0 {
			continue
		}
		if e.settled(s.from) {
			e.all[s.from.area].deferredSqueezes = append(e.all[s.from.area].deferredSqueezes, s)
			continue
		}
		from := launch{from: s.from, at: e.where(s.from), region: e.state(s.from).region}
		if back := e.state(s.from).before; from.at == e.point(s.from) && e.tight(s.from) && back != nowhere && e.span(back).footing == floor {
			from.from, from.at = back, e.where(back) // where it surely fits
		}
		leg := e.newLeg(&from, e.point(s.to), nil)
		leg.Airborne = false
		if track, ok := e.tryFor(s.to, leg); ok {
			e.made(s.to, &from, track, from.region)
			return true
		}
		if e.span(s.to).low > e.span(s.from).low {
			e.takeoffs = append(e.takeoffs, s.from)
		}
	}
	return false
}

// climbCrate lets the player jump from the top of a crate that it has got to, wherever that could be pushed or dropped.
func (e *explorer) climbCrate() bool {
	for i, crate := range e.cratesLeft {
		near, base := crate.Grown(e.Body.Size()[0]), crate.Min[1]-e.Body.Min[1]+e.Step
		if !e.hasReached(near) {
			continue
		}
		e.cratesLeft = slices.Delete(e.cratesLeft, i, i+1)
		if e.lifted >= crate.Size()[1] && e.liftedUpTo >= base {
			return true
		}
		e.lifted, e.liftedUpTo = crate.Size()[1], base
		for _, n := range e.takeoffs {
			if s := e.span(n); float64(s.low) <= base && float64(s.high-s.low) >= e.lifted {
				e.takeOff(n, e.lifted, e.land)
			}
		}
		return true
	}
	return false
}

// hasReached reports whether the player can stand so that its feet are in a box.
func (e *explorer) hasReached(b geom.Box) bool {
	for x := b.Min[0]; x <= b.Max[0]; x += e.Spacing {
		for z := b.Min[2]; z <= b.Max[2]; z += e.Spacing {
			c := e.columnAt(geom.Vec3{x, 0, z})
			for i := c.first; i < c.end; i++ {
				if y := float64(c.spans[i].low) + e.Body.Min[1]; c.states[i].region != 0 && y >= b.Min[1] && y <= b.Max[1] {
					return true
				}
			}
		}
	}
	return false
}
