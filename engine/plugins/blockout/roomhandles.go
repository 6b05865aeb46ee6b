package blockout

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/internal/brep"
)

// roomPart is what a handle of a room stands for. They are numbered in this order.
type roomPart uint8

const (
	cornerPart roomPart = iota
	wallPart
	heightPart
	openingPart
)

// part returns a handle's number among those of its kind too.
func (r *Room) part(handle int) (roomPart, int) {
	switch n := len(r.Corners); {
	case handle < 2*n:
		return roomPart(handle / n), handle % n
	case handle == 2*n:
		return heightPart, 0
	default:
		return openingPart, handle - 2*n - 1
	}
}

func (r *Room) openingKey(i int) string { return slices.Sorted(maps.Keys(r.Openings))[i] }

// Handles has one for each corner, one for each wall, one for the ceiling, and one for each opening.
func (r *Room) Handles(scene.Context) []scene.Motions {
	n := len(r.Corners)
	if n < 3 || n > MaxCorners {
		return nil
	}
	return append(slices.Repeat([]scene.Motions{scene.AnyMotion}, n), slices.Repeat([]scene.Motions{scene.Move}, n+1+len(r.Openings))...)
}

// CanEdit is true for every handle.
func (r *Room) CanEdit(c scene.Context, handle int) bool {
	return handle >= 0 && handle < len(r.Handles(c))
}

// HandleName makes it [scene.NamedHandles].
func (r *Room) HandleName(_ scene.Context, handle int) string {
	switch part, i := r.part(handle); part {
	case cornerPart:
		return "corner-" + r.plan().keys[i]
	case wallPart:
		return "wall-" + r.plan().keys[i]
	case heightPart:
		return "ceiling"
	default:
		return r.openingKey(i)
	}
}

// Transform returns a corner or the middle of a wall on the floor, the middle of the ceiling, or that of an opening.
func (r *Room) Transform(_ scene.Context, handle int) geom.Transform {
	p := r.plan()
	switch part, i := r.part(handle); part {
	case cornerPart:
		return geom.At(p.At(i, 0))
	case wallPart:
		return geom.At(p.wallHandle(i, r))
	case heightPart:
		return geom.At(geom.Vec3{0, r.Height, 0})
	default:
		return geom.At(r.middleOf(&p, r.Openings[r.openingKey(i)]))
	}
}

// wallHandle is in the middle of the longest stretch of a wall that has no opening, so that from above it is clear of their handles.
func (p *plan) wallHandle(i int, r *Room) geom.Vec3 {
	stops, longest, middle := []float64{0, p.side(i).Len()}, 0.0, 0.0
	for _, d := range r.Openings {
		if wall, b := r.fitted(p, d); wall == i {
			stops = append(stops, b.Center()[0])
		}
	}
	slices.Sort(stops)
	for n, stop := range stops[1:] {
		if stop-stops[n] > longest {
			longest, middle = stop-stops[n], (stop+stops[n])/2
		}
	}
	return p.At(i, 0).Add(geom.Unit(p.side(i)).Mul(middle))
}

func (r *Room) middleOf(p *plan, d Doorway) geom.Vec3 {
	wall, b := r.fitted(p, d)
	return p.At(wall, b.Center()[1]).Add(geom.Unit(p.side(wall)).Mul(b.Center()[0]))
}

// Direction makes it [scene.Sliding]. A corner has none.
func (r *Room) Direction(handle int) geom.Vec3 {
	p := r.plan()
	switch part, i := r.part(handle); part {
	case cornerPart:
		return geom.Vec3{}
	case wallPart:
		return p.outwards()[i]
	case heightPart:
		return geom.Axis(1)
	default:
		wall, _ := r.fitted(&p, r.Openings[r.openingKey(i)])
		return geom.Unit(p.side(wall))
	}
}

// FacesAmong makes it [component.FaceHandles]: the inside of each wall, and the ceiling.
func (r *Room) FacesAmong(handles []int) (faces []string) {
	for _, handle := range handles {
		if part, _ := r.part(handle); part == wallPart || part == heightPart {
			faces = append(faces, r.HandleName(scene.Context{}, handle))
		}
	}
	return faces
}

