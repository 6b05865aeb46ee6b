package tilemap

import (
	"errors"
	"fmt"
	"math"

	"plinth/engine/input"
	"plinth/engine/plugins/tilemap"
	"plinth/engine/scene"
	"plinth/project/edit"
	"plinth/viewport"
)

// tileTool paints in the plane of one Tilemap, through whatever lies before that.
type tileTool struct {
	options *toolOptions
	mode    string // as the keys that are held make it; never eraseMode, which is painting with the zero brush
	brush   brush
	on      scene.Slot
	unable  error // why a click would do nothing
	over    bool  // cell is under the mouse
	cell    tilemap.Cell

	gesture *edit.Gesture // while it is open, so is the stroke
	before  *tilemap.Tilemap
	canvas  *tilemap.Canvas
	start   tilemap.Cell
}

func (t *tileTool) Update(v *viewport.Viewport, in viewport.Input) (err error) {
	if t.gesture.Open() {
		if cell, ok := cellAt(v, t.on, in.Mouse); ok && cell != t.cell && t.mode != fillMode {
			err = t.paintTo(v, cell)
		}
	} else {
		t.aim(v, in)
		if in.Pressed[input.Left] {
			err = t.press(v)
		}
	}
	if err != nil {
		t.Cancel()
	} else if t.gesture.Open() && !in.Down[input.Left] {
		t.gesture.End()
		t.before, t.canvas = nil, nil
	}
	return err
}

func (t *tileTool) aim(v *viewport.Viewport, in viewport.Input) {
	t.mode, t.brush, t.over = t.options.Mode, brush{}, false
	t.on, t.unable = t.target(v, in)
	if t.unable != nil {
		return
	}
	t.cell, t.over = cellAt(v, t.on, in.Mouse)
	t.over = t.over && in.Over
	switch {
	case in.Mods&input.Ctrl != 0 || t.mode == pickMode:
		t.mode = pickMode
	case t.mode == eraseMode:
		t.mode = paintMode
	case in.Mods&input.Shift == 0:
		t.brush, t.unable = t.options.brush()
		if t.unable != nil {
			return
		} else if err := t.brush.fits(tilemapAt(v, t.on), v.Doc().World.Assets); err != nil {
			t.unable = cannotPaint(v.Doc().Scene.At(t.on), err)
		}
	}
}

func (t *tileTool) press(v *viewport.Viewport) error {
	switch {
	case t.unable != nil:
		return t.unable
	case !t.over:
		return errors.New("the Tilemap's plane is not under the cursor; look at it from the front")
	case t.mode == pickMode:
		return t.pick(v)
	}
	t.gesture, t.start = v.Doc().Begin(), t.cell
	t.before = tilemapAt(v, t.on)
	t.canvas = t.before.Canvas()
	return t.paintTo(v, t.cell)
}

func (t *tileTool) pick(v *viewport.Viewport) error {
	tile, err := tilemapAt(v, t.on).At(t.cell)
	if err != nil {
		return err
	} else if tile.Empty() {
		return fmt.Errorf("%s has no tile in cell %d %d to pick", v.Doc().Scene.At(t.on).Name, t.cell.X, t.cell.Y)
	}
	t.options.FlipX, t.options.FlipY, tile.FlipX, tile.FlipY = tile.FlipX, tile.FlipY, false, false
	t.choose(tile.String())
	return nil
}

// paintTo carries the stroke on to a cell, and shows the result.
func (t *tileTool) paintTo(v *viewport.Viewport, to tilemap.Cell) error {
	err := to.Check()
	switch {
	case err != nil:
	case t.mode == fillMode:
		err = t.canvas.Fill(to, t.brush.from(to))
	case t.mode == rectangleMode:
		t.canvas = t.before.Canvas()
		err = rectangle(t.canvas, t.brush, t.start, to)
	default:
		err = t.line(t.cell, to)
	}
	t.cell = to
	if err != nil {
		return cannotPaint(v.Doc().Scene.At(t.on), err)
	}
	tiles, err := t.canvas.Tiles()
	op := retile(t.brush.label(), []scene.Slot{t.on}, func(*tilemap.Tilemap) (map[string]string, error) { return tiles, err })
	return t.gesture.Update(edit.Op{Label: op.Label, Run: func(e *edit.Edit) error {
		e.Select(t.on)
		return op.Run(e)
	}})
}

// line touches each cell on the way. A block stays in step with where the stroke began.
func (t *tileTool) line(from, to tilemap.Cell) error {
	dx, dy, paint := float64(to.X-from.X), float64(to.Y-from.Y), t.brush.from(t.start)
	steps := max(math.Abs(dx), math.Abs(dy), 1)
	for i := 1.0; i <= steps; i++ {
		c := tilemap.Cell{X: from.X + int(math.Round(dx*i/steps)), Y: from.Y + int(math.Round(dy*i/steps))}
		if err := t.canvas.Rectangle(c, t.brush.reach(c), paint); err != nil {
			return err
		}
	}
	return nil
}

func (t *tileTool) Cancel() bool {
	begun := t.gesture.Open()
	t.gesture.Cancel()
	t.before, t.canvas = nil, nil
	return begun
}

func (t *tileTool) Hint() string {
	const apart, putDown = "   ·   ", "Esc: put the brush down"
	cell := ""
	if t.over {
		cell = fmt.Sprintf("%sCell %d %d", apart, t.cell.X, t.cell.Y)
	}
	does := map[string]string{
		paintMode: "Drag: paint" + apart + "Shift: erase" + apart + "Ctrl: pick", rectangleMode: "Drag: paint a rectangle" + apart + "Shift: erase one" + apart + "Ctrl: pick",
		fillMode: "Click: fill" + apart + "Shift: erase the area" + apart + "Ctrl: pick", eraseMode: "Drag: erase" + apart + "Ctrl: pick", pickMode: "Click: take the tile",
	}
	switch {
	case t.gesture.Open():
		return "Release to keep the stroke" + apart + "Esc: cancel" + cell
	case t.unable != nil:
		return sentence(t.unable.Error()) + apart + putDown
	default:
		return does[t.options.Mode] + apart + putDown + cell
	}
}
