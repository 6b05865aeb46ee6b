package command

import (
	"fmt"
	"strings"

	"plinth/engine/input"
	"plinth/engine/schema"
	"plinth/internal/spelling"
)

func actionNames(s *Session) []string { return s.Workspace.Bindings().WithDefaults().Names() }

func init() {
	Register(Command{
		Name: "actions", Help: "Lists the game's input actions, each with its controls.", Needs: NeedsProject,
		Run: func(c *Call) error {
			var lines []string
			all := c.Workspace.Bindings().WithDefaults()
			for _, action := range all.Names() {
				line := Quote(action)
				for _, control := range all[action] {
					line += " " + Quote(string(control))
				}
				lines = append(lines, line)
			}
			return c.printAll(lines)
		},
	})
	Register(Command{
		Name: "action", Usage: "NAME [CONTROL...] [--reset]", Needs: NeedsScene, Run: bindAction,
		Help: "Binds one of the game's input actions to keys, the mouse or a gamepad, in project.json. --reset gives it its default, or removes it.",
		Complete: func(s *Session, args []string, _ string) (names []string) {
			if len(args) == 0 {
				return actionNames(s)
			}
			for _, control := range input.Controls() {
				names = append(names, string(control))
			}
			return names
		},
	})
	Register(Command{
		Name: "hold", Usage: "ACTION [AMOUNT]", Needs: NeedsScene, Ready: playing, Complete: first(actionNames), Run: hold,
		Help: "Holds an input action in the running level, as a key would, until it is held by 0. With step, a script can walk the level.",
	})
}

func bindAction(c *Call) error {
	if c.Flag("--reset") {
		return c.Workspace.Bind(c.Args[0], nil)
	}
	controls := []input.Control{}
	for _, name := range c.Args[1:] {
		control, err := input.ParseControl(name)
		if err != nil {
			return err
		}
		controls = append(controls, control)
	}
	return c.Workspace.Bind(c.Args[0], &controls)
}

func hold(c *Call) (err error) {
	amount := 1.0
	if len(c.Args) > 1 {
		if amount, err = schema.ParseNumber(c.Args[1]); err != nil {
			return err
		} else if amount < 0 || amount > 100 {
			return fmt.Errorf("the amount is %g; expected a number from 0 to 100, where 1 is a held key", amount)
		}
	}
	names := actionNames(c.Session)
	for _, action := range names {
		if strings.EqualFold(action, c.Args[0]) {
			c.Workspace.Playing().Input.Force(action, amount)
			return nil
		}
	}
	return fmt.Errorf("there is no action %q; did you mean %q?", c.Args[0], spelling.Nearest(c.Args[0], names))
}
