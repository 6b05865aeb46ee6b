package blockout

import (
	"maps"
	"slices"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/internal/brep"
)

// Room is a floor, walls and a ceiling round the space inside an outline, which lies level with the entity's origin.
type Room struct {
	Height    float64              `unit:"m" range:"0.01,10000" help:"From the floor to the ceiling."`
	Thickness float64              `unit:"m" range:"0.01,100" step:"0.005" help:"Of the walls, the floor and the ceiling, which all lie outside the outline."`
	Floor     bool                 `help:"Without one, it is open below."`
	Ceiling   bool                 `help:"Without one, it is a yard."`
	Color     geom.Color           `help:"Of the grid."`
	Corners   map[string]geom.Vec2 `unit:"m" range:"-100000,100000" help:"X and Z, joined in the order of their keys. A wall has the key of the corner that it begins at."`
	Openings  map[string]Doorway   `help:"Doors and windows. They also go through the rooms on the other side."`
	Surfaces  map[string]Surface   `help:"What the floor, ceiling, roof, underside, and each wall-KEY and outer-KEY wear."`
}

// Doorway is a door or a window in a wall of a room.
type Doorway struct {
	Wall   string  `help:"The key of the corner that its wall begins at."`
	Along  float64 `unit:"m" range:"0,100000" help:"From that corner to its middle. It stays within the wall."`
	Sill   float64 `unit:"m" range:"0,10000" help:"The height of its lower edge. A door's is 0."`
	Width  float64 `unit:"m" range:"0,10000" help:"0 is a door's: 1 m."`
	Height float64 `unit:"m" range:"0,10000" help:"0 is a door's: 2.25 m."`
}

// RoomType is the schema of [Room].
var RoomType = schema.Register(Room{Height: 3, Thickness: 0.25, Floor: true, Ceiling: true, Color: gridColor},
	schema.Info{Help: "A floor, walls and a ceiling round an outline. Rooms that touch share a wall.", Icon: "room", Kind: true, Group: "Blockout"})

// NewRoom returns one with the defaults.
func NewRoom(o Outline) *Room {
	r := RoomType.New().(*Room)
	r.Corners = map[string]geom.Vec2{}
	for i, corner := range o {
		key := letters(i)
		if len(o) > 26 {
			key = letters(i + 26)
		}
		r.Corners[key] = corner
	}
	return r
}

// SetDefaults makes a new one square.
func (r *Room) SetDefaults(scene.Context) {
	if len(r.Corners) == 0 {
		r.Corners = NewRoom(Outline{{-3, -3}, {3, -3}, {3, 3}, {-3, 3}}).Corners
	}
}

// plan is a room's outline, with the keys of its corners.
type plan struct {
	Outline
	keys []string
}

func (r *Room) plan() plan {
	p := plan{keys: slices.Sorted(maps.Keys(r.Corners))}
	for _, key := range p.keys {
		p.Outline = append(p.Outline, r.Corners[key])
	}
	return p
}

// Outline returns its corners in order.
func (r *Room) Outline() Outline { return r.plan().Outline }

// Check says why it has no outline.
func (r *Room) Check(scene.Context) error { return r.Outline().Check() }

// levels returns the heights of its underside and its roof.
func (r *Room) levels() (low, high float64) {
	high = r.Height
	if r.Floor {
		low = -r.Thickness
	}
	if r.Ceiling {
		high += r.Thickness
	}
	return low, high
}

// The tags of a room's faces. Two for each wall follow.
const (
	floorTag = iota
	ceilingTag
	undersideTag
	roofTag
	jambTag
	firstWallTag
)

// shell is all that it takes up.
func (r *Room) shell(o Outline) *brep.Polyhedron {
	low, high := r.levels()
	outer, sides := o.grown(r.Thickness)
	return brep.Prism(geom.Vec3{0, high - low, 0}, outer.Points(low)).Retagged(func(tag int) int {
		if tag < brep.FirstSide {
			return undersideTag + tag
		}
		return firstWallTag + 2*sides[tag-brep.FirstSide] + 1
	})
}

func (r *Room) space(o Outline) *brep.Polyhedron {
	return brep.Prism(geom.Vec3{0, r.Height, 0}, o.Points(0)).Retagged(func(tag int) int {
		if tag < brep.FirstSide {
			return floorTag + tag
		}
		return firstWallTag + 2*(tag-brep.FirstSide)
	})
}

