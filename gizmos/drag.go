package gizmos

import (
	"math"

	"plinth/engine/geom"
	"plinth/engine/scene"
)

// Steps are what a drag snaps to. Zero does not snap.
type Steps struct {
	Grid  float64 // metres
	Angle float64
	Scale float64
}

// Drag is one use of a handle. Its exported fields are the whole motion since it began.
type Drag struct {
	Offset geom.Vec3
	Axis   geom.Vec3 // of the rotation
	Angle  float64
	Factor geom.Vec3 // along the gizmo's axes

	start   layout
	handle  Handle
	pixel   geom.Vec2 // where it began
	normal  geom.Vec3 // of the plane that the cursor moves in
	grabbed geom.Vec3 // in that plane; for a ring, the direction from the centre
	turned  float64   // the angle before snapping
	pulled  geom.Vec3 // the way that a move has gone
}

// Begin grabs a handle that Hit found at a pixel.
func (g Gizmo) Begin(view *geom.View, h Handle, pixel geom.Vec2) *Drag {
	own := *view
	l, _ := g.in(&own)
	d := &Drag{Factor: geom.Vec3{1, 1, 1}, start: l, handle: h, pixel: pixel}
	switch {
	case g.Kind == scene.Rotate:
		d.Axis, d.normal = l.axis(h), l.axis(h)
		nearest := math.Inf(1)
		l.ring(h, func(from, _ geom.Vec3) {
			if distance := l.pixel(from).Sub(pixel).Len(); distance < nearest {
				nearest, d.grabbed = distance, geom.Unit(from.Sub(g.Pose.Origin))
			}
		})
		if p, ok := d.inPlane(pixel); ok && !d.edgeOn() {
			d.grabbed = geom.Unit(p)
		}
		return d
	case h == Center:
		d.normal = view.Forward()
	case h >= PlaneX:
		d.normal = g.Pose.Axes[h-PlaneX]
	default:
		d.normal = geom.Unit(l.toward.Sub(l.axis(h).Mul(l.axis(h).Dot(l.toward))))
	}
	d.grabbed, _ = d.inPlane(pixel)
	return d
}

// inPlane returns where the cursor is in the drag's plane, from the gizmo's origin.
func (d *Drag) inPlane(pixel geom.Vec2) (geom.Vec3, bool) {
	ray := d.start.view.Ray(pixel)
	t, ok := ray.Plane(d.start.Pose.Origin, d.normal)
	return ray.At(t).Sub(d.start.Pose.Origin), ok && math.Abs(ray.Dir.Dot(d.normal)) > 0.01
}

func (d *Drag) edgeOn() bool { return math.Abs(d.normal.Dot(d.start.toward)) < 0.25 }

// Update follows the cursor. Beyond the horizon of its plane, the drag stays as it was.
func (d *Drag) Update(pixel geom.Vec2, steps Steps) {
	switch p, ok := d.inPlane(pixel); {
	case d.start.Kind == scene.Rotate:
		d.rotate(pixel, steps.Angle)
	case d.start.Kind == scene.Scale && d.handle == Center:
		moved := pixel.Sub(d.pixel).Mul(1 / (length * d.start.view.Scale))
		factor := snapFactor(math.Pow(2, moved[0]-moved[1]), steps.Scale)
		d.Factor = geom.Vec3{factor, factor, factor}
	case !ok:
	case d.start.Kind == scene.Scale:
		moved := p.Sub(d.grabbed).Dot(d.start.axis(d.handle))
		d.Factor[d.handle-X] = snapFactor(1+moved/d.start.size, steps.Scale)
	default:
		d.move(p.Sub(d.grabbed), steps.Grid)
	}
}

// snapFactor keeps three decimals, and never gives 0, from which no drag could bring a thing back.
func snapFactor(factor, step float64) float64 {
	step = max(step, 0.001)
	return math.Copysign(max(math.Abs(geom.Snap(factor, step)), step), factor)
}

func (d *Drag) move(moved geom.Vec3, grid float64) {
	d.Offset, d.pulled = geom.Vec3{}, geom.Vec3{}
	for _, axis := range d.Free() {
		d.pulled = d.pulled.Add(axis.Mul(moved.Dot(axis)))
		along, from := moved.Dot(axis), 0.0
		if max(math.Abs(axis[0]), math.Abs(axis[1]), math.Abs(axis[2])) > 1-1e-9 {
			from = d.start.Anchor.Dot(axis) // only an axis of the world can reach the world's grid
		}
		switch {
		case math.Abs(along) < 1e-9 && d.handle == Center:
		case grid > 0:
			along = geom.Snap(from+along, grid) - from
		default: // no finer than the cursor can tell
			along = geom.Snap(along, math.Pow(10, math.Floor(math.Log10(d.start.size/length/d.start.view.Scale))))
		}
		d.Offset = d.Offset.Add(axis.Mul(along))
	}
}

func (d *Drag) rotate(pixel geom.Vec2, step float64) {
	l, side := &d.start, d.Axis.Cross(d.grabbed)
	if p, ok := d.inPlane(pixel); d.edgeOn() { // the ring is a line: slide along it
		tangent := l.pixel(l.at(d.Axis.Cross(l.toward.Mul(-1)), 1)).Sub(l.center)
		d.turned = pixel.Sub(d.pixel).Dot(tangent) / tangent.LenSqr() * 90
	} else if ok {
		d.turned += math.Remainder(geom.Atan2(p.Dot(side), p.Dot(d.grabbed))-d.turned, 360)
	}
	d.Angle = geom.Snap(d.turned, max(step, 0.1))
}
