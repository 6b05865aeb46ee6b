package blockout

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"plinth/editor/command"
	"plinth/engine/geom"
	"plinth/engine/mesh"
	"plinth/engine/plugins/blockout"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/engine/world"
	"plinth/project/edit"
)

func init() {
	command.Register(command.Command{
		Name: "opening", Usage: "door|window [WHERE...]", Needs: command.NeedsSelection, Run: addOpening,
		Help: "Cuts an opening through each selected room, wall, box, solid or sweep. WHERE is a point of the world, X Z, that the nearest wall is taken for. " +
			"For a wall or a box it may be one number: so many metres along its X from its middle.",
		Actions: []command.Action{{Title: "Cut a door", Args: "door", Icon: "door"}, {Title: "Cut a window", Args: "window", Icon: "wall"}},
	})
}

func addOpening(c *command.Call) error {
	kind, err := c.Choice(0, "door", "window")
	if err != nil {
		return err
	}
	d, o := c.Doc, [2]blockout.Opening{blockout.Door, blockout.Window}[kind]
	d.CancelGesture()
	count := min(schema.CountNumbers(strings.Join(c.Args[1:], " ")), 2)
	var n []float64
	if len(c.Args) > 1 {
		if n, err = c.Numbers(1, max(count, 1)); err != nil {
			return err
		}
	}
	var ops []edit.Op
	for _, slot := range d.Selection().Slots {
		room, m := scene.Get[blockout.Room](d.Scene.At(slot)), d.World.Matrix(slot)
		switch {
		case len(n) == 2:
			floor := floorOf(d.World, slot)
			site, ok := wallNear(d.World, geom.Vec3{n[0], floor, n[1]}, 1e4, func(other scene.Slot) bool { return other == slot })
			if !ok || !blockout.HasBody(d.Scene.At(slot)) {
				return fmt.Errorf("%s has no wall that an opening can be cut through", d.Scene.At(slot).Name)
			}
			ops = append(ops, site.open(d.World, o))
		case room != nil && n != nil:
			return errors.New("a room has several walls, so give a point, X Z, near one of them")
		case room != nil:
			ops = append(ops, wallSite{slot: slot, foot: m.Point(usualSite(d, room))}.open(d.World, o))
		default:
			o.Offset = append(n, 0)[0]
			ops = append(ops, cut([]scene.Slot{slot}, o))
		}
	}
	return d.Do(edit.Op{Label: "Cut an opening", Run: func(e *edit.Edit) (err error) {
		for _, op := range ops {
			err = cmp.Or(err, op.Run(e))
		}
		return err
	}})
}

// usualSite is the handle of the selected wall of a room, or else of its longest.
func usualSite(d *edit.Document, room *blockout.Room) geom.Vec3 {
	if s := d.Selection(); s.Component == blockout.RoomType {
		return room.Transform(scene.Context{}, s.Handles[len(s.Handles)-1]).Position
	}
	walls, longest := room.Dimensions(), 0
	for i, wall := range walls {
		if wall[1].Sub(wall[0]).Len() > walls[longest][1].Sub(walls[longest][0]).Len()+1e-9 {
			longest = i
		}
	}
	if len(walls) < 3 { // which opening it will say
		return geom.Vec3{}
	}
	return room.Transform(scene.Context{}, len(walls)+longest).Position
}

// floorOf is the height that the doors of an entity stand on.
func floorOf(w *world.World, slot scene.Slot) float64 {
	if e := w.Scene.At(slot); scene.Get[blockout.Room](e) == nil {
		return geom.Snap(new(renderable.Of(w).BoundsOf(e)).Mapped(w.Matrix(slot)).Min[1], 1e-5)
	}
	return w.Matrix(slot).Origin[1]
}

// wallSite is a place on the face of a wall, at the height of its floor.
type wallSite struct {
	slot         scene.Slot
	foot, normal geom.Vec3
}

