package upright

import (
	"math"
	"slices"

	"plinth/engine/collision"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/engine/world"
)

// Stage is a running level as one body after another meets it: as the last step left it, or on its way to the next.
type Stage struct {
	Body Body
	// Ignores, unless nil, names more entities that the body passes through, beside its own.
	Ignores func(self, other scene.Slot) bool

	world  *world.World
	solids *collision.Solids
	self   scene.Slot
	share  float64 // of the step, that the movers have made

	chosen     geom.Box       // for which near has them
	region     geom.Box       // in which all has every mover
	all, near  []mover        `checkpoint:"-"` // and those of them that may meet the body
	posedFaces []posedFace    `checkpoint:"-"`
	subtree    []scene.Slot   `checkpoint:"-"`
	posers     []*schema.Type `checkpoint:"-"`
}

// mover is an entity that collides, and is moved or posed anew in this step.
type mover struct {
	slot      scene.Slot
	own       geom.Box // in its space
	swept     geom.Box
	now       geom.Affine // at the stage's share of the step
	bounds    geom.Box    // likewise
	away      float64     // the share up to which it keeps away from the body, so that those two need not be kept up
	travel    float64
	posed     bool
	teleports bool
}

// posedFace is in its entity's space.
type posedFace struct {
	renderable.Face
	next [3]geom.Vec3
}

// Open readies it for the bodies of a step. No task may call it.
func (s *Stage) Open(w *world.World) {
	if s.posers == nil {
		s.posers = schema.Implementing[component.Poser]()
	}
	s.world, s.solids = w, collision.Of(w)
}

// Solids returns what collides.
func (s *Stage) Solids() *collision.Solids { return s.solids }

// Enter puts the Body of an entity among the faces as the last step left them.
func (s *Stage) Enter(self scene.Slot, shape *Shape, feet geom.Vec3, standing bool) *Body {
	s.self, s.near = self, s.near[:0]
	s.Body.Place(s, shape, feet, standing)
	return &s.Body
}

func (s *Stage) collides(slot scene.Slot) bool {
	return !s.world.Scene.Under(slot, s.self) && (s.Ignores == nil || !s.Ignores(s.self, slot))
}

func (s *Stage) isNear(slot scene.Slot) bool {
	return slices.ContainsFunc(s.near, func(m mover) bool { return m.slot == slot })
}

// AppendFaces makes it [Surroundings].
func (s *Stage) AppendFaces(to []renderable.Face, within geom.Box) []renderable.Face {
	s.solids.Faces(within, func(slot scene.Slot) bool { return s.collides(slot) && !s.isNear(slot) }, func(f renderable.Face) { to = append(to, f) })
	for i := range s.near {
		if s.near[i].bounds.Touches(&within) {
			to = s.appendMoved(to, &s.near[i], within)
		}
	}
	return to
}

func (s *Stage) appendMoved(to []renderable.Face, m *mover, within geom.Box) []renderable.Face {
	now := m.now
	add := func(f renderable.Face, by *geom.Affine) {
		for i, corner := range f.Corners {
			f.Corners[i] = by.Point(corner)
		}
		if f.Touches(&within) {
			to = append(to, f)
		}
	}
	if m.posed {
		for _, f := range s.posedFaces {
			if f.Slot == m.slot {
				f.Corners = mix(f.Corners, f.next, s.share)
				add(f.Face, &now)
			}
		}
		return to
	}
	before := s.world.Matrix(m.slot)
	out, wasSolid := before.Inverse()
	if back, solid := now.Inverse(); solid && wasSolid {
		motion, undo := now.Mul(&out), before.Mul(&back)
		s.solids.Faces(within.Mapped(&undo), func(slot scene.Slot) bool { return slot == m.slot }, func(f renderable.Face) { add(f, &motion) })
	}
	return to
}

// findMovers lists those that may enter a region in this step. It costs as much as all that moves.
func (s *Stage) findMovers(region geom.Box) {
	w, poses := s.world, renderable.Of(s.world).Poses
	s.region, s.all = region, s.all[:0]
	w.Moving(func(slot scene.Slot) {
		if !poses.Changing(slot) || !s.solids.Deforms(slot) {
			s.consider(slot, s.solids.Bounds(slot), false)
		}
	})
	for _, t := range s.posers {
		for _, m := range w.Members(t) {
			if poses.Changing(m.Slot) && s.solids.Deforms(m.Slot) {
				bounds := poses.Current(m.Slot).Bounds
				bounds.Join(poses.Next(m.Slot).Bounds)
				s.consider(m.Slot, bounds, true)
			}
		}
	}
}