// OnFloor makes it [scene.Grounded].
func (*Room) OnFloor() {}

// SetTransform moves one handle.
func (r *Room) SetTransform(c scene.Context, handle int, to geom.Transform) error {
	_, err := r.SetTransforms(c, []int{handle}, []geom.Transform{to})
	return err
}

// SetTransforms makes it [scene.Connected]. Openings go with their walls, and otherwise stay where they are.
func (r *Room) SetTransforms(c scene.Context, handles []int, to []geom.Transform) (renumbered bool, err error) {
	old, openings := r.plan(), maps.Clone(r.Openings)
	next, outwards := plan{slices.Clone(old.Outline), old.keys}, old.outwards()
	shifts, places := map[int]float64{}, map[string]geom.Vec3{}
	for key, d := range openings {
		places[key] = r.middleOf(&old, d)
	}
	for n, handle := range handles {
		switch part, i := r.part(handle); part {
		case cornerPart:
			next.Outline[i] = geom.Vec2{to[n].Position[0], to[n].Position[2]}
		case wallPart:
			shifts[i] = to[n].Position.Sub(old.At(i, 0)).Dot(outwards[i])
		case heightPart:
			r.Height = geom.Round(max(to[n].Position[1], MinSize))
		default:
			key := r.openingKey(i)
			d := openings[key]
			d.Sill, d.Wall = geom.Round(max(d.Sill+to[n].Position[1]-places[key][1], 0)), old.keys[old.nearestWall(to[n].Position)]
			openings[key], places[key] = d, to[n].Position
		}
	}
	next.shiftWalls(old.Outline, shifts)
	if err := next.Check(); err != nil && old.Check() == nil {
		return false, Refuse(c.Entity, err, new(c.Scene.Matrix(c.Scene.Slot(c.Entity.ID))))
	}
	for i, key := range next.keys {
		r.Corners[key] = next.Outline[i]
	}
	for key, d := range openings {
		wall, _ := r.fitted(&next, d)
		r.Openings[key] = next.hung(d, wall, places[key])
	}
	return false, nil
}

// shiftWalls moves walls outward. Each corner slides along the wall that stays, unless that runs nearly the same way.
func (p *plan) shiftWalls(old Outline, shifts map[int]float64) {
	outwards := old.outwards()
	for i := range old {
		previous := (i + len(old) - 1) % len(old)
		a, b := outwards[previous], outwards[i]
		by := a.Mul(shifts[previous])
		if cos := a.Dot(b); math.Abs(cos) < 0.95 {
			by = a.Mul(shifts[previous] - cos*shifts[i]).Add(b.Mul(shifts[i] - cos*shifts[previous])).Mul(1 / (1 - cos*cos))
		} else if shifts[i] != 0 {
			by = b.Mul(shifts[i])
		}
		if by != (geom.Vec3{}) {
			moved := geom.RoundVec(old.At(i, 0).Add(by))
			p.Outline[i] = geom.Vec2{moved[0], moved[2]}
		}
	}
}

// hung puts an opening on a wall, as near to a point as it can be.
func (p *plan) hung(d Doorway, wall int, at geom.Vec3) Doorway {
	along := geom.NearestOn(p.At(wall, 0), p.At(wall+1, 0), at).Sub(p.At(wall, 0)).Len()
	d.Wall = p.keys[wall]
	if math.Abs(along-d.Along) > 1e-8 {
		d.Along = geom.Round(along)
	}
	return d
}

func (o Outline) nearestWall(at geom.Vec3) (wall int) {
	least := math.Inf(1)
	for i := range o {
		if distance := geom.NearestOn(o.At(i, at[1]), o.At(i+1, at[1]), at).Sub(at).Len(); distance < least {
			wall, least = i, distance
		}
	}
	return wall
}

// Open adds an opening to the wall that is nearest to a point in the entity's space. It is called on the transaction's own copy.
func (r *Room) Open(o Opening, near geom.Vec3) error {
	p := r.plan()
	if err := p.Check(); err != nil {
		return err
	} else if o.Sill >= r.Height {
		return &brep.Flaw{Text: "the opening lies above its ceiling"}
	}
	r.add(p.hung(Doorway{Sill: o.Sill, Width: o.Width, Height: o.Height}, p.nearestWall(near), near))
	return nil
}

