//go:build cgo

package engine

import (
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"plinth/engine/stage"
	"plinth/internal/console"
)

// maxSteps is the most that one command takes, during which the window stands still.
const maxSteps = 1_000_000

// AddCommand adds a command to the console, or replaces one. Usage is its name
// and its arguments, as in "step [N]". It runs between steps. Call this after Start.
func (a *App) AddCommand(usage, help string, run func(args []string, out io.Writer) error) {
	a.commands.Add(usage, help, run)
}

// Do runs a line as if it were typed in the console. Call it between steps.
func (a *App) Do(line string, out io.Writer) error { return a.commands.Run(line, out) }

// answer does a line of Loop.Commands. If the answer cannot be written, the game goes on.
func (a *App) answer(line string, answers, errs io.Writer) {
	if err := a.Do(line, answers); err != nil {
		_, _ = fmt.Fprintln(errs, "error:", err)
		a.sheet.Add(console.Error, err.Error())
	}
}

func (a *App) addCommands() {
	plain := func(do func()) func([]string, io.Writer) error {
		return func([]string, io.Writer) error {
			do()
			return nil
		}
	}
	a.AddCommand("scenes", "Lists the scenes.", a.listScenes)
	a.AddCommand("setscene NAME", "Runs another scene, or this one from its start.", a.setScene)
	a.AddCommand("pause", "Stops time.", plain(func() { a.Pause(true) }))
	a.AddCommand("play", "Lets time go on.", plain(func() { a.Pause(false) }))
	a.AddCommand("step [N]", "Pauses, and runs one step of 1/60 s, or N.", a.takeSteps)
	a.AddCommand("stats", "Prints the figures of the scene and the last frame, as JSON.", a.printStats)
	a.AddCommand("quit", "Ends the game.", plain(a.Quit))
}

// current returns the scene that the console acts on.
func (a *App) current() (*stage.Scene, error) {
	if states := a.States(); len(states) > 0 {
		return states[0].Scene, nil
	}
	return nil, errors.New("no scene is shown")
}

func (a *App) listScenes(_ []string, out io.Writer) error {
	names, err := a.Scenes.Names()
	for i := 0; err == nil && i < len(names); i++ {
		_, err = fmt.Fprintln(out, names[i])
	}
	return err
}

func (a *App) setScene(words []string, _ io.Writer) error {
	name := strings.Join(words, " ")
	if name == "" {
		return errors.New("setscene needs a NAME; `scenes` lists them")
	}
	scene, err := a.current()
	if err != nil {
		return err
	}
	if err := a.Scenes.Switch(scene, name); err != nil {
		return err
	}
	a.Pause(a.Paused() && a.Scenes.Failure() == nil) // what failed is gone, and the time of loading is not to be made up for
	return nil
}

func (a *App) takeSteps(args []string, _ io.Writer) error {
	count := 1
	if text := strings.Join(args, " "); len(args) > 0 {
		var err error
		if count, err = strconv.Atoi(text); err != nil || count < 0 || count > maxSteps {
			return fmt.Errorf("%q is not a number of steps from 0 to %d", text, maxSteps)
		}
	}
	for a.Pause(true); count > 0 && a.Scenes.Failure() == nil; count-- {
		a.update()
		a.step(nil)
	}
	return nil
}
