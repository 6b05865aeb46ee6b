package renderable

import (
	"slices"

	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/internal/bvh"
	"plinth/engine/internal/paged"
	"plinth/engine/scene"
	"plinth/engine/world"
)

// Object is a render object: one mesh of one entity, where it stands.
type Object struct {
	Rows       [3][4]float32 // of the matrix from the mesh into the world
	Color      geom.Color
	Batch      int32 // into World.Batches
	Slot       scene.Slot
	Mirrored   bool
	Shadowless bool
	concealed  bool
	frame      uint16 // among a flat submesh's regions
	next       int32  // the entity's next object, or 0
	submesh    *submesh
}

// objects manages the render objects of all visible entities.
type objects struct {
	all       paged.Array[Object] // 0 is none
	highest   int32
	free      []int32
	tree      bvh.Tree
	triangles int
	*meshCache
}

// Triangles counts the triangles of all visible entities.
func (s *Set) Triangles() int { return s.objects.triangles }

// assign gives an entity one object for each submesh of a prototype, and reports whether they are new.
func (o *objects) assign(slot scene.Slot, state *entity, l *Prototype, override *component.Material, appearance *component.Appearance) (fresh bool) {
	old := o.prototypeOf(state)
	fresh = old != l
	switch {
	case !fresh:
	case old != nil && len(old.submeshes) == len(l.submeshes): // the objects keep their places in the tree
		o.countUser(old, -1)
		o.countUser(l, 1)
		for i, n := state.object, 0; i != 0; i, n = o.all.At(i).next, n+1 {
			o.triangles += l.submeshes[n].Mesh.DrawnTriangles() - old.submeshes[n].Mesh.DrawnTriangles()
			o.all.At(i).submesh = &l.submeshes[n]
		}
	default:
		o.drop(state)
		if len(l.submeshes) > 0 {
			o.countUser(l, 1)
		}
		for i := len(l.submeshes) - 1; i >= 0; i-- {
			state.object = o.add(Object{Slot: slot, Batch: -1, submesh: &l.submeshes[i], next: state.object})
		}
	}
	for i := state.object; i != 0; i = o.all.At(i).next {
		object := o.all.At(i)
		before := object.Batch
		object.Batch, object.Color = o.batchUnder(object.submesh, override, appearance)
		object.Shadowless = appearance != nil && !appearance.Shadows
		o.batches.objects[object.Batch]++
		if before >= 0 {
			o.batches.release(before)
		}
	}
	return fresh
}

func (o *objects) add(object Object) int32 {
	o.triangles += object.submesh.Mesh.DrawnTriangles()
	if last := len(o.free) - 1; last >= 0 {
		i := o.free[last]
		*o.all.At(i), o.free = object, o.free[:last]
		return i
	}
	o.highest++
	o.all.Grow(int(o.highest) + 1)
	*o.all.At(o.highest) = object
	return o.highest
}

func (o *objects) drop(state *entity) {
	o.release(o, state)
	for i := state.object; i != 0; i = o.all.At(i).next {
		object := o.all.At(i)
		o.triangles -= object.submesh.Mesh.DrawnTriangles()
		object.submesh = nil
		o.tree.Remove(i)
		o.free = append(o.free, i)
	}
	state.object = 0
}

func (object *Object) matrix(entity *geom.Affine) geom.Affine {
	if object.submesh.inPlace {
		return *entity
	}
	return entity.Mul(&object.submesh.Matrix)
}

func (o *objects) place(i int32, entity *geom.Affine) {
	var bounds geom.Box
	if o.all.At(i).place(entity, &bounds) {
		o.tree.Set(i, &bounds)
	} else {
		o.tree.Remove(i)
	}
}

// place puts an object where its entity is, and gives its bounds there. It reports false if that is out of reach.
func (object *Object) place(entity *geom.Affine, bounds *geom.Box) bool {
	m := entity
	if !object.submesh.inPlace {
		placed := entity.Mul(&object.submesh.Matrix)
		m = &placed
	}
	*bounds = object.submesh.bounds().Mapped(m)
	if size := bounds.Max[0] - bounds.Min[0] + bounds.Max[1] - bounds.Min[1] + bounds.Max[2] - bounds.Min[2]; !m.Within(Reach) || !(size < Reach) {
		return false
	}
	for row := range 3 {
		r := &object.Rows[row]
		r[0], r[1], r[2], r[3] = float32(m.Axes[0][row]), float32(m.Axes[1][row]), float32(m.Axes[2][row]), float32(m.Origin[row])
	}
	object.Mirrored = m.Det() < 0
	return true
}

func (o *objects) placeAll(state *entity, m *geom.Affine, flags world.Flags) {
	for i := state.object; i != 0; i = o.all.At(i).next {
		o.all.At(i).concealed = flags&world.Concealed != 0
		o.place(i, m)
	}
}

func (o *objects) clone() objects {
	return objects{o.all.Clone(), o.highest, slices.Clone(o.free), o.tree.Clone(), o.triangles, o.meshCache.clone()}
}
