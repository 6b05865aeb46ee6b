// Package console is a game's console: its commands, and the sheet that drops
// down over the picture. It draws into a debug buffer, and touches no window.
package console

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"plinth/engine/logging"
	"plinth/engine/spelling"
)

// Command is one thing that can be typed.
type Command struct {
	Usage string // its name, then its arguments, if it takes any
	Help  string
	Run   func(args []string, out io.Writer) error
}

// Commands are by their names, in lower case.
type Commands map[string]Command

// NewCommands has only help.
func NewCommands() Commands {
	all := Commands{}
	all.Add(Command{"help [COMMAND]", "Lists or explains commands.", all.help})
	return all
}

// Add replaces any command of the same name.
func (all Commands) Add(c Command) {
	name, _, _ := strings.Cut(c.Usage, " ")
	all[strings.ToLower(name)] = c
}

// Run runs a line's commands, until one fails or panics.
func (all Commands) Run(line string, out io.Writer) error {
	commands, err := split(line)
	for i := 0; err == nil && i < len(commands); i++ {
		err = all.run(commands[i][0], commands[i][1:], out)
	}
	return err
}

func (all Commands) run(name string, args []string, out io.Writer) error {
	c, err := all.find(name)
	switch {
	case err != nil:
		return err
	case len(args) > 0 && !strings.Contains(c.Usage, " "):
		return fmt.Errorf("%s takes no arguments", c.Usage)
	}
	return logging.Catch(func() error { return c.Run(args, out) })
}

func (all Commands) names() []string { return slices.Sorted(maps.Keys(all)) }

func (all Commands) find(name string) (Command, error) {
	c, ok := all[strings.ToLower(name)]
	if !ok {
		return c, fmt.Errorf("there is no command %q; did you mean %q? `help` lists them all", name, spelling.Nearest(name, all.names()))
	}
	return c, nil
}

func (all Commands) help(names []string, out io.Writer) error {
	if len(names) == 0 {
		names = all.names()
	}
	for _, name := range names {
		c, err := all.find(name)
		if err != nil {
			return err
		}
		if _, err := fmt.Fprintf(out, "%s: %s\n", c.Usage, c.Help); err != nil {
			return err
		}
	}
	return nil
}
