// Package gait has a character's model play the clip for how it moves.
package gait

import (
	"cmp"
	"strings"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/play"
	"plinth/engine/plugins/internal/aim"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/internal/spelling"
)

// Gait is the clip that was last asked for.
type Gait struct{ shown string }

// Show plays a clip on an entity's figure: the one of that name, or else the one with the shortest name that holds it.
// It does nothing while the name stays the same, so a rule may play another clip meanwhile.
func (g *Gait) Show(s *play.Step, slot scene.Slot, name string) {
	if name == g.shown {
		return
	}
	g.shown = name
	if figure := aim.Figure(s.World.Scene, slot); figure != scene.Root && name != "" {
		s.Change(figure, playing(s.World.Assets, name))
	}
}

func playing(assets *asset.Library, name string) func(*scene.Entity) error {
	return func(e *scene.Entity) error {
		shown, players := scene.Get[component.Model](e), schema.Implementing[component.ClipPlayer]()
		if shown == nil || players == nil {
			return nil
		}
		model, err := assets.Model(shown.Asset)
		if err != nil { // the Model tells of that
			return nil
		}
		if clip := match(model.Clips, name); clip != "" {
			player := cmp.Or(e.Component(players[0]), players[0].New()).(component.ClipPlayer)
			e.Set(players[0], player.WithClip(clip))
		}
		return nil
	}
}

func match(clips []asset.Clip, name string) (best string) {
	for _, clip := range clips {
		if strings.Contains(spelling.Fold(clip.Name), spelling.Fold(name)) && (best == "" || len(clip.Name) < len(best)) {
			best = clip.Name
		}
	}
	return best
}
