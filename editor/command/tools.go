package command

import (
	"fmt"

	"plinth/engine/scene"
	"plinth/viewport"
)

// The limits of the snapping steps.
const (
	minGrid, maxGrid   = 1.0 / 1024, 1024
	minAngle, maxAngle = 0.1, 180
)

func init() {
	for _, each := range []struct {
		name, help string
		action     Action
		flag       func(*viewport.Editing) *bool
	}{
		{"local", "Gives the gizmo the selection's own axes, or the world's.", Action{Title: "Local or world axes", Icon: "world"},
			func(ui *viewport.Editing) *bool { return &ui.Local }},
		{"center", "Turns and scales the selection about its center, or each entity about its own pivot.", Action{Title: "Pivot or center", Icon: "pivot"},
			func(ui *viewport.Editing) *bool { return &ui.Center }},
	} {
		Register(Command{
			Name: each.name, Usage: "[on|off]", Help: each.help, Needs: needsViewport, Actions: []Action{each.action},
			Run: func(c *Call) (err error) {
				flag := each.flag(&c.Settings.Editing)
				*flag, err = c.Switch(0, *flag)
				return err
			},
		})
	}
	Register(Command{
		Name: "snap", Usage: "[on|off]", Needs: needsViewport, Actions: []Action{{Title: "Snap", Icon: "magnet"}}, Run: snap,
		Help: "Snaps drags to the grid and angle steps. Ctrl during a drag does the opposite. Grey boxes have a switch of their own, which begins on: on and off set both.",
	})
	Register(Command{
		Name: "grid", Usage: "METRES|halve|double", Help: "Sets the grid's step.", Needs: needsViewport, countsItself: true,
		Actions: []Action{{"Halve the grid", "halve", "grid"}, {"Double the grid", "double", "grid"}},
		Run: func(c *Call) error {
			grid := &c.Settings.Editing.Grid
			if i, err := c.Choice(0, "halve", "double"); err == nil {
				*grid = min(max(*grid*[]float64{0.5, 2}[i], minGrid), maxGrid)
				return nil
			}
			return c.setStep(grid, minGrid, maxGrid)
		},
	})
	Register(Command{
		Name: "angle", Usage: "DEGREES", Help: "Sets the step that rotation snaps to.", Needs: needsViewport, countsItself: true,
		Run: func(c *Call) error { return c.setStep(&c.Settings.Editing.Angle, minAngle, maxAngle) },
	})
	Register(Command{
		Name: "hide", Help: "Hides the selection from you alone. It changes no file; the saved flag is the field visible.",
		Needs: needsViewport | NeedsSelection, Actions: []Action{{"Hide", "", "eye-off"}},
		Run: func(c *Call) error {
			c.Doc.World.Conceal(c.Doc.Selection().Slots, true)
			return nil
		},
	})
	Register(Command{
		Name: "unhide", Usage: "[TARGET...]", Help: "Shows again what you have hidden; by default all of it, layers and what an isolation hides too.",
		Needs: needsViewport, Actions: []Action{{"Show all hidden", "", "eye"}}, Complete: completeTargets,
		Run: func(c *Call) error {
			slots, err := c.matchAll(c.Args)
			if len(c.Args) == 0 {
				slots = c.Doc.Scene.Subtree(nil, scene.Root)
				showAll(c.Doc.World)
			}
			c.Doc.World.Conceal(slots, false)
			return err
		},
	})
}

func snap(c *Call) error {
	v, _ := c.Window.Viewport()
	ui := &c.Settings.Editing
	on, err := c.Switch(0, ui.Snaps(v.Gridded()))
	switch {
	case err != nil:
	case len(c.Args) > 0:
		ui.Snap, ui.Freehand = on, !on
	case v.Gridded():
		ui.Snap, ui.Freehand = ui.Snap && on, !on
	default:
		ui.Snap = on
	}
	return err
}

func (c *Call) setStep(step *float64, least, most float64) error {
	n, err := c.Numbers(0, 1)
	if err != nil {
		return err
	}
	if n[0] < least || n[0] > most {
		return fmt.Errorf("the step must be from %.3g to %g", least, most)
	}
	*step = n[0]
	return nil
}
