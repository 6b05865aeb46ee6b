package command

import (
	"strings"

	"plinth/engine/world"
)

// Layer is one switch of the debug overlay.
type Layer struct {
	Name, title string
	Switch      func(*world.Debug) *bool
}

// Layers lists the debug overlay's switches.
func Layers() []Layer {
	return []Layer{
		{"bounds", "Bounds", func(d *world.Debug) *bool { return &d.Bounds }},
		{"axes", "Axes", func(d *world.Debug) *bool { return &d.Axes }},
		{"names", "Names", func(d *world.Debug) *bool { return &d.Names }},
		{"lights", "Light ranges", func(d *world.Debug) *bool { return &d.Lights }},
		{"cameras", "Camera frusta", func(d *world.Debug) *bool { return &d.Cameras }},
		{"skeletons", "Skeletons", func(d *world.Debug) *bool { return &d.Skeletons }},
		{"physics", "Physics", func(d *world.Debug) *bool { return &d.Physics }},
		{"time", "Frame time", func(d *world.Debug) *bool { return &d.Time }},
		{"counts", "Counts", func(d *world.Debug) *bool { return &d.Counts }},
	}
}

func init() {
	var names []string
	var actions []Action
	for _, layer := range Layers() {
		names, actions = append(names, layer.Name), append(actions, Action{Title: "Debug overlay: " + layer.title, Args: layer.Name})
	}
	Register(Command{
		Name: "overlay", Usage: "[on|off]", Help: "Shows or hides the debug overlay.", Needs: needsViewport,
		Actions: []Action{{Title: "Debug overlay", Icon: "bug"}},
		Run: func(c *Call) (err error) {
			debug := &c.Doc.World.System.Debug
			debug.Shown, err = c.Switch(0, debug.Shown)
			return err
		},
	})
	Register(Command{
		Name: "debug", Usage: strings.Join(names, "|") + " [on|off]", Needs: needsViewport, Actions: actions,
		Help: "Switches one part of the debug overlay. Switching one on also shows the overlay.",
		Run: func(c *Call) error {
			i, err := c.Choice(0, names...)
			if err != nil {
				return err
			}
			debug := &c.Doc.World.System.Debug
			on := Layers()[i].Switch(debug)
			*on, err = c.Switch(1, *on)
			debug.Shown = debug.Shown || *on
			return err
		},
	})
}
