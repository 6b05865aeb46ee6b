// Package sprite is the editor's half of the Sprite.
package sprite

import (
	"plinth/editor/command"
	"plinth/engine/plugins/sprite"
)

func init() {
	command.Register(command.Command{
		Name: "fitsprite", Needs: command.NeedsSelection, Actions: []command.Action{{Title: "Fit the sprite to its image", Icon: "frame"}},
		Help: "Gives each selected Sprite the size of its frame, at the scene's pixels to a metre.",
		Run: func(c *command.Call) error {
			if err := c.Workspace.Assets.Await(); err != nil {
				return err
			}
			return c.Doc.Do(fitSprites())
		},
	})
	command.RegisterButtons(sprite.Type, func(*command.Session) []command.Button {
		return []command.Button{{Line: "fitsprite", Label: "Fit size to image"}, {Line: "tool frames", Label: "Pick frames", Tip: "Pick the region and the frames on the image"}}
	})
}
