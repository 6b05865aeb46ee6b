package command

import (
	"fmt"
	"strings"
	"time"
)

func init() {
	Register(Command{
		Name: "help", Usage: "[COMMAND]", Help: "Lists the commands, or explains one.",
		Complete: first(func(s *Session) []string { return s.Commands.Names() }),
		Run:      help,
	})
	Register(Command{
		Name: "time", Usage: "COMMAND...",
		Help:     "Runs a command and prints how long it took: call_ms for the command alone, and ms until the window has shown the next frame.",
		Complete: func(s *Session, args []string, typed string) []string { return s.offer(args, typed) },
		Run:      timeCommand,
	})
	Register(Command{
		Name: "quit", Usage: "[--discard]", Help: "Ends the editor or the script. It is an error if changes are unsaved, unless they are discarded.",
		Run: func(c *Call) error {
			if len(c.Args) > 0 {
				return c.command.usageError()
			}
			if c.Workspace != nil && !c.Flag("--discard") {
				if unsaved := c.Workspace.Unsaved(); len(unsaved) > 0 {
					return fmt.Errorf("there are unsaved changes in %s; `save` first, or `quit --discard`", strings.Join(unsaved, ", "))
				}
			}
			c.Quitting = true
			if c.Workspace != nil {
				c.Workspace.Discarding = true
			}
			return nil
		},
	})
}

func help(c *Call) error {
	text, err := c.Commands.Help(c.Arg(0))
	if err != nil {
		return err
	}
	return c.Print(text)
}

func timeCommand(c *Call) error {
	start := time.Now()
	if err := c.call(c.words); err != nil {
		return err
	}
	called := time.Since(start)
	total := called
	if c.Window != nil {
		c.Window.Present()
		total = time.Since(start)
	}
	ms := func(d time.Duration) float64 { return d.Seconds() * 1000 }
	return c.Print(newObject().number("call_ms", ms(called)).number("ms", ms(total)).String())
}
