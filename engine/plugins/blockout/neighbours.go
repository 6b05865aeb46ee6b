package blockout

import (
	"cmp"
	"math"
	"slices"

	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/engine/world"
	"plinth/internal/brep"
)

// recipe finds what shapes an entity that has a body.
func (c *carving) recipe(slot scene.Slot) *recipe {
	scale, _ := Metric(c.world.Matrix(slot))
	r := &recipe{placed: placed{c.world.Scene.At(slot), scale, geom.Identity()}}
	if !c.has.Has(slot) {
		return r
	}
	near := c.near(c.members[slot].box)
	slices.SortFunc(near, func(a, b scene.Slot) int { return c.compareByPlace(a, b) })
	cuttersOf := func(target scene.Slot) (all []placed) {
		for _, other := range near {
			if c.cuts(other, target) && (target == slot || !c.cuts(other, slot)) {
				all = append(all, c.place(other, slot))
			}
		}
		return all
	}
	r.cutters = cuttersOf(slot)
	if !c.isRoom(slot) {
		return r
	}
	own := c.rankOf(slot)
	for _, other := range near {
		if other != slot && c.isRoom(other) && c.counts(other, slot) {
			n := neighbour{placed: c.place(other, slot), wins: cmp.Or(slices.Compare(c.rankOf(other), own), c.compareByPlace(slot, other)) > 0}
			if !n.wins {
				n.cutters = cuttersOf(other)
			}
			if n.wins || len(n.cutters)+len(n.room().Openings) > 0 {
				r.neighbours = append(r.neighbours, n)
			}
		}
	}
	return r
}

// compareByPlace orders entities alike in every copy of a prefab, and however the scene was loaded.
func (c *carving) compareByPlace(a, b scene.Slot) int {
	gap := geom.RoundVec(new(c.members[a].box).Center().Sub(new(c.members[b].box).Center()))
	return cmp.Or(slices.Compare(gap[:], []float64{0, 0, 0}), cmp.Compare(c.world.Scene.At(a).ID, c.world.Scene.At(b).ID))
}

// place returns an entity as it stands for another.
func (c *carving) place(slot, subject scene.Slot) placed {
	scale, from := Metric(c.world.Matrix(slot))
	_, to := Metric(c.world.Matrix(subject))
	from.Origin, to.Origin = from.Origin.Sub(to.Origin), geom.Vec3{}
	back, _ := to.Inverse() // a member that has a box is not flat
	into := back.Mul(&from)
	into = geom.Affine{Axes: [3]geom.Vec3{geom.RoundVec(into.Axes[0]), geom.RoundVec(into.Axes[1]), geom.RoundVec(into.Axes[2])}, Origin: geom.RoundVec(into.Origin)}
	return placed{c.world.Scene.At(slot), scale, into}
}

// counts is false for what is not visible, unless that is only since it is hidden together with what it shapes, which may still collide.
func (c *carving) counts(slot, subject scene.Slot) bool {
	return c.world.Flags(slot)&world.Hidden == 0 || !c.world.Scene.At(slot).Hidden && c.world.Flags(subject)&world.Hidden != 0
}

func (c *carving) cuts(cutter, subject scene.Slot) bool {
	s := c.world.Scene
	return slices.ContainsFunc(c.members[cutter].targets, func(id scene.ID) bool {
		target := s.Slot(id)
		return target != scene.Root && s.At(target) != nil && (target == subject || s.Under(subject, target))
	}) && c.counts(cutter, subject)
}

func (c *carving) isRoom(slot scene.Slot) bool {
	m := c.members[slot]
	return m.shapes && !m.box.Empty() && scene.Get[Cutter](c.world.Scene.At(slot)) == nil
}

// rankOf decides between rooms that overlap. The higher floor wins, so that an upper storey has one. Then one that stands in a larger room does, so that it
// keeps its walls. Otherwise the larger does, so that a small room makes no step in a hall's wall.
func (c *carving) rankOf(slot scene.Slot) []float64 {
	areaOf := func(slot scene.Slot) float64 {
		m := c.world.Matrix(slot)
		return geom.Snap(math.Abs(scene.Get[Room](c.world.Scene.At(slot)).Outline().area())*m.Axes[0].Cross(m.Axes[2]).Len(), 1e-4)
	}
	spaceOf := func(other scene.Slot) *brep.Polyhedron {
		p := c.place(other, slot)
		return p.room().space(p.room().Outline()).Mapped(p.local())
	}
	floor, area := geom.Snap(c.world.Matrix(slot).Origin[1], 1e-3), areaOf(slot)
	for _, other := range c.near(c.members[slot].box) {
		if !c.isRoom(other) || !c.counts(other, slot) || areaOf(other) <= area || geom.Snap(c.world.Matrix(other).Origin[1], 1e-3) != floor {
			continue
		}
		if a, b := spaceOf(slot), spaceOf(other); Overlap(a, b) {
			return []float64{floor, 1, -area}
		}
	}
	return []float64{floor, 0, area}
}

// Overlap reports whether two bodies have some volume in common.
func Overlap(a, b *brep.Polyhedron) bool {
	inner, margin := a.Bounds(), geom.Vec3{2, 2, 2}.Mul(brep.Tolerance)
	return brep.Near(&geom.Box{Min: inner.Min.Add(margin), Max: inner.Max.Sub(margin)}, new(b.Bounds())) &&
		len(brep.Combine(brep.Step{Operation: brep.Add, Polyhedron: a}, brep.Step{Operation: brep.Intersect, Polyhedron: b}).Faces) > 0
}
