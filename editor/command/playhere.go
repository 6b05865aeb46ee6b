package command

import (
	"errors"
	"slices"

	"plinth/engine/geom"
	"plinth/engine/world"
	"plinth/project/edit"
)

// PlayerStart is how `playhere` places one kind of player.
type PlayerStart struct {
	In2D bool // it serves 2D scenes, and not the others
	// Place returns the edit that puts the player there, for this play only.
	Place func(*world.World, Aim) (edit.Op, error)
}

// Aim is where in the viewport play is to start.
type Aim struct {
	View   geom.View
	Pixel  geom.Vec2
	Chosen bool // the designer gave the pixel; otherwise it is the middle
}

var playerStarts []PlayerStart

// RegisterPlayerStart adds one. Of those that serve a scene, the first is used. Call it at start-up.
func RegisterPlayerStart(p PlayerStart) { playerStarts = append(playerStarts, p) }

func init() {
	Register(Command{
		Name: "playhere", Usage: "[X Y]", Needs: NeedsScene | NeedsWindow, Run: playHere,
		Help: "Plays with the Walker at a viewport pixel; by default under the camera, or if that is high up, where it looks. " +
			"A scene without a Walker gets one for this play. In a 2D scene it is the Platformer, by default in the middle of the view.",
		Actions: []Action{{Title: "Play from here", Icon: "here"}},
		Ready:   notPlaying,
	})
}

func playHere(c *Call) error {
	pixel, err := c.Pixel(0)
	if err != nil {
		return err
	}
	i := slices.IndexFunc(playerStarts, func(p PlayerStart) bool { return p.In2D == c.Doc.World.Is2D() })
	if i < 0 {
		return errors.New("this editor has no kind of player for such a scene")
	}
	v, _ := c.Window.Viewport()
	place, err := playerStarts[i].Place(c.Doc.World, Aim{View: v.View(), Pixel: pixel, Chosen: len(c.Args) > 0})
	if err != nil {
		return err
	}
	return c.Workspace.StartPlay(place)
}
