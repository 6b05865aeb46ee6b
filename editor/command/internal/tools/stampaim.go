package tools

import (
	"math"

	"plinth/editor/command/internal/arrange"
	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/project/edit"
	"plinth/viewport"
)

// aim is where a stamp would go.
type aim struct {
	pose  arrange.Pose
	point geom.Vec3 // under the cursor
	from  geom.Vec3 // where a drag would start
	lead  geom.Vec3 // from the cursor to where a drag ends
}

// floorThickness is the most metres of a floor that lie over the level on which its walls stand.
const floorThickness = 0.12

func aimStamp(v *viewport.Viewport, in viewport.Input, s *arrange.Stamp) aim {
	mode, spot := s.Snap, v.Surface(in.Mouse, nil)
	if in.Mods&input.Ctrl != 0 {
		mode = map[string]string{"pieces": "off", "grid": "off", "off": "pieces"}[mode]
	}
	if s.Up != 1 { // seen from the side, all lies in the plane
		spot.Point, _ = v.OnPlane(in.Mouse, v.Plane, geom.Axis(s.Up))
		spot.Slot, spot.Normal = scene.Root, geom.Vec3{}
	}
	if mode == "pieces" && s.Form != arrange.Prop {
		return aimModule(v, s, spot)
	}
	a := aim{point: spot.Point, pose: arrange.Pose{Turn: s.Frame}}
	switch steep := math.Abs(spot.Normal[1]) < 0.5 && spot.Slot != scene.Root; {
	case s.Tilt && spot.Slot != scene.Root:
		a.pose.Turn = new(geom.TurnBetween(geom.Axis(1), spot.Normal)).Mul(&s.Frame)
	case steep && s.Form == arrange.Prop: // its back to the wall
		yaw := geom.Atan2(spot.Normal[0], spot.Normal[2])
		if math.Abs(geom.Snap(yaw, 90)-yaw) < 30 { // the bevel of a stone
			yaw = geom.Snap(yaw, 90)
		}
		a.pose.Turn = geom.Turn(geom.Axis(1), geom.Round(yaw+s.Turn))
	}
	e := s.Entity.Copy()
	e.Transform = s.Transform(a.pose)
	a.pose.At = v.Placer().LandOn(spot, e, mode != "off")
	if s.Tilt && spot.Slot != scene.Root {
		a.pose.At = spot.Point.Add(spot.Normal.Mul(v.Placer().Clearance(s.Entity, geom.Axis(1))))
	}
	a.from = a.pose.At
	if !s.Outlines() {
		a.lead = a.from.Sub(a.point)
	}
	return a
}

// aimModule lines a tile or a wall up with the nearest other, or else with the world's origin. It works in the stamp's frame.
func aimModule(v *viewport.Viewport, s *arrange.Stamp, spot viewport.Spot) aim {
	p, pitch, own := new(s.Frame.Transposed()).Vector(spot.Point), s.Pitch(), s.Cell()
	slot, near := neighbour(v, s, spot)
	cell := near.Cell()
	hit := slot != scene.Root && spot.Slot != scene.Root && slot == edit.PlacedRoot(v.Doc(), spot.Slot)
	onTop, level := spot.Normal[1] > 0.7 && p[1] > near.Max[1]-floorThickness, p[s.Up]
	lift := v.Placer().Clearance(s.Entity, geom.Axis(1))
	if s.Up != 1 || s.Form == arrange.Tile && s.Max[1] >= 0 && s.Max[1] <= floorThickness { // its origin is in its top
		lift = 0
	}
	// A wall goes on top of its own kind, and of any that the working plane has been raised to. Otherwise it takes that one's place.
	stacks := hit && onTop && (arrange.SamePiece(v.Doc().Scene.At(slot), s.Entity) || v.Plane[1] != 0 && math.Abs(p[1]-v.Plane[1]) < floorThickness)
	like := hit && s.Like(&near) && (s.Form == arrange.Tile || !stacks)
	switch {
	case s.Up != 1:
	case like:
		level = near.Origin[1]
	case near.Form == arrange.Tile && (hit || s.Form == arrange.Wall && near.Max[1] > level-floorThickness && near.Max[1] < level+1):
		level = floorHeight(v, slot, &near, &s.Frame) + lift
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
	if s.Form == arrange.Wall {
		middle[s.Across] = node[s.Across]
	}
	if like && s.Form == arrange.Wall { // it stands as the wall that it would swap does
		middle, front = cell.Center(), s.Frame.Axes[near.Across]
		if m := v.Doc().World.Matrix(slot); (m.Axes[s.Across].Dot(front) < 0) != (math.Abs(math.Remainder(s.Turn, 360)) > 135) {
			front = front.Mul(-1)
		}
	}
	node[s.Up], middle[s.Up] = level, level
	a := aim{pose: s.Facing(s.Frame.Vector(middle), front), point: spot.Point}
	a.from, a.lead = a.pose.At, s.Frame.Vector(own.Center()).Mul(-1)
	if s.Outlines() {
		a.from, a.lead = s.Frame.Vector(node), geom.Vec3{}
	}
	return a
}

// neighbour returns the tile or wall at a spot, or else the nearest within a piece's length. Without one it is scene.Root, and a point at the origin.
func neighbour(v *viewport.Viewport, s *arrange.Stamp, spot viewport.Spot) (found scene.Slot, near arrange.Footprint) {
	p, nearest := new(s.Frame.Transposed()).Vector(spot.Point), s.Pitch()[s.Along]
	reach := geom.Vec3{nearest, nearest, nearest}
	for _, slot := range edit.PlacedNear(v.Doc(), geom.Box{Min: spot.Point.Sub(reach), Max: spot.Point.Add(reach)}) {
		f := arrange.Measure(v.Doc(), slot, &s.Frame, s.Up)
		if f.Form == arrange.Prop || v.Doc().World.Concealed().Has(slot) {
			continue
		}
		if spot.Slot != scene.Root && slot == edit.PlacedRoot(v.Doc(), spot.Slot) {
			return slot, f
		}
		if distance := f.Distance(p); distance < nearest {
			found, near, nearest = slot, f, distance
		}
	}
	return found, near
}

// floorHeight returns the height at which things stand on a tile, whatever its grooves and grass.
func floorHeight(v *viewport.Viewport, slot scene.Slot, f *arrange.Footprint, frame *geom.Affine) float64 {
	top, from := f.Max[1], f.Center()
	from[1] = top + 1
	down := geom.Ray{Origin: frame.Vector(from), Dir: geom.Vec3{0, -1, 0}}
	if hit, ok := renderable.Of(v.Doc().World).Raycast(down, 1.5, func(part scene.Slot) bool { return edit.PlacedRoot(v.Doc(), part) == slot }); ok && hit.Point[1] < top-floorThickness {
		top = hit.Point[1]
	}
	if rise := top - f.Origin[1]; rise >= 0 && rise <= floorThickness && f.Min[1] < f.Origin[1] {
		return f.Origin[1]
	}
	return geom.Snap(top, 0.001)
}
