package blockout

import (
	"maps"
	"slices"

	"plinth/engine/geom"
	"plinth/engine/internal/bvh"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/engine/world"
	"plinth/internal/brep"
)

// carving follows the bodies that depend on more than one component: sweeps, rooms, cutters and what those target.
// A change costs what lies near it.
type carving struct {
	world    *world.World
	members  map[scene.Slot]member
	has      scene.Set // the keys of members
	tree     bvh.Tree  // of those with a box
	targeted map[scene.ID]int
	touched  []scene.Slot // since the last Propagate
}

type member struct {
	box     geom.Box   // in the world, before carving
	targets []scene.ID // of a cutter
	shapes  bool       // it is a cutter or a room, and so shapes others
	shown   uint64     // the hash of the recipe that it shows; 0 if it shows its own geometry
}

func init() { world.Register(func(w *world.World) world.Follower { return &carving{world: w} }) }

// Reset implements [world.Follower].
func (c *carving) Reset() {
	*c = carving{world: c.world, members: map[scene.Slot]member{}, targeted: map[scene.ID]int{}}
}

// Fork implements [world.Forker].
func (c *carving) Fork(into *world.World) (world.Follower, []scene.Slot) {
	return &carving{into, maps.Clone(c.members), c.has.Clone(), c.tree.Clone(), maps.Clone(c.targeted), nil}, nil
}

// Update implements [world.Updater].
func (c *carving) Update(slot scene.Slot, change world.Change) {
	if c.has.Has(slot) || (change&world.Restyled != 0 || len(c.targeted) > 0) && c.belongs(slot) {
		c.touched = append(c.touched, slot)
	}
}

// Move implements [world.Mover].
func (c *carving) Move(slot scene.Slot, _ *geom.Affine) bool { return !c.has.Has(slot) }

// RefitBranch implements [world.Mover].
func (*carving) RefitBranch(int) {}

// RefitTop implements [world.Mover].
func (*carving) RefitTop() {}

func (c *carving) belongs(slot scene.Slot) bool {
	s := c.world.Scene
	e := s.At(slot)
	for i := 0; e != nil && i < len(e.Components); i++ {
		if t := e.Components[i].Type; t == CutterType || t == RoomType || t == SweepType {
			return HasBody(e)
		}
	}
	if len(c.targeted) == 0 || !HasBody(e) {
		return false
	}
	for slot != scene.Root && c.targeted[s.At(slot).ID] == 0 {
		slot = s.Parent(slot)
	}
	return slot != scene.Root
}

// Propagate implements [world.Propagator].
func (c *carving) Propagate() (changed []scene.Slot) {
	if len(c.touched) == 0 {
		return nil
	}
	var stirred []geom.Box
	for i := 0; i < len(c.touched); i++ { // a new target adds to them
		slot := c.touched[i]
		before := c.members[slot]
		for _, m := range [2]member{before, c.admit(slot, before)} {
			if m.shapes {
				stirred = append(stirred, m.box)
			}
		}
	}
	c.tree.Commit()
	stale := c.touched
	c.touched = nil
	if len(stirred) > len(c.members)/2 {
		stale, stirred = slices.AppendSeq(stale, maps.Keys(c.members)), nil
	}
	for _, box := range stirred {
		for _, slot := range c.near(box) {
			stale = append(stale, slot)
			if c.isRoom(slot) { // it may rank otherwise among its own neighbours now
				stale = append(stale, c.near(c.members[slot].box)...)
			}
		}
	}
	slices.Sort(stale)
	for _, slot := range slices.Compact(stale) {
		if c.show(slot) {
			changed = append(changed, slot)
		}
	}
	return changed
}

// admit brings an entity's membership up to date. One that has left stays among the members until it is shown as it should be.
func (c *carving) admit(slot scene.Slot, before member) member {
	s, now := c.world.Scene, member{box: geom.EmptyBox(), shown: before.shown}
	belongs := c.belongs(slot)
	if e, m := s.At(slot), c.world.Matrix(slot); belongs {
		source, from := sourceOf(e)
		if _, solid := m.Inverse(); solid && m.Within(1e9) {
			now.box = new(source.extent(e)).Mapped(m)
		}
		now.shapes = from.Type == RoomType
		if cutter := scene.Get[Cutter](e); cutter != nil {
			now.targets, now.shapes = cutter.Targets, true
		}
	}
	for _, id := range now.targets {
		c.targeted[id]++
		if target := s.Slot(id); c.targeted[id] == 1 && target != scene.Root && s.At(target) != nil {
			c.touched = append(c.touched, slices.DeleteFunc(s.Subtree(nil, target), func(slot scene.Slot) bool { return !HasBody(s.At(slot)) })...)
		}
	}
	for _, id := range before.targets {
		c.targeted[id]--
		if c.targeted[id] == 0 {
			delete(c.targeted, id)
		}
	}
	if !now.box.Empty() {
		c.tree.Set(int32(slot), &now.box)
	} else if c.has.Has(slot) && !before.box.Empty() {
		c.tree.Remove(int32(slot))
	}
	c.members[slot] = now
	c.has.Put(slot, true)
	return now
}

// near lists the members that touch a box, in the order of their slots.
func (c *carving) near(box geom.Box) (slots []scene.Slot) {
	margin := geom.Vec3{1, 1, 1}.Mul(brep.Tolerance)
	c.tree.Box(&geom.Box{Min: box.Min.Sub(margin), Max: box.Max.Add(margin)}, func(i int32) bool {
		if brep.Near(new(c.members[scene.Slot(i)].box), &box) {
			slots = append(slots, scene.Slot(i))
		}
		return true
	})
	slices.Sort(slots)
	return slots
}

// cutterShown is what a cutter has in place of a recipe's hash.
const cutterShown = 1<<64 - 1

// show reports whether it has changed what an entity shows.
func (c *carving) show(slot scene.Slot) bool {
	m, e, drawn := c.members[slot], c.world.Scene.At(slot), renderable.Of(c.world)
	var substitute renderable.Substitute
	belongs := c.belongs(slot)
	if belongs && scene.Get[Cutter](e) != nil {
		substitute.Key = cutterShown
	} else if belongs {
		_, from := sourceOf(e)
		if r := c.recipe(slot); len(r.cutters)+len(r.neighbours) > 0 || from.Type == SweepType {
			substitute = renderable.Substitute{Generator: r, Key: r.hash(), For: from}
		}
	}
	changed := substitute.Key != m.shown
	if changed {
		drawn.Substitute(slot, substitute)
	}
	m.shown = substitute.Key
	c.members[slot] = m
	if !belongs {
		if !m.box.Empty() {
			c.tree.Remove(int32(slot))
			c.tree.Commit()
		}
		delete(c.members, slot)
		c.has.Put(slot, false)
	}
	return changed && e != nil
}

// Carved returns an entity's body as it shows. It is false for a cutter, and for what has no body.
func Carved(w *world.World, slot scene.Slot) (Body, bool) {
	if e := w.Scene.At(slot); !HasBody(e) || scene.Get[Cutter](e) != nil {
		return Body{}, false
	}
	c, _ := world.Find[*carving](w) // every world has one
	b, _ := c.recipe(slot).body()   // what is wrong with it is among the problems
	return b, true
}
