package sprite

import (
	"fmt"
	"math"

	"plinth/editor/command"
	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/plugins/sprite"
	"plinth/engine/scene"
	"plinth/project/edit"
	"plinth/viewport"
)

type frameOptions struct {
	Pick string `choices:"frames,region" show:"none" help:"What a drag over the image chooses."`
}

func init() {
	command.RegisterTool(command.Tool{Name: "frames", Title: "Pick frames on the image", Icon: "sprite", Unlisted: true, Help: "Picks a Sprite's region and frames on its image."},
		frameOptions{Pick: "frames"}, func(_ *command.Call, o *frameOptions) (viewport.Tool, error) { return &framePicker{options: o}, nil })
}

// framePicker does nothing in the viewport. It is its palette.
type framePicker struct {
	options *frameOptions
	dragged []command.Mark
}

func (*framePicker) Update(*viewport.Viewport, viewport.Input) error               { return nil }
func (*framePicker) Draw(*viewport.Viewport, *debugdraw.Buffer, *debugdraw.Buffer) {}
func (*framePicker) Cancel() bool                                                  { return false }
func (*framePicker) Hint() string                                                  { return "Drag over the image at the left   ·   Esc: done" }

var gridColor, chosenColor = geom.RGB(0x5cf2ff).Fade(0.6), geom.RGB(0xffd75e)

// Palette makes it [command.Paletted].
func (t *framePicker) Palette(session *command.Session) command.Palette {
	p, d := command.Palette{Title: "Frames"}, session.Document()
	s := scene.Get[sprite.Sprite](d.Scene.At(d.Selection().Active))
	if s != nil {
		p.Texture, _ = d.World.Assets.Texture(s.Image) // what is wrong with it is among the problems
	}
	if p.Texture == nil {
		p.Above = []command.PaletteRow{{Text: "Select a Sprite that has an image."}}
		return p
	}
	p.Above = []command.PaletteRow{{Buttons: []command.Button{
		{Line: "option frames pick region", Label: "Region", Tip: "Drag round the part of the image to use", On: t.options.Pick == "region"},
		{Line: "option frames pick frames", Label: "Frames", Tip: "Click a frame, or drag from the first of an animation to its last", On: t.options.Pick == "frames"},
	}}}
	for i, field := range []string{"Columns", "Rows", "Gap"} {
		p.Above = append(p.Above, command.PaletteRow{Text: field, Field: true, Value: fmt.Sprint([]int{s.Columns, s.Rows, s.Gap}[i]), Line: "set Sprite." + field})
	}
	for frame := range min(s.Columns*s.Rows, 4096) {
		corner, size := s.FramePixels(p.Texture, frame)
		p.Marks = append(p.Marks, command.Frame(corner, corner.Add(size), gridColor))
		if frame >= s.Frame && frame < s.Frame+s.Frames {
			p.Marks = append(p.Marks, command.Mark{Points: []geom.Vec2{corner, corner.Add(size)}, Color: chosenColor.Fade(0.25)})
		}
	}
	corner, size := s.FramePixels(p.Texture, 0)
	frameAt := func(at geom.Vec2) int {
		index := func(axis, count int) int {
			return min(max(int((at[axis]-corner[axis])/(size[axis]+float64(s.Gap))), 0), count-1)
		}
		return index(1, s.Rows)*s.Columns + index(0, s.Columns)
	}
	p.Marks, p.Pick = append(p.Marks, t.dragged...), func(stroke command.Stroke) string {
		low := geom.Vec2{math.Floor(min(stroke.From[0], stroke.To[0])), math.Floor(min(stroke.From[1], stroke.To[1]))}
		high := geom.Vec2{math.Floor(max(stroke.From[0], stroke.To[0]) + 1), math.Floor(max(stroke.From[1], stroke.To[1]) + 1)}
		t.dragged = nil
		if !stroke.Ended {
			t.dragged = []command.Mark{command.Frame(low, high, chosenColor)}
			return ""
		} else if t.options.Pick == "region" {
			return fmt.Sprintf("spriteregion %g %g %g %g", low[0], low[1], high[0]-low[0], high[1]-low[1])
		}
		return fmt.Sprint("spriteframes ", frameAt(stroke.From), frameAt(stroke.To))
	}
	return p
}

func init() {
	command.Register(command.Command{
		Name: "spriteregion", Usage: "X Y WIDTH HEIGHT", Needs: command.NeedsSelection, Help: "Sets the pixels of its image that each selected Sprite uses.",
		Run: func(c *command.Call) error {
			return change(c, "Set region", 4, func(s *sprite.Sprite, n []float64) { s.RegionCorner, s.RegionSize = geom.Vec2(n), geom.Vec2(n[2:]) })
		},
	})
	command.Register(command.Command{
		Name: "spriteframes", Usage: "FIRST LAST", Needs: command.NeedsSelection, Help: "Sets the frames that each selected Sprite goes through.",
		Run: func(c *command.Call) error {
			return change(c, "Set frames", 2, func(s *sprite.Sprite, n []float64) {
				s.Frame, s.Frames = int(min(n[0], n[1])), int(math.Abs(n[1]-n[0]))+1
			})
		},
	})
}

func change(c *command.Call, label string, count int, set func(*sprite.Sprite, []float64)) error {
	numbers, err := c.Numbers(0, count)
	if err != nil {
		return err
	}
	return c.Doc.Do(edit.Op{Label: label, Run: func(e *edit.Edit) error {
		return e.Change(c.Doc.Selection().Slots, func(entity *scene.Entity) error {
			own, err := e.Own(entity, sprite.Type)
			if err == nil {
				set(own.(*sprite.Sprite), numbers)
			}
			return err
		})
	}})
}