// holes returns a box for each opening, which goes through its wall and so much further both ways.
func (r *Room) holes(further float64) (all []*brep.Polyhedron) {
	p := r.plan()
	outwards := p.outwards()
	for _, key := range slices.Sorted(maps.Keys(r.Openings)) {
		wall, b := r.fitted(&p, r.Openings[key])
		b.Min[2], b.Max[2] = -further, r.Thickness+further
		all = append(all, brep.Box(b, jambTag).Mapped(&geom.Affine{Axes: [3]geom.Vec3{geom.Unit(p.side(wall)), {0, 1, 0}, outwards[wall]}, Origin: p.At(wall, 0)}))
	}
	return all
}

// fitted returns the number of an opening's wall, and where it lies along that and upward. If its corner is gone, so that two walls have become one, it is on that.
func (r *Room) fitted(p *plan, d Doorway) (wall int, b geom.Box) {
	wall, found := slices.BinarySearch(p.keys, d.Wall)
	if !found {
		wall = (wall + len(p.keys) - 1) % len(p.keys)
	}
	b = Opening{Sill: d.Sill, Width: d.Width, Height: d.Height}.Bounds()
	length := p.side(wall).Len()
	half := min(b.Max[0], length/2)
	middle := min(max(d.Along, half), length-half)
	b.Min[0], b.Max[0], b.Min[1], b.Max[1] = middle-half, middle+half, min(b.Min[1], r.Height), min(b.Max[1], r.Height)
	return wall, b
}

func (r *Room) body(_ *scene.Entity, scale geom.Vec3) (Body, error) {
	b, o := Body{Polyhedron: new(brep.Polyhedron)}, r.Outline()
	if err := o.Check(); err != nil {
		return b, err
	}
	for _, name := range r.FaceNames() {
		b.side(Side{Name: name, Surface: r.Surfaces[name]})
	}
	steps := []brep.Step{{Operation: brep.Add, Polyhedron: r.shell(o)}, {Operation: brep.Subtract, Polyhedron: r.space(o)}}
	for _, hole := range r.holes(0) {
		steps = append(steps, brep.Step{Operation: brep.Subtract, Polyhedron: hole})
	}
	b.Polyhedron = brep.Combine(steps...).Mapped(scaling(scale))
	return b, nil
}

func (r *Room) extent(*scene.Entity) geom.Box {
	b, o := geom.EmptyBox(), r.Outline()
	if o.Check() == nil {
		outer, _ := o.grown(r.Thickness)
		low, high := r.levels()
		for i := range outer {
			b.Add(outer.At(i, low))
			b.Add(outer.At(i, high))
		}
	}
	return b
}

func (r *Room) material() *asset.Material { return gridIn(r.Color) }

// FollowsScale makes it [component.Scaled], so that its images keep to metres.
func (*Room) FollowsScale() {}

// Generate makes it as it is without neighbours.
func (r *Room) Generate(g component.Builder) { generateOwn(g, r, "Room") }

// FormatVersion makes it [component.Versioned]. The first has no Room, and would show nothing.
func (*Room) FormatVersion() int { return 2 }

// FaceNames is in the order of the tags.
func (r *Room) FaceNames() []string {
	names := []string{"floor", "ceiling", "underside", "roof", "jambs"}
	for _, key := range r.plan().keys {
		names = append(names, "wall-"+key, "outer-"+key)
	}
	return names
}

// PaintFace makes it [component.Faced].
func (r *Room) PaintFace(face string, material asset.ID) { paint(&r.Surfaces, face, material) }

// Dress makes it [Surfaced].
func (r *Room) Dress(face string, with Surface) { dress(&r.Surfaces, face, with) }

// Storey makes it a [component.Storey].
func (r *Room) Storey() (ceiling, next float64) { return r.Height, r.Height + r.Thickness }

// Dimensions makes it [component.Dimensioned]: each wall, on the floor.
func (r *Room) Dimensions() (walls [][2]geom.Vec3) {
	o := r.Outline()
	for i := range o {
		walls = append(walls, [2]geom.Vec3{o.At(i, 0), o.At(i+1, 0)})
	}
	return walls
}

// FaceAt returns the first face that a ray in the entity's space meets from outside, or "".
func (*Room) FaceAt(e *scene.Entity, r geom.Ray) string { return faceAt(e, r) }

// Gridded makes it snap by default.
func (*Room) Gridded() {}