// wallNear finds the nearest upright face within reach, of those that rise from a point's height.
func wallNear(w *world.World, p geom.Vec3, reach float64, accept func(scene.Slot) bool) (site wallSite, ok bool) {
	const knee = 0.5
	near := geom.Box{Min: p.Sub(geom.Vec3{reach, -knee, reach}), Max: p.Add(geom.Vec3{reach, knee, reach})}
	renderable.Of(w).DrawnFaces(near, accept, func(f renderable.Face) {
		normal := mesh.FaceNormal(f.Corners[0], f.Corners[1], f.Corners[2])
		for i, from := range f.Corners {
			to := f.Corners[(i+1)%3]
			from[1], to[1] = p[1], p[1]
			at := geom.NearestOn(from, to, p)
			if gap := at.Sub(p).Len() + 0.1/max(from.Sub(to).Len(), 0.01); math.Abs(normal[1]) < 0.5 && gap < reach { // not the end of a wall, or a jamb
				site, reach, ok = wallSite{f.Slot, at, geom.Unit(geom.Vec3{normal[0], 0, normal[2]})}, gap, true
			}
		}
	})
	return site, ok
}

func (s wallSite) along() geom.Vec3 { return geom.Axis(1).Cross(s.normal) }

// open gives a room, a wall or a box an opening of its own. Anything else gets a cutter.
func (s wallSite) open(w *world.World, o blockout.Opening) edit.Op {
	target, m := w.Scene.At(s.slot), w.Matrix(s.slot)
	into, _ := m.Inverse() // what is flat has no wall
	local := into.Point(s.foot)
	if mayCut(target) && math.Abs(s.normal.Dot(geom.Unit(m.Axes[2]))) > 0.9 {
		o.Offset, o.Sill = geom.Round(geom.Snap(local[0], 1e-5)), geom.Round(geom.Snap(o.Sill+max(local[1], 0), 1e-5))
		return cut([]scene.Slot{s.slot}, o)
	}
	if scene.Get[blockout.Room](target) != nil {
		return edit.Op{Label: "Cut an opening", Run: func(e *edit.Edit) error {
			e.Select(s.slot)
			return e.Change([]scene.Slot{s.slot}, func(entity *scene.Entity) error {
				room, _ := e.Own(entity, blockout.RoomType) // it has one
				if err := room.(*blockout.Room).Open(o, geom.RoundVec(local)); err != nil {
					return blockout.Refuse(entity, err, m)
				}
				return nil
			})
		}}
	}
	const proud = 0.25 // so that it goes through a wall that curves
	depth, _ := thickness(w, s.foot.Add(geom.Vec3{0, o.Sill + o.Height/2, 0}), s.normal)
	depth = cmp.Or(depth, 1)
	return edit.Numbered(edit.Op{Label: "Cut an opening", Run: func(e *edit.Edit) error {
		cutter, box := scene.NewEntity("Door"), blockout.Type.New().(*blockout.Shape)
		if o.Sill > 0 {
			cutter.Name = "Window"
		}
		box.Size = geom.Vec3{o.Width, o.Height, depth + 2*proud}
		cutter.Set(blockout.Type, box)
		cutter.Transform.Position = geom.RoundVec(s.foot.Add(geom.Vec3{0, o.Sill, 0}).Sub(s.normal.Mul(depth / 2)))
		cutter.Transform.Rotation[1] = geom.Snap(geom.Atan2(s.normal[0], s.normal[2]), 1e-3)
		return addCutter(e, cutter, []scene.Slot{s.slot})
	}})
}

func mayCut(e *scene.Entity) bool {
	s := scene.Get[blockout.Shape](e)
	return s != nil && (s.Kind == blockout.Wall || s.Kind == blockout.Box)
}

// cut gives walls one more opening. A box becomes a wall.
func cut(slots []scene.Slot, o blockout.Opening) edit.Op {
	return edit.Op{Label: "Cut an opening", Run: func(e *edit.Edit) error {
		for _, slot := range slots {
			entity := e.Scene.At(slot).Copy()
			if !mayCut(entity) {
				return fmt.Errorf("%s is neither a blockout wall nor a box, so give a point, X Z, for the opening", entity.Name)
			}
			s := *scene.Get[blockout.Shape](entity)
			if s.Kind == blockout.Box {
				s.Kind, s.Openings = blockout.Wall, nil
			}
			switch b := o.Bounds(); {
			case len(s.Openings) >= blockout.MaxOpenings:
				return fmt.Errorf("%s has %d openings, which is the most; make it of several walls", entity.Name, blockout.MaxOpenings)
			case math.Abs(o.Offset)-b.Size()[0]/2 >= s.Size[0]/2 || o.Sill >= s.Size[1]:
				return errors.New("the opening would lie outside " + entity.Name)
			}
			s.Openings = append(slices.Clone(s.Openings), o)
			entity.Set(blockout.Type, &s)
			if err := e.Put(slot, entity); err != nil {
				return err
			}
		}
		e.Select(slots...)
		return nil
	}}
}
