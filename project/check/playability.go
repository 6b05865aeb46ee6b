package check

import (
	"fmt"

	"plinth/engine/component"
	"plinth/engine/content"
	"plinth/engine/job"
	"plinth/engine/reach"
	"plinth/engine/scene"
	"plinth/internal/console"
	"plinth/project/edit"
	"plinth/project/survey"
	"plinth/project/workspace"
)

// Reach returns the Goals and Triggers that the player cannot get to, as far as the scene's survey knows. With no Goal there are none.
func Reach(d *edit.Document) (problems []Problem) {
	r := &survey.Of(d).Reach
	if !r.Wanted() {
		return nil
	}
	found, err := r.Last()
	if err != nil {
		text := "it is not known whether the Goal can be reached, as " + err.Error()
		return []Problem{{Slot: reach.Goals(d.World)[0].Slot, Text: text, Cause: err}}
	}
	if found == nil {
		return nil
	}
	for _, slot := range found.Unreached() {
		e := d.Scene.At(slot)
		if e == nil {
			continue
		}
		p := Problem{Slot: slot, Text: "the player cannot reach this Trigger", Fixes: []Fix{{Title: "Show where it can get", Command: "survey reach on"}}}
		if scene.Has[component.Goal](e) {
			p.Error, p.Text = found.Doubt == "", "the player cannot reach this Goal"
		}
		if found.Doubt != "" {
			p.Text += " by itself; but " + found.Doubt
		}
		problems = append(problems, p)
	}
	sortProblems(problems)
	return problems
}

// ReachNow is Reach for the scene as it is now. It fails only if it is cancelled.
func ReachNow(d *edit.Document, wait job.Waiter) ([]Problem, error) {
	if r := &survey.Of(d).Reach; r.Wanted() {
		if err := r.Now(wait); err != nil {
			return nil, err
		}
	}
	return Reach(d), nil
}

// Playtests returns those through a scene whose last replay has failed.
func Playtests(d *edit.Document) (problems []Problem) {
	for _, test := range workspace.Of(d).Playtests.All() {
		if test.Verdict == nil || test.Verdict.Passed() || !test.In(d) {
			continue
		}
		name := console.Quote(test.Name)
		problems = append(problems, Problem{
			Error: true, File: content.PlaytestFolder, Text: fmt.Sprintf("playtest %s %s", test.Name, test.Verdict.Text()),
			Fixes: []Fix{{Title: "Show its route", Command: "route " + name}, {Title: "Replay", Command: "replay " + name}},
		})
	}
	return problems
}

func playtestFiles(w *workspace.Workspace) (problems []Problem) {
	for _, test := range w.Playtests.All() {
		if test.Err != nil {
			problems = append(problems, inFile(content.PlaytestPath(test.Name), test.Err.Error(), true))
		}
	}
	return problems
}
