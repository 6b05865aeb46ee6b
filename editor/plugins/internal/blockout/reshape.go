package blockout

import (
	"cmp"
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

// The ways to reshape by a distance.
const extrude, inset, bevel, hollow = "extrude", "inset", "bevel", "hollow"

func init() {
	for name, help := range map[string]string{
		extrude: "Pulls the selected faces out by M metres, with new faces round them. Less than 0 pushes them in, and may cut through.",
		inset:   "Shrinks each selected face by M metres all round, and frames it with new ones.",
		bevel:   "Cuts a flat face along the selected edges, or those of the selected faces, M metres from each.",
		hollow:  "Leaves walls of each selected shape or solid that are M metres thick, on the inside.",
	} {
		command.Register(command.Command{Name: name, Usage: "M", Help: help, Needs: command.NeedsSelection, Run: func(c *command.Call) error { return reshapeBy(c, name) }})
	}
	command.Register(command.Command{
		Name: "clip", Usage: "POINT NORMAL... [--split]", Needs: command.NeedsSelection, Run: clipByPlane,
		Help: "Removes what lies on the normal's side of a plane, X Y Z NX NY NZ, and closes the cut. With --split that part becomes an entity of its own.",
	})
	command.Register(command.Command{
		Name: "join", Needs: command.NeedsSelection, Run: join, Actions: []command.Action{{Title: "Join", Icon: "solid"}},
		Help: "Makes one Solid of the selected shapes and solids, in the place of the active one.",
	})
	command.Register(command.Command{
		Name: "makesolid", Needs: command.NeedsSelection, Actions: []command.Action{{Title: "Make solid", Icon: "solid"}},
		Help: "Turns each selected shape, primitive, room or sweep into a Solid that looks the same.",
		Run: func(c *command.Call) error {
			all, err := selectedSubjects(c.Doc)
			if err != nil {
				return err
			}
			return c.Doc.Do(edit.Op{Label: "Make solid", Run: func(e *edit.Edit) (err error) {
				for _, s := range all {
					err = cmp.Or(err, e.Put(s.slot, s.entity))
				}
				return err
			}})
		},
	})
}

func reshapeBy(c *command.Call, way string) error {
	n, err := c.Numbers(0, 1)
	switch {
	case err != nil:
		return err
	case math.Abs(n[0]) < 0.001 || math.Abs(n[0]) > 10000 || n[0] < 0 && way != extrude:
		return fmt.Errorf("%s takes a distance from 0.001 to 10000 m", way)
	case way != hollow && c.Doc.Selection().Component == blockout.RoomType:
		return errors.New("a room stays an outline: move its walls and corners, or first use `makesolid`")
	case way != hollow && c.Doc.Selection().Component != blockout.SolidType:
		return errors.New("first select some faces or edges: double-click a shape, or use `face` or `edge`")
	}
	all, err := selectedSubjects(c.Doc)
	if err != nil {
		return err
	}
	return c.Doc.Do(reshape(all, way, n[0]))
}

// reshape works on the selected handles, or hollows all subjects. Faces that it leaves stay selected.
func reshape(all []subject, way string, distance float64) edit.Op {
	return edit.Op{Label: strings.ToUpper(way[:1]) + way[1:], Run: func(e *edit.Edit) error {
		for _, s := range all {
			next, kept, err := s.reshape(way, e.Selection.Handles, distance)
			if err == nil {
				err = s.put(e, next)
			}
			if err != nil {
				return err
			}
			if e.Selection.Component != nil {
				e.SelectHandles(kept...)
			}
		}
		return nil
	}}
}

func (s *subject) reshape(way string, handles []int, distance float64) (next *scene.Entity, kept []int, err error) {
	b, like := s.newSides()
	var faces []int
	var names []string
	if way != hollow {
		faces = slices.DeleteFunc(slices.Clone(handles), func(handle int) bool { return handle >= len(b.Faces) })
		for _, handle := range handles {
			names = append(names, s.solid.HandleName(scene.Context{}, handle))
		}
	}
	switch edges := s.solid.EdgesAmong(handles); {
	case way == hollow:
		b.Polyhedron, err = b.Hollow(distance, like)
	case way == bevel && edges != nil:
		b.Polyhedron, err = b.Bevel(edges, distance, func(edge brep.Edge) int { return like(edge.Faces[0]) })
	case way == bevel:
		return nil, nil, errors.New("only edges and faces can be bevelled, and none is selected")
	case len(faces) == 0:
		return nil, nil, fmt.Errorf("%s works on faces, and none is selected", way)
	case way == extrude:
		b.Polyhedron, err = b.Extrude(faces, distance)
	default:
		b.Polyhedron, err = b.Inset(faces, distance)
	}
	slices.Sort(names)
	if next, err = s.reshaped(*b, fmt.Sprint(way, names, distance), err); err != nil {
		return nil, nil, err
	}
	for _, face := range faces {
		if handle := scene.Get[blockout.Solid](next).FaceHandle(b.Sides[face].Name); handle >= 0 {
			kept = append(kept, handle)
		}
	}
	return next, kept, nil
}

func clipByPlane(c *command.Call) error {
	point, normal, err := twoPoints(c, 0)
	if err != nil {
		return err
	} else if geom.Unit(normal) == (geom.Vec3{}) {
		return errors.New("the normal has no length")
	}
	all, err := selectedSubjects(c.Doc)
	if err != nil {
		return err
	}
	return c.Doc.Do(clip(all, point, geom.Unit(normal), c.Flag("--split")))
}

// clip leaves alone what the plane does not cut.
func clip(all []subject, point, normal geom.Vec3, split bool) edit.Op {
	return edit.Op{Label: "Clip", Run: func(e *edit.Edit) error {
		cuts := false
		for _, s := range all {
			if !s.reaches(point, normal) || split && !s.reaches(point, normal.Mul(-1)) {
				e.Select(s.slot)
				continue
			}
			cuts = true
			if err := s.clipInto(e, point, normal, split); err != nil {
				return err
			}
		}
		if !cuts {
			e.Warn("the plane cuts nothing off the selection")
		}
		return nil
	}}
}

// reaches reports whether any of it lies on the normal's side of a plane in the world.
func (s *subject) reaches(point, normal geom.Vec3) bool {
	return slices.ContainsFunc(s.body.Vertices, func(at geom.Vec3) bool { return s.place.Point(at).Sub(point).Dot(normal) > brep.Tolerance })
}

func (s *subject) clipInto(e *edit.Edit, point, normal geom.Vec3, split bool) error {
	kept, err := s.clipped(point, normal)
	if err != nil {
		return err
	}
	e.Select(s.slot)
	if err := s.put(e, kept); err != nil || !split {
		return err
	}
	rest, err := s.clipped(point, normal.Mul(-1))
	if err != nil {
		return err
	}
	half := scene.NewEntity(rest.Name)
	half.Transform, half.Components, half.Hidden = rest.Transform, rest.Components, rest.Hidden
	half.Name = edit.FreeName(e.Scene, half.Name)
	if err := edit.AddUnder(half, half.Transform.Position, e.Scene.Parent(s.slot), s.slot).Run(e); err != nil {
		return err
	}
	for _, member := range e.Document().World.Members(blockout.CutterType) { // its holes stay
		if slices.Contains(member.Data.(*blockout.Cutter).Targets, s.entity.ID) {
			err = cmp.Or(err, e.Change([]scene.Slot{member.Slot}, func(cutter *scene.Entity) error {
				aim(e.Scene, cutter, []scene.Slot{e.Scene.Slot(half.ID)})
				return nil
			}))
		}
	}
	return err
}

// clipped gives the cut the material of the face that is most like it.
func (s *subject) clipped(point, normal geom.Vec3) (*scene.Entity, error) {
	into, _ := s.place.Inverse() // what is flat reaches no side
	point, normal = into.Vector(point.Sub(s.place.Origin)), geom.Unit(new(s.place.Transposed()).Vector(normal))
	b, _ := s.newSides()
	likest := slices.MaxFunc(b.Faces, func(x, y brep.Face) int { return cmp.Compare(b.Normal(&x).Dot(normal), b.Normal(&y).Dot(normal)) })
	b.Sides = append(b.Sides, blockout.Side{Surface: blockout.Surface{Material: b.Sides[likest.Tag].Material}})
	var err error
	b.Polyhedron, err = b.Clip(point, normal, len(b.Sides)-1)
	return s.reshaped(*b, fmt.Sprint("clip", geom.RoundVec(normal), geom.Round(point.Dot(normal))), err)
}

func join(c *command.Call) error {
	all, err := selectedSubjects(c.Doc)
	if err != nil {
		return err
	}
	all = slices.DeleteFunc(all, func(s subject) bool {
		return (scene.Get[blockout.Cutter](s.entity) == nil) != (scene.Get[blockout.Cutter](c.Doc.Scene.At(c.Doc.Selection().Active)) == nil)
	})
	if len(all) < 2 {
		return errors.New("select two or more shapes or solids to join")
	}
	kept := all[max(slices.IndexFunc(all, func(s subject) bool { return s.slot == c.Doc.Selection().Active }), 0)]
	b, _ := kept.newSides()
	steps, names := []brep.Step{{Operation: brep.Add, Polyhedron: b.Polyhedron}}, []scene.ID{}
	into, _ := kept.place.Inverse() // with a flat one nothing is left, which is refused
	all = slices.DeleteFunc(all, func(s subject) bool { return s.slot == kept.slot })
	for _, s := range all {
		steps, names = append(steps, brep.Step{Operation: brep.Add, Polyhedron: b.Take(s.body, s.entity, new(into.Mul(&s.place)))}), append(names, s.entity.ID)
	}
	b.Polyhedron = brep.Combine(steps...)
	joined, err := kept.reshaped(*b, fmt.Sprint("join", names), b.Check())
	if err != nil {
		return err
	}
	return c.Doc.Do(edit.Op{Label: "Join", Run: func(e *edit.Edit) error {
		e.Select(kept.slot)
		return cmp.Or(kept.put(e, joined), absorb(e, kept, all))
	}})
}

// absorb deletes what has been joined to an entity, and leads its links there. One that has children or other components only loses its body.
func absorb(e *edit.Edit, kept subject, others []subject) error {
	links := map[scene.ID]scene.ID{}
	for _, s := range others {
		rest := s.entity.Copy()
		for _, t := range []*schema.Type{blockout.SolidType, blockout.CutterType, component.MaterialType} {
			rest.Remove(t)
		}
		links[rest.ID] = kept.entity.ID
		if len(rest.Components)+len(rest.Unknown)+e.Scene.ChildCount(s.slot) == 0 {
			e.Delete(s.slot)
		} else if err := e.Put(s.slot, rest); err != nil {
			return err
		}
	}
	return e.Relink(links)
}
