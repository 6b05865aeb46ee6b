// Package physics is the editor's half of the Body2D.
package physics

import (
	"fmt"

	"plinth/editor/command"
	"plinth/engine/plugins/physics"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/project/edit"
)

func init() {
	command.Register(command.Command{
		Name: "fitbody", Needs: command.NeedsSelection, Actions: []command.Action{{Title: "Fit the body to its sprite", Icon: "frame"}},
		Help: "Gives each selected Body2D the place and size of its entity's sprite, as a box unless it is a circle.",
		Run:  func(c *command.Call) error { return c.Doc.Do(fit(c.Doc)) },
	})
	command.RegisterButtons(physics.BodyType, func(s *command.Session) []command.Button {
		if d := s.Document(); !renderable.Of(d.World).HasGeometry(d.Selection().Active) || scene.Get[physics.Body2D](d.Scene.At(d.Selection().Active)).Shape == physics.Tiles {
			return nil
		}
		return []command.Button{{Line: "fitbody", Label: "Fit to the sprite", Icon: "frame"}}
	})
}

func fit(d *edit.Document) edit.Op {
	return edit.Op{Label: "Fit the body", Run: func(e *edit.Edit) error {
		for _, slot := range e.Selection.Slots {
			entity := e.Scene.At(slot).Copy()
			old, bounds := scene.Get[physics.Body2D](entity), renderable.Of(d.World).BoundsOf(entity)
			if old == nil || bounds.Empty() {
				return fmt.Errorf("%s needs a Body2D, and a sprite to fit it to", entity.Name)
			}
			body := *old
			body.Fit(bounds)
			entity.Set(physics.BodyType, &body)
			if err := e.Put(slot, entity); err != nil {
				return err
			}
		}
		return nil
	}}
}
