// Package blockout is the editor's half of the blockout shapes: drawing them, cutting openings, and measuring.
package blockout

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"plinth/editor/command"
	"plinth/engine/geom"
	"plinth/engine/plugins/blockout"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/project/edit"
)

// shapeNames are those of `add`.
var shapeNames = []string{"box", "ramp", "stairs", "column", "arch", "wall"}

func init() {
	command.Register(command.Command{
		Name: "shape", Usage: "KIND FROM TO...", Needs: command.NeedsScene, Run: addShape,
		Help: "Adds a box, ramp, stairs, column, arch or wall between two corners, each X Y Z. A ramp and stairs rise along the longer side, toward TO.",
		Complete: func(_ *command.Session, args []string, _ string) []string {
			if len(args) == 0 {
				return shapeNames
			}
			return nil
		},
	})
	command.Register(command.Command{
		Name: "opening", Usage: "door|window [OFFSET]", Needs: command.NeedsSelection, Run: addOpening,
		Help:    "Cuts an opening through each selected wall or box, so many metres along its X from its middle.",
		Actions: []command.Action{{Title: "Cut a door", Args: "door", Icon: "wall"}, {Title: "Cut a window", Args: "window", Icon: "wall"}},
	})
	command.Register(command.Command{
		Name: "measure", Usage: "FROM TO...", Run: measure,
		Help: `Prints {"distance":..,"offset":[..]} for two points, each X Y Z.`,
	})
}

func twoPoints(c *command.Call, first int) (from, to geom.Vec3, err error) {
	n, err := c.Numbers(first, 6)
	if err != nil {
		return from, to, err
	}
	return geom.Vec3(n[:3]), geom.Vec3(n[3:]), nil
}

func addShape(c *command.Call) error {
	kind, err := c.Choice(0, shapeNames...)
	if err != nil {
		return err
	}
	d := draft{frame: geom.Identity(), out: 1}
	if d.from, d.to, err = twoPoints(c, 1); err != nil {
		return err
	}
	e, err := d.entity(shapeNames[kind])
	if err != nil {
		return err
	}
	return c.Doc.Do(edit.Add(e, e.Transform.Position))
}

func addOpening(c *command.Call) error {
	kind, err := c.Choice(0, "door", "window")
	if err != nil {
		return err
	}
	o := [2]blockout.Opening{blockout.Door, blockout.Window}[kind]
	if len(c.Args) > 1 {
		if o.Offset, err = schema.ParseNumber(c.Args[1]); err != nil {
			return err
		}
	}
	return c.Doc.Do(cut(c.Doc.Selection().Slots, o))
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
				return fmt.Errorf("%s is neither a blockout wall nor a box, so it cannot have an opening", entity.Name)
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

func measure(c *command.Call) error {
	from, to, err := twoPoints(c, 0)
	if err != nil {
		return err
	}
	number := func(x float64) []byte { return schema.AppendNumber(nil, geom.Round(x)) }
	d := to.Sub(from)
	return c.Print(fmt.Sprintf(`{"distance":%s,"offset":[%s,%s,%s]}`, number(d.Len()), number(d[0]), number(d[1]), number(d[2])))
}
