package command

import (
	"strings"

	"plinth/viewport"
)

// Layer is one switch of the debug overlay.
type Layer struct {
	Name, title string
	Switch      func(*viewport.Overlay) *bool
}

// Layers lists the debug overlay's switches.
func Layers() []Layer {
	return []Layer{
		{"bounds", "Bounds", func(d *viewport.Overlay) *bool { return &d.Bounds }},
		{"axes", "Axes", func(d *viewport.Overlay) *bool { return &d.Axes }},
		{"names", "Names", func(d *viewport.Overlay) *bool { return &d.Names }},
		{"lights", "Light ranges", func(d *viewport.Overlay) *bool { return &d.Lights }},
		{"cameras", "Camera frusta", func(d *viewport.Overlay) *bool { return &d.Cameras }},
		{"skeletons", "Skeletons", func(d *viewport.Overlay) *bool { return &d.Skeletons }},
		{"physics", "Physics", func(d *viewport.Overlay) *bool { return &d.Physics }},
		{"time", "Frame time", func(d *viewport.Overlay) *bool { return &d.Time }},
		{"counts", "Counts", func(d *viewport.Overlay) *bool { return &d.Counts }},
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
			debug := &c.Settings.Overlay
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
			debug := &c.Settings.Overlay
			on := Layers()[i].Switch(debug)
			*on, err = c.Switch(1, *on)
			debug.Shown = debug.Shown || *on
			return err
		},
	})
}
