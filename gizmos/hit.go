package gizmos

import (
	"plinth/engine/geom"
	"plinth/engine/scene"
)

// Hit returns the handle at a pixel, or None.
func (g Gizmo) Hit(view *geom.View, pixel geom.Vec2) Handle {
	l, visible := g.in(view)
	if !visible {
		return None
	}
	best, nearest := None, grab*view.Scale
	consider := func(h Handle, from, to geom.Vec3) {
		if d := distanceToSegment(pixel, l.pixel(from), l.pixel(to)); d < nearest {
			best, nearest = h, d
		}
	}
	if g.Kind == scene.Rotate {
		for _, h := range []Handle{X, Y, Z, Center} {
			l.ring(h, func(from, to geom.Vec3) { consider(h, from, to) })
		}
		return best
	}
	if pixel.Sub(l.center).Len() <= (centerSize+2)*view.Scale {
		return Center
	}
	for h := PlaneX; h <= PlaneZ && g.Kind == scene.Move; h++ {
		if l.strength(h) > 0.25 && l.covers(l.square(h), pixel) {
			best, nearest = h, 3*view.Scale // only an arrow that is right under the cursor wins over it
		}
	}
	for h := X; h <= Z; h++ {
		if l.strength(h) > 0.25 {
			consider(h, l.at(l.axis(h), 0.1), l.at(l.axis(h), 1))
		}
	}
	return best
}

func distanceToSegment(p, a, b geom.Vec2) float64 {
	along := b.Sub(a)
	t := min(max(p.Sub(a).Dot(along)/max(along.LenSqr(), 1e-12), 0), 1)
	return p.Sub(a.Add(along.Mul(t))).Len()
}

// covers reports whether a convex quad lies over a pixel.
func (l *layout) covers(corners [4]geom.Vec3, pixel geom.Vec2) bool {
	left := 0
	for i, corner := range corners {
		a := l.pixel(corner)
		edge, to := l.pixel(corners[(i+1)%4]).Sub(a), pixel.Sub(a)
		if edge[0]*to[1] > edge[1]*to[0] {
			left++
		}
	}
	return left%4 == 0
}
