// Command editor is Plinth: the level editor, and its sub-commands that need no
// display. It builds to bin/plinth. Without cgo it has only the latter.
package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/alecthomas/kong"
)

type commandLine struct {
	Edit editCommand `cmd:"" default:"withargs" help:"Open the editor. This is the default: plinth [PROJECT]."`
	New  newCommand  `cmd:"" help:"Make a project."`
	Exec execCommand `cmd:"" help:"Run console commands, with no display."`
}

// usageError ends the program with status 2.
type usageError struct{ error }

func main() { os.Exit(run(os.Args[1:])) }

func run(args []string) int {
	parser := kong.Must(new(commandLine), kong.Name("plinth"), kong.Description("Plinth, a level editor."))
	ctx, err := parser.Parse(args)
	if err != nil {
		err = usageError{err}
	} else if err = ctx.Run(); err == nil {
		return 0
	}
	if _, wrong := errors.AsType[usageError](err); wrong {
		fmt.Fprintf(os.Stderr, "plinth: %v; see `plinth --help`\n", err)
		return 2
	}
	fmt.Fprintf(os.Stderr, "plinth: %v\n", err)
	return 1
}
