package play

import (
	"log/slog"
	"slices"

	"plinth/engine/input"
	"plinth/engine/scene"
	"plinth/engine/world"
)

// Preview says what the editor wants to see in motion while no level runs.
type Preview struct {
	All      bool
	Selected func(scene.Slot) bool // or below something that is
}

// StartPreview runs the plugins that have Previews on a world that is being edited, whose records and transforms they leave alone.
func StartPreview(w *world.World, p *Preview, log *slog.Logger) *Level {
	return newLevel(w, new(input.Actions), log, p, slices.DeleteFunc(inTurn(nil), func(p Plugin) bool { return !p.Previews }))
}

// Idle reports whether the last step had no tasks.
func (l *Level) Idle() bool { return len(l.steps) == 0 }
