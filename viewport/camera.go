package viewport

import (
	"errors"
	"math"

	"plinth/engine/component"
	"plinth/engine/geom"
)

const (
	fieldOfView = 60
	minDistance = 1e-3
	maxDistance = 1e16
)

// Camera is the editor's camera. It looks at Pivot, and orbits it.
type Camera struct {
	Pivot    geom.Vec3 `json:"pivot"`
	Yaw      float64   `json:"yaw"`
	Pitch    float64   `json:"pitch"`
	Distance float64   `json:"distance"` // in an orthographic view, it sets the zoom
	Ortho    bool      `json:"ortho"`
	Far      float64   `json:"-"` // 0 reaches whatever there is
}

func newCamera() Camera { return Camera{Yaw: 35, Pitch: -28, Distance: 10} }

// CameraAt returns the camera of a bookmark, which may not be valid.
func CameraAt(b component.Bookmark) Camera {
	return Camera{Pivot: b.Pivot, Yaw: b.Yaw, Pitch: b.Pitch, Distance: b.Distance, Ortho: b.Ortho}
}

// Valid reports whether the camera can give a view.
func (c *Camera) Valid() bool {
	return c.Distance >= minDistance && c.Distance <= maxDistance && c.Pivot.Len() <= maxDistance &&
		math.Abs(c.Pitch) <= 90 && math.Abs(c.Yaw) <= 360
}

func (c *Camera) pose() geom.Affine {
	m := geom.Euler(geom.Vec3{c.Pitch, c.Yaw, 0})
	m.Origin = c.Pivot.Add(m.Axes[2].Mul(c.Distance))
	return m
}

// view chooses the clipping planes so that all of extent shows with the best depth precision.
func (c *Camera) view(size geom.Vec2, scale float64, extent geom.Box) geom.View {
	size = geom.Vec2{max(size[0], 1), max(size[1], 1)}
	v := geom.View{Pose: c.pose(), FOV: fieldOfView, Size: size, Scale: scale, Far: c.Far}
	gap, reach := math.Abs(v.Pose.Origin[1]), max(100, c.Distance*20, math.Abs(v.Pose.Origin[1])*20)
	if !extent.Empty() && extent.Size().Len() < math.Inf(1) {
		gap = min(gap, extent.Distance(v.Pose.Origin))
		reach = max(reach, 1.01*(extent.Center().Sub(v.Pose.Origin).Len()+extent.Size().Len()/2))
	}
	if v.Far == 0 {
		v.Far = math.Exp2(math.Ceil(math.Log2(reach))) // in steps, so that small edits leave the view as it is
	}
	v.Near = min(max(min(0.05, c.Distance/50), min(gap/4, c.Distance/50)), v.Far/2)
	if c.Ortho {
		v.Ortho, v.Near = 2*c.Distance*math.Tan(math.Pi*fieldOfView/360), -v.Far
	}
	return v
}

// Aim puts the camera at eye, looking at target, in perspective. A far of 0 reaches everything.
func (c *Camera) Aim(eye, target geom.Vec3, far float64) error {
	back := eye.Sub(target)
	next := Camera{Pivot: target, Distance: back.Len(), Far: far, Pitch: -geom.Atan2(back[1], math.Hypot(back[0], back[2]))}
	if back[0] != 0 || back[2] != 0 {
		next.Yaw = geom.Atan2(back[0], back[2])
	}
	switch {
	case back == geom.Vec3{}:
		return errors.New("the camera cannot look at the point where it stands")
	case !(far >= 0 && far <= maxDistance):
		return errors.New("the far distance must be more than 0 and at most 1e16")
	case next.Distance < minDistance:
		next.Pivot, next.Distance = eye.Sub(geom.Unit(back)), 1
	}
	if !next.Valid() {
		return errors.New("that is too far out for the camera")
	}
	*c = next
	return nil
}

// Face looks from the positive or negative end of one of the world's axes.
func (c *Camera) Face(axis int, negative bool) {
	sign := 1.0
	if negative {
		sign = -1
	}
	angles := [3]geom.Vec2{{90 * sign, 0}, {0, -90 * sign}, {90 - 90*sign, 0}}[axis]
	c.Yaw, c.Pitch = angles[0], angles[1]
}

func (c *Camera) orbit(degrees geom.Vec2) {
	c.Yaw, c.Pitch = math.Remainder(c.Yaw-degrees[0], 360), min(max(c.Pitch-degrees[1], -90), 90)
}

// look turns the camera where it stands.
func (c *Camera) look(degrees geom.Vec2) {
	eye := c.pose().Origin
	c.orbit(degrees)
	c.Pivot = c.Pivot.Add(eye.Sub(c.pose().Origin))
}

// focus moves the pivot to another depth, without changing a perspective picture.
func (c *Camera) focus(depth float64) {
	if pose := c.pose(); !c.Ortho && depth >= minDistance {
		c.Pivot, c.Distance = pose.Point(geom.Vec3{0, 0, -depth}), depth
	}
}

// zoom scales the view about a point, which stays at its pixel.
func (c *Camera) zoom(about geom.Vec3, factor float64) {
	next := *c
	next.Pivot, next.Distance = about.Add(c.Pivot.Sub(about).Mul(factor)), c.Distance*factor
	if next.Valid() {
		*c = next
	}
}

// frame fits a box into a picture of that shape.
func (c *Camera) frame(b geom.Box, aspect float64) {
	if b.Empty() {
		b = geom.Box{}
	}
	next, tan := *c, math.Tan(math.Pi*fieldOfView/360)
	next.Pivot, next.Distance, next.Far = b.Center(), 0, 0
	pose := next.pose()
	for i := range 8 {
		p := b.Corner(i).Sub(next.Pivot)
		across := max(math.Abs(p.Dot(pose.Axes[0]))/aspect, math.Abs(p.Dot(pose.Axes[1])))
		toward := p.Dot(pose.Axes[2])
		if c.Ortho {
			toward = 0
		}
		next.Distance = max(next.Distance, 1.1*across/tan+toward)
	}
	next.Distance = max(next.Distance, 0.6*b.Size().Len())
	if b.Size().Len() < 1e-4*(1+b.Center().Len()*1e-2) { // a point, such as a light
		next.Distance = 5
	}
	next.Distance = max(next.Distance, 10*minDistance)
	if next.Valid() {
		*c = next
	}
}
