package world

import (
	"plinth/engine/component"
	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/internal/bvh"
	"plinth/engine/scene"
)

// Solid is a component that says how its entity collides, whether that is visible or not.
// Without one, an entity collides as its mesh while it is visible.
type Solid interface {
	// Solid is given the box round the entity's geometry, which may be empty. It returns true
	// for that geometry itself, or else a box in the entity's space; an empty one for nothing.
	Solid(geometry geom.Box) (mesh bool, box geom.Box)
}

// Solids finds what collides. Any number of tasks may ask it, also while the world is drawn.
type Solids struct {
	world    *World
	wardrobe *wardrobe // that the looks are from; nil until the first use
	given    []*solid  // by slot; nil without a Solid
	tree     bvh.Tree  // of those, by slot
	stale    []scene.Slot
	isStale  scene.Set
}

type solid struct {
	bounds geom.Box // in the entity's space
	look   *look    // nil for the box itself
}

// Solids returns what collides in a world that runs. It is valid until the world next
// changes. The first call reads the whole scene, so a task must be given the result and not ask for it.
func (w *World) Solids() *Solids {
	s := &w.live.solids
	if s.wardrobe != w.objects.wardrobe {
		*s = Solids{world: w, wardrobe: w.objects.wardrobe}
		s.outdate(scene.Root)
	}
	if n := len(w.live.state); len(s.given) < n {
		s.given = grown(s.given, n)
	}
	for _, slot := range s.stale {
		if s.isStale.Has(slot) {
			s.refresh(slot)
		}
	}
	s.stale = s.stale[:0]
	s.tree.Commit()
	return s
}

// outdate notes that an entity has changed, and its descendants may have moved.
func (s *Solids) outdate(slot scene.Slot) {
	if s.wardrobe != nil && s.isStale.Put(slot, true) {
		s.stale = append(s.stale, slot)
	}
}

func (s *Solids) refresh(slot scene.Slot) {
	w := s.world
	s.isStale.Put(slot, false)
	if c := solidOf(w.Scene.At(slot)); c != nil && slot != scene.Root {
		s.place(slot, c)
	} else if s.given[slot] != nil {
		s.given[slot] = nil
		s.tree.Remove(int32(slot))
	}
	for child := range w.Scene.Children(slot) {
		s.refresh(child)
	}
}

func solidOf(e *scene.Entity) Solid {
	for i := 0; e != nil && i < len(e.Components); i++ {
		if c, ok := e.Components[i].Data.(Solid); ok {
			return c
		}
	}
	return nil
}

func (s *Solids) place(slot scene.Slot, c Solid) {
	if s.given[slot] == nil {
		s.given[slot] = new(solid)
	}
	l := s.world.lookOf(s.world.Scene.At(slot), slot)
	if mesh, box := c.Solid(l.bounds); mesh {
		*s.given[slot] = solid{l.bounds, l}
	} else {
		*s.given[slot] = solid{box, nil}
	}
	if bounds, ok := s.given[slot].stand(s.world.Matrix(slot)); ok {
		s.tree.Set(int32(slot), &bounds)
	} else {
		s.tree.Remove(int32(slot))
	}
}

// stand returns a solid's bounds in the world; false if it has none, or they are out of reach.
func (g *solid) stand(m *geom.Affine) (geom.Box, bool) {
	bounds := g.bounds.Mapped(m)
	return bounds, !bounds.Empty() && m.Within(reach) && bounds.Min.Len()+bounds.Max.Len() < reach
}

// nudge is [bvh.Tree.Nudge] for an entity that now has the matrix m, and is true if there is nothing to do.
func (s *Solids) nudge(slot scene.Slot, m *geom.Affine) bool {
	if int(slot) >= len(s.given) || s.given[slot] == nil || s.given[slot].bounds.Empty() {
		return true
	}
	bounds, ok := s.given[slot].stand(m)
	return ok && s.tree.Nudge(int32(slot), &bounds)
}

// Sketch draws one of an entity's components. A Solid's box is drawn as it fits the entity's geometry.
func (w *World) Sketch(b *debugdraw.Buffer, slot scene.Slot, c component.Sketcher, s debugdraw.Style) {
	if solid, ok := c.(Solid); !ok {
		c.Sketch(b, w.Matrix(slot), s)
	} else if mesh, box := solid.Solid(w.BoundsOf(w.Scene.At(slot))); !mesh {
		b.Box(box, w.Matrix(slot), s)
	}
}
