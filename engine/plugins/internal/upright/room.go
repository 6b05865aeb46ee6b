package upright

import (
	"math"

	"plinth/engine/geom"
)

// room finds the shortest level push that takes a body out of several walls at
// once. Pushing it out of one after the other would make it shake in a corner.
type room struct {
	push  geom.Vec2
	walls [16]wall
	n     int
}

// wall allows the pushes that go at least so far along its unit normal.
type wall struct {
	normal geom.Vec2
	least  float64
}

// bound adds a wall that the present push leaves the body depth inside. It reports false if no push will do.
func (r *room) bound(normal geom.Vec2, depth float64) bool {
	added := wall{normal, r.push.Dot(normal) + depth}
	on, along := normal.Mul(added.least), geom.Vec2{-normal[1], normal[0]}
	low, high := math.Inf(-1), math.Inf(1)
	for _, w := range r.walls[:r.n] {
		switch gain, lack := w.normal.Dot(along), w.least-w.normal.Dot(on); {
		case gain > 1e-9:
			low = max(low, lack/gain)
		case gain < -1e-9:
			high = min(high, lack/gain)
		case lack > 0:
			return false
		}
	}
	if low > high || r.n == len(r.walls) {
		return false
	}
	r.push, r.walls[r.n], r.n = on.Add(along.Mul(min(max(0, low), high))), added, r.n+1
	return true
}
