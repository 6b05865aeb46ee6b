package upright

import (
	"slices"

	"plinth/engine/geom"
	"plinth/engine/renderable"
	"plinth/engine/scene"
)

// maxSubsteps is the most parts of a step. What would need more to pass a body is blocked.
const maxSubsteps = 1024

// ride is what the movers have done to a body in a step.
type ride struct {
	turn    float64   // degrees about the world's +Y
	carried geom.Vec3 // by what it stands on
}

// sweep takes the body through the step in parts so short that no mover gets past its axis: it is carried, lifted and pushed.
// Where there is no room for that, or it is pinned and would have to move, the movers there are blocked.
func (s *Stage) sweep(pinned bool) (r ride, blocked bool) {
	b := &s.Body
	start := b.Feet
	s.share, s.chosen = 0, geom.EmptyBox()
	s.lookAround()
	if len(s.near) == 0 {
		return r, false
	}
	if s.world.Teleported(b.On.Slot) && s.walledOff() {
		b.On, b.Standing = Footing{}, false
	}
	if !s.startsClear() { // it is let out of what it was put in
		b.Feet, r.turn = b.On.Carry(s.world, b.Feet, 0, 1)
		return r, false
	}
	for parts := 0; s.share < 1; parts++ {
		next := min(s.share+s.safeShare(), 1)
		feet, turn := b.On.Carry(s.world, b.Feet, s.share, next)
		if !s.world.Teleported(b.On.Slot) {
			r.carried = r.carried.Add(feet.Sub(b.Feet))
		}
		b.Feet, r.turn = feet, r.turn+turn
		if !s.makeRoom(next) || parts == maxSubsteps || pinned && b.Feet.Sub(start).Len() > b.knee/2 {
			return r, s.blockTouching()
		}
	}
	if pinned && b.Feet.Sub(start).Len() > slack || s.swallowed() {
		return r, s.blockTouching()
	}
	return r, false
}

// walledOff reports whether something stands between the body and where its footing teleports to. It is then left behind.
func (s *Stage) walledOff() bool {
	b := &s.Body
	to, _ := b.On.Carry(s.world, b.Feet, 0, 1)
	way := geom.Ray{Origin: b.Feet.Add(geom.Vec3{0, b.height / 2, 0}), Dir: to.Sub(b.Feet)}
	_, _, hits := s.solids.Raycast(way, 1, func(slot scene.Slot) bool { return s.collides(slot) && !s.world.Teleported(slot) })
	return hits
}

// lookAround chooses the movers again if the body has left the place that they were chosen for.
func (s *Stage) lookAround() {
	if needed := s.Body.reach(); !s.chosen.Holds(needed) {
		s.chosen = needed.Grown(s.Body.radius)
		s.chooseNear(s.chosen)
	}
}

// safeShare returns the part of the step in which no mover near the body goes more than a stride.
func (s *Stage) safeShare() float64 {
	share := 1.0
	for i := range s.near {
		m := &s.near[i]
		share = min(share, max(m.away-s.share, s.Body.stride/m.travel))
	}
	return share
}

func (s *Stage) showAt(share float64) {
	s.lookAround()
	s.share, s.Body.within = share, geom.EmptyBox()
	for i := range s.near {
		m := &s.near[i]
		if share < m.away {
			continue
		}
		m.now = s.world.Between(m.slot, share)
		m.bounds = m.own.Mapped(&m.now)
		for axis := 0; axis < 3 && m.slot != s.Body.On.Slot; axis++ {
			if gap := max(m.bounds.Min[axis]-s.chosen.Max[axis], s.chosen.Min[axis]-m.bounds.Max[axis]); gap > 0 {
				m.away = max(m.away, min(share+gap/m.travel, 1))
			}
		}
	}
	s.Body.gatherFaces()
}

func (s *Stage) startsClear() bool {
	s.showAt(0)
	_, clear := s.Body.clear(s.Body.Feet, s.Body.radius/2)
	return clear
}

// makeRoom puts the body on a floor that has come up under it, and pushes it out of walls. In the air it ducks under a ceiling.
func (s *Stage) makeRoom(share float64) bool {
	b := &s.Body
	s.showAt(share)
	limit := 0.75 * b.radius
	defer s.followPush()
	if !b.shift(geom.Vec3{0, s.lift(), 0}, limit) && (b.Standing || !b.shift(geom.Vec3{0, -s.drop(), 0}, limit)) {
		return false
	}
	rise := s.lift() // it may have been pushed up a slope or a step
	return rise == 0 || b.shift(geom.Vec3{0, rise, 0}, limit)
}

// followPush is for a body that has been pushed to where other movers are.
func (s *Stage) followPush() {
	if !s.chosen.Holds(s.Body.reach()) {
		s.showAt(s.share)
	}
}

// lift returns how far a floor has come above the feet, and makes that the body's footing.
func (s *Stage) lift() float64 {
	b := &s.Body
	f := b.highest(b.Feet, b.toe, slack, b.knee)
	if f.Slot == scene.Root {
		return 0
	}
	b.On, b.Standing = f.Footing, true
	return f.rise
}

// drop returns a stride, or the way to a floor that is nearer.
func (s *Stage) drop() float64 {
	b := &s.Body
	return min(b.stride, -b.highest(b.Feet, b.sole, -b.stride, slack).rise)
}

// swallowed reports whether something has teleported to where it is all round the body.
func (s *Stage) swallowed() bool {
	b := &s.Body
	middle := b.Feet.Add(geom.Vec3{1e-5, b.height / 2, 2e-5}) // off any edge
	for i := range s.near {
		m, above, below := &s.near[i], 0, 0
		if !m.teleports {
			continue
		}
		column := geom.Box{Min: geom.Vec3{middle[0], m.swept.Min[1], middle[2]}, Max: geom.Vec3{middle[0], m.swept.Max[1], middle[2]}}
		for _, f := range s.appendMoved(nil, m, column) {
			if _, crosses := (geom.Ray{Origin: middle, Dir: geom.Vec3{0, 1, 0}}).Triangle(f.Corners[0], f.Corners[1], f.Corners[2]); crosses {
				above++
			}
			if _, crosses := (geom.Ray{Origin: middle, Dir: geom.Vec3{0, -1, 0}}).Triangle(f.Corners[0], f.Corners[1], f.Corners[2]); crosses {
				below++
			}
		}
		if above%2 == 1 && below%2 == 1 {
			return true
		}
	}
	return false
}

// blockTouching blocks the movers at the body; or else the one that it stands on; or else all that are near.
func (s *Stage) blockTouching() bool {
	b := &s.Body
	touches := func(m *mover) bool {
		return slices.ContainsFunc(b.faces, func(f face) bool {
			_, ok := b.nearest(&f, b.Feet, b.radius+b.stride, slack, b.height+b.stride)
			return ok && f.Slot == m.slot
		})
	}
	return s.blockWhere(touches) || s.blockWhere(func(m *mover) bool { return m.slot == b.On.Slot }) || s.blockWhere(func(*mover) bool { return true })
}

func (s *Stage) blockWhere(guilty func(*mover) bool) (blocked bool) {
	for i := range s.near {
		if m := &s.near[i]; guilty(m) {
			blocked = s.world.Block(m.slot) || blocked
			blocked = m.posed && renderable.Of(s.world).Poses.Block(m.slot) || blocked
		}
	}
	return blocked
}
