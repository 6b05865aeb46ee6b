package gizmos

import (
	"plinth/engine/geom"
	"plinth/engine/scene"
)

// Free lists the directions in which a drag can move things.
func (d *Drag) Free() (axes []geom.Vec3) {
	if d.handle == Center {
		return []geom.Vec3{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}
	}
	for i, axis := range d.start.Pose.Axes {
		if h := d.handle; h == X+Handle(i) || h > Z && h != PlaneX+Handle(i) {
			axes = append(axes, axis)
		}
	}
	return axes
}

// Set gives a drag its distance, angle or factor, the way that it has gone so far. A negative one goes the other way.
func (d *Drag) Set(amount float64) {
	switch kind := d.start.Kind; {
	case kind == scene.Rotate && d.turned < 0:
		d.Angle = -amount
	case kind == scene.Rotate:
		d.Angle = amount
	case kind == scene.Scale && amount == 0: // on the way to 0.5
	case kind == scene.Scale && d.handle == Center:
		d.Factor = geom.Vec3{amount, amount, amount}
	case kind == scene.Scale:
		d.Factor[d.handle-X] = amount
	case d.pulled.Len() < 1e-9:
		d.Offset = d.Free()[0].Mul(amount)
	default:
		d.Offset = geom.Unit(d.pulled).Mul(amount)
	}
}
