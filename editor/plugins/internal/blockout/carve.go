package blockout

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"plinth/editor/command"
	"plinth/engine/geom"
	"plinth/engine/plugins/blockout"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/engine/world"
	"plinth/internal/brep"
	"plinth/project/edit"
)

func init() {
	command.Register(command.Command{
		Name: "carve", Usage: "[TARGET...]", Needs: command.NeedsSelection, Run: carve,
		Help:    "Makes the selected shapes, primitives or solids cutters of TARGET, or else of all that they overlap. They stay entities: move one, and its hole follows.",
		Actions: []command.Action{{Title: "Carve", Icon: "cutter"}},
	})
	command.Register(command.Command{
		Name: "volume", Needs: command.NeedsSelection, Run: volume,
		Help: `Prints {"volume":..,"closed":true}: the cubic metres of the selection's solids and shapes, with descendants, after carving; and whether they are watertight.`,
	})
}

// bodiesIn lists the entities that have one, among some and their descendants.
func bodiesIn(s *scene.Scene, tops []scene.Slot) (all []scene.Slot) {
	for _, top := range tops {
		all = s.Subtree(all, top)
	}
	return slices.DeleteFunc(all, func(slot scene.Slot) bool { return !blockout.HasBody(s.At(slot)) })
}

func noBody(e *scene.Entity) error {
	return fmt.Errorf("%s is no shape, primitive, solid, room or sweep", e.Name)
}

func carve(c *command.Call) error {
	d := c.Doc
	d.CancelGesture()
	cutters := bodiesIn(d.Scene, d.Tops())
	if len(cutters) == 0 {
		return noBody(d.Scene.At(d.Tops()[0]))
	}
	var named []scene.Slot
	for _, target := range c.Args {
		found, err := d.Match(target)
		if err != nil {
			return err
		}
		others := slices.DeleteFunc(slices.Clone(found), func(slot scene.Slot) bool { return slices.Contains(cutters, slot) })
		if len(others) == 0 {
			return fmt.Errorf("%s cannot be cut out of itself; select the cutter, and name what it cuts", d.Scene.At(found[0]).Name)
		} else if len(bodiesIn(d.Scene, d.Scene.Tops(others))) == 0 {
			return fmt.Errorf("%w, so nothing can be cut out of it", noBody(d.Scene.At(others[0])))
		}
		named = append(named, others...)
	}
	return d.Do(edit.Op{Label: "Carve", Run: func(e *edit.Edit) error {
		return e.Change(cutters, func(entity *scene.Entity) error {
			targets := named
			if named == nil {
				all := overlapping(d, entity, d.World.Matrix(d.Scene.Slot(entity.ID)))
				targets = slices.DeleteFunc(all, func(slot scene.Slot) bool { return slices.Contains(cutters, slot) })
			}
			if len(targets) == 0 {
				return fmt.Errorf("%s overlaps no other shape or solid; move it into what it is to cut", entity.Name)
			}
			aim(e.Scene, entity, targets)
			return nil
		})
	}})
}

