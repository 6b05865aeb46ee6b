// Package gizmos is the move, rotate and scale handles as maths: a view and a
// pixel in; a motion and debug-buffer shapes out. It knows no component and no document.
package gizmos

import (
	"math"

	"plinth/engine/geom"
	"plinth/engine/scene"
)

// Handle is a part of a gizmo that can be grabbed.
type Handle uint8

// The handles. A plane is named for the axis that it stands across.
const (
	None Handle = iota
	X
	Y
	Z
	PlaneX
	PlaneY
	PlaneZ
	Center // moves across the view, turns about it, or scales evenly
)

// Sizes on screen, in points, and as parts of the gizmo's length.
const (
	length     = 92
	grab       = 8
	centerSize = 9
	planeFrom  = 0.24
	planeTo    = 0.44
	ringRadius = 0.85
	ringSteps  = 64
)

// Gizmo is the handles of one tool, at one place.
type Gizmo struct {
	Kind scene.Motions // one of them
	Pose geom.Affine   // orthonormal
	// Anchor is the point that a move snaps to the world's grid.
	Anchor geom.Vec3
}

// layout is a gizmo as one view sees it.
type layout struct {
	Gizmo
	view   *geom.View
	center geom.Vec2
	size   float64 // metres that its length covers
	toward geom.Vec3
}

func (g Gizmo) in(view *geom.View) (layout, bool) {
	center, visible := view.Project(g.Pose.Origin)
	size := view.PixelAt(view.Depth(g.Pose.Origin)) * length * view.Scale
	return layout{g, view, center, size, view.Toward(g.Pose.Origin)}, visible && size > 0
}

func (l *layout) at(direction geom.Vec3, part float64) geom.Vec3 {
	return l.Pose.Origin.Add(direction.Mul(part * l.size))
}

func (l *layout) pixel(p geom.Vec3) geom.Vec2 {
	pixel, _ := l.view.Project(p) // a gizmo is small beside its depth, so all of it is in front
	return pixel
}

// strength fades from 1 to 0 as an arrow comes to point at the camera, or a square to lie edge on.
func (l *layout) strength(h Handle) float64 {
	switch {
	case h == Center || l.Kind == scene.Rotate:
		return 1
	case h >= PlaneX:
		return min(max((math.Abs(l.Pose.Axes[h-PlaneX].Dot(l.toward))-0.12)/0.12, 0), 1)
	}
	return min(max((l.Pose.Axes[h-X].Cross(l.toward).Len()-0.15)/0.15, 0), 1)
}

// square returns a plane handle's corners, in the quarter that faces the camera.
func (l *layout) square(h Handle) (corners [4]geom.Vec3) {
	u, v := l.Pose.Axes[(h-PlaneX+1)%3], l.Pose.Axes[(h-PlaneX+2)%3]
	if u.Dot(l.toward) > 1e-6 {
		u = u.Mul(-1)
	}
	if v.Dot(l.toward) > 1e-6 {
		v = v.Mul(-1)
	}
	for i, c := range [4]geom.Vec2{{planeFrom, planeFrom}, {planeTo, planeFrom}, {planeTo, planeTo}, {planeFrom, planeTo}} {
		corners[i] = l.at(u.Mul(c[0]).Add(v.Mul(c[1])), 1)
	}
	return corners
}

// axis returns the line that a ring turns about.
func (l *layout) axis(h Handle) geom.Vec3 {
	if h == Center {
		return l.toward.Mul(-1)
	}
	return l.Pose.Axes[h-X]
}

func radiusOf(h Handle) float64 {
	if h == Center {
		return 1.02
	}
	return ringRadius
}

// ring visits the segments of a ring that lie on the camera's side.
func (l *layout) ring(h Handle, visit func(from, to geom.Vec3)) {
	u, v := geom.Perpendiculars(l.axis(h))
	for i := range ringSteps {
		from, to := around(u, v, 360*float64(i)/ringSteps), around(u, v, 360*float64(i+1)/ringSteps)
		if from.Add(to).Dot(l.toward) < 0.3 {
			visit(l.at(from, radiusOf(h)), l.at(to, radiusOf(h)))
		}
	}
}

func around(u, v geom.Vec3, degrees float64) geom.Vec3 {
	sin, cos := geom.SinCos(degrees)
	return u.Mul(cos).Add(v.Mul(sin))
}
