// Package collision finds what a thing that moves in 3D runs into. It follows a World, and touches nothing else.
package collision

import (
	"plinth/engine/component"
	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/internal/bvh"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/engine/world"
)

// Shaper is a component that says how its entity collides, whether that is visible or not.
// Without one, an entity collides as its mesh while it is visible.
type Shaper interface {
	// CollisionShape is given the box round the entity's geometry, which may be empty. It returns true
	// for that geometry itself, or else a box in the entity's space; an empty one for nothing.
	CollisionShape(geometry geom.Box) (mesh bool, box geom.Box)
}

// Solids is what collides in one world. Any number of tasks may ask it, also while the world is drawn.
type Solids struct {
	world  *world.World
	drawn  *renderable.Set
	shapes []*shape // by slot; nil without a Shaper
	tree   bvh.Tree // of those, by slot
}

type shape struct {
	bounds geom.Box              // in the entity's space
	mesh   *renderable.Prototype // nil for the box itself
}

// Of returns what collides in a world. The first call reads the whole scene, so a task must be given the result and not ask for it.
func Of(w *world.World) *Solids {
	s, ok := world.Find[*Solids](w)
	if !ok {
		s = &Solids{world: w, drawn: renderable.Of(w)}
		w.Attach(s)
	}
	return s
}

// Reset implements [world.Follower].
func (s *Solids) Reset() { s.shapes, s.tree = nil, bvh.Tree{} }

// Begin implements [world.Batcher].
func (s *Solids) Begin(int) {
	s.shapes = append(s.shapes, make([]*shape, s.world.Scene.Slots()-len(s.shapes))...)
}

// Commit implements [world.Batcher].
func (s *Solids) Commit() { s.tree.Commit() }

// Update implements [world.Updater].
func (s *Solids) Update(slot scene.Slot, _ world.Change) {
	if c := shaperOf(s.world.Scene.At(slot)); c != nil {
		s.place(slot, c)
	} else if s.shapes[slot] != nil {
		s.shapes[slot] = nil
		s.tree.Remove(int32(slot))
	}
}

func shaperOf(e *scene.Entity) Shaper {
	for i := 0; e != nil && i < len(e.Components); i++ {
		if c, ok := e.Components[i].Data.(Shaper); ok {
			return c
		}
	}
	return nil
}

func (s *Solids) place(slot scene.Slot, c Shaper) {
	if s.shapes[slot] == nil {
		s.shapes[slot] = new(shape)
	}
	geometry := s.drawn.Prototype(slot)
	if mesh, box := c.CollisionShape(geometry.Bounds); mesh {
		*s.shapes[slot] = shape{geometry.Bounds, geometry}
	} else {
		*s.shapes[slot] = shape{box, nil}
	}
	if bounds, ok := s.shapes[slot].worldBounds(s.world.Matrix(slot)); ok {
		s.tree.Set(int32(slot), &bounds)
	} else {
		s.tree.Remove(int32(slot))
	}
}

// worldBounds is false if the shape has none, or they are out of reach.
func (s *shape) worldBounds(m *geom.Affine) (geom.Box, bool) {
	bounds := s.bounds.Mapped(m)
	return bounds, !bounds.Empty() && m.Within(renderable.Reach) && bounds.Min.Len()+bounds.Max.Len() < renderable.Reach
}

// Move implements [world.Mover].
func (s *Solids) Move(slot scene.Slot, m *geom.Affine) bool {
	if s.shapes[slot] == nil || s.shapes[slot].bounds.Empty() {
		return true
	}
	bounds, ok := s.shapes[slot].worldBounds(m)
	return ok && s.tree.Nudge(int32(slot), &bounds)
}

// RefitBranch implements [world.Mover].
func (s *Solids) RefitBranch(branch int) { s.tree.RefitBranch(branch) }

// RefitTop implements [world.Mover].
func (s *Solids) RefitTop() { s.tree.RefitTop() }

// Bytes implements [world.Sizer].
func (s *Solids) Bytes() int { return s.tree.Bytes() }

// WorldSketcher is a [component.Sketcher] that draws more of its entity while that is selected.
type WorldSketcher interface {
	SketchInWorld(*debugdraw.Buffer, *world.World, scene.Slot, debugdraw.Style)
}

// Sketch draws one of an entity's components. A Shaper's box is drawn as it fits the entity's geometry.
func Sketch(w *world.World, b *debugdraw.Buffer, slot scene.Slot, c component.Sketcher, s debugdraw.Style) {
	if shaper, ok := c.(Shaper); !ok {
		c.Sketch(b, w.Matrix(slot), s)
	} else if mesh, box := shaper.CollisionShape(renderable.Of(w).BoundsOf(w.Scene.At(slot))); !mesh {
		b.Box(box, w.Matrix(slot), s)
	}
}
