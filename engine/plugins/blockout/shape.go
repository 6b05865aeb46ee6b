// Package blockout has what a level is grey-boxed with: shapes, solids, rooms, sweeps, the cutters that carve them, and a figure to judge their size by. It has no system.
package blockout

import (
	"math"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/schema"
)

// Kind is which shape it is.
type Kind string

// The kinds. A ramp and stairs rise toward -Z; an arch and a wall are passed through along Z.
const (
	Box      Kind = "box"
	Ramp     Kind = "ramp"
	Stairs   Kind = "stairs"
	Cylinder Kind = "cylinder"
	Arch     Kind = "arch"
	Wall     Kind = "wall"
)

// The limits of a size in metres, and of the other parameters. The tags repeat them.
const (
	MinSize, maxSize = 0.01, 10000
	MaxOpenings      = 32
	maxSteps         = 256
	usualRise        = 0.2
)

// Shape fills a box that stands on the entity's origin.
type Shape struct {
	Kind      Kind                `choices:"box,ramp,stairs,cylinder,arch,wall" help:"A ramp and stairs rise toward -Z. An arch and a wall are passed through along Z."`
	Size      geom.Vec3           `unit:"m" range:"0.01,10000" help:"Of the box that it fills, which stands on the origin. Drag a face's handle in the viewport to change it."`
	Steps     int                 `range:"0,256" when:"kind=stairs" help:"0 makes enough for none to be over 0.2 m high, up to 256."`
	Sides     int                 `range:"3,128" when:"kind=cylinder,arch" help:"Of a whole circle. With fewer than 12, each is shaded flat."`
	Thickness float64             `unit:"m" range:"0.01,10000" step:"0.005" when:"kind=arch" help:"Of the legs, and above the opening."`
	Openings  []Opening           `when:"kind=wall" help:"Doors and windows, 32 at most. They may overlap each other and the wall's edge."`
	Color     geom.Color          `help:"Of the grid."`
	Faces     map[string]asset.ID `asset:"material" help:"The materials of single faces: left, right, bottom, top, back, front, side or inside."`
}

// Opening is a rectangular hole through a wall.
type Opening struct {
	Offset float64 `unit:"m" range:"-10000,10000" help:"Of its middle from the wall's, along X."`
	Sill   float64 `unit:"m" range:"0,10000" help:"The height of its lower edge. A door's is 0."`
	Width  float64 `unit:"m" range:"0,10000" help:"0 is a door's: 1 m."`
	Height float64 `unit:"m" range:"0,10000" help:"0 is a door's: 2.25 m."`
}

// Door and Window are the usual openings.
var (
	Door   = Opening{Width: 1, Height: 2.25}
	Window = Opening{Sill: 1, Width: 1, Height: 1.25}
)

// Type is the schema of [Shape].
var Type = schema.Register(Shape{Kind: Box, Size: geom.Vec3{1, 1, 1}, Sides: 24, Thickness: 0.5, Color: gridColor},
	schema.Info{Help: "A box, ramp, stairs, cylinder, arch or wall, for roughing out a level.", Icon: "box"})

// newShape returns a shape that has the defaults but for these.
func newShape(kind Kind, size geom.Vec3) *Shape {
	s := Type.New().(*Shape)
	s.Kind, s.Size = kind, size
	return s
}

// Presets has one for each kind. The name cylinder is a primitive's.
func (*Shape) Presets() (group string, all []component.Preset) {
	for _, each := range []struct {
		title string
		kind  Kind
		size  geom.Vec3
	}{
		{"Box", Box, geom.Vec3{2, 2, 2}}, {"Ramp", Ramp, geom.Vec3{2, 2, 4}}, {"Stairs", Stairs, geom.Vec3{2, 2, 4}},
		{"Column", Cylinder, geom.Vec3{1, 3, 1}}, {"Arch", Arch, geom.Vec3{3, 3, 0.5}}, {"Wall", Wall, geom.Vec3{4, 3, 0.25}},
	} {
		s := newShape(each.kind, each.size)
		all = append(all, component.Preset{Title: each.title, Icon: s.Icon(), Data: s})
	}
	return "Blockout", all
}

// Icon is the kind's.
func (s *Shape) Icon() string { return string(s.Kind) }

// Bounds returns the box that it fills.
func (s *Shape) Bounds() geom.Box {
	x, z := s.Size[0]/2, s.Size[2]/2
	return geom.Box{Min: geom.Vec3{-x, 0, -z}, Max: geom.Vec3{x, s.Size[1], z}}
}

func (s *Shape) steps() int {
	if s.Steps > 0 {
		return s.Steps
	}
	return min(int(math.Ceil(geom.Round(s.Size[1]/usualRise))), maxSteps)
}

// thickness leaves an arch some opening.
func (s *Shape) thickness() float64 { return min(s.Thickness, 0.49*s.Size[0], 0.98*s.Size[1]) }

// openings returns those that count.
func (s *Shape) openings() []Opening {
	if s.Kind != Wall {
		return nil
	}
	return s.Openings[:min(len(s.Openings), MaxOpenings)]
}

// Bounds returns where it lies in the middle plane of its wall.
func (o Opening) Bounds() geom.Box {
	if o.Width == 0 {
		o.Width = Door.Width
	}
	if o.Height == 0 {
		o.Height = Door.Height
	}
	return geom.Box{Min: geom.Vec3{o.Offset - o.Width/2, o.Sill}, Max: geom.Vec3{o.Offset + o.Width/2, o.Sill + o.Height}}
}

// Gridded makes it snap by default.
func (*Shape) Gridded() {}
