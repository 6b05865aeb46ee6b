package command

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"plinth/engine/action"
	"plinth/engine/schema"
)

func playtestNames(s *Session) []string { return s.Workspace.Playtests.Names() }

func notPlaying(s *Session) error {
	if s.Workspace.Playing() != nil {
		return errors.New("the level is already running")
	}
	return nil
}

// name returns all the arguments as one.
func (c *Call) name() string { return strings.Join(c.Args, " ") }

func init() {
	Register(Command{
		Name: "record", Usage: "[NAME...]", Needs: NeedsScene, Ready: notPlaying, Actions: []Action{{"Record a playtest", "", "record"}},
		Help: "Starts play and records it. stop keeps it as a playtest, which save writes under playtests/.",
		Run: func(c *Call) error {
			return c.Workspace.Playtests.Record(cmp.Or(c.name(), c.Workspace.Playtests.FreeName()))
		},
	})
	Register(Command{
		Name: "keepplay", Usage: "[NAME...]", Needs: NeedsScene, Actions: []Action{{"Keep this play as a playtest", "", "playtest"}},
		Help:  "Makes a playtest of the last play; or of the one that is running, when it stops.",
		Ready: func(s *Session) error { return s.Workspace.Playtests.CanKeep() },
		Run: func(c *Call) error {
			return c.Workspace.Playtests.Keep(cmp.Or(c.name(), c.Workspace.Playtests.FreeName()))
		},
	})
	Register(Command{
		Name: "replay", Usage: "NAME...", Needs: NeedsScene, Ready: notPlaying, Complete: first(playtestNames),
		Help: "Starts play with a playtest's input, until you touch the controls.",
		Run:  func(c *Call) error { return c.Workspace.Playtests.Replay(c.name()) },
	})
	Register(Command{
		Name: "playtests", Needs: NeedsProject, Run: listPlaytests, Actions: []Action{{"Test all playtests", "", "check"}},
		Help: "Replays the playtests that are out of date, unseen, and lists all as `plinth test` does.",
	})
	Register(Command{
		Name: "renameplaytest", Usage: "OLD NEW", Needs: NeedsScene, Complete: first(playtestNames), Help: "Gives a playtest another name.",
		Run: func(c *Call) error {
			err := c.Workspace.Playtests.Rename(c.Args[0], c.Args[1])
			if shown := &c.Settings.Surveys.Route; err == nil && *shown == c.Args[0] {
				*shown = c.Args[1]
			}
			return err
		},
	})
	Register(Command{
		Name: "deleteplaytest", Usage: "NAME...", Needs: NeedsScene, Complete: first(playtestNames), Help: "Deletes a playtest.",
		Run: func(c *Call) error { return c.Workspace.Playtests.Delete(c.name()) },
	})
	Register(Command{
		Name: "route", Usage: "[NAME...]", Needs: needsViewport, Complete: first(playtestNames), Run: showRoute,
		Help: "Shows a playtest's route in the viewport, and where a replay parts from it. With no name it shows none.",
	})
	Register(Command{
		Name: "rewind", Usage: "SECONDS", Needs: NeedsScene, Ready: playing, Run: rewind, Actions: []Action{{"Rewind two seconds", "2", "rewind"}},
		Help: "Goes back that far in the running level, or below 0 forward again, and pauses. Tweaks stay, and the input that followed is played again until you touch the controls.",
	})
	Register(Command{
		Name: "trail", Needs: NeedsScene, Ready: playing, Run: printTrail,
		Help: "After a rewind, prints as JSON where the input that followed would now take the player, and the Goals that it would reach.",
	})
	for _, line := range []string{"rewind 2", "-", "record", "keepplay", "playtests"} {
		RegisterMenuItem(MenuItem{Menu: "Play", Line: line})
	}
}

func listPlaytests(c *Call) error {
	var lines []string
	tests := c.Workspace.Playtests
	tests.Refresh()
	for _, test := range tests.All() {
		if err := tests.Test(test); err != nil && test.Err == nil {
			return err
		}
		lines = append(lines, test.Line())
	}
	return c.printAll(lines)
}

func showRoute(c *Call) error {
	if len(c.Args) == 0 {
		c.Settings.Surveys.Route = ""
		return nil
	}
	test, err := c.Workspace.Playtests.Find(c.name())
	if err == nil {
		c.Settings.Surveys.Route = test.Name
	}
	return err
}

func rewind(c *Call) error {
	seconds, err := schema.ParseNumber(c.Args[0])
	if err != nil {
		return fmt.Errorf("%w; %w", err, c.command.usageError())
	}
	p := c.Workspace.Playing()
	return p.Seek(p.History.Now() - action.Steps(min(max(seconds, -schema.Limit), schema.Limit)))
}

func printTrail(c *Call) error {
	h := c.Workspace.Playing().History
	if h.Now() == h.End() {
		return errors.New("there is no input to come; `rewind` first")
	}
	trail := h.Predict(func(int) bool { return true })
	goals := []byte{'['}
	for i, goal := range trail.Goals {
		goals = schema.AppendText(append(goals, ","[:min(i, 1)]...), goal.Name)
	}
	answer := object(append(append(newObject().count("steps", len(trail.Points)).key("goals"), goals...), ']'))
	if len(trail.Points) == 0 {
		return c.Print(answer.null("end").String())
	}
	return c.Print(answer.vec("end", trail.Points[len(trail.Points)-1]).String())
}
