package command

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"plinth/engine/geom"
	"plinth/engine/renderable"
	"plinth/engine/schema"
	"plinth/project/survey"
)

const needsViewport = NeedsScene | NeedsWindow

func init() {
	Register(Command{
		Name: "camera", Usage: "EX EY EZ AX AY AZ [FAR]", Needs: needsViewport, Run: camera, countsItself: true,
		Help: "Puts the viewport's camera at E, looking at A, and seeing FAR metres. The vertical field of view is 60 degrees.",
	})
	Register(Command{
		Name: "frame", Help: "Brings the selection into view, or everything.", Needs: needsViewport,
		Actions: []Action{{"Frame selection", "", "frame"}},
		Run: func(c *Call) error {
			v, _ := c.Window.Viewport()
			v.Frame()
			c.Window.Aimed()
			return nil
		},
	})
	sides := []string{"right", "left", "top", "bottom", "front", "back"}
	var looks []Action
	for _, side := range sides {
		looks = append(looks, Action{Title: "Look from: " + strings.ToUpper(side[:1]) + side[1:], Args: side})
	}
	Register(Command{
		Name: "look", Usage: strings.Join(sides, "|"), Help: "Looks along one of the world's axes.", Needs: needsViewport, Ready: only3D, Actions: looks,
		Run: func(c *Call) error {
			side, err := c.Choice(0, sides...)
			if v, _ := c.Window.Viewport(); err == nil {
				v.Camera.Face(side/2, side%2 == 1)
				c.Window.Aimed()
			}
			return err
		},
	})
	Register(Command{
		Name: "ortho", Usage: "[on|off]", Help: "Switches between an orthographic view and perspective.", Needs: needsViewport, Ready: only3D,
		Actions: []Action{{Title: "Orthographic"}},
		Run: func(c *Call) (err error) {
			v, _ := c.Window.Viewport()
			v.Camera.Ortho, err = c.Switch(0, v.Camera.Ortho)
			return err
		},
	})
	var modes []string
	var shadings []Action
	for _, s := range renderable.Shadings() {
		modes, shadings = append(modes, string(s)), append(shadings, Action{Title: "Shading: " + strings.ToUpper(string(s[:1])) + string(s[1:]), Args: string(s)})
	}
	Register(Command{
		Name: "shading", Usage: strings.Join(modes, "|"), Needs: needsViewport, Actions: shadings,
		Help: "Chooses how the viewport shades. Solid is quick, and has lights of its own; lit is as in the game; those after wireframe each show one channel of what is lit.",
		Run: func(c *Call) error {
			i, err := c.Choice(0, modes...)
			if v, _ := c.Window.Viewport(); err == nil {
				*v.Shading() = renderable.Shadings()[i]
			}
			return err
		},
	})
	Register(Command{
		Name: "shortcuts", Usage: "[on|off]", Needs: needsViewport, Actions: []Action{{Title: "Drawing shortcuts"}},
		Help: "With off, everything in the frustum is drawn in full detail, also what is hidden or far: the picture to compare with.",
		Run: func(c *Call) error {
			on, err := c.Switch(0, !c.Settings.FullDetail)
			if err == nil {
				c.Settings.FullDetail = !on
			}
			return err
		},
	})
	Register(Command{
		Name: "pick", Usage: "[X Y]", Help: "Clicks a viewport pixel; by default its centre.", Needs: needsViewport, countsItself: true,
		Run: func(c *Call) error {
			pixel, err := c.Pixel(0)
			if err != nil {
				return err
			}
			v, _ := c.Window.Viewport()
			return v.Click(pixel, false)
		},
	})
	Register(Command{
		Name: "view", Needs: needsViewport,
		Help: "Prints the viewport's place in window pixels, the draw calls, objects and triangles of its last geometry pass, how many background jobs are pending that will change its picture or cost, and the redraws of the scene so far.",
		Run: func(c *Call) error {
			last := c.Window.Present()
			v, corner := c.Window.Viewport()
			return c.Print(newObject().number("x", corner[0]).number("y", corner[1]).number("width", v.Size[0]).number("height", v.Size[1]).
				count("draw_calls", last.DrawCalls).count("objects", last.Objects).count("triangles", last.Triangles).
				count("pending", last.Pending+c.Doc.World.Assets.Pending()+survey.Of(c.Doc).Pending()).count("redraws", last.Redraws).String())
		},
	})
	Register(Command{
		Name: "screen", Usage: "X Y Z", Help: "Prints the window pixel of a world point.", Needs: needsViewport, Run: screen, countsItself: true,
	})
	Register(Command{
		Name: "screenshot", Usage: "FILE [--window]", Help: "Writes a PNG of the viewport, or of the whole window.", Needs: NeedsWindow,
		Run: func(c *Call) error { return c.Window.Screenshot(c.Args[0], c.Flag("--window") || c.Doc == nil) },
	})
}

// Pixel reads the arguments from the i-th on as the middle of a viewport pixel; if there are none, of the viewport.
func (c *Call) Pixel(i int) (geom.Vec2, error) {
	v, _ := c.Window.Viewport()
	if len(c.Args) <= i {
		return v.Size.Mul(0.5), nil
	}
	n, err := c.Numbers(i, 2)
	if err != nil {
		return geom.Vec2{}, err
	}
	if n[0] < 0 || n[1] < 0 || n[0] >= v.Size[0] || n[1] >= v.Size[1] {
		err = fmt.Errorf("%g, %g lies outside the viewport, which is %g by %g pixels", n[0], n[1], v.Size[0], v.Size[1])
	}
	return geom.Vec2{math.Floor(n[0]) + 0.5, math.Floor(n[1]) + 0.5}, err
}

func camera(c *Call) error {
	count := min(max(schema.CountNumbers(strings.Join(c.Args, " ")), 6), 7)
	n, err := c.Numbers(0, count)
	if err != nil {
		return err
	}
	if count == 7 && n[6] <= 0 {
		return errors.New("FAR must be more than 0")
	}
	v, _ := c.Window.Viewport()
	c.Window.Aimed()
	return v.Camera.Aim(geom.Vec3(n), geom.Vec3(n[3:]), append(n, 0)[6])
}

func screen(c *Call) error {
	n, err := c.Numbers(0, 3)
	if err != nil {
		return err
	}
	v, corner := c.Window.Viewport()
	view := v.View()
	if view.Ortho == 0 && view.Depth(geom.Vec3(n)) <= 0 {
		return errors.New("that point is behind the camera")
	}
	pixel, _ := view.Project(geom.Vec3(n))
	return c.Print(string(appendNumbers(nil, math.Floor(geom.Round(corner[0]+pixel[0])), math.Floor(geom.Round(corner[1]+pixel[1])))))
}
