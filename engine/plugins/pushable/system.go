package pushable

import (
	"cmp"
	"slices"

	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/play"
	"plinth/engine/plugins/internal/each"
	"plinth/engine/plugins/internal/upright"
	"plinth/engine/scene"
	"plinth/engine/world"
)

const (
	rounding = 0.06 // metres, of its upright edges; and the step that it slides over
	maxSlope = 35
	// napSteps is how long one that lies still goes without a look at its floor, which may have been reshaped.
	napSteps = 20
)

// Its turn comes before the Walker's, which may ride on it.
func init() {
	play.Register(play.Plugin{Name: "Pushable", Moves: 38, After: []string{"Skinning"}, Start: start})
}

// system has one task, which goes from the lowest up, so that each rides on what is under it.
type system struct {
	each.States[state]
	level *play.Level
	stage upright.Stage
	order []upright.Member
	run   func(*play.Step)
}

type state struct {
	upright.State
	push        geom.Vec3 // for the next step
	pushed      bool      // in this one
	self, floor *scene.Entity
	floorFlags  world.Flags
}

func start(l *play.Level) play.System {
	sys := &system{level: l}
	sys.stage.Ignores = sys.ignores
	sys.run = func(s *play.Step) {
		for _, e := range sys.order {
			s.Subject = e.Slot
			sys.step(s, scene.Get[Pushable](s.World.Scene.At(e.Slot)), sys.Find(e.Slot))
		}
	}
	play.On(l, func(p upright.Push) {
		if st := sys.Find(p.Slot); st != nil && cmp.Or(cmp.Compare(p.By.Len(), st.push.Len()), slices.Compare(p.By[:], st.push[:])) > 0 {
			st.push = p.By
		}
	})
	return sys
}

func (sys *system) Plan(f *play.Frame) {
	sys.Begin(f.World.Members(Type), sys.level.Steps)
	sys.order = sys.order[:0]
	for i := range sys.Now {
		sys.order = append(sys.order, upright.Member{Slot: sys.Now[i].Slot, State: &sys.Now[i].State.State})
	}
	if len(sys.order) > 0 {
		height := func(e upright.Member) float64 { return f.World.Matrix(e.Slot).Origin[1] + e.State.Offset[1] }
		slices.SortStableFunc(sys.order, func(a, b upright.Member) int { return cmp.Compare(height(a), height(b)) })
		sys.stage.Open(f.World)
		f.Add(sys.run)
	}
}

// ignores is true of players, who keep out of its way themselves, and of what is stacked on it.
func (sys *system) ignores(self, slot scene.Slot) bool {
	tree := sys.level.World.Scene
	if upright.OwnerOf[component.Character](tree, slot) != scene.Root {
		return true
	}
	for range sys.Now {
		st := sys.Find(upright.OwnerOf[component.Prop](tree, slot))
		if st == nil || st.On.Slot == scene.Root || tree.At(st.On.Slot) == nil {
			return false
		}
		slot = st.On.Slot
		if tree.Under(slot, self) {
			return true
		}
	}
	return false
}

// under returns the state of the one that another stands on, or nil.
func (sys *system) under(st *state) *state {
	if tree := sys.level.World.Scene; tree.At(st.On.Slot) != nil {
		return sys.Find(upright.OwnerOf[component.Prop](tree, st.On.Slot))
	}
	return nil
}

func (sys *system) step(s *play.Step, p *Pushable, st *state) {
	w, slot, way := s.World, s.Subject, st.push
	st.push, st.pushed = geom.Vec3{}, way != geom.Vec3{}
	if below := sys.under(st); below != nil && below.pushed { // which takes it along
		way, st.pushed = geom.Vec3{}, true
	}
	if w.Flags(slot)&world.Hidden != 0 || w.Dragged(slot) || !sys.measure(w, slot, st) {
		st.Skip()
		return
	}
	floorMoved := st.FloorMoved(w)
	placed, next := st.Resume(w, slot), *w.NextLocal(slot)
	b := sys.stage.Enter(slot, &st.Shape, st.Feet, st.Standing)
	if st.undisturbed(w, slot) && !placed && !floorMoved && way == (geom.Vec3{}) && (sys.level.Steps+int(slot))%napSteps != 0 {
		b.On = st.On
	} else {
		st.move(s, p, b, way)
	}
	teleports := st.Rest(&sys.stage, b, next.Rotation[1])
	st.Write(w, slot, &next)
	if teleports {
		*s.Teleport(slot) = next
	} else if next != *w.NextLocal(slot) || w.Blocked(slot) {
		*s.Move(slot) = next
	}
}

// undisturbed reports whether it stands as it did, on what it did, and remembers how that is now.
func (st *state) undisturbed(w *world.World, slot scene.Slot) bool {
	self, floor, flags := w.Scene.At(slot), w.Scene.At(st.On.Slot), w.Flags(st.On.Slot)&world.Hidden
	same := st.On.Slot != scene.Root && floor != nil && st.floor != nil && floor.SharesComponents(st.floor) && flags == st.floorFlags && self.SharesComponents(st.self)
	st.self, st.floor, st.floorFlags = self, floor, flags
	return same
}

func (st *state) move(s *play.Step, p *Pushable, b *upright.Body, way geom.Vec3) {
	b.Free()
	if !b.Standing {
		way = st.Drift
	} else if most := p.Speed * play.Seconds; way.Len() > most {
		way = geom.Unit(way).Mul(most)
	}
	b.Walk(way)
	b.PushProps(s, way)
	st.Rising = b.Gravitate(st.Rising, p.Gravity, play.Seconds)
}

// measure fits the body to the entity. It is false if nothing of that collides.
func (sys *system) measure(w *world.World, slot scene.Slot, st *state) bool {
	frame := geom.Euler(geom.Vec3{0, upright.Heading(w.Matrix(slot)), 0})
	frame.Origin = w.Matrix(slot).Origin
	into, _ := frame.Inverse() // it only turns
	bounds := sys.stage.Solids().SubtreeBounds(slot, &into)
	if bounds.Empty() {
		return false
	}
	half, middle := upright.Planar(bounds.Size()).Mul(0.5), bounds.Center()
	radius := max(min(rounding, half[0]/2, half[1]/2), rounding/10)
	core := upright.Rectangle{Half: geom.Vec2{max(half[0]-radius, 1e-3), max(half[1]-radius, 1e-3)}, Across: upright.Planar(frame.Axes[0])}
	st.Shape = upright.Shape{Radius: radius, Height: max(bounds.Size()[1], 2*radius), Step: rounding, MaxSlope: maxSlope, Core: core}
	st.Offset = frame.Vector(geom.Vec3{middle[0], bounds.Min[1], middle[2]})
	return true
}

// Resolve makes it a [play.Resolver].
func (sys *system) Resolve(s *play.Step) (blocked bool) { return sys.stage.Resolve(s, sys.order) }
