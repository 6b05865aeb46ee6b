package trigger

import (
	"math"

	"plinth/engine/collision"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/engine/world"
)

// body is an upright cylinder, or a point, on its way through one step.
type body struct {
	slot               scene.Slot
	from, to           geom.Vec3 // of its middle
	radius, halfHeight float64
	teleports          bool
}

// bodyOf needs solids only for a prop.
func bodyOf(w *world.World, solids *collision.Solids, slot scene.Slot) body {
	b := body{slot: slot, from: w.Matrix(slot).Origin, to: w.NextMatrix(slot).Origin, teleports: w.Teleported(slot)}
	if character, t := scene.Find[component.Character](w.Scene.At(slot)); t != nil {
		radius, height := character.Cylinder()
		b.radius, b.halfHeight = radius, height/2
		b.from[1] += b.halfHeight
		b.to[1] += b.halfHeight
	} else if scene.Has[component.Prop](w.Scene.At(slot)) {
		if bounds := solids.SubtreeBounds(slot, new(geom.Identity())); !bounds.Empty() {
			size, middle := bounds.Size(), bounds.Center()
			b.radius, b.halfHeight, b.from, b.to = min(size[0], size[2])/2, size[1]/2, middle, middle.Add(b.to.Sub(b.from))
		}
	}
	return b
}

// volume is a trigger's box after a step.
type volume struct {
	matrix    geom.Affine
	carry     geom.Affine // takes a point along with the box through the step
	half      geom.Vec3   // in the trigger's space
	center    geom.Vec3
	bounds    geom.Box
	teleports bool
}

func volumeOf(w *world.World, slot scene.Slot, t *Trigger) volume {
	v, own := volume{matrix: w.NextMatrix(slot), carry: geom.Identity(), half: t.Size.Mul(0.5)}, t.bounds()
	v.center, v.bounds = v.matrix.Point(t.Center), own.Mapped(&v.matrix)
	if before := w.Matrix(slot); *before != v.matrix {
		if inverse, solid := before.Inverse(); solid {
			v.carry, v.teleports = v.matrix.Mul(&inverse), w.Teleported(slot)
		}
	}
	return v
}

// visit is when in a step a body touches a volume.
type visit uint8

const (
	atFirst visit = 1 << iota
	between
	atLast
)

func (v *volume) meet(b *body) (seen visit) {
	from := v.carry.Point(b.from)
	for axis, reach := range [3]float64{b.radius, b.halfHeight, b.radius} {
		if min(from[axis], b.to[axis])-reach > v.bounds.Max[axis] || max(from[axis], b.to[axis])+reach < v.bounds.Min[axis] {
			return 0
		}
	}
	if v.crosses(b, from, from) {
		seen |= atFirst
	}
	if v.crosses(b, b.to, b.to) {
		seen |= atLast
	}
	if seen == 0 && !b.teleports && !v.teleports && v.crosses(b, from, b.to) {
		seen = between
	}
	return seen
}

// crosses reports whether at some moment between two places no direction separates the body from
// the box. It tries only so many, which makes a round body up to 2% wider at the box's corners.
func (v *volume) crosses(b *body, from, to geom.Vec3) bool {
	first, last := 0.0, 1.0
	narrow := func(n geom.Vec3) {
		reach := b.radius*math.Hypot(n[0], n[2]) + b.halfHeight*math.Abs(n[1])
		for i, axis := range v.matrix.Axes {
			reach += v.half[i] * math.Abs(n.Dot(axis))
		}
		start, change := n.Dot(from.Sub(v.center)), n.Dot(to.Sub(from))
		if change != 0 {
			enter, leave := (-reach-start)/change, (reach-start)/change
			first, last = max(first, min(enter, leave)), min(last, max(enter, leave))
		} else if math.Abs(start) > reach {
			last = -1
		}
	}
	up := geom.Axis(1)
	narrow(up)
	for i, axis := range v.matrix.Axes {
		narrow(axis.Cross(v.matrix.Axes[(i+1)%3]))
		narrow(axis.Cross(up))
	}
	for i := 0; i < 8 && first <= last; i++ {
		sin, cos := geom.SinCos(22.5 * float64(i))
		level := geom.Vec3{cos, 0, sin}
		narrow(level)
		for _, axis := range v.matrix.Axes {
			narrow(axis.Cross(level))
		}
	}
	return first <= last
}
