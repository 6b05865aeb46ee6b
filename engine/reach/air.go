package reach

import (
	"context"
	"math"
	"slices"

	"plinth/engine/geom"
)

// air is the flights that are under way. A player that steers in the air is at a height that follows from the time alone,
// and at most so far from where it left, so that a flight is an upper bound on its height at each distance.
type air struct {
	launches []launch
	queue    []queued
	stale    int32 // the launches of an earlier flood
	fellOut  bool
}

// launch is where flights begin.
type launch struct {
	from          node
	at            geom.Vec3
	region        int32
	aloft, placed bool // as in a Leg
	lifted        bool // by a crate
}

// flight is the best way that is known through the air into a span.
type flight struct {
	launch       int32   // from 1
	apex, credit float32 // its greatest height, and the distance for which it can keep that
	before       node
	distance     float32 // from its launch
	score        float32
}

type queued struct {
	node
	which  uint8
	launch int32
}

// horizons are the metres ahead at which flights are compared. A span keeps the best for each: the highest, and the one that goes furthest.
var horizons = [2]float32{0.3, 5}

// lander is told of a flight that may end on a node's floor. It reports whether the flight need not go on from there.
type lander func(n node, f *flight, spare float32) (ends bool)

// heightAt returns how high a flight can be at a distance from its launch.
func (e *explorer) heightAt(f *flight, distance float32) float32 {
	past := max(distance-f.credit-float32(e.Leeway), 0)
	return f.apex - float32(e.Gravity/(2*e.Speed*e.Speed))*past*past
}

// launch lets the player jump from each place that has been found since the last time.
func (e *explorer) launch() bool {
	first := e.launched
	for ; e.launched < len(e.takeoffs); e.launched++ {
		if n := e.takeoffs[e.launched]; e.settled(n) {
			e.all[n.area].deferred = append(e.all[n.area].deferred, n)
		} else {
			e.takeOff(n, 0, e.land)
		}
		if len(e.busy) > 0 {
			e.launched++
			break
		}
	}
	return e.launched > first
}

// Limits on a second try.
const maxMissed, maxRelaunched = 512, 64

// relaunch lets the next region fly by itself, if it is near floor that has been missed. The flight that got there may have been
// of no use, such as too high, and have stood in the way of one that is.
func (e *explorer) relaunch() bool {
	e.missed = slices.DeleteFunc(e.missed, func(n node) bool { return e.state(n).region != 0 })
	if len(e.missed) == 0 || len(e.regions) > 4*maxRelaunched || int(e.relaunched) >= min(len(e.regions)-1, maxRelaunched) {
		return false
	}
	e.relaunched++
	e.air.stale = int32(len(e.air.launches))
	reach := e.Leeway + 4*e.Speed*math.Sqrt(2*max(e.Jump, 1)/e.Gravity)
	for _, n := range e.takeoffs {
		near := func(missed node) bool { return e.point(missed).Sub(e.point(n)).Len() < reach }
		if e.state(n).region == e.relaunched && !e.settled(n) && slices.ContainsFunc(e.missed, near) {
			e.takeOff(n, 0, e.land)
		}
	}
	return true
}

func (e *explorer) takeOff(n node, lift float64, land lander) {
	s, at := e.span(n), e.where(n)
	at[1] += lift
	e.air.launches = append(e.air.launches, launch{from: n, at: at, region: e.state(n).region, lifted: lift > 0, aloft: lift > 0 || s.footing == softFloor})
	f := flight{launch: int32(len(e.air.launches)), apex: float32(at[1] + e.Jump), credit: float32(e.Speed * math.Sqrt(2*e.Jump/e.Gravity)), before: nowhere}
	e.duck(&f, s.high)
	e.spread(n, f, land)
}

// duck keeps a flight under a ceiling, where it stops rising.
func (e *explorer) duck(f *flight, ceiling float32) {
	if e.heightAt(f, f.distance) <= ceiling || float64(f.distance) < e.Grace && f.credit > 0 { // then it may not have jumped yet
		return
	}
	rest := float32(e.Speed * math.Sqrt(2*float64(f.apex-ceiling)/e.Gravity)) // of its way up
	f.apex, f.credit = ceiling, max(f.credit-rest, f.distance-float32(e.Leeway))
}

