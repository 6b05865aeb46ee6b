package blockout

import (
	"fmt"
	"math"
	"slices"

	"plinth/engine/geom"
	"plinth/internal/brep"
)

// MaxCorners is the most that an outline may have.
const MaxCorners = 500

// Outline is a polygon of X and Z, either way round.
type Outline []geom.Vec2

// At returns a corner, counting round and round, at a height.
func (o Outline) At(i int, y float64) geom.Vec3 {
	p := o[(i+len(o))%len(o)]
	return geom.Vec3{p[0], y, p[1]}
}

// Points returns all corners at a height.
func (o Outline) Points(y float64) []geom.Vec3 {
	points := make([]geom.Vec3, len(o))
	for i := range o {
		points[i] = o.At(i, y)
	}
	return points
}

// side leads from a corner to the next.
func (o Outline) side(i int) geom.Vec3 { return o.At(i+1, 0).Sub(o.At(i, 0)) }

// area is positive if it runs counter-clockwise from above.
func (o Outline) area() (sum float64) {
	for i := range o {
		sum += o.At(i, 0).Sub(o.At(0, 0)).Cross(o.side(i))[1] / 2
	}
	return sum
}

// outwards returns the normal of each side.
func (o Outline) outwards() []geom.Vec3 {
	normals, up := make([]geom.Vec3, len(o)), geom.Vec3{0, math.Copysign(1, o.area()), 0}
	for i := range o {
		normals[i] = geom.Unit(o.side(i).Cross(up))
	}
	return normals
}

// Tidied leaves out each corner that repeats the one before, as the last may the first.
func (o Outline) Tidied() Outline {
	o = slices.Compact(slices.Clone(o))
	if len(o) > 1 && o[0] == o[len(o)-1] {
		return o[:len(o)-1]
	}
	return o
}

// Check returns a [brep.Flaw] unless it goes once round some area, and nowhere touches itself.
func (o Outline) Check() error {
	if len(o) < 3 || len(o) > MaxCorners {
		return &brep.Flaw{Text: fmt.Sprintf("its outline has %d corners, and needs from 3 to %d", len(o), MaxCorners)}
	}
	const gap = 10 * brep.Tolerance
	for i := range o {
		if o.side(i).Len() < gap {
			return &brep.Flaw{Text: "two corners of its outline lie in one place", At: []geom.Vec3{o.At(i, 0)}}
		}
	}
	for i := range o {
		from, way := o.At(i, 0), o.side(i)
		for j := range o {
			at := o.At(j, 0)
			if j == i || j == (i+1)%len(o) {
				continue
			} else if geom.NearestOn(from, from.Add(way), at).Sub(at).Len() < gap {
				return &brep.Flaw{Text: "its outline touches itself", At: []geom.Vec3{at}}
			}
			across := way.Cross(o.side(j))[1]
			if own, other := at.Sub(from).Cross(o.side(j))[1]/across, at.Sub(from).Cross(way)[1]/across; (j+1)%len(o) != i && math.Abs(across) > 1e-12 && min(own, other) > 0 && max(own, other) < 1 {
				return &brep.Flaw{Text: "its outline crosses itself", At: []geom.Vec3{from.Add(way.Mul(own))}}
			}
		}
	}
	return nil
}

// grown returns the outline a distance further out, with mitred corners, and for each of its sides the one that it came from.
// It may cross itself, and then wraps all that lies within that distance at least once.
func (o Outline) grown(distance float64) (outer Outline, sides []int) {
	const longestMitre = 8 // times the distance
	normals := o.outwards()
	for i := range o {
		previous := (i + len(o) - 1) % len(o)
		before, after := normals[previous], normals[i]
		add := func(by geom.Vec3, side int) {
			outer, sides = append(outer, o[i].Add(geom.Vec2{by[0], by[2]}.Mul(distance))), append(sides, side)
		}
		mitre := before.Add(after).Mul(1 / (1 + before.Dot(after)))
		retreat := mitre.Dot(geom.Unit(o.side(i))) * distance // along both sides; above 0 in a hollow corner
		switch {
		case retreat > min(o.side(i).Len(), o.side(previous).Len())/2:
			add(before, previous)
			add(geom.Vec3{}, i)
			add(after, i)
		case retreat < 0 && !(mitre.Len() < longestMitre):
			add(before, i)
			add(after, i)
		default:
			add(mitre, i)
		}
	}
	return outer, sides
}
