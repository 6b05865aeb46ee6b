package action

import (
	"slices"

	"plinth/engine/scene"
)

// glowSteps is how long a wire stays lit.
const glowSteps = 45

// maxLit is the most wires that are lit at a time.
const maxLit = 256

// Activity is the wires that have just fired in a running world, where [world.Find] finds it.
type Activity struct {
	lit []Wire
}

// Wire leads from an entity whose action has run to its target. One from an entity to itself says that it has answered an event.
type Wire struct {
	From, To scene.ID
	steps    int // that it stays lit
}

// Glow fades from 1 to 0.
func (w Wire) Glow() float64 { return float64(w.steps) / glowSteps }

// Reset makes it a [world.Follower].
func (*Activity) Reset() {}

// Lit is valid until the next step.
func (a *Activity) Lit() []Wire { return a.lit }

func (a *Activity) fire(from, to scene.ID) {
	if i := slices.IndexFunc(a.lit, func(w Wire) bool { return w.From == from && w.To == to }); i >= 0 {
		a.lit[i].steps = glowSteps
	} else if len(a.lit) < maxLit {
		a.lit = append(a.lit, Wire{from, to, glowSteps})
	}
}

func (a *Activity) fade() {
	for i := range a.lit {
		a.lit[i].steps--
	}
	a.lit = slices.DeleteFunc(a.lit, func(w Wire) bool { return w.steps <= 0 })
}
