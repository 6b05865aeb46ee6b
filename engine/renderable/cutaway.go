package renderable

import (
	"math"

	"plinth/engine/geom"
	"plinth/engine/scene"
)

// Cutaway hides all that is above a height. The zero Cutaway hides nothing.
type Cutaway struct {
	On     bool
	Height float64
}

// Level is where it cuts: a little lower than its height, so that a ceiling or a floor which begins just there is gone.
func (c Cutaway) Level() float64 {
	if !c.On {
		return math.Inf(1)
	}
	return c.Height - max(0.001, 1e-6*math.Abs(c.Height))
}

// Clip returns the part of a ray, up to a limit, that lies below it. The new limit is not above 0 if there is none.
func (c Cutaway) Clip(r geom.Ray, limit float64) (geom.Ray, float64) {
	switch above := r.Origin[1] - c.Level(); {
	case !c.On:
	case above > 0 && r.Dir[1] < 0:
		return geom.Ray{Origin: r.At(-above / r.Dir[1]), Dir: r.Dir}, limit + above/r.Dir[1]
	case above > 0:
		return r, 0
	case r.Dir[1] > 0:
		return r, min(limit, -above/r.Dir[1])
	}
	return r, limit
}

// Enclosing returns an entity that accept takes, inside whose geometry a point lies; or the Root.
func (s *Set) Enclosing(p geom.Vec3, accept func(scene.Slot) bool) (found scene.Slot) {
	down := geom.Ray{Origin: p, Dir: geom.Vec3{0, -1, 0}}
	s.Near(geom.Box{Min: p, Max: p}, func(slot scene.Slot) {
		nearest, inside := math.Inf(1), false
		column := geom.Box{Min: geom.Vec3{p[0], s.Extent().Min[1], p[2]}, Max: p}
		s.DrawnFaces(column, func(other scene.Slot) bool { return other == slot && accept(slot) }, func(f Face) {
			if x, hit := down.Triangle(f.Corners[0], f.Corners[1], f.Corners[2]); hit && x.T < nearest {
				nearest, inside = x.T, !x.Front
			}
		})
		if inside {
			found = slot
		}
	})
	return found
}
