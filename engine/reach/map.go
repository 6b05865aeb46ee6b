package reach

import (
	"context"
	"math"
	"slices"

	"plinth/engine/geom"
)

// Map is what an exploration has found. It belongs to one goroutine.
type Map struct {
	*Plan
	// Whole says that it has gone everywhere, so that it has Patches.
	Whole bool
	// Memory is nil unless it has gone everywhere, or has been given one.
	Memory *Memory

	e       *explorer
	patches map[Key][]Patch
}

func (e *explorer) result(whole bool) *Map {
	for _, a := range e.all {
		a.flights = nil
	}
	e.air, e.takeoffs, e.squeezes, e.failures = air{}, nil, nil, nil
	m := &Map{Plan: e.Plan, Whole: whole, Memory: e.earlier, e: e, patches: map[Key][]Patch{}}
	if e.exhausted {
		m.Memory = e.remember()
	}
	e.earlier, e.steps = nil, nil
	return m
}

// loadRest comes to the tiles that cannot be reached too, as far as the limit lets it.
func (e *explorer) loadRest(ctx context.Context) {
	bounds := e.course.Bounds()
	if size := bounds.Size().Mul(1 / e.Spacing); bounds.Empty() || size[0]*max(size[2], 1) > maxColumns && !e.Planar || size[0] > maxColumns {
		return
	}
	first, last := e.columnAt(bounds.Min).key, e.columnAt(bounds.Max).key
	for x := first[0]; x <= last[0] && ctx.Err() == nil; x++ {
		for z := first[1]; z <= last[1]; z++ {
			e.areaAt(Key{x, z})
		}
	}
}

// Abilities returns the player's.
func (p *Plan) Abilities() *Abilities { return &p.abilities }

// Reached reports whether the player can get to one of the Targets.
func (m *Map) Reached(target int) bool { return m.e.arrivals[target] != nil }

// Passage is a part of a way: a walk from a point in a straight line to the Track's End, or if that has Moves, those.
type Passage struct {
	From geom.Vec3
	Track
	// Placed says that the player gets to From by other means: a teleport, a lift, or a crate.
	Placed bool
}

// Way returns how the player gets to a target that it can reach, from its start.
func (m *Map) Way(target int) (way []Passage) {
	e, end := m.e, m.e.arrivals[target]
	if end.passage != nil {
		way = append(way, *end.passage)
	}
	for n := end.from; n != nowhere; n = e.state(n).before {
		passage, flown := e.legs[n]
		if before := e.state(n).before; !flown {
			passage = Passage{From: e.where(before), Track: Track{End: e.point(n)}, Placed: e.span(before).footing == softFloor}
		}
		way = append(way, passage)
	}
	slices.Reverse(way)
	return way
}

// Class is what a piece of floor is to the player.
type Class uint8

// The classes.
const (
	Unreachable Class = iota
	Reachable
	Pit // it can get there, and from there neither back nor on
)

func (m *Map) classOf(a *area, span int32) Class {
	switch region := a.states[span].region; {
	case region == 0:
		return Unreachable
	case m.Whole && !m.e.regions[region].safe:
		return Pit
	}
	return Reachable
}

// At returns the class of the floor at a place of the player's origin, or the best within two points of the lattice; false if there is none.
func (m *Map) At(p geom.Vec3) (best Class, ok bool) {
	middle := m.e.columnAt(p)
	for i := range int32(25) {
		c := m.e.beside(middle.node(0), [2]int32{i%5 - 2, (i/5 - 2) % m.e.rows()})
		for i := c.first; i < c.end; i++ {
			if s := c.spans[i]; s.footing != nothing && math.Abs(float64(s.low)-p[1]) <= m.e.Step+m.e.Steepest*m.e.Spacing && best == Unreachable {
				best, ok = m.classOf(c.area, i), true
			}
		}
	}
	return best, ok
}

