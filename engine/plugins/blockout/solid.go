package blockout

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/internal/brep"
)

// Solid is any closed polyhedron. Its vertices and faces have keys, so that edits of different ones merge.
type Solid struct {
	Color    geom.Color           `help:"Of the grid."`
	Vertices map[string]geom.Vec3 `show:"none" unit:"m" range:"-100000,100000" help:"In the entity's space, by key."`
	Faces    map[string]string    `show:"none" help:"The keys of each face's vertices, counter-clockwise from outside. Each hole follows a slash."`
	Surfaces map[string]Surface   `help:"What faces wear, by their keys. The inspector shows those of the selected faces."`
}

var gridColor = geom.RGB(0xc9ccd2)

// SolidType is the schema of [Solid].
var SolidType = schema.Register(Solid{Color: gridColor},
	schema.Info{Help: "Any closed shape. Double-click it to move its faces, edges and vertices.", Icon: "solid", Kind: true, Group: "Blockout"})

// MaxVertices is the most that a Solid may have.
const MaxVertices = 10_000

// SetDefaults makes a new one a box.
func (s *Solid) SetDefaults(scene.Context) {
	if len(s.Faces) == 0 {
		*s = *solidOf(newShape(Box, geom.Vec3{2, 2, 2}), nil, geom.Vec3{1, 1, 1})
	}
}

// boundary is a Solid as it is read. Each face's tag is its index.
type boundary struct {
	*brep.Polyhedron
	vertexKeys, faceKeys []string
	damage               error // why some of it is left out
}

func (s *Solid) read() boundary {
	b := boundary{Polyhedron: new(brep.Polyhedron)}
	if len(s.Vertices) > MaxVertices || len(s.Faces) > 2*MaxVertices {
		b.damage = fmt.Errorf("it has %d vertices and %d faces; a Solid may have %d and %d", len(s.Vertices), len(s.Faces), MaxVertices, 2*MaxVertices)
		return b
	}
	numbers := make(map[string]int, len(s.Vertices))
	for _, key := range slices.Sorted(maps.Keys(s.Faces)) {
		loops, err := s.loopsOf(key)
		if err != nil {
			b.damage = cmp.Or(b.damage, err)
			continue
		}
		f := brep.Face{Tag: len(b.Faces), Loops: make([][]int, len(loops))}
		for i, loop := range loops {
			for _, vertex := range loop {
				if _, known := numbers[vertex]; !known {
					numbers[vertex], b.Vertices, b.vertexKeys = len(b.Vertices), append(b.Vertices, s.Vertices[vertex]), append(b.vertexKeys, vertex)
				}
				f.Loops[i] = append(f.Loops[i], numbers[vertex])
			}
		}
		b.Faces, b.faceKeys = append(b.Faces, f), append(b.faceKeys, key)
	}
	return b
}

func (s *Solid) loopsOf(face string) (loops [][]string, err error) {
	corners := 0
	for text := range strings.SplitSeq(s.Faces[face], "/") {
		loop := strings.Fields(text)
		loops, corners = append(loops, loop), corners+len(loop)
		if len(loop) < 3 || corners > 4*MaxCorners {
			return nil, fmt.Errorf("its face %q does not have from 3 to %d corners", face, 4*MaxCorners)
		}
		for _, vertex := range loop {
			if _, ok := s.Vertices[vertex]; !ok {
				return nil, fmt.Errorf("its face %q has the corner %q, which is not among its vertices", face, vertex)
			}
		}
	}
	return loops, nil
}

func (s *Solid) body(_ *scene.Entity, scale geom.Vec3) (Body, error) {
	read := s.read()
	b := Body{Polyhedron: read.Mapped(scaling(scale))}
	for _, key := range read.faceKeys {
		b.side(Side{Name: key, Surface: s.Surfaces[key]})
	}
	return b, read.damage
}

func (s *Solid) extent(*scene.Entity) geom.Box {
	b := geom.EmptyBox()
	for _, at := range s.Vertices {
		b.Add(at)
	}
	return b
}

func (s *Solid) material() *asset.Material { return gridIn(s.Color) }

// FollowsScale makes it [component.Scaled], so that its images keep to metres.
func (*Solid) FollowsScale() {}

// Generate makes a submesh for each material.
func (s *Solid) Generate(g component.Builder) { generateOwn(g, s, "Solid") }

// Check says why it is no solid.
func (s *Solid) Check(scene.Context) error { return s.elements().check() }

// FormatVersion makes it [component.Versioned]. The first has no Solid, and would show nothing.
func (*Solid) FormatVersion() int { return 2 }

// FaceNames makes it [component.Faced].
func (s *Solid) FaceNames() []string { return slices.Sorted(maps.Keys(s.Faces)) }

// PaintFace leaves the face's alignment as it is.
func (s *Solid) PaintFace(face string, material asset.ID) { paint(&s.Surfaces, face, material) }

// Dress makes it [Surfaced].
func (s *Solid) Dress(face string, with Surface) { dress(&s.Surfaces, face, with) }

// Focused makes it [component.Focuser]: it has the surfaces of the selected faces, plain ones too.
func (s *Solid) Focused(handles []int) schema.Data {
	shown := *s
	shown.Surfaces = map[string]Surface{}
	for _, face := range s.FacesAmong(handles) {
		surface := s.Surfaces[face]
		surface.Scale = surface.Stretch()
		shown.Surfaces[face] = surface
	}
	return &shown
}

// FaceAt returns the first face that a ray in the entity's space meets from outside, or "".
func (*Solid) FaceAt(e *scene.Entity, r geom.Ray) string { return faceAt(e, r) }

// Gridded makes it snap by default.
func (*Solid) Gridded() {}
