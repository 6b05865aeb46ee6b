// Package blockout is the editor's half of grey-boxing: the commands and tools that draw, shape, cut, dress and measure.
package blockout

import (
	"fmt"

	"plinth/editor/command"
	"plinth/engine/geom"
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

func measure(c *command.Call) error {
	from, to, err := twoPoints(c, 0)
	if err != nil {
		return err
	}
	number := func(x float64) []byte { return schema.AppendNumber(nil, geom.Round(x)) }
	d := to.Sub(from)
	return c.Print(fmt.Sprintf(`{"distance":%s,"offset":[%s,%s,%s]}`, number(d.Len()), number(d[0]), number(d[1]), number(d[2])))
}
