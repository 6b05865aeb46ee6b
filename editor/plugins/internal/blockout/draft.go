package blockout

import (
	"math"
	"strconv"

	"plinth/engine/geom"
	"plinth/engine/plugins/blockout"
	"plinth/engine/scene"
	"plinth/project/edit"
	"plinth/viewport"
)

// draft is a box that is being drawn on a surface. It is upright, whatever that surface's slope.
type draft struct {
	yaw      float64
	frame    geom.Affine // turned by that, at the world's origin
	out      int         // its axis that leaves the surface: Y from a floor or a ceiling, Z from a wall
	side     float64     // 1 or -1, the way along that axis that the surface faces
	from, to geom.Vec3   // opposite corners, in the frame
	turns    int         // quarters, beyond the way that the shape is turned by itself
}

// draftAt begins one at a spot, snapped along the surface.
func draftAt(v *viewport.Viewport, spot viewport.Spot) draft {
	d, n := draft{out: 1, side: math.Copysign(1, spot.Normal[1])}, spot.Normal
	if n != (geom.Vec3{}) && math.Abs(n[1]) < 0.5 {
		d.yaw, d.out, d.side = geom.Round(geom.Snap(geom.Atan2(n[0], n[2]), 1e-3)), 2, 1
	}
	d.frame = geom.Euler(geom.Vec3{0, d.yaw, 0})
	d.from = d.snapped(v, spot.Point)
	d.to = d.from
	return d
}

// snapped takes a point of the world into the frame.
func (d *draft) snapped(v *viewport.Viewport, p geom.Vec3) (at geom.Vec3) {
	for i, axis := range d.frame.Axes {
		at[i] = v.Snap(p.Dot(axis))
		if i == d.out {
			at[i] = geom.Snap(p.Dot(axis), 1e-5) // a mesh is only as fine as a float32
		}
	}
	return geom.RoundVec(at)
}

func (d *draft) bounds() geom.Box {
	b := geom.Box{Min: d.from, Max: d.from}
	b.Add(d.to)
	return b
}

// entity returns the shape that fills it. Where it has no size, the shape is as thick as a wall.
func (d *draft) entity(kind string) (*scene.Entity, error) {
	e, err := edit.NewEntity(kind, "")
	if err != nil {
		return nil, err
	}
	const thin = 0.25
	s, b := scene.Get[blockout.Shape](e), d.bounds()
	s.Size = geom.RoundVec(b.Size())
	turns := (d.ownTurns(s.Kind) + d.turns) % 4
	if turns%2 == 1 {
		s.Size[0], s.Size[2] = s.Size[2], s.Size[0]
	}
	for i, size := range s.Size {
		if size == 0 {
			s.Size[i] = thin
		}
	}
	if s.Kind == blockout.Arch {
		s.Thickness = min(s.Thickness, max(geom.Snap(min(s.Size[0], s.Size[1])/4, 0.125), 0.125))
	}
	foot := b.Center()
	foot[1] = b.Min[1]
	e.Transform.Position, e.Transform.Rotation[1] = geom.RoundVec(d.frame.Point(foot)), geom.Round(math.Remainder(d.yaw+90*float64(turns), 360))
	return e, blockout.Type.Check(s)
}

// ownTurns lays a wall or an arch along the longer side, and has a ramp or stairs rise along it, the way that it was drawn.
func (d *draft) ownTurns(kind blockout.Kind) int {
	way := d.to.Sub(d.from)
	alongX := math.Abs(way[0]) > math.Abs(way[2])
	switch climbs := kind == blockout.Ramp || kind == blockout.Stairs; {
	case d.out != 1:
	case climbs && alongX && way[0] > 0:
		return 3
	case climbs && alongX, (kind == blockout.Wall || kind == blockout.Arch) && math.Abs(way[2]) > math.Abs(way[0]):
		return 1
	case climbs && way[2] > 0:
		return 2
	}
	return 0
}

// metres gives a length to the millimetre.
func metres(x float64) string {
	return strconv.FormatFloat(geom.Round(geom.Snap(math.Abs(x), 0.001)), 'f', -1, 64) + " m"
}
