package agent

import (
	"cmp"
	"math"
	"slices"

	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/play"
	"plinth/engine/plugins/internal/each"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/engine/world"
)

// crowd is the Agents and the players, as the last step left them.
type crowd struct {
	bodies []body  // along X
	bySlot []int32 // their indices, in the order of their slots
	widest float64
}

type body struct {
	slot           scene.Slot
	at             geom.Vec3
	radius, height float64
	player         bool
	settled        bool
	goal           geom.Vec3
}

func (c *crowd) gather(w *world.World, agents []each.Entry[state], characters []*schema.Type) {
	c.bodies, c.bySlot, c.widest = c.bodies[:0], c.bySlot[:0], 0
	add := func(b body) {
		if w.Flags(b.slot)&world.Hidden == 0 {
			b.at = w.Matrix(b.slot).Origin
			c.bodies, c.bySlot, c.widest = append(c.bodies, b), append(c.bySlot, int32(len(c.bodies))), max(c.widest, b.radius)
		}
	}
	for i := range agents {
		a, st := agents[i].Data.(*Agent), &agents[i].State
		add(body{slot: agents[i].Slot, radius: a.Radius, height: a.Height, settled: st.settled, goal: st.wayTo})
	}
	for _, t := range characters {
		for _, m := range w.Members(t) {
			radius, height := m.Data.(component.Character).Cylinder()
			add(body{slot: m.Slot, radius: radius, height: height, player: true})
		}
	}
	slices.SortStableFunc(c.bodies, func(a, b body) int { return cmp.Compare(a.at[0], b.at[0]) })
	slices.SortFunc(c.bySlot, func(a, b int32) int { return cmp.Compare(c.bodies[a].slot, c.bodies[b].slot) })
}

func (c *crowd) index(slot scene.Slot) int {
	if i, ok := slices.BinarySearchFunc(c.bySlot, slot, func(i int32, slot scene.Slot) int { return cmp.Compare(c.bodies[i].slot, slot) }); ok {
		return int(c.bySlot[i])
	}
	return -1
}

// find returns nil for an entity that is none of them.
func (c *crowd) find(slot scene.Slot) *body {
	if i := c.index(slot); i >= 0 {
		return &c.bodies[i]
	}
	return nil
}

// around visits the others on the same floor that come within a gap of one, each with the level way to it.
func (c *crowd) around(slot scene.Slot, gap float64, visit func(other *body, way geom.Vec3)) {
	at := c.index(slot)
	own := &c.bodies[at]
	for _, direction := range [2]int{-1, 1} {
		for i := at + direction; i >= 0 && i < len(c.bodies) && math.Abs(c.bodies[i].at[0]-own.at[0]) < own.radius+c.widest+gap; i += direction {
			other := &c.bodies[i]
			way, reach := other.at.Sub(own.at), own.radius+other.radius+gap
			if way[1] < own.height && -way[1] < other.height && way[0]*way[0]+way[2]*way[2] < reach*reach {
				visit(other, geom.Vec3{way[0], 0, way[2]})
			}
		}
	}
}

// queues reports whether an Agent is held up by one that has stopped nearer to the same place.
func (c *crowd) queues(slot scene.Slot, a *Agent, e errand) (held bool) {
	left := c.find(slot).at.Sub(e.to).Len()
	c.around(slot, 0.1, func(other *body, _ geom.Vec3) {
		nearer := other.at.Sub(e.to).Len()
		occupies := e.target == scene.Root && nearer < a.Radius+other.radius
		held = held || e.going && (occupies || other.settled && nearer < left-a.Radius/2 && other.goal.Sub(e.to).Len() < a.Radius)
	})
	return held
}

// steer returns an Agent's level way in this step. It goes round those ahead, and out of any that it overlaps.
func (c *crowd) steer(slot scene.Slot, a *Agent, velocity geom.Vec3, e errand) geom.Vec3 {
	const foresight = 0.5 // seconds
	speed, ahead := velocity.Len(), geom.Unit(velocity)
	right, gap := geom.Vec3{-ahead[2], 0, ahead[0]}, min(foresight*speed, 2)
	swerve := 0.0
	c.around(slot, gap, func(other *body, way geom.Vec3) {
		room, aside := a.Radius+other.radius, way.Dot(right)
		if way.Dot(ahead) > 0 && math.Abs(aside) < room && other.slot != e.target { // head on, both keep right
			swerve += math.Copysign(1, 0.01-aside) * min(1-(way.Len()-room)/gap, 1) * (1.2 - math.Abs(aside)/room)
		}
	})
	wanted := geom.Unit(ahead.Add(right.Mul(min(max(swerve, -1.5), 1.5)))).Mul(speed * play.Seconds)
	for _, degrees := range [4]float64{0, 50, 100, 150} { // in a jam all turn right, as at a roundabout
		sin, cos := geom.SinCos(degrees)
		way := wanted.Mul(cos).Add(geom.Vec3{-wanted[2], 0, wanted[0]}.Mul(sin))
		if by, free := c.giveWay(slot, a, way); free && by.Dot(way) >= 0.3*way.LenSqr() {
			return by
		}
	}
	by, _ := c.giveWay(slot, a, geom.Vec3{})
	return by
}

// giveWay takes off a way what would lead into others. It is false if giving way to one keeps taking it into another.
func (c *crowd) giveWay(slot scene.Slot, a *Agent, by geom.Vec3) (_ geom.Vec3, free bool) {
	most := by.Len() + 3*play.Seconds
	for pass := 0; pass < 4 && !free; pass++ {
		free = true
		c.around(slot, 2*most, func(other *body, way geom.Vec3) {
			toward, share := geom.Unit(way), 0.5
			if way.Len() < 1e-9 {
				sin, cos := geom.SinCos(137.5 * float64(slot+other.slot))
				toward = geom.Vec3{sin, 0, cos}.Mul(float64(cmp.Compare(slot, other.slot)))
			}
			if other.player {
				share = 1
			}
			if excess := by.Dot(toward) - share*(way.Len()-a.Radius-other.radius); excess > 1e-3 {
				by, free = by.Sub(toward.Mul(excess)), false
			}
		})
	}
	if by.Len() > most {
		by = geom.Unit(by).Mul(most)
	}
	return by, free
}
