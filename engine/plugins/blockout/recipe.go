package blockout

import (
	"cmp"
	"hash/maphash"

	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/internal/brep"
)

// placed is an entity with a body, where it stands for the one that a recipe is of.
type placed struct {
	*scene.Entity
	scale geom.Vec3
	into  geom.Affine // from its metric space to that one's
}

// local maps from the entity's own space.
func (p *placed) local() *geom.Affine { return new(p.into.Mul(scaling(p.scale))) }

func (p *placed) room() *Room {
	source, _ := sourceOf(p.Entity)
	room, _ := source.(*Room)
	return room
}

func (p *placed) shell() *brep.Polyhedron {
	return p.room().shell(p.room().Outline()).Mapped(p.local())
}

// recipe is all that an entity's body depends on. It is the same wherever those stand together, and never changes.
type recipe struct {
	placed
	cutters    []placed
	neighbours []neighbour
}

// neighbour is a room that touches another. Where they overlap, the one that wins keeps all that it has.
type neighbour struct {
	placed
	wins    bool
	cutters []placed // if it loses: they cut the walls and floors that the other has in place of its own
}

var recipeSeed = maphash.MakeSeed()

func (r *recipe) hash() uint64 {
	var h maphash.Hash
	h.SetSeed(recipeSeed)
	write := func(all ...placed) {
		maphash.WriteComparable(&h, len(all))
		for _, p := range all {
			for _, c := range p.Components {
				if _, bodied := c.Data.(bodied); bodied || c.Type == component.ModelType || c.Type == component.PathType || c.Type == component.MaterialType && p.Entity != r.Entity {
					maphash.WriteComparable(&h, c.Type)
					maphash.WriteComparable(&h, c.Type.Value(c.Data).Hash())
				}
			}
			maphash.WriteComparable(&h, p.scale)
			maphash.WriteComparable(&h, p.into)
		}
	}
	write(r.placed)
	write(r.cutters...)
	for _, n := range r.neighbours {
		maphash.WriteComparable(&h, n.wins)
		write(n.placed)
		write(n.cutters...)
	}
	return cmp.Or(h.Sum64(), 1)
}

func (r *recipe) body() (Body, error) {
	b, err := BodyOf(r.Entity, r.scale)
	if len(b.Faces) == 0 {
		return b, err
	}
	steps := []brep.Step{{Operation: brep.Add, Polyhedron: b.Polyhedron}}
	subtract := func(p *brep.Polyhedron) { steps = append(steps, brep.Step{Operation: brep.Subtract, Polyhedron: p}) }
	take := func(cutter *placed) *brep.Polyhedron {
		own, _ := BodyOf(cutter.Entity, cutter.scale) // what is wrong with it is its own problem
		return b.Take(own, cutter.Entity, &cutter.into)
	}
	for _, n := range r.neighbours {
		if n.wins {
			subtract(n.shell().Tagged(jambTag))
		}
		for _, hole := range n.room().holes(r.room().Thickness * r.scale[0] / n.scale[0]) {
			subtract(hole.Mapped(n.local()))
		}
		for _, cutter := range n.cutters {
			subtract(brep.Combine(brep.Step{Operation: brep.Add, Polyhedron: take(&cutter)}, brep.Step{Operation: brep.Intersect, Polyhedron: n.shell().Tagged(jambTag)}))
		}
	}
	for _, cutter := range r.cutters {
		subtract(take(&cutter))
	}
	if len(steps) > 1 {
		b.Polyhedron = brep.Combine(steps...)
	}
	return b, err
}

// Generate makes it a [component.Generator].
func (r *recipe) Generate(g component.Builder) {
	b, err := r.body()
	source, from := sourceOf(r.Entity)
	b.generate(g, from.Type.Name, source.material(), r.scale)
	if err != nil {
		g.Fail(err)
	}
}
