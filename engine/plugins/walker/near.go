package walker

import (
	"math"

	"plinth/engine/collision"
	"plinth/engine/geom"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/engine/task"
)

type face struct {
	renderable.Face
	bounds   geom.Box
	rise     geom.Vec2 // of a walkable face, for each metre along X and Z
	walkable bool
	passable bool // the body is caught in it, and may walk out
}

// near is the faces round a body.
type near struct {
	solids *collision.Solids
	scene  *scene.Scene
	arena  *task.Arena
	self   scene.Slot

	faces  []face
	within geom.Box // all that touch this are in faces
}

// gather finds the faces in a box. Those that rise by at most steepest in a metre are walkable.
func (n *near) gather(within geom.Box, steepest float64) {
	n.faces, n.within = n.faces[:0], within
	n.solids.Faces(within, func(slot scene.Slot) bool { return !n.scene.Under(slot, n.self) }, func(found renderable.Face) {
		if len(n.faces) == cap(n.faces) {
			n.faces = append(task.Scratch[face](n.arena, max(2*len(n.faces), 32))[:0], n.faces...)
		}
		f, c := face{Face: found, bounds: geom.EmptyBox()}, &found.Corners
		for _, corner := range c {
			f.bounds.Add(corner)
		}
		if normal := c[1].Sub(c[0]).Cross(c[2].Sub(c[0])); normal[1] != 0 {
			f.rise = planar(normal).Mul(-1 / normal[1])
			f.walkable = f.rise.Len() <= steepest
		}
		n.faces = append(n.faces, f)
	})
}

// beside reports whether a face's bounds keep it out of a cylinder, whose heights are from feet.
func (f *face) beside(feet geom.Vec3, radius, low, high float64) bool {
	b := &f.bounds
	return b.Max[1] < feet[1]+low || b.Min[1] > feet[1]+high ||
		b.Max[0] < feet[0]-radius || b.Min[0] > feet[0]+radius || b.Max[2] < feet[2]-radius || b.Min[2] > feet[2]+radius
}

// floor is something to stand on. The slot of none is Root.
type floor struct {
	rise float64 // from the feet
	slot scene.Slot
}

// highest returns the highest walkable point in a cylinder.
func (n *near) highest(feet geom.Vec3, radius, low, high float64) floor {
	best := floor{rise: math.Inf(-1)}
	for i := range n.faces {
		if f := &n.faces[i]; f.walkable && !f.beside(feet, radius, max(low, best.rise), high) {
			o := f.between(feet, low, high)
			if rise := o.highest(f.rise, radius); rise > best.rise {
				best = floor{rise, f.Slot}
			}
		}
	}
	return best
}

// nearest returns the level way from a cylinder's axis to a face; false if that is not less than the radius.
func (f *face) nearest(feet geom.Vec3, radius, low, high float64) (geom.Vec2, bool) {
	if f.beside(feet, radius, low, high) {
		return geom.Vec2{}, false
	}
	o := f.between(feet, low, high)
	if o.n == 0 {
		return geom.Vec2{}, false
	}
	way := o.nearest()
	return way, way.Len() < radius
}