// FloorBelow returns the highest place below a point at which the player's origin stands; false if there is none.
func (m *Map) FloorBelow(p geom.Vec3) (geom.Vec3, bool) {
	c := m.e.columnAt(p)
	for i := c.end - 1; i >= c.first; i-- {
		if c.spans[i].footing == floor && float64(c.spans[i].low) <= p[1] {
			return m.e.point(c.node(i)), true
		}
	}
	return p, false
}

// Arc is [Pilot.Arc].
func (m *Map) Arc(from, direction geom.Vec3) []geom.Vec3 { return m.e.pilot.Arc(from, direction) }

// Patch is a piece of floor, under the player's feet. In a planar map it is the line between its first two corners.
type Patch struct {
	Corners [4]geom.Vec3
	Class   Class
}

// Tiles visits the bounds of each tile that has floor, as they are seen from above, with what gives its patches.
func (m *Map) Tiles(visit func(bounds geom.Box, patches func() []Patch)) {
	for _, a := range m.e.all {
		if a.Tile == closedTile || a.Tile == openTile {
			continue
		}
		bounds := m.e.boundsOf(a.key)
		bounds.Min[1], bounds.Max[1] = m.e.within.Min[1], m.e.within.Max[1]
		visit(bounds, func() []Patch {
			if _, known := m.patches[a.key]; !known {
				m.patches[a.key] = m.patchesOf(a)
			}
			return m.patches[a.key]
		})
	}
}

// patchesOf merges floor of one class into rectangles, as far as each stays near a plane.
func (m *Map) patchesOf(a *area) (patches []Patch) {
	const flat = 0.06 // metres
	e, taken := m.e, make([]bool, len(a.spans))
	find := func(x, z int32, class Class, height, within float32) int32 {
		for c, i := a.column(min(x, Side-1), min(z, e.rows()-1)), int32(0); x < Side && z < e.rows() && c.first+i < c.end; i++ {
			s := c.first + i
			if a.spans[s].footing == floor && !taken[s] && m.classOf(a, s) == class && max(a.spans[s].low-height, height-a.spans[s].low) <= within {
				return s
			}
		}
		return -1
	}
	for i := range Side * e.rows() {
		c := a.column(i%Side, i/Side)
		for first := c.first; first < c.end; first++ {
			if a.spans[first].footing != floor || taken[first] {
				continue
			}
			x, z, class, base := int32(c.x), int32(c.z), m.classOf(a, first), a.spans[first].low
			slope := func(dx, dz int32) float32 {
				next := find(x+dx, z+dz, class, base, float32(e.Steepest*e.Spacing))
				if next < 0 || find(x+2*dx, z+2*dz, class, 2*a.spans[next].low-base, flat/4) < 0 {
					return 0
				}
				return a.spans[next].low - base
			}
			alongX, alongZ := slope(1, 0), slope(0, 1)
			at := func(dx, dz int32) int32 {
				return find(x+dx, z+dz, class, base+alongX*float32(dx)+alongZ*float32(dz), flat)
			}
			wide, deep := int32(1), int32(0)
			for at(wide, 0) >= 0 {
				wide++
			}
			for row := make([]int32, wide); ; deep++ {
				for dx := range row {
					row[dx] = at(int32(dx), deep)
				}
				if slices.Contains(row, -1) {
					break
				}
				for _, s := range row {
					taken[s] = true
				}
			}
			origin, patch := e.point(c.node(first)), Patch{Class: class}
			for corner, d := range [4]geom.Vec2{{0, 0}, {float64(wide), 0}, {float64(wide), float64(deep)}, {0, float64(deep)}} {
				d = d.Sub(geom.Vec2{0.5, 0.5})
				patch.Corners[corner] = origin.Add(geom.Vec3{d[0] * e.Spacing, e.Body.Min[1] + d[0]*float64(alongX) + d[1]*float64(alongZ), d[1] * e.Spacing})
			}
			patches = append(patches, patch)
		}
	}
	return patches
}
