package input

import (
	"maps"
	"math"
	"slices"
	"sort"
)

// Tape is what the actions were in each step of a game. After its last change, each stays as it is. The zero Tape is empty.
type Tape struct {
	Changes map[string][]Change // by action, in the order of their steps
}

// Change is an action's value from a step on. One that is let go and pressed again between two steps has two for the same step.
type Change struct {
	Step  int
	Value float64
}

// upTo returns an action's changes up to a step, and with it.
func (t *Tape) upTo(action string, step int) []Change {
	all := t.Changes[action]
	return all[:sort.Search(len(all), func(i int) bool { return all[i].Step > step })]
}

func (t *Tape) value(action string, step int) float64 {
	if changes := t.upTo(action, step); len(changes) > 0 {
		return changes[len(changes)-1].Value
	}
	return 0
}

func (t *Tape) pressed(action string, step int) bool {
	changes := t.upTo(action, step)
	last := len(changes) - 1
	return last >= 0 && changes[last].Step == step && changes[last].Value > 0.5 && (last == 0 || changes[last-1].Value <= 0.5)
}

// Record adds a step, which must come after all that it has. Values are rounded to four decimals.
func (t *Tape) Record(step int, a *Actions) {
	for action := range a.Bindings {
		t.record(step, action, a)
	}
	for action := range a.forced {
		if _, bound := a.Bindings[action]; !bound {
			t.record(step, action, a)
		}
	}
}

func (t *Tape) record(step int, action string, a *Actions) {
	was, now := t.value(action, step), math.Round(a.Value(action)*1e4)/1e4
	again := was > 0.5 && a.Pressed(action)
	if was == now && !again {
		return
	}
	if t.Changes == nil {
		t.Changes = map[string][]Change{}
	}
	if again {
		t.Changes[action] = append(t.Changes[action], Change{step, 0})
	}
	t.Changes[action] = append(t.Changes[action], Change{step, now})
}

// Before returns a tape of its own, with the steps before one.
func (t *Tape) Before(step int) Tape {
	own := Tape{maps.Clone(t.Changes)}
	for action := range t.Changes {
		own.Changes[action] = slices.Clone(t.upTo(action, step-1))
		if len(own.Changes[action]) == 0 {
			delete(own.Changes, action)
		}
	}
	return own
}