// add names it after its place, so that two branches which add different ones do not collide.
func (r *Room) add(d Doorway) {
	if r.Openings == nil {
		r.Openings = map[string]Doorway{}
	}
	stem := "door-"
	if d.Sill > 0 {
		stem = "window-"
	}
	stem += d.Wall + strconv.FormatFloat(10*d.Along, 'f', 0, 64)
	key := stem
	for n := 2; r.Openings[key] != (Doorway{}); n++ {
		key = stem + "-" + strconv.Itoa(n)
	}
	r.Openings[key] = d
}

// rehang gives each opening to the wall that is nearest to it after a change of corners.
func (r *Room) rehang(change func()) {
	places, old := map[string]geom.Vec3{}, r.plan()
	for key, d := range r.Openings {
		places[key] = r.middleOf(&old, d)
	}
	change()
	next := r.plan()
	for key, d := range r.Openings {
		r.Openings[key] = next.hung(d, next.nearestWall(places[key]), places[key])
	}
}

// CopyHandles puts a corner in the middle of each wall, or of the wall after each corner, and an opening beside each opening.
func (r *Room) CopyHandles(c scene.Context, handles []int) (added []int, err error) {
	p, old := r.plan(), RoomType.Clone(r).(*Room)
	r.rehang(func() {
		for _, handle := range handles {
			if part, i := old.part(handle); part == cornerPart || part == wallPart {
				key := keyAfter(p.keys[i], append(slices.Clone(p.keys), "")[i+1])
				r.Corners[key] = p.Outline[i].Add(p.Outline[(i+1)%len(p.keys)]).Mul(0.5)
				r.Dress("wall-"+key, r.Surfaces["wall-"+p.keys[i]])
				r.Dress("outer-"+key, r.Surfaces["outer-"+p.keys[i]])
			}
		}
	})
	for _, handle := range handles {
		if part, i := old.part(handle); part == openingPart {
			d := r.Openings[old.openingKey(i)]
			d.Along += 2 * max(d.Width, Door.Width)
			r.add(d)
		}
	}
	for handle := range r.Handles(c) {
		switch part, i := r.part(handle); {
		case part == cornerPart && !slices.Contains(p.keys, r.plan().keys[i]), part == openingPart && old.Openings[r.openingKey(i)] == Doorway{}:
			added = append(added, handle)
		}
	}
	return added, r.refusal(c)
}

// keyAfter returns one that sorts between two, of which the second may be empty.
func keyAfter(low, high string) string {
	rest, extends := strings.CutPrefix(high, low)
	if !extends || rest == "" {
		return low + "m"
	}
	for i, letter := range []byte(rest) {
		if letter > '1' {
			return low + rest[:i] + string(rune(max(letter-6, min(letter-1, 'a'), '1')))[:1] + "m"
		}
	}
	return low + rest[:len(rest)-1] + "0m"
}

// RemoveHandles takes corners and openings out.
func (r *Room) RemoveHandles(c scene.Context, handles []int) error {
	old := RoomType.Clone(r).(*Room)
	var corners []string
	for _, handle := range handles {
		switch part, i := old.part(handle); part {
		case cornerPart:
			corners = append(corners, old.plan().keys[i])
		case openingPart:
			delete(r.Openings, old.openingKey(i))
		default:
			return &scene.Refusal{Text: "only the corners and openings of a room can be deleted; to open a whole wall, put a wide door in it"}
		}
	}
	if len(r.Corners)-len(corners) < 3 {
		return &scene.Refusal{Text: "a room needs three corners"}
	}
	r.rehang(func() {
		for _, key := range corners {
			delete(r.Corners, key)
			delete(r.Surfaces, "wall-"+key)
			delete(r.Surfaces, "outer-"+key)
		}
	})
	return r.refusal(c)
}

func (r *Room) refusal(c scene.Context) error {
	if err := r.Check(c); err != nil {
		return Refuse(c.Entity, err, new(c.Scene.Matrix(c.Scene.Slot(c.Entity.ID))))
	}
	return nil
}
