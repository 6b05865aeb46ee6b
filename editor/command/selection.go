package command

import (
	"fmt"
	"strconv"
	"strings"

	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/internal/spelling"
)

func init() {
	Register(Command{
		Name: "select", Usage: "[--add] [TARGET...]", Needs: NeedsScene, Complete: completeTargets,
		Help:    "Selects the matches, or adds them to the selection. With no TARGET, it selects nothing.",
		Actions: []Action{{"Select nothing", "", ""}},
		Run: func(c *Call) error {
			slots, err := c.matchAll(c.Args)
			if err == nil && c.Flag("--add") {
				c.Doc.Extend(slots...)
			} else if err == nil {
				c.Doc.Select(slots...)
			}
			return err
		},
	})
	Register(Command{
		Name: "selectall", Help: "Selects every entity.", Needs: NeedsScene,
		Actions: []Action{{"Select all", "", ""}},
		Run: func(c *Call) error {
			c.Doc.CancelGesture()
			c.Doc.Select(c.Doc.Scene.Subtree(nil, scene.Root)...)
			return nil
		},
	})
	Register(Command{
		Name: "handle", Usage: "COMPONENT INDEX...", Needs: NeedsSelection, Complete: first(componentNames),
		Help: "Selects editable objects of a component, such as a path's points, for move, rotate and scale. They are numbered from 0; joints, and the parts of a room or a solid, also go by their names.",
		Run:  handle,
	})
	Register(Command{
		Name: "list", Usage: "[TARGET]", Help: "Prints the paths of all entities, or of the matches, in tree order.",
		Needs: NeedsScene, Complete: completeTargets,
		Run: list,
	})
}

func (c *Call) matchAll(targets []string) (slots []scene.Slot, err error) {
	c.Doc.CancelGesture()
	for _, target := range targets {
		found, err := c.Doc.Match(target)
		if err != nil {
			return nil, err
		}
		slots = append(slots, found...)
	}
	return slots, nil
}

// component reads an argument that names a component.
func (c *Call) component(i int) (*schema.Type, error) {
	p, err := c.Types().ParsePath(c.Args[i])
	if err == nil && p.Field != p.Type.Path().Field {
		err = fmt.Errorf("%s is a field; give a component, such as %s", p, p.Type.Name)
	}
	return p.Type, err
}

func handle(c *Call) error {
	t, err := c.component(0)
	if err != nil {
		return err
	}
	var objects []int
	seen := map[float64]bool{}
	for _, arg := range c.Args[1:] {
		x, err := schema.ParseNumber(arg)
		if named := c.handleNamed(t, arg); err != nil && named >= 0 {
			x = float64(named)
		} else if err != nil || x != float64(int32(x)) {
			return fmt.Errorf("%s is not a handle's number or name", strconv.Quote(arg))
		}
		if !seen[x] {
			seen[x], objects = true, append(objects, int(x))
		}
	}
	return c.Doc.SelectHandles(t, objects...)
}

// handleNamed prefers the exact letter case, takes a dot for an underscore, and returns -1 if there is no such handle.
func (c *Call) handleNamed(t *schema.Type, name string) int {
	in, found := c.Doc.World.Context(c.Doc.Selection().Active), -1
	if handles, ok := (scene.Item{Component: t}).Editable(in.Entity).(scene.NamedHandles); ok {
		for i := range handles.Handles(in) {
			if own := handles.HandleName(in, i); own == name || found < 0 && spelling.Same(own, strings.ReplaceAll(name, ".", "_")) {
				found = i
			}
		}
	}
	return found
}

func list(c *Call) error {
	slots, err := c.matchAll(c.Args)
	if err != nil {
		return err
	}
	if len(c.Args) == 0 {
		slots = c.Doc.Scene.Subtree(nil, scene.Root)
	}
	paths := make([]string, len(slots))
	for i, slot := range slots {
		paths[i] = c.Doc.Scene.Path(slot)
	}
	return c.printAll(paths)
}
