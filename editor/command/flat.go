package command

import (
	"errors"
	"strconv"

	"plinth/engine/component"
	"plinth/project/edit"
)

func init() {
	Register(Command{
		Name: "2d", Usage: "[on|off]", Needs: NeedsScene, Actions: []Action{{"2D scene", "", "grid"}},
		Help: "Marks the scene as 2D, or no longer. It is the same as setting Scene2D.enabled.",
		Run: func(c *Call) error {
			on, err := c.Switch(0, c.Doc.World.Is2D())
			if err != nil {
				return err
			}
			p, _ := c.Types().ParsePath(component.Scene2DType.Name + ".enabled") // it is built in
			v, _ := p.Parse(strconv.FormatBool(on), c.Doc.Names())
			return c.Doc.Do(edit.Set(p, v))
		},
	})
	Register(Command{
		Name: "zoom", Usage: "PERCENT", Needs: needsViewport, Ready: only2D, countsItself: true,
		Help:    "Zooms a 2D scene. At 100, each of its pixels is one on screen.",
		Actions: []Action{{Title: "Zoom: 100%", Args: "100"}, {Title: "Zoom: 200%", Args: "200"}, {Title: "Zoom: 400%", Args: "400"}},
		Run: func(c *Call) error {
			percent := 0.0
			if err := c.setStep(&percent, 0.001, 100000); err != nil {
				return errors.New("the zoom must be a number from 0.001 to 100000")
			}
			v, _ := c.Window.Viewport()
			v.Magnify(percent / 100)
			c.Window.Aimed()
			return nil
		},
	})
}

func only2D(s *Session) error {
	if !s.Document().World.Is2D() {
		return errors.New("that is for a 2D scene; choose Scene > 2D scene")
	}
	return nil
}

func only3D(s *Session) error {
	if s.Document().World.Is2D() {
		return errors.New("a 2D scene is always seen from the front")
	}
	return nil
}