// fly goes on with flights until one leads to new floor. It is false if there are none.
func (e *explorer) fly(land lander) bool {
	const batch = 1024
	if len(e.air.queue) == 0 {
		return false
	}
	for n := 0; len(e.air.queue) > 0 && len(e.busy) == 0 && n < batch; n++ {
		q := e.air.queue[0]
		e.air.queue = e.air.queue[1:]
		if f := e.all[q.area].flights[q.span][q.which]; f.launch == q.launch {
			e.spread(q.node, f, land)
		}
	}
	return true
}

// spread takes a flight from a node into the spans beside it.
func (e *explorer) spread(n node, f flight, land lander) {
	own, origin, step := e.span(n), e.air.launches[f.launch-1].at, float32(max(e.Scramble, e.Step))
	here, bottom := e.point(n), own.low
	if e.Planar {
		bottom -= step
	}
	if own.footing == softFloor {
		bottom = float32(math.Inf(-1))
	}
	f.before = n
	for _, way := range e.ways {
		x, z := here[0]+float64(way[0])*e.Spacing-origin[0], here[2]+float64(way[1])*e.Spacing-origin[2]
		next := f
		next.distance = max(float32(math.Sqrt(x*x+z*z)), f.distance+float32(e.Spacing)/8) // it gets no higher by turning back
		top := e.heightAt(&next, next.distance)
		if float64(top) < e.lowest {
			e.air.fellOut = true
			continue
		}
		c := e.beside(n, way)
		for i := c.first; i < c.end; i++ {
			s := &c.spans[i]
			sill := s.low
			if s.footing != nothing || e.Planar {
				sill -= step
			}
			if max(sill, bottom) <= top && (own.low <= s.high || own.footing == softFloor) && s.low <= own.high+float32(e.Step+e.Steepest*e.Spacing) {
				e.enter(c.node(i), next, land)
			}
		}
	}
}

func (e *explorer) enter(n node, f flight, land lander) {
	a, s := e.all[n.area], e.span(n)
	e.duck(&f, s.high)
	top := e.heightAt(&f, f.distance)
	for _, i := range a.spots {
		if e.arrivals[i] == nil && s.footing != softFloor {
			e.tryToTouch(i, new(e.air.launches[f.launch-1]), n, func() []geom.Vec3 { return e.via(&f) }, float64(top))
		}
	}
	if s.footing != nothing && land(n, &f, top-s.low) || s.footing == softFloor {
		return
	}
	if a.flights == nil {
		a.flights = make([][2]flight, len(a.spans))
	}
	queuedAs := -1
	for which, ahead := range horizons {
		f.score = e.heightAt(&f, f.distance+ahead) - 0.05*f.distance
		if old := &a.flights[n.span][which]; old.launch <= e.air.stale || f.score > old.score+0.02 {
			*old, queuedAs = f, which
		}
	}
	if queuedAs >= 0 {
		e.air.queue = append(e.air.queue, queued{n, uint8(queuedAs), f.launch})
	}
}

// via returns the columns that a flight has come through, as far as they are still its own.
func (e *explorer) via(f *flight) (points []geom.Vec3) {
	const most = 256
	from := e.air.launches[f.launch-1].from
	for n := f.before; n != nowhere && n != from && len(points) < most && e.all[n.area].flights != nil; {
		points = append(points, e.point(n))
		both := &e.all[n.area].flights[n.span]
		i := slices.IndexFunc(both[:], func(each flight) bool { return each.launch == f.launch })
		if i < 0 {
			break
		}
		n = both[i].before
	}
	slices.Reverse(points)
	return points
}

