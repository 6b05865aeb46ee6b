// Command editor is Plinth: the level editor, and its sub-commands that need no
// display. It builds to bin/plinth. Without cgo it has only the latter.
package main

import (
	"bufio"
	"errors"
	"fmt"
	"log/slog"
	"os"

	"github.com/alecthomas/kong"

	"plinth/internal/logging"
)

type commandLine struct {
	Version kong.VersionFlag `help:"Print the version."`

	Edit   editCommand   `cmd:"" default:"withargs" help:"Open the editor. This is the default: plinth [PROJECT]."`
	New    newCommand    `cmd:"" help:"Make a project."`
	Exec   execCommand   `cmd:"" help:"Run console commands, with no display."`
	Play   playCommand   `cmd:"" help:"Run the level alone, without the editor."`
	Render renderCommand `cmd:"" help:"Draw a scene, lit and without overlays, into a PNG."`
	Export exportCommand `cmd:"" help:"Write a scene as a GLB or a Tiled map, or all scenes as a Godot 4 project."`
	Build  buildCommand  `cmd:"" help:"Write one program that plays the project."`

	Check    checkCommand    `cmd:"" help:"List a project's problems. The status is 1 if any is an error."`
	Test     testCommand     `cmd:"" help:"Replay playtests, with no display. The status is 1 if one no longer reaches its Goals."`
	Diff     diffCommand     `cmd:"" help:"Compare two scene files by entity and field. The status is 1 if they differ."`
	Merge    mergeCommand    `cmd:"" help:"Merge scene files, as git's merge driver. The status is 1 on a conflict."`
	SetupGit setupGitCommand `cmd:"" help:"Register the merge and diff drivers in a project's repository."`
	GitDiff  gitDiffCommand  `cmd:"" hidden:""`
}

// errAnswerIsNo ends the program with status 1 and no message: its output has said why.
var errAnswerIsNo = errors.New("no")

func stderrLog() *slog.Logger { return slog.New(logging.To(logging.Printer(os.Stderr))) }

func printLines(lines []string) error {
	out := bufio.NewWriter(os.Stdout)
	for _, line := range lines {
		_, _ = out.WriteString(line + "\n") // Flush reports it
	}
	return out.Flush()
}

// usageError ends the program with status 2.
type usageError struct{ error }

func main() {
	playIfBuilt()
	os.Exit(run(os.Args[1:]))
}

func run(args []string) int {
	parser := kong.Must(new(commandLine), kong.Name("plinth"), kong.Description("Plinth, a level editor."), kong.Vars{"version": versionLine()})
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
	if !errors.Is(err, errAnswerIsNo) {
		fmt.Fprintf(os.Stderr, "plinth: %v\n", err)
	}
	return 1
}
