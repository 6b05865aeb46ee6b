package blockout

import (
	"math"

	"plinth/engine/renderable"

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

// planeUnder is draftAt for what lies at a pixel. In a view from the front or a side, that always faces the viewer.
func planeUnder(v *viewport.Viewport, pixel geom.Vec2) (draft, viewport.Spot) {
	spot := v.Surface(pixel, nil)
	if axis := v.PlaneAxis(); axis != 1 {
		spot.Normal = geom.Axis(axis).Mul(math.Copysign(1, v.View().Pose.Axes[2][axis]))
	}
	return draftAt(v, spot), spot
}

// footing is where a wall or a room begins that is aimed at a spot: on the floor that another wall there stands on, and not on its side or its top.
func footing(v *viewport.Viewport, spot viewport.Spot) viewport.Spot {
	w := v.Doc().World
	e, upright := w.Scene.At(spot.Slot), math.Abs(spot.Normal[1]) < 0.5
	if spot.Slot == scene.Root {
		spot.Normal = geom.Axis(1)
		return spot
	}
	shape, sweep, room := scene.Get[blockout.Shape](e), scene.Get[blockout.Sweep](e), scene.Get[blockout.Room](e)
	isWall := shape != nil && shape.Kind == blockout.Wall || sweep != nil && sweep.Height > sweep.Width
	switch onPlane := v.Plane[1] != 0 && math.Abs(spot.Point[1]-v.Plane[1]) < 0.12; {
	case onPlane:
		spot.Point[1] = v.Plane[1]
	case room != nil && (upright || v.FromAbove()):
		spot.Point[1] = w.Matrix(spot.Slot).Origin[1]
	case isWall || upright:
		spot.Point[1] = new(renderable.Of(w).BoundsOf(e)).Mapped(w.Matrix(spot.Slot)).Min[1]
	}
	spot.Normal = geom.Axis(1)
	return spot
}

// normal leaves the surface, in the world.
func (d *draft) normal() geom.Vec3 { return d.frame.Axes[d.out].Mul(d.side) }

// at returns where a pixel lies on the surface's plane, snapped, in the frame.
func (d *draft) at(v *viewport.Viewport, pixel geom.Vec2) (geom.Vec3, bool) {
	p, ok := v.OnPlane(pixel, d.frame.Point(d.from), d.frame.Axes[d.out])
	p = d.snapped(v, p)
	p[d.out] = d.from[d.out]
	return p, ok
}

// pulled is how far the mouse has gone along a line, or where that points at the camera, up the screen.
func pulled(v *viewport.Viewport, base, axis geom.Vec3, from, to geom.Vec2) float64 {
	view := v.View()
	way := (from[1] - to[1]) * view.PixelAt(view.Depth(base))
	if toward := view.Toward(base); math.Abs(toward.Dot(axis)) < 0.95 {
		facing := geom.Unit(toward.Sub(axis.Mul(toward.Dot(axis))))
		a, _ := v.OnPlane(from, base, facing)
		b, _ := v.OnPlane(to, base, facing)
		way = b.Sub(a).Dot(axis)
	}
	return min(max(way, -1000), 1000)
}

// snapSize is like [viewport.Viewport.Snap], but goes by eighths below the grid's step, so that a floor can be thin. It never gives 0.
func snapSize(v *viewport.Viewport, size float64) float64 {
	least := blockout.MinSize
	if grid := v.Settings.Editing.Grid; v.Snapping() && math.Abs(size) < grid {
		size, least = geom.Snap(size, grid/8), max(least, grid/8)
	} else {
		size = v.Snap(size)
	}
	if math.Abs(size) < least {
		return least
	}
	return geom.Round(size)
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