// aim makes the copy of a record a cutter of some more targets.
func aim(s *scene.Scene, e *scene.Entity, targets []scene.Slot) {
	var ids []scene.ID
	if old := scene.Get[blockout.Cutter](e); old != nil {
		ids = slices.Clone(old.Targets)
	}
	for _, slot := range targets {
		if id := s.At(slot).ID; !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	e.Set(blockout.CutterType, &blockout.Cutter{Targets: ids})
}

// addCutter takes an entity as it stands in the world, and puts it under its first target, so that it goes where that does.
func addCutter(e *edit.Edit, entity *scene.Entity, targets []scene.Slot) error {
	aim(e.Scene, entity, targets)
	into, _ := new(e.Scene.Matrix(targets[0])).Inverse() // what is flat has no volume to cut
	local, exact := new(into.Mul(new(entity.Transform.Matrix()))).Decompose(geom.Vec3{})
	if !exact {
		return edit.Add(entity, entity.Transform.Position).Run(e)
	}
	(*geom.Transform)(&entity.Transform).SetRounded(&local)
	return edit.AddUnder(entity, local.Position, targets[0], e.Scene.LastChild(targets[0])).Run(e)
}

// overlapping lists the unlocked bodies that have some volume in common with that of an entity, which m maps into the world.
func overlapping(d *edit.Document, e *scene.Entity, m *geom.Affine) (slots []scene.Slot) {
	near := func(e *scene.Entity, own *geom.Affine) *brep.Polyhedron { // to the origin, for precision
		scale, place := blockout.Metric(own)
		place.Origin = place.Origin.Sub(m.Origin)
		b, _ := blockout.BodyOf(e, scale) // what is wrong with it is among the problems
		return b.Mapped(&place)
	}
	body := near(e, m)
	b := body.Bounds()
	renderable.Of(d.World).Near(geom.Box{Min: b.Min.Add(m.Origin), Max: b.Max.Add(m.Origin)}, func(slot scene.Slot) { slots = append(slots, slot) })
	return slices.DeleteFunc(slices.Compact(d.Scene.Sort(slots)), func(slot scene.Slot) bool {
		other := d.Scene.At(slot)
		return d.World.Flags(slot) != 0 || !blockout.HasBody(other) || scene.Get[blockout.Cutter](other) != nil || !blockout.Overlap(body, near(other, d.World.Matrix(slot)))
	})
}

// climbs is true of stairs and ramps, which a hole in a floor is made for, and so must not cut.
func climbs(e *scene.Entity) bool {
	shape, sweep := scene.Get[blockout.Shape](e), scene.Get[blockout.Sweep](e)
	return shape != nil && (shape.Kind == blockout.Stairs || shape.Kind == blockout.Ramp) || sweep != nil && sweep.Kind == blockout.SweptStairs
}

// thickness is how far it is from a point of a surface, against its normal, to the open air; and what lies there first. It is 0 if that is no solid's surface.
func thickness(w *world.World, point, normal geom.Vec3) (depth float64, first scene.Slot) {
	const step, reach, layers = 0.002, 100, 8
	set, bodied := renderable.Of(w), func(slot scene.Slot) bool { return blockout.HasBody(w.Scene.At(slot)) && !climbs(w.Scene.At(slot)) }
	for range layers {
		ray := geom.Ray{Origin: point.Sub(normal.Mul(depth + step)), Dir: normal.Mul(-1)}
		inside, exit := set.Enclosing(ray.Origin, bodied), float64(reach)
		if inside == scene.Root {
			break
		}
		b := geom.Box{Min: ray.Origin, Max: ray.Origin}
		b.Add(ray.At(reach))
		set.DrawnFaces(b, func(slot scene.Slot) bool { return slot == inside }, func(f renderable.Face) {
			if x, hit := ray.Triangle(f.Corners[0], f.Corners[1], f.Corners[2]); hit && !x.Front {
				exit = min(exit, x.T)
			}
		})
		depth, first = geom.Round(geom.Snap(depth+step+exit, 1e-5)), cmp.Or(first, inside)
	}
	return depth, first
}

func volume(c *command.Call) error {
	c.Doc.CancelGesture()
	sum, closed := 0.0, true
	for _, slot := range bodiesIn(c.Doc.Scene, c.Doc.Tops()) {
		if b, shows := blockout.Carved(c.Doc.World, slot); shows {
			_, place := blockout.Metric(c.Doc.World.Matrix(slot))
			sum, closed = sum+b.Volume()*math.Abs(place.Det()), closed && b.Closed()
		}
	}
	return c.Print(fmt.Sprintf(`{"volume":%s,"closed":%t}`, schema.AppendNumber(nil, geom.Round(geom.Snap(sum, 1e-7))), closed))
}
