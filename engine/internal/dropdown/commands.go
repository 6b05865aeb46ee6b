// Package dropdown is a game's console: its commands, and the sheet that drops
// down over the picture. It draws into a debug buffer, and touches no window.
package dropdown

import (
	"fmt"
	"io"
	"strings"

	"plinth/internal/console"
	"plinth/internal/logging"
)

// Commands is what can be typed.
type Commands struct{ table console.Table[command] }

type command struct {
	console.Spec
	run func(args []string, out io.Writer) error
}

// NewCommands has only help.
func NewCommands() *Commands {
	all := new(Commands)
	all.Add("help [COMMAND]", "Lists the commands, or explains one.", func(args []string, out io.Writer) error {
		text, err := all.table.Help(strings.Join(args, " "))
		if err == nil {
			_, err = fmt.Fprintln(out, text)
		}
		return err
	})
	return all
}

// Add replaces any command of the same name. Synopsis is its name, and then its arguments if it takes any.
func (all *Commands) Add(synopsis, help string, run func(args []string, out io.Writer) error) {
	name, usage, _ := strings.Cut(synopsis, " ")
	spec := console.Spec{Name: strings.ToLower(name), Usage: usage, Help: help}
	all.table.Put(spec, command{spec, run})
}

// Run runs a line's commands, until one fails or panics.
func (all *Commands) Run(line string, out io.Writer) (err error) {
	for line != "" && err == nil {
		var words []console.Word
		words, line, err = console.Cut(line)
		if err == nil && len(words) > 0 {
			err = all.run(words, out)
		}
	}
	return err
}

func (all *Commands) run(words []console.Word, out io.Writer) error {
	c, err := all.table.Find(words[0].Text)
	if err != nil {
		return err
	}
	var args []string
	for _, w := range words[1:] {
		args = append(args, w.Text)
	}
	if len(args) > 0 && c.Usage == "" {
		return fmt.Errorf("%s takes no arguments", c.Name)
	}
	return logging.Catch(func() error { return c.run(args, out) })
}
