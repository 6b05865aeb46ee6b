package viewport

import (
	"testing"

	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/renderable"
)

func TestViewsShareTheSelectionAndKeepTheirOwnCamerasAndMarks(t *testing.T) {
	front := newStage(t)
	top := &stage{front.Add(front.Size, 1, new(DefaultShadings())), t, Input{Over: true}}
	top.aim(geom.Vec3{0, 10, 0}, geom.Vec3{})
	near := front.add("cube", "Near", 0, 0, 3)
	front.add("cube", "High", 0, 3, 0)

	top.click(middle)
	front.wantSelected("High")
	front.click(middle)
	top.wantSelected("Near")

	// In the view from the top, the arrow of Z points down the picture.
	from := top.pixel(0, 0, 3).Add(geom.Vec2{0, 60})
	top.drag(input.Left, from, from.Add(top.pixel(0, 0, 4).Sub(top.pixel(0, 0, 3))))
	front.wantNear("the cube", front.transform(near).Position, geom.Vec3{0, 0, 4})
	front.wantNear("the first camera", front.eye(), geom.Vec3{0, 0, 10})

	*top.Shading() = renderable.WireShading
	if *front.Shading() != renderable.SolidShading {
		t.Errorf("the first view is shaded %s", *front.Shading())
	}
	var global debugdraw.Buffer
	var inFront, inTop tally
	front.Draw(&global, FrameStats{}, top.Viewport)
	global.Replay(front.ID(), &inFront)
	global.Replay(top.ID(), &inTop)
	if inFront.lines != 0 || inTop.lines == 0 {
		t.Errorf("drawing the second view gives it %d lines, and the first %d", inTop.lines, inFront.lines)
	}
}
