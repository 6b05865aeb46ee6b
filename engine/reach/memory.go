package reach

import (
	"math"
	"slices"

	"plinth/engine/geom"
)

// Memory is what an exploration that has gone everywhere leaves for the next. Where the level is the same, and the same floor is
// reached, that need not jump or squeeze at all: it repeats the legs that were made, and knows that no others can be. It never changes.
type Memory struct {
	abilities Abilities
	exits     []Spot
	areas     map[Key]*remembered
}

type remembered struct {
	tile    *Tile
	reached []bool                    // by span
	legs    map[int32][]rememberedLeg // by the span that they begin at
}

type madeLeg struct {
	from, to node
	at       geom.Vec3
	track    Track
	airborne bool
}

type rememberedLeg struct {
	madeLeg
	area Key // of its end
}

// recalled is an area's part in that.
type recalled struct {
	judged           bool
	same             *remembered // nil unless all within a jump of it is as it was
	deferred         []node      // takeoffs that have not been flown from
	deferredSqueezes []squeeze
	reconsidered     bool
}

func (e *explorer) exits() (all []Spot) {
	for i, t := range e.teleports {
		if t.exit {
			all = append(all, e.sources[i])
		}
	}
	return all
}

func (e *explorer) remember() *Memory {
	m := &Memory{e.abilities, e.exits(), map[Key]*remembered{}}
	for _, a := range e.all {
		r := &remembered{a.Tile, make([]bool, len(a.states)), map[int32][]rememberedLeg{}}
		for i := range a.states {
			r.reached[i] = a.states[i].region != 0
		}
		m.areas[a.key] = r
	}
	for _, leg := range e.steps {
		legs := m.areas[e.all[leg.from.area].key].legs
		legs[leg.from.span] = append(legs[leg.from.span], rememberedLeg{leg, e.all[leg.to.area].key})
	}
	return m
}

func (e *explorer) recall(m *Memory) {
	if m != nil && !e.Planar && slices.Equal(m.exits, e.exits()) {
		then := m.abilities
		then.Start = e.Start
		if then == e.abilities {
			e.earlier = m
		}
	}
}

// eachInRange visits the keys of the areas that a jump from one may come to.
func (e *explorer) eachInRange(a *area, visit func(Key)) {
	const furthest = 6
	height := e.within.Size()[1] - 2*margin + e.Jump
	metres := e.Leeway + e.Speed*(math.Sqrt(2*e.Jump/e.Gravity)+math.Sqrt(2*height/e.Gravity))
	n := int32(min(math.Ceil(metres/(Side*e.Spacing)), furthest))
	for x := -n; x <= n; x++ {
		for z := -n; z <= n; z++ {
			visit(Key{a.key[0] + x, a.key[1] + z})
		}
	}
}

// same returns what is remembered of an area, or nil if anything within a jump of it has changed.
func (e *explorer) same(a *area) *remembered {
	if e.earlier == nil || a.judged {
		return a.same
	}
	a.judged, a.same = true, e.earlier.areas[a.key]
	e.eachInRange(a, func(key Key) {
		if then := e.earlier.areas[key]; then != nil && a.same != nil && then.tile != e.areaAt(key).Tile {
			a.same = nil
		}
	})
	return a.same
}

// settled reports whether all that can be done from a node is known.
func (e *explorer) settled(n node) bool {
	then := e.same(e.all[n.area])
	return then != nil && then.reached[n.span]
}

func (e *explorer) repeatLegs(n node) {
	if !e.settled(n) {
		return
	}
	for _, leg := range e.all[n.area].same.legs[n.span] {
		a := e.areaAt(leg.area)
		to, from := leg.to, &launch{from: n, at: leg.at, region: e.state(n).region, aloft: e.span(n).footing == softFloor}
		to.area = a.index
		switch {
		case a.Tile != e.earlier.areas[leg.area].tile || e.state(to).region != 0:
		case leg.airborne:
			e.landed(to, from, leg.track)
		default:
			e.made(to, from, leg.track, from.region)
		}
	}
}

// reconsider takes up what has been left near a spot that is not yet reached, or near floor that was reached and now is not.
// It is false if there is none.
func (e *explorer) reconsider() (found bool) {
	for i := 0; i < len(e.all) && e.earlier != nil; i++ {
		a := e.all[i]
		if a.reconsidered || !e.lacks(a) {
			continue
		}
		a.reconsidered = true
		e.eachInRange(a, func(key Key) {
			if near := e.areas[key]; near != nil {
				found = found || near.deferred != nil || near.deferredSqueezes != nil
				e.takeoffs, e.squeezes = append(e.takeoffs, near.deferred...), append(e.squeezes, near.deferredSqueezes...)
				near.recalled = recalled{judged: true, reconsidered: near.reconsidered}
			}
		})
	}
	return found
}

func (e *explorer) lacks(a *area) bool {
	if slices.ContainsFunc(a.spots, func(i int) bool { return e.arrivals[i] == nil }) {
		return true
	}
	then := e.earlier.areas[a.key]
	for i := 0; then != nil && then.tile == a.Tile && i < len(a.states); i++ {
		if then.reached[i] && a.states[i].region == 0 {
			return true
		}
	}
	return false
}
