package blockout

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"plinth/editor/command"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/plugins/blockout"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/internal/brep"
	"plinth/project/edit"
)

// What can be made of an outline.
const (
	makeRoom, makeSolid, makeHole             = "room", "solid", "hole"
	makeWalls, makeRoad, makeRail, makeStairs = "walls", "road", "rail", "stairs"
)

func init() {
	command.Register(command.Command{
		Name: "solid", Usage: "OUTLINE... [--base Y] [--height M]", Needs: command.NeedsScene,
		Help: "Adds a Solid: a polygon of X Z pairs in the world, which may be concave, from Y (0) upward by M (1).",
		Run:  func(c *command.Call) error { return addOutlined(c, sketch{kind: makeSolid, height: 1}) },
	})
	command.Register(command.Command{
		Name: "room", Usage: "OUTLINE... [--base Y] [--height M] [--thickness M]", Needs: command.NeedsScene,
		Help: "Adds a Room: a floor, walls and a ceiling round an inner space of X Z pairs in the world, by default 3 high and 0.25 thick.",
		Run:  func(c *command.Call) error { return addOutlined(c, sketch{kind: makeRoom, height: 3, width: 0.25}) },
	})
}

func addOutlined(c *command.Call, s sketch) error {
	var base float64
	if err := c.NumberFlags(1, math.MaxInt,
		command.NumberFlag{Name: "--base", Least: -schema.Limit, Most: schema.Limit, Value: &base},
		command.NumberFlag{Name: "--height", Least: blockout.MinSize, Most: 10000, Value: &s.height},
		command.NumberFlag{Name: "--thickness", Least: blockout.MinSize, Most: 100, Value: &s.width},
	); err != nil {
		return err
	}
	count := schema.CountNumbers(strings.Join(c.Args, " "))
	numbers, err := c.Numbers(0, count)
	if err != nil {
		return err
	} else if count%2 != 0 {
		return fmt.Errorf("an outline is pairs of X and Z, and there are %d numbers", count)
	}
	for pair := range slices.Chunk(numbers, 2) {
		s.points = append(s.points, geom.Vec3{pair[0], base, pair[1]})
	}
	s.normal = geom.Axis(1)
	return c.Doc.Do(s.op(scene.NewID()))
}

// sketch is an outline or a line that has been drawn, and what is to be made of it.
type sketch struct {
	kind           string
	points         []geom.Vec3 // in the world
	normal         geom.Vec3   // of their plane; up, but for a solid or a hole
	height         float64     // along that. Stairs climb by it.
	width          float64     // of a sweep, or of a room's walls
	closed, smooth bool        // of a sweep
	on             scene.Slot  // what a hole is drawn on, or the Root
}

func isSwept(kind string) bool { return kind != makeRoom && kind != makeSolid && kind != makeHole }

// op takes the sketch as it is now.
func (s sketch) op(id scene.ID) edit.Op {
	return edit.Numbered(edit.Op{Label: "Draw", Run: func(e *edit.Edit) error {
		entity, err := s.entity()
		if err != nil {
			return err
		}
		entity.ID = id
		if s.kind != makeHole {
			return edit.Add(entity, entity.Transform.Position).Run(e)
		}
		targets := overlapping(e.Document(), entity, new(entity.Transform.Matrix()))
		targets = slices.DeleteFunc(targets, func(slot scene.Slot) bool { return slot != s.on && climbs(e.Scene.At(slot)) })
		if i := slices.Index(targets, s.on); i > 0 {
			targets[0], targets[i] = targets[i], targets[0]
		}
		if len(targets) == 0 {
			return errors.New("there is nothing to cut there; draw a hole on a room, a shape or a solid")
		}
		return addCutter(e, entity, targets)
	}})
}

// origin is near the mean of the points, and whole metres from the first, so that it lies on the grid if they do.
// An L has a corner in the middle of its box, where the gizmo would cover that, so an outline takes its centroid.
func (s *sketch) origin() geom.Vec3 {
	var mean, moment geom.Vec3
	var area float64
	for i, at := range s.points {
		a, b := at.Sub(s.points[0]), s.points[(i+1)%len(s.points)].Sub(s.points[0])
		part := a.Cross(b).Dot(s.normal)
		mean, moment, area = mean.Add(a.Mul(1/float64(len(s.points)))), moment.Add(a.Add(b).Mul(part/3)), area+part
	}
	way := mean
	if !isSwept(s.kind) && math.Abs(area) > 1e-6 {
		way = moment.Mul(1 / area)
	}
	for i := range way {
		way[i] = math.Round(geom.Round(way[i]) * (1 - math.Ceil(math.Abs(geom.Round(s.normal[i])))))
	}
	return s.points[0].Add(way)
}

func (s *sketch) entity() (*scene.Entity, error) {
	e, origin := scene.NewEntity(strings.ToUpper(s.kind[:1])+s.kind[1:]), s.origin()
	e.Transform.Position = geom.RoundVec(origin)
	local := make([]geom.Vec3, len(s.points))
	for i, at := range s.points {
		local[i] = geom.RoundVec(at.Sub(origin))
	}
	if isSwept(s.kind) {
		s.sweep(e, local)
		return e, nil
	}
	plane := geom.TurnBetween(geom.Axis(1), s.normal)
	var outline blockout.Outline
	for _, at := range local {
		outline = append(outline, geom.Vec2{at.Dot(plane.Axes[0]), at.Dot(plane.Axes[2])})
	}
	outline = outline.Tidied()
	if err := outline.Check(); err != nil {
		placed := plane
		placed.Origin = origin
		return nil, blockout.Refusal("no "+s.kind+" can be made of that", err, &placed)
	}
	if s.kind == makeRoom {
		room := blockout.NewRoom(outline)
		room.Height, room.Thickness = s.height, s.width
		e.Set(blockout.RoomType, room)
		return e, nil
	}
	prism := brep.Prism(geom.Vec3{0, s.height, 0}, outline.Points(0)).Mapped(&plane)
	solid, err := blockout.NewSolid(blockout.Body{Polyhedron: prism, Sides: make([]blockout.Side, brep.FirstSide+len(outline))})
	if err != nil {
		return nil, err
	}
	e.Set(blockout.SolidType, solid)
	return e, nil
}

func (s *sketch) sweep(e *scene.Entity, points []geom.Vec3) {
	sweep := blockout.SweepType.New().(*blockout.Sweep)
	sweep.Width = s.width
	switch s.kind {
	case makeWalls:
		sweep.Height = s.height
	case makeRoad:
		sweep.Height = 0.1
	case makeRail:
		sweep.Kind, sweep.Width, sweep.Height = blockout.SweptRail, 0.08, 1
	case makeStairs:
		sweep.Kind, sweep.Height = blockout.SweptStairs, 0.2
		gone := make([]float64, len(points))
		for i := range points[1:] {
			gone[i+1] = gone[i] + points[i+1].Sub(points[i]).Len()
		}
		for i := range points {
			points[i][1] = geom.Round(points[i][1] + s.height*gone[i]/max(gone[len(gone)-1], 1e-9))
		}
	}
	e.Set(blockout.SweepType, sweep)
	e.Set(component.PathType, &component.Path{Points: points, Closed: s.closed, Smooth: s.smooth})
}
