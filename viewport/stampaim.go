package viewport

import (
	"math"

	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/scene"
	"plinth/project/edit"
)

// aim is where a stamp would go.
type aim struct {
	pose  edit.Pose
	point geom.Vec3 // under the cursor
	from  geom.Vec3 // where a drag would start
	lead  geom.Vec3 // from the cursor to where a drag ends
}

// skin is the most metres of a floor that lie over the level on which its walls stand.
const skin = 0.12

func (v *Viewport) aimStamp(s *edit.Stamp) aim {
	mode, spot := s.Snap, v.Surface(v.in.Mouse, nil)
	if v.in.Mods&input.Ctrl != 0 {
		mode = map[string]string{"pieces": "off", "grid": "off", "off": "pieces"}[mode]
	}
	if s.Up != 1 { // seen from the side, all lies in the plane
		spot.Point, _ = v.OnPlane(v.in.Mouse, v.Plane, geom.Axis(s.Up))
		spot.Slot, spot.Normal = scene.Root, geom.Vec3{}
	}
	if mode == "pieces" && s.Form != edit.Prop {
		return v.aimModule(s, spot)
	}
	a := aim{point: spot.Point, pose: edit.Pose{Turn: s.Frame}}
	switch steep := math.Abs(spot.Normal[1]) < 0.5 && spot.Slot != scene.Root; {
	case s.Tilt && spot.Slot != scene.Root:
		a.pose.Turn = new(tilt(geom.Axis(1), spot.Normal)).Mul(&s.Frame)
	case steep && s.Form == edit.Prop: // its back to the wall
		yaw := geom.Atan2(spot.Normal[0], spot.Normal[2])
		if math.Abs(geom.Snap(yaw, 90)-yaw) < 30 { // the bevel of a stone
			yaw = geom.Snap(yaw, 90)
		}
		a.pose.Turn = geom.Turn(geom.Axis(1), geom.Round(yaw+s.Turn))
	}
	e := s.Entity.Copy()
	e.Transform = s.Transform(a.pose)
	if a.pose.At = v.landOn(spot, e, mode != "off"); s.Tilt && spot.Slot != scene.Root {
		a.pose.At = spot.Point.Add(spot.Normal.Mul(v.clearance(s.Entity, geom.Axis(1))))
	}
	if a.from = a.pose.At; !s.Outlines() {
		a.lead = a.from.Sub(a.point)
	}
	return a
}

// tilt is the shortest turn from one direction to another.
func tilt(from, to geom.Vec3) geom.Affine {
	axis := from.Cross(to)
	if axis.Len() < 1e-6 {
		axis, _ = geom.Perpendiculars(from)
		return geom.Turn(axis, 90-math.Copysign(90, from.Dot(to)))
	}
	return geom.Turn(geom.Unit(axis), geom.Atan2(axis.Len(), from.Dot(to)))
}

