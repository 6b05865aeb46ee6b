package command

import (
	"context"
	"errors"
	"strconv"

	"plinth/engine/geom"
	"plinth/engine/navigation"
	"plinth/project/survey"
	"plinth/viewport"
)

var surveys = []struct {
	name   string
	action Action
	shown  func(*viewport.Surveys) *bool
}{
	{"navigation", Action{"Show the navigation mesh", "navigation", "navigation"}, func(s *viewport.Surveys) *bool { return &s.Navigation }},
	{"reach", Action{"Show where the player can get", "reach", "reach"}, func(s *viewport.Surveys) *bool { return &s.Reach }},
	{"routes", Action{"Show where playtests go", "routes", "playtest"}, func(s *viewport.Surveys) *bool { return &s.Routes }},
}

func init() {
	Register(Command{
		Name: "navpath", Usage: "X Y Z X Y Z", Needs: NeedsScene, Run: navPath, countsItself: true,
		Help: "Prints an Agent's way between two points as JSON: whether it gets there, its length and its points. The measure tool shows it too.",
	})
	Register(Command{
		Name: "reach", Usage: "TARGET", Needs: NeedsScene, Run: canReach, Complete: completeTargets,
		Help: "Prints true if the player can get to an entity from where it starts, by walking, falling and jumping; else false.",
	})
	var names []string
	var actions []Action
	for _, s := range surveys {
		names, actions = append(names, s.name), append(actions, s.action)
		RegisterMenuItem(MenuItem{Menu: "View", Line: "survey " + s.name, Checked: func(in *Session) bool { return *s.shown(&in.Settings.Surveys) }})
	}
	Register(Command{
		Name: "survey", Usage: "navigation|reach|routes [on|off]", Needs: needsViewport, Actions: actions,
		Help: "Shows or hides the navigation mesh; where the player can get, with a jump's arc under the cursor; or a heat map of the playtests' routes.",
		Run: func(c *Call) error {
			i, err := c.Choice(0, names...)
			if err == nil {
				on := surveys[i].shown(&c.Settings.Surveys)
				*on, err = c.Switch(1, *on)
			}
			return err
		},
	})
}

func navPath(c *Call) error {
	n, err := c.Numbers(0, 6)
	if err != nil {
		return err
	}
	if c.Doc.World.Is2D() {
		return errors.New("a 2D scene has no navigation mesh; `reach` tells where its player can get")
	}
	mesh := survey.Of(c.Doc).Navigation.Mesh(navigation.DefaultSize)
	var path navigation.Path
	if err := c.Workspace.Wait("Finding the way", func(ctx context.Context, _ func(int, int)) error {
		path = mesh.Between(geom.Vec3(n[:3]), geom.Vec3(n[3:]))
		return ctx.Err()
	}); err != nil {
		return err
	}
	return c.Print(newObject().flag("reached", path.Reached).number("length", path.Length()).points("points", path.Points).String())
}

func canReach(c *Call) error {
	slot, err := c.Doc.MatchOne(c.Args[0])
	if err != nil {
		return err
	}
	source, id := c.Doc.Source(), c.Doc.Scene.At(slot).ID
	if source.Scene.Get(id) == nil {
		return errors.New("that is only there during this play, and reach goes by the scene as it starts")
	}
	reached, err := survey.Of(source).Reach.CanReach(source.Scene.Slot(id), c.Workspace.Wait)
	if err != nil {
		return err
	}
	return c.Print(strconv.FormatBool(reached))
}
