// Package box gives a box with a centre and a size a handle on each face: -X, +X, -Y, +Y, -Z and +Z.
package box

import (
	"slices"

	"plinth/engine/geom"
	"plinth/engine/scene"
)

const faces = 6

// thinnest is how thin a drag can make a box, in metres.
const thinnest = 0.01

// Of returns the box with that centre and size.
func Of(center, size geom.Vec3) geom.Box {
	return geom.Box{Min: center.Sub(size.Mul(0.5)), Max: center.Add(size.Mul(0.5))}
}

// Handles lists the motions of the faces.
func Handles() []scene.Motions { return slices.Repeat([]scene.Motions{scene.Move}, faces) }

// Has reports whether a number names a face.
func Has(face int) bool { return face >= 0 && face < faces }

// Handle returns the middle of a face.
func Handle(b geom.Box, face int) geom.Transform {
	at := b.Center()
	at[face/2] = [2]geom.Vec3{b.Min, b.Max}[face%2][face/2]
	return geom.At(at)
}

// Drag moves a face of b along its axis toward a point, but not as far as the
// opposite face. If that changes the box, it writes that axis of center and size.
func Drag(b geom.Box, face int, to geom.Vec3, center, size *geom.Vec3) {
	axis := face / 2
	if to[axis] == Handle(b, face).Position[axis] {
		return
	}
	if face%2 == 0 {
		b.Min[axis] = min(to[axis], b.Max[axis]-thinnest)
	} else {
		b.Max[axis] = max(to[axis], b.Min[axis]+thinnest)
	}
	center[axis], size[axis] = geom.Round(b.Center()[axis]), geom.Round(b.Size()[axis])
}
