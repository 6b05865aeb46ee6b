package renderable

import (
	"math"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/mesh"
	"plinth/engine/scene"
)

// Hit is where a ray meets geometry, in world space.
type Hit struct {
	Item     scene.Item // the render object
	Slot     scene.Slot
	Distance float64
	Point    geom.Vec3
	Normal   geom.Vec3 // of the face, on the side that was hit
}

// bruteForce is the most triangles for which a mesh gets no tree of its own.
const bruteForce = 64

// Raycast returns the nearest hit within limit on an entity that accept takes.
// Of sprites it takes the one that is drawn on top. What is not drawn is not hit: back faces, and holes in masked textures.
func (s *Set) Raycast(r geom.Ray, limit float64, accept func(scene.Slot) bool) (Hit, bool) {
	best, found := Hit{Distance: limit}, int32(0)
	var flats []spriteHit
	s.objects.tree.Ray(r, limit, func(i int32) float64 {
		object := s.objects.all.At(i)
		if object.concealed || object.submesh.Mesh.Mode != mesh.Triangles || !accept(object.Slot) {
			return best.Distance
		}
		distance, normal, ok := s.cross(object, r, best.Distance, false)
		if !ok {
			return best.Distance
		}
		hit := Hit{scene.Item{Entity: s.world.Scene.At(object.Slot).ID, Component: component.ModelType}, object.Slot, distance, r.At(distance), normal}
		if object.submesh.sprite != nil {
			flats = append(flats, spriteHit{hit, i})
		} else if found == 0 || distance < best.Distance || hit.Item.Entity < best.Item.Entity {
			best, found = hit, i
		}
		return best.Distance
	})
	if top := s.topmost(flats, best.Distance); top != nil {
		best, found = top.Hit, top.object
	}
	if found != 0 {
		if made := s.objects.all.At(found).submesh.prototype.origin; made != nil {
			best.Item.Component = made.of
		}
	}
	for i := s.entities[best.Slot].object; i != found; i = s.objects.all.At(i).next {
		best.Item.Object++
	}
	return best, found != 0
}

// Blocks reports whether a ray meets anything opaque and rigid within limit, of an entity that accept takes.
func (s *Set) Blocks(r geom.Ray, limit float64, accept func(scene.Slot) bool) (blocked bool) {
	s.objects.tree.Ray(r, limit, func(i int32) float64 {
		object := s.objects.all.At(i)
		if b := &s.objects.batches.all[object.Batch]; !object.concealed && b.Material.Alpha == asset.Opaque && b.Mesh.Mode == mesh.Triangles && len(object.Skinning()) == 0 && accept(object.Slot) {
			_, _, blocked = s.cross(object, r, limit, false)
		}
		if blocked {
			return -1
		}
		return limit
	})
	return blocked
}

// cross meets only what is drawn, or with undrawn also back faces and holes.
func (s *Set) cross(object *Object, r geom.Ray, limit float64, undrawn bool) (distance float64, normal geom.Vec3, ok bool) {
	m, batch := object.matrix(s.world.Matrix(object.Slot)), &s.objects.batches.all[object.Batch]
	shape, nearest := object.submesh.shape().Expanded(), -1
	inverse, solid := m.Inverse()
	local := r // a flattened object has no space of its own, and is tested in the world's
	if solid {
		local = geom.Ray{Origin: inverse.Vector(r.Origin.Sub(m.Origin)), Dir: inverse.Vector(r.Dir)}
	}
	test := func(face int32) float64 {
		first := 3 * int(face)
		a, b, c := shape.Corner(first), shape.Corner(first+1), shape.Corner(first+2)
		if !solid {
			a, b, c = m.Point(a), m.Point(b), m.Point(c)
		}
		x, hit := local.Triangle(a, b, c)
		if hit && x.T <= limit && (undrawn || (x.Front || batch.Material.DoubleSided) && drawn(object, batch, shape, first, x)) {
			limit, nearest = x.T, first
		}
		return limit
	}
	if solid && object.submesh.worthTree() {
		s.facesOf(shape).Ray(local, limit, test)
	} else {
		for face := range int32(shape.TriangleCount()) {
			test(face)
		}
	}
	if nearest < 0 {
		return 0, normal, false
	}
	a := shape.Corner(nearest)
	normal = geom.Unit(m.Vector(shape.Corner(nearest + 1).Sub(a)).Cross(m.Vector(shape.Corner(nearest + 2).Sub(a))))
	if normal.Dot(r.Dir) > 0 {
		normal = normal.Mul(-1)
	}
	return limit, normal, true
}

func (s *Set) facesOf(shape *mesh.Mesh) *mesh.Tree {
	if shape.Tree != nil {
		return shape.Tree
	}
	return s.lazyTree(shape)()
}

// drawn reports whether a material leaves anything at a point of a face.
func drawn(object *Object, batch *Batch, shape *mesh.Mesh, first int, x geom.Crossing) bool {
	material := &batch.Material
	if batch.Mesh.Expansion == nil {
		shape = batch.Mesh
	}
	if material.Alpha == asset.Opaque {
		return true
	}
	var u, v, tint float32
	for i, weight := range [3]float32{float32(1 - x.U - x.V), float32(x.U), float32(x.V)} {
		index := shape.Indices[first+i]
		if uvs := shape.UVs[material.UVSet]; uvs != nil {
			u, v = u+weight*uvs[index][0], v+weight*uvs[index][1]
		}
		if batch.VertexColors {
			weight *= shape.Colors[index][3]
		}
		tint += weight
	}
	alpha := tint * float32(object.Color[3]) / 255
	if t := material.Texture; t != nil {
		var texel [2]int
		transform := material.UVTransform
		if object.submesh.sprite != nil {
			transform = object.Region().Of(t).UVTransform
			u, v = min(u, 0.999999), min(v, 0.999999) // the far edge is not the next region's
		}
		for i, size := range [2]int{t.Image.Size.X, t.Image.Size.Y} {
			row := transform[i]
			texel[i] = min(max(int(wrap(float64(row[0]*u+row[1]*v+row[2]), t.Wrap[i])*float64(size)), 0), size-1)
		}
		alpha *= float32(t.Image.AlphaAt(texel[0], texel[1])) / 255
	}
	if material.Alpha == asset.Mask {
		return alpha >= material.Cutoff
	}
	return alpha > 0
}

func wrap(x float64, mode asset.Wrap) float64 {
	switch mode {
	case asset.Repeat:
		return x - math.Floor(x)
	case asset.Mirror:
		return math.Abs(x - 2*math.Round(x/2))
	default:
		return x
	}
}
