package stage

import (
	"cmp"
	"math"

	"plinth/engine/geom"
	"plinth/engine/world"
)

const overviewFOV = 50

// View returns what the scene shows in a picture of that many pixels: what its Walker
// or its Camera sees, or else all of it as it began, from above and in front. Call it between steps.
func (s *Scene) View(size geom.Vec2) geom.View {
	if view, ok := s.Level().View(size); ok {
		return view
	}
	return Overview(s.Level().World, s.bounds, size)
}

// Overview returns a view of all that is in a box of a world: from above and in front, or if that is 2D, flat.
func Overview(w *world.World, bounds geom.Box, size geom.Vec2) geom.View {
	if bounds.Empty() {
		bounds = geom.Box{}
	}
	if extent := bounds.Size(); w.Is2D() {
		view := geom.View{Pose: geom.Identity(), Ortho: cmp.Or(1.1*max(extent[1], extent[0]*size[1]/size[0]), 10), Near: -1 - extent[2], Far: 1 + extent[2], Size: size, Scale: 1}
		view.Pose.Origin = bounds.Center()
		return view
	}
	pose, center := geom.Euler(geom.Vec3{-30, 30, 0}), bounds.Center()
	slope := 0.9 * math.Tan(overviewFOV*math.Pi/360) // which leaves a margin
	distance, radius := 0.0, bounds.Size().Len()/2
	for i := range 8 {
		p := bounds.Corner(i).Sub(center)
		across := max(math.Abs(p.Dot(pose.Axes[0]))*size[1]/size[0], math.Abs(p.Dot(pose.Axes[1])))
		distance = max(distance, p.Dot(pose.Axes[2])+max(across/slope, radius/10))
	}
	if distance == 0 {
		distance = 5
	}
	pose.Origin = center.Add(pose.Axes[2].Mul(distance))
	return geom.View{Pose: pose, FOV: overviewFOV, Near: distance / 200, Far: 20 * distance, Size: size, Scale: 1}
}
