package reach

import (
	"cmp"
	"hash/maphash"
	"math"
	"slices"

	"plinth/engine/geom"
	"plinth/engine/scene"
)

// Spot is somewhere to get to: a sphere that the player's middle line must enter, or a box that its body must touch, or either.
type Spot struct {
	Slot   scene.Slot
	Center geom.Vec3
	Radius float64
	Box    geom.Box    // which may be empty
	Matrix geom.Affine // of that, into the world
}

// spot is a Spot for one player.
type spot struct {
	Spot
	into   geom.Affine
	bounds geom.Box // of the origins that touch it
	body   geom.Box
	planar bool
}

func (a *Abilities) spot(of Spot) *spot {
	s := &spot{Spot: of, bounds: of.Box.Mapped(&of.Matrix), body: a.Body, planar: a.Planar}
	for i := range s.Matrix.Axes { // a flat one has a space too
		if s.Matrix.Axes[i].Len() < 1e-9 {
			s.Matrix.Axes[i] = geom.Unit(s.Matrix.Axes[(i+1)%3].Cross(s.Matrix.Axes[(i+2)%3])).Mul(1e-9)
		}
	}
	s.into, _ = s.Matrix.Inverse() // or else it is no more than a line
	if of.Radius > 0 {
		s.bounds.Join(new(geom.Box{Min: of.Center, Max: of.Center}).Grown(of.Radius))
	}
	s.bounds = geom.Box{Min: s.bounds.Min.Sub(a.Body.Max), Max: s.bounds.Max.Sub(a.Body.Min)}
	if a.Planar {
		s.bounds.Min[2], s.bounds.Max[2] = -math.MaxFloat32, math.MaxFloat32
	}
	return s
}

// nearest returns a point of it that is near a player at some height from low to high, and how far it is from touching that.
func (s *spot) nearest(at geom.Vec3, low, high float64) (point geom.Vec3, gap float64) {
	gap = math.Inf(1)
	if s.Radius > 0 {
		line, top := at, high
		if s.planar {
			line[2] = s.Center[2]
		} else {
			top += s.body.Max[1]
		}
		line[1] = min(max(s.Center[1], low), top)
		point, gap = s.Center, line.Sub(s.Center).Len()-s.Radius
	}
	if s.Box.Empty() {
		return point, gap
	}
	on := s.Matrix.Point(s.Box.Center())
	for range 3 { // each time nearer, in a box that is tilted
		at[1] = min(max(on[1], low+s.body.Min[1]), high+s.body.Max[1])
		if s.planar {
			at[2] = on[2]
		}
		on = s.Matrix.Point(s.Box.Nearest(s.into.Point(at)))
	}
	beside := math.Hypot(on[0]-at[0], on[2]-at[2]) - s.body.Max[0]
	if apart := max(beside, low+s.body.Min[1]-on[1], on[1]-high-s.body.Max[1]); apart < gap {
		return on, apart
	}
	return point, gap
}

func (s *spot) touches(at geom.Vec3) bool {
	if s.bounds.Distance(at) > 0 {
		return false
	}
	_, gap := s.nearest(at, at[1], at[1])
	return gap <= 1e-9
}

// Leg is a part of a way that the lattice cannot vouch for.
type Leg struct {
	From, To geom.Vec3
	// Via is the lattice's way between the two, as it is seen from above.
	Via []geom.Vec3
	// Aloft says that there is nothing under From that the pilot knows of, so that it must set out at once.
	Aloft bool
	// Placed says that the player is put at From, and cannot jump from there.
	Placed bool
	// Thorough asks for many ways to be tried, such as jumps from further back, as this is the first leg to that part of the floor.
	Thorough bool
	// Airborne is false of a squeeze, which is made on foot.
	Airborne bool

	tolerance, step, lower float64 // how far it may end beside To, above it and below it
	passed                 float64 // how near a point of Via must come
	depth                  float64 // that it may go below its ends
	soft                   bool    // likewise of To
	touch                  *spot   // or nil
	exits                  []*spot
}

// Outcome is how a leg stands after a step.
type Outcome uint8

// The outcomes.
const (
	Going Outcome = iota
	Made
	Failed
)

// Judge is told where the player is after each step.
func (l *Leg) Judge(at geom.Vec3, standing bool) Outcome {
	const lost = 1.5 // metres below both ends
	near := math.Hypot(at[0]-l.To[0], at[2]-l.To[2]) <= l.tolerance
	switch {
	case l.touch != nil && l.touch.touches(at):
		return Made
	case slices.ContainsFunc(l.exits, func(s *spot) bool { return s.touches(at) }):
		return Failed
	case l.touch == nil && near && at[1] >= l.To[1]-l.lower && (l.soft || standing && at[1] <= l.To[1]+l.step):
		return Made
	case at[1] < min(l.From[1], l.To[1])-lost-l.depth:
		return Failed
	}
	return Going
}

// Aim returns the point to steer at: To, or with the number of a point of Via, the first from there on that is not yet passed.
func (l *Leg) Aim(at geom.Vec3, next *int) geom.Vec3 {
	for ; *next < len(l.Via); *next++ {
		if p := l.Via[*next]; math.Hypot(at[0]-p[0], at[2]-p[2]) > l.passed {
			return p
		}
	}
	return l.To
}

// Bounds holds its points.
func (l *Leg) Bounds() geom.Box {
	bounds := geom.Box{Min: l.From, Max: l.From}
	bounds.Add(l.To)
	for _, p := range l.Via {
		bounds.Add(geom.Vec3{p[0], l.From[1], p[2]})
	}
	return bounds
}

// LegKey is equal for legs that are.
type LegKey struct {
	from, to                                geom.Vec3
	aloft, placed, airborne, thorough, soft bool
	tolerance                               float64
	rest                                    uint64 // a hash
}

var seed = maphash.MakeSeed()

// Key returns its own.
func (l *Leg) Key() LegKey {
	var h maphash.Hash
	h.SetSeed(seed)
	for _, p := range l.Via {
		maphash.WriteComparable(&h, p)
	}
	for _, s := range append(slices.Clip(l.exits), cmp.Or(l.touch, new(spot))) {
		maphash.WriteComparable(&h, s.Spot)
	}
	return LegKey{l.From, l.To, l.Aloft, l.Placed, l.Airborne, l.Thorough, l.soft, l.tolerance, h.Sum64()}
}

// Track is how a leg has been made.
type Track struct {
	Moves []Move
	End   geom.Vec3
}

// Move is the input of one step.
type Move struct {
	Way  geom.Vec2 // along X and Z, as a share of the player's fastest
	Jump bool
}
