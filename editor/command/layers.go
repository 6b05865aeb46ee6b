package command

import (
	"errors"
	"fmt"
	"strings"

	"plinth/editor/command/internal/arrange"
	"plinth/engine/schema"
	"plinth/engine/world"
	"plinth/project/edit"
)

func init() {
	Register(Command{
		Name: "layer", Usage: "[NAME]", Needs: NeedsSelection, Complete: first(layerNames), Actions: []Action{{Title: "Take out of its layer"}},
		Help: "Puts the selection in a layer, new or not. With no NAME, it takes it out of its own.",
		Run: func(c *Call) error {
			return c.Doc.Do(arrange.SetLayer(c.layerFor(c.Arg(0), 0)))
		},
	})
	Register(Command{
		Name: "layers", Help: "Prints each layer as a line of JSON, sorted.", Needs: NeedsScene,
		Run: func(c *Call) error {
			var lines []string
			for _, name := range layerNames(c.Session) {
				members, state := c.Doc.World.Layer(name)
				lines = append(lines, layerLine(name, members, state))
			}
			return c.printAll(lines)
		},
	})
	onLayer := func(name, usage, help string, run func(c *Call, layer string) error) {
		Register(Command{
			Name: name, Usage: usage, Help: help, Needs: NeedsScene, Complete: first(layerNames),
			Run: func(c *Call) error {
				c.Doc.CancelGesture()
				layer, err := edit.FindName("layer", c.Args[0], layerNames(c.Session))
				if err != nil {
					return err
				}
				return run(c, layer)
			},
		})
	}
	onLayer("hidelayer", "NAME [on|off]", "Hides a layer from you alone, or shows it. It changes no file.", switchLayer(world.Concealed))
	onLayer("locklayer", "NAME [on|off]", "Makes your clicks go through a layer, or not. It changes no file.", switchLayer(world.Locked))
	onLayer("selectlayer", "NAME", "Selects what is in a layer.", func(c *Call, layer string) error {
		c.Doc.Select(arrange.LayerMembers(c.Doc, layer)...)
		return nil
	})
	onLayer("deletelayer", "NAME", "Takes everything out of a layer. No entity is deleted.", func(c *Call, layer string) error {
		return c.Doc.Do(arrange.RenameLayer(layer, ""))
	})
	onLayer("renamelayer", "NAME NEW", "Renames a layer. If there is a layer NEW, the two become one.", func(c *Call, layer string) error {
		_, state := c.Doc.World.Layer(layer)
		name := c.layerFor(c.Args[1], state)
		switch name {
		case "":
			return errors.New("a name cannot be empty")
		case layer: // only its letter case may differ
			name = strings.TrimSpace(c.Args[1])
			c.Doc.World.SetLayer(name, state)
		}
		return c.Doc.Do(arrange.RenameLayer(layer, name))
	})
	Register(Command{
		Name: "isolate", Usage: "[on|off]", Needs: NeedsScene, Actions: []Action{{"Isolate selection", "", "isolate"}},
		Help: "Hides all but the selection from you alone, or ends that. It changes no file.",
		Useful: func(s *Session) error {
			if d := s.Document(); !d.World.Isolated() && len(d.Tops()) == 0 {
				return edit.ErrNoSelection
			}
			return nil
		},
		Run: func(c *Call) error {
			switch on, err := c.Switch(0, c.Doc.World.Isolated()); {
			case err != nil:
				return err
			case !on:
				c.Doc.World.SetApart(nil)
			case len(c.Doc.Tops()) == 0:
				return edit.ErrNoSelection
			default:
				arrange.Isolate(c.Doc)
			}
			return nil
		},
	})
}

func layerNames(s *Session) []string { return s.Document().World.Layers() }

func layerLine(name string, members int, state world.Flags) string {
	return fmt.Sprintf(`{"name":%s,"entities":%d,"hidden":%t,"locked":%t}`, schema.AppendText(nil, name), members, state&world.Concealed != 0, state&world.Locked != 0)
}

// layerFor returns the layer that a typed name stands for. A new one begins in that state, whatever an old one of its name was in.
func (c *Call) layerFor(typed string, state world.Flags) string {
	c.Doc.CancelGesture()
	typed = strings.TrimSpace(typed)
	if name, err := edit.FindName("layer", typed, layerNames(c.Session)); err == nil {
		return name
	}
	c.Doc.World.SetLayer(typed, state)
	return typed
}

func switchLayer(flag world.Flags) func(*Call, string) error {
	return func(c *Call, layer string) error {
		_, state := c.Doc.World.Layer(layer)
		on, err := c.Switch(1, state&flag != 0)
		state &^= flag
		if on {
			state |= flag
		}
		c.Doc.World.SetLayer(layer, state)
		return err
	}
}

// showAll ends an isolation, and shows every layer.
func showAll(w *world.World) {
	w.SetApart(nil)
	for _, name := range w.Layers() {
		_, state := w.Layer(name)
		w.SetLayer(name, state&^world.Concealed)
	}
}
