package command

import (
	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/project/edit"
)

func init() {
	register := func(name, help string, motion func(*edit.Document, geom.Vec3) edit.Motion) {
		Register(Command{
			Name: name, Usage: "X Y Z", Help: help, Needs: NeedsSelection, countsItself: true,
			Run: func(c *Call) error {
				numbers, err := c.Numbers(0, 3)
				if err != nil {
					return err
				}
				c.Doc.CancelGesture()
				return c.Doc.Do(motion(c.Doc, geom.Vec3(numbers)).Op())
			},
		})
	}
	register("move", "Moves the selection by metres along the world's axes.", func(_ *edit.Document, v geom.Vec3) edit.Motion {
		return edit.Motion{Kind: scene.Move, Offset: v}
	})
	register("rotate", "Turns the selection by degrees about the world's Z, then X, then Y, about the mean of its origins.",
		func(d *edit.Document, v geom.Vec3) edit.Motion {
			return edit.Motion{Kind: scene.Rotate, Turn: geom.Euler(v), Pivot: new(d.MeanOrigin())}
		})
	register("scale", "Multiplies each selected entity's own scale.", func(_ *edit.Document, v geom.Vec3) edit.Motion {
		return edit.Motion{Kind: scene.Scale, Factor: v}
	})
}
