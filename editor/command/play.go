package command

import (
	"fmt"
	"math"

	"plinth/project/edit"
	"plinth/project/workspace"
)

const (
	maxSteps                   = 1_000_000
	minTimeScale, maxTimeScale = 0.01, 10
)

func playing(s *Session) error {
	if s.Workspace.Playing() == nil {
		return workspace.ErrNotPlaying
	}
	return nil
}

func init() {
	Register(Command{
		Name: "play", Needs: NeedsScene, Actions: []Action{{"Play", "", "play"}},
		Help: "Runs the current scene, or goes on after a pause. Queries and edits then go to the running level. Without a window only step moves time.",
		Run: func(c *Call) error {
			if p := c.Workspace.Playing(); p != nil {
				p.Pause(false)
				return nil
			}
			return c.Workspace.StartPlay(edit.Op{})
		},
	})
	Register(Command{
		Name: "pause", Help: "Stops time in the running level.", Needs: NeedsScene, Ready: playing, Actions: []Action{{"Pause", "", "pause"}},
		Run: func(c *Call) error {
			c.Workspace.Playing().Pause(true)
			return nil
		},
	})
	Register(Command{
		Name: "togglepause", Help: "Pauses the running level, or lets it go on.", Needs: NeedsScene, Ready: playing, Actions: []Action{{"Pause or go on", "", "pause"}},
		Run: func(c *Call) error {
			c.Workspace.Playing().Pause(!c.Workspace.Playing().Paused())
			return nil
		},
	})
	Register(Command{
		Name: "step", Usage: "[N]", Help: "Pauses the running level and runs one step of 1/60 s, or N.", Needs: NeedsScene, Ready: playing,
		Actions: []Action{{"Step", "", "step"}}, Run: step, countsItself: true,
	})
	Register(Command{
		Name: "stop", Help: "Ends play. It applies the tweaks that have been kept, as one undo step, and drops the rest.", Needs: NeedsScene, Ready: playing,
		Run: func(c *Call) error {
			review, err := c.Workspace.StopPlay()
			if err != nil {
				return err
			}
			return review.Apply(review.Kept())
		},
	})
	Register(Command{
		Name: "keep", Usage: "[--pose] [--all]", Needs: NeedsScene, Ready: playing, Run: keep,
		Help: "Takes your tweaks to the selection, or to the material in the inspector, as they are now, to be applied on stop. --pose also takes where things have moved to, " +
			"and --all takes every tweak, deletions too.",
		Actions: []Action{{"Keep tweaks", "", "pin"}, {"Keep tweaks and pose", "--pose", "pin"}},
		Useful: func(s *Session) error {
			if len(s.Document().Selection().Slots) == 0 {
				return edit.ErrNoSelection
			}
			return nil
		},
	})
	Register(Command{
		Name: "tweaks", Help: "Lists what you have changed in the running level.", Needs: NeedsScene, Ready: playing,
		Run: func(c *Call) error {
			var lines []string
			for _, t := range c.Workspace.Playing().Tweaks() {
				lines = append(lines, t.Scene+": "+t.Entity+"  "+t.Text)
			}
			return c.printAll(lines)
		},
	})
	Register(Command{
		Name: "timescale", Usage: "FACTOR", Help: "Makes play in the window slower or faster than real time. A step stays 1/60 s.", Needs: NeedsProject, countsItself: true,
		Run: func(c *Call) error {
			n, err := c.Numbers(0, 1)
			if err != nil {
				return err
			} else if n[0] < minTimeScale || n[0] > maxTimeScale {
				return fmt.Errorf("the time scale must be from %g to %d", minTimeScale, maxTimeScale)
			}
			c.Workspace.SetTimeScale(n[0])
			return nil
		},
	})
}

func step(c *Call) (err error) {
	n := []float64{1}
	if len(c.Args) > 0 {
		if n, err = c.Numbers(0, 1); err != nil {
			return err
		}
	}
	if n[0] < 0 || n[0] > maxSteps || n[0] != math.Trunc(n[0]) {
		return fmt.Errorf("the number of steps must be a whole number from 0 to %d", maxSteps)
	}
	p := c.Workspace.Playing()
	p.Pause(true)
	for i := 0; i < int(n[0]) && err == nil; i++ {
		err = p.Step(nil)
	}
	return err
}

func keep(c *Call) error {
	switch slots := c.Doc.Selection().Slots; {
	case len(c.Args) > 0:
		return c.command.usageError()
	case c.Flag("--all"):
		c.Workspace.Playing().KeepAll(c.Flag("--pose"))
	case c.Doc.EditedAsset() != "":
		c.Workspace.Playing().KeepAsset(c.Doc.EditedAsset())
	case len(slots) == 0:
		return edit.ErrNoSelection
	default:
		c.Workspace.Playing().Keep(slots, c.Flag("--pose"))
	}
	return nil
}