func (s *Stage) consider(slot scene.Slot, own geom.Box, posed bool) {
	if own.Empty() {
		return
	}
	w := s.world
	m := mover{slot: slot, own: own, swept: own.Mapped(w.Matrix(slot)), posed: posed, teleports: w.Teleported(slot)}
	m.travel = w.Travel(slot, &m.swept)
	if loose := m.swept.Grown(m.travel); !m.teleports && !loose.Touches(&s.region) || !posed && !w.IsMoving(slot) {
		return
	}
	m.measure(w)
	if m.swept.Touches(&s.region) {
		s.all = append(s.all, m)
	}
}

// measure narrows its travel, and finds the box that it sweeps.
func (m *mover) measure(w *world.World) {
	parts, before, furthest := 1, *w.Matrix(m.slot), 0.0
	if m.travel > 0.1 {
		parts = 8
	}
	for part := 1; part <= parts; part++ {
		after := w.Between(m.slot, float64(part)/float64(parts))
		m.swept.Join(m.own.Mapped(&after))
		for i := range 8 {
			furthest = max(furthest, after.Point(m.own.Corner(i)).Sub(before.Point(m.own.Corner(i))).Len())
		}
		before = after
	}
	m.travel = min(m.travel, 1.5*furthest*float64(parts))
	m.swept = m.swept.Grown(m.travel / float64(4*parts)) // it swings out between two parts
}

// chooseNear takes the movers that may enter a box.
func (s *Stage) chooseNear(within geom.Box) {
	if !s.region.Holds(within) {
		s.region.Join(within)
		s.findMovers(s.region.Grown(2))
	}
	s.near, s.posedFaces = s.near[:0], s.posedFaces[:0]
	for _, m := range s.all {
		if !m.swept.Touches(&within) || !s.collides(m.slot) || OwnerOf[component.Character](s.world.Scene, m.slot) != scene.Root {
			continue
		}
		m.posed = m.posed && renderable.Of(s.world).Poses.Changing(m.slot) // either may have been blocked
		if m.posed {
			m.travel += s.sweepPose(&m, within)
		} else if !s.world.IsMoving(m.slot) {
			continue
		}
		s.near = append(s.near, m)
	}
}

// sweepPose lists the faces that may enter a box, and returns how far the pose moves any of them.
func (s *Stage) sweepPose(m *mover, within geom.Box) (travel float64) {
	matrix, wide, local := s.world.Matrix(m.slot), within.Grown(m.travel), geom.EmptyBox()
	for _, at := range [2]geom.Affine{*matrix, s.world.NextMatrix(m.slot)} {
		if into, solid := at.Inverse(); solid {
			local.Join(wide.Mapped(&into))
		}
	}
	renderable.Of(s.world).Poses.Sweep(m.slot, local, func(f renderable.Face, next [3]geom.Vec3) {
		s.posedFaces = append(s.posedFaces, posedFace{f, next})
		for i := range next {
			travel = max(travel, matrix.Vector(next[i].Sub(f.Corners[i])).Len())
		}
	})
	return travel
}

// OwnerOf returns an entity, or else its nearest ancestor, that has a component which is an I; or Root.
func OwnerOf[I any](s *scene.Scene, slot scene.Slot) scene.Slot {
	for slot != scene.Root && !scene.Has[I](s.At(slot)) {
		slot = s.Parent(slot)
	}
	return slot
}

// BelowAll reports whether nothing collides below a height, but for bodies, which may be falling too.
func (s *Stage) BelowAll(height float64) bool {
	far, tree := math.Inf(1), s.world.Scene
	return !s.solids.Any(geom.Box{Min: geom.Vec3{-far, -far, -far}, Max: geom.Vec3{far, height, far}}, func(slot scene.Slot) bool {
		return OwnerOf[component.Character](tree, slot) == scene.Root && OwnerOf[component.Prop](tree, slot) == scene.Root
	})
}