// land is the lander of an exploration. A flight ends over floor that has been reached, once a jump from there would be as high.
func (e *explorer) land(n node, f *flight, spare float32) (ends bool) {
	if e.state(n).region != 0 {
		return float64(spare) <= e.Jump
	}
	from := new(e.air.launches[f.launch-1])
	track, ok := e.tryLanding(n, f, spare)
	if !ok && len(e.missed) < maxMissed && (e.Planar || !e.tight(n)) {
		e.missed = append(e.missed, n)
	}
	if ok {
		e.landed(n, from, track)
	}
	return ok && float64(spare) <= e.Jump
}

func (e *explorer) landed(n node, from *launch, track Track) {
	region := from.region
	if !from.placed || e.regions[region].landed {
		e.regions, region = append(e.regions, floorRegion{parent: region}), int32(len(e.regions))
	}
	e.regions[region].landed = true
	e.made(n, from, track, region)
}

func (e *explorer) tryLanding(n node, f *flight, spare float32) (Track, bool) {
	from, to := &e.air.launches[f.launch-1], e.point(n)
	worth, thorough := e.effort(to, 0, from.region, float64(spare-0.1*f.distance))
	if !e.Planar && e.tight(n) { // as on each bump of a wall
		worth, thorough = thorough, false
	}
	if !worth {
		return Track{}, false
	}
	leg := e.newLeg(from, to, func() []geom.Vec3 { return e.via(f) })
	leg.Thorough = thorough
	return e.tryFor(n, leg)
}

// findPits looks for a way on from each region, to one that is safe. Falling out of the level is one too, as that leads to the start.
func (e *explorer) findPits(ctx context.Context) {
	takeoffs, leads := make([][]node, len(e.regions)), make([][]int32, len(e.regions))
	for _, n := range e.takeoffs {
		takeoffs[e.state(n).region] = append(takeoffs[e.state(n).region], n)
	}
	for r := 1; r < len(e.regions); r++ {
		leads[e.regions[r].parent] = append(leads[e.regions[r].parent], int32(r))
	}
	for _, pair := range e.touching {
		leads[pair[0]], leads[pair[1]] = append(leads[pair[0]], pair[1]), append(leads[pair[1]], pair[0])
	}
	e.spreadSafety(leads)
	for r := 1; r < len(e.regions); r++ {
		e.regions[r].safe = e.regions[r].safe || slices.ContainsFunc(takeoffs[r], e.stepsDownToSafety)
	}
	e.spreadSafety(leads)
	clear(e.failures)
	for r := int32(1); int(r) < len(e.regions) && ctx.Err() == nil; r++ {
		own := &e.regions[r]
		land := func(n node, f *flight, spare float32) bool {
			other := e.state(n).region
			if !own.safe && other != 0 && other != r && !slices.Contains(leads[r], other) {
				if _, ok := e.tryLanding(n, f, spare); ok {
					leads[r], own.safe = append(leads[r], other), e.regions[other].safe
				}
			}
			return own.safe || other == r && float64(spare) <= e.Jump
		}
		e.air.queue, e.air.stale, e.air.fellOut = nil, int32(len(e.air.launches)), false
		for i := 0; i < len(takeoffs[r]) && !own.safe; i++ {
			e.takeOff(takeoffs[r][i], 0, land)
		}
		for !own.safe && e.fly(land) {
			own.safe = own.safe || e.air.fellOut
		}
	}
	e.spreadSafety(leads)
}

// stepsDownToSafety reports whether there is a safe region's floor right beside a node and no higher, with room to get down to it.
func (e *explorer) stepsDownToSafety(n node) bool {
	own := e.span(n)
	for _, way := range e.ways {
		c := e.beside(n, way)
		for i := c.first; i < c.end; i++ {
			if s := c.spans[i]; s.low <= own.low && s.high >= own.low && e.regions[c.states[i].region].safe {
				return true
			}
		}
	}
	return false
}

func (e *explorer) spreadSafety(leads [][]int32) {
	for changed := true; changed; {
		changed = false
		for r := len(e.regions) - 1; r > 0; r-- {
			if !e.regions[r].safe && slices.ContainsFunc(leads[r], func(other int32) bool { return e.regions[other].safe }) {
				e.regions[r].safe, changed = true, true
			}
		}
	}
}
