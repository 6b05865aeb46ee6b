package blockout

import (
	"errors"
	"fmt"
	"slices"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/internal/brep"
)

// SweepKind is what a Sweep lays along its path.
type SweepKind string

// The kinds.
const (
	SweptSolid  SweepKind = "solid"
	SweptRail   SweepKind = "rail"
	SweptStairs SweepKind = "stairs"
)

// Sweep is a solid along its entity's Path. It stays upright.
type Sweep struct {
	Kind     SweepKind          `choices:"solid,rail,stairs" help:"A solid is a wall or a road. A rail is a bar on posts. Stairs climb with the path, by 0.2 m at most."`
	Width    float64            `unit:"m" range:"0.01,10000" step:"0.005" help:"Across the path, half on each side."`
	Height   float64            `unit:"m" range:"0.01,10000" step:"0.005" help:"Upward from the path. Stairs have their treads on it, and reach so far below."`
	Color    geom.Color         `help:"Of the grid."`
	Surfaces map[string]Surface `help:"What its top, bottom, left, right and ends wear. Images run along the path."`
}

// SweepType is the schema of [Sweep].
var SweepType = schema.Register(Sweep{Kind: SweptSolid, Width: 0.25, Height: 3, Color: gridColor},
	schema.Info{Help: "A wall, road, rail or stair along the entity's Path, which it follows.", Icon: "sweep"})

// maxSections is the most points of a line, and the most steps or posts, that a sweep may have.
const maxSections = 2000

// Presets has a wall, a road, a rail and stairs, each on a curve.
func (*Sweep) Presets() (group string, all []component.Preset) {
	for _, each := range []struct {
		title               string
		kind                SweepKind
		width, height, rise float64
	}{{"Walls", SweptSolid, 0.25, 3, 0}, {"Road", SweptSolid, 4, 0.1, 0}, {"Rail", SweptRail, 0.08, 1, 0}, {"Flight", SweptStairs, 1.5, 0.2, 3}} {
		path := &component.Path{Points: []geom.Vec3{{0, 0, 0}, {3, each.rise / 2, -1}, {4, each.rise, -4}}, Smooth: true}
		all = append(all, component.Preset{
			Title: each.title, Icon: "sweep", Data: &Sweep{Kind: each.kind, Width: each.width, Height: each.height, Color: gridColor},
			Others: []scene.Component{{Type: component.PathType, Data: path}},
		})
	}
	return "Blockout", all
}

// section is a level cut across a sweep.
type section struct {
	at    geom.Vec3 // on the path
	right geom.Vec3 // to its right side, for each metre of its half width
}

func between(a, b section, share float64) section {
	return section{a.at.Add(b.at.Sub(a.at).Mul(share)), a.right.Add(b.right.Sub(a.right).Mul(share))}
}

// sectionsOf mitres each corner. A closed path has its first again as its last.
func sectionsOf(e *scene.Entity) ([]section, error) {
	const longestMitre = 4
	path := scene.Get[component.Path](e)
	if path == nil {
		return nil, errors.New("it has no Path to follow; add one")
	}
	way := func(from, to geom.Vec3) geom.Vec3 { return geom.Vec3{to[0] - from[0], 0, to[2] - from[2]} }
	together := func(a, b geom.Vec3) bool { return way(a, b).Len() < 10*brep.Tolerance }
	line := slices.CompactFunc(slices.Clone(path.Line()), together)
	closed := path.Closed && len(line) > 2
	if closed && together(line[0], line[len(line)-1]) {
		line = line[:len(line)-1]
	}
	if len(line) < 2 {
		return nil, errors.New("its Path needs two points that lie apart, as seen from above")
	} else if len(line) > maxSections {
		return nil, fmt.Errorf("its Path has %d stretches, and a Sweep follows %d; make it of several", len(line), maxSections)
	}
	all := make([]section, len(line))
	for i, at := range line {
		before, after := geom.Unit(way(line[(i+len(line)-1)%len(line)], at)), geom.Unit(way(at, line[(i+1)%len(line)]))
		if i == 0 && !closed || before.Dot(after) < -0.9999 && i+1 < len(line) {
			before = after
		} else if i == len(line)-1 && !closed {
			after = before
		}
		ahead := geom.Unit(before.Add(after))
		all[i] = section{at, ahead.Cross(geom.Axis(1)).Mul(min(1/ahead.Dot(after), longestMitre))}
	}
	if closed {
		all = append(all, all[0])
	}
	return all, nil
}

// Check says why it shows nothing.
func (s *Sweep) Check(c scene.Context) error {
	_, err := sectionsOf(c.Entity)
	return err
}

func (s *Sweep) body(e *scene.Entity, scale geom.Vec3) (Body, error) {
	l := lofting{sweep: s, scale: scale, smooth: scene.Get[component.Path](e) != nil && scene.Get[component.Path](e).Smooth}
	l.Polyhedron = new(brep.Polyhedron)
	sections, err := sectionsOf(e)
	if err != nil {
		return l.Body, err
	}
	switch s.Kind {
	case SweptStairs:
		err = l.stairs(sections)
	case SweptRail:
		l.band(sections, max(s.Height-s.Width, 0))
		err = l.posts(sections)
	default:
		l.band(sections, 0)
	}
	l.Polyhedron = l.builder.Polyhedron()
	if s.Kind != SweptSolid || l.Check() != nil { // it may run into itself
		l.Polyhedron = brep.Combine(brep.Step{Operation: brep.Add, Polyhedron: l.Polyhedron})
	}
	return l.Body, err
}

func (s *Sweep) extent(e *scene.Entity) geom.Box {
	b := geom.EmptyBox()
	sections, _ := sectionsOf(e)
	for _, each := range sections {
		reach := each.right.Len() * s.Width
		b.Add(each.at.Add(geom.Vec3{reach, s.Height + usualRise, reach}))
		b.Add(each.at.Sub(geom.Vec3{reach, s.Height, reach}))
	}
	return b
}

func (s *Sweep) material() *asset.Material { return gridIn(s.Color) }

// Icon comes before the Path's.
func (*Sweep) Icon() string { return "sweep" }

// FormatVersion makes it [component.Versioned]. The first has no Sweep, and would show nothing.
func (*Sweep) FormatVersion() int { return 2 }

// FaceNames makes it [component.Faced].
func (*Sweep) FaceNames() []string { return []string{"top", "bottom", "left", "right", "ends"} }

// PaintFace leaves the face's alignment as it is.
func (s *Sweep) PaintFace(face string, material asset.ID) { paint(&s.Surfaces, face, material) }

// Dress makes it [Surfaced].
func (s *Sweep) Dress(face string, with Surface) { dress(&s.Surfaces, face, with) }

// FaceAt returns the first face that a ray in the entity's space meets from outside, or "".
func (*Sweep) FaceAt(e *scene.Entity, r geom.Ray) string { return faceAt(e, r) }

// Gridded makes it snap by default.
func (*Sweep) Gridded() {}
