// Package terrain is the editor's half of the Terrain: its brushes, and the check of what they have stored.
package terrain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"plinth/editor/command"
	"plinth/engine/geom"
	"plinth/engine/plugins/terrain"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/project/edit"
)

var modeNames = []string{string(terrain.Raise), string(terrain.Lower), string(terrain.Smooth), string(terrain.Flatten), string(terrain.Paint), string(terrain.Erase)}

func init() {
	command.Register(command.Command{
		Name: "sculpt", Usage: "raise|lower|smooth|flatten|paint|erase POINT... [--layer N] [--radius M] [--amount M] [--strength N] [--hardness N]", Needs: command.NeedsSelection, Run: sculpt,
		Help: "Draws a brush over each selected terrain through points of the world, each X Y Z. Flatten goes to the height of the first. Paint gives the ground a layer, and erase takes paint away. " +
			"What no flag gives is as `option sculpt` has it.",
		Complete: func(_ *command.Session, args []string, _ string) []string {
			if len(args) == 0 {
				return modeNames
			}
			return nil
		},
	})
	command.Register(command.Command{
		Name: "unsculpt", Needs: command.NeedsSelection, Help: "Takes all the sculpting off each selected terrain.",
		Actions: []command.Action{{Title: "Clear the sculpting", Icon: "delete"}},
		Run: func(c *command.Call) error {
			return c.Doc.Do(resculpt("Clear the sculpting", c.Doc.Selection().Slots, func(_ scene.Slot, t *terrain.Terrain) error {
				t.Sculpt = nil
				return nil
			}))
		},
	})
}

func sculpt(c *command.Call) error {
	mode, err := c.Choice(0, modeNames...)
	if err != nil {
		return err
	}
	o, words, err := withFlags(c.Session, c.Args[1:])
	if err != nil {
		return err
	}
	text := strings.Join(words, " ")
	numbers, err := schema.ParseNumbers(text, max(schema.CountNumbers(text)+2, 3)/3*3)
	if err != nil {
		return fmt.Errorf("%w; each point is X Y Z", err)
	} else if slices.Max(numbers) > schema.Limit || slices.Min(numbers) < -schema.Limit {
		return fmt.Errorf("numbers must lie between -%g and %g", schema.Limit, schema.Limit)
	}
	o.Mode = terrain.Mode(modeNames[mode])
	touched := false
	err = c.Doc.Do(resculpt(label(o.Mode), c.Doc.Selection().Slots, func(slot scene.Slot, t *terrain.Terrain) error {
		stroke, err := t.BeginStroke(o.brush(), c.Doc.World.Matrix(slot), c.Doc.World.Assets)
		if err != nil {
			return err
		}
		for point := range slices.Chunk(numbers, 3) {
			stroke.To(geom.Vec3(point))
		}
		touched = touched || stroke.Touched()
		return stroke.Apply(t)
	}))
	if err == nil && !touched {
		c.Log.Warn(untouched)
	}
	return err
}

const untouched = "no vertex of the terrain lay under the brush; widen the brush, or raise the terrain's resolution"

func title(m terrain.Mode) string { return strings.ToUpper(string(m[:1])) + string(m[1:]) }

// label names a stroke in the history.
func label(m terrain.Mode) string {
	if m == terrain.Erase {
		return "Erase paint"
	}
	return title(m) + " the ground"
}

// resculpt hands change a shallow copy of each terrain, and selects them.
func resculpt(label string, slots []scene.Slot, change func(scene.Slot, *terrain.Terrain) error) edit.Op {
	return edit.Op{Label: label, Run: func(e *edit.Edit) error {
		for _, slot := range slots {
			if e.Scene.At(slot) == nil { // another fix has taken it
				continue
			}
			entity := e.Scene.At(slot).Copy()
			old := scene.Get[terrain.Terrain](entity)
			if old == nil {
				return fmt.Errorf("%s has no Terrain; make one with `add terrain`", entity.Name)
			}
			t := *old
			if err := change(slot, &t); err != nil {
				return cannotSculpt(entity, err)
			}
			entity.Set(terrain.Type, &t)
			if err := e.Put(slot, entity); err != nil {
				return err
			}
			e.Select(slot)
		}
		return nil
	}}
}

func cannotSculpt(e *scene.Entity, why error) error {
	return fmt.Errorf("%s cannot be sculpted: %w", cmp.Or(e.Name, "the terrain"), why)
}