// aimModule lines a tile or a wall up with the nearest other, or else with the world's origin. It works in the stamp's frame.
func (v *Viewport) aimModule(s *edit.Stamp, spot Spot) aim {
	p, pitch, own := new(s.Frame.Transposed()).Vector(spot.Point), s.Pitch(), s.Cell()
	slot, near := v.neighbour(s, spot)
	cell := near.Cell()
	hit := slot != scene.Root && spot.Slot != scene.Root && slot == v.doc.Piece(spot.Slot)
	onTop, level := spot.Normal[1] > 0.7 && p[1] > near.Max[1]-skin, p[s.Up]
	lift := v.clearance(s.Entity, geom.Axis(1))
	if s.Up != 1 || s.Form == edit.Tile && s.Max[1] >= 0 && s.Max[1] <= skin { // its origin is in its top
		lift = 0
	}
	// A wall goes on top of its own kind, and of any that the working plane has been raised to. Otherwise it takes that one's place.
	stacks := hit && onTop && (edit.SamePiece(v.doc.Scene.At(slot), s.Entity) || v.Plane[1] != 0 && math.Abs(p[1]-v.Plane[1]) < skin)
	like := hit && s.Like(&near) && (s.Form == edit.Tile || !stacks)
	switch {
	case s.Up != 1:
	case like:
		level = near.Origin[1]
	case near.Form == edit.Tile && (hit || s.Form == edit.Wall && near.Max[1] > level-skin && near.Max[1] < level+1):
		level = v.deck(slot, &near, &s.Frame) + lift
	case hit && onTop:
		level = geom.Snap(near.Max[1], 0.001) + lift
	case hit:
		level = near.Origin[1]
	default:
		level = geom.Snap(level, 0.001) + lift
	}
	node, middle := p, p
	for _, i := range [2]int{s.Along, s.Across} {
		anchor := cell.Min[i]
		if p[i] > cell.Center()[i] {
			anchor = cell.Max[i]
		}
		node[i] = anchor + math.Round((p[i]-anchor)/pitch[i])*pitch[i]
		middle[i] = anchor + (math.Floor((p[i]-anchor)/pitch[i])+0.5)*pitch[i]
	}
	front := s.Frame.Axes[s.Across]
	if s.Form == edit.Wall {
		middle[s.Across] = node[s.Across]
	}
	if like && s.Form == edit.Wall { // it stands as the wall that it would swap does
		middle, front = cell.Center(), s.Frame.Axes[near.Across]
		if m := v.doc.World.Matrix(slot); (m.Axes[s.Across].Dot(front) < 0) != (math.Abs(math.Remainder(s.Turn, 360)) > 135) {
			front = front.Mul(-1)
		}
	}
	node[s.Up], middle[s.Up] = level, level
	a := aim{pose: s.Facing(s.Frame.Vector(middle), front), point: spot.Point}
	if a.from, a.lead = a.pose.At, s.Frame.Vector(own.Center()).Mul(-1); s.Outlines() {
		a.from, a.lead = s.Frame.Vector(node), geom.Vec3{}
	}
	return a
}

// neighbour returns the tile or wall at a spot, or else the nearest within a piece's length. Without one it is scene.Root, and a point at the origin.
func (v *Viewport) neighbour(s *edit.Stamp, spot Spot) (found scene.Slot, near edit.Footprint) {
	p, nearest := new(s.Frame.Transposed()).Vector(spot.Point), s.Pitch()[s.Along]
	reach := geom.Vec3{nearest, nearest, nearest}
	for _, slot := range v.doc.PiecesNear(geom.Box{Min: spot.Point.Sub(reach), Max: spot.Point.Add(reach)}) {
		f := v.doc.Footprint(slot, &s.Frame, s.Up)
		if f.Form == edit.Prop || v.doc.World.Concealed().Has(slot) {
			continue
		}
		if spot.Slot != scene.Root && slot == v.doc.Piece(spot.Slot) {
			return slot, f
		}
		if distance := f.Distance(p); distance < nearest {
			found, near, nearest = slot, f, distance
		}
	}
	return found, near
}

// deck returns the height at which things stand on a tile, whatever its grooves and grass.
func (v *Viewport) deck(slot scene.Slot, f *edit.Footprint, frame *geom.Affine) float64 {
	top, from := f.Max[1], f.Center()
	from[1] = top + 1
	down := geom.Ray{Origin: frame.Vector(from), Dir: geom.Vec3{0, -1, 0}}
	if hit, ok := v.doc.World.Raycast(down, 1.5, func(part scene.Slot) bool { return v.doc.Piece(part) == slot }); ok && hit.Point[1] < top-skin {
		top = hit.Point[1]
	}
	if rise := top - f.Origin[1]; rise >= 0 && rise <= skin && f.Min[1] < f.Origin[1] {
		return f.Origin[1]
	}
	return geom.Snap(top, 0.001)
}
