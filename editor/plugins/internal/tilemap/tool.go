package tilemap

import (
	"errors"
	"fmt"
	"maps"

	"plinth/editor/command"
	"plinth/engine/input"
	"plinth/engine/plugins/tilemap"
	"plinth/engine/scene"
	"plinth/project/edit"
	"plinth/viewport"
)

// tileTool paints in the plane of one Tilemap, through whatever lies before that.
type tileTool struct {
	session *command.Session
	options *toolOptions
	mode    string // as the keys that are held make it; never eraseMode, which is painting with the zero brush
	brush   brush
	on      scene.Slot
	unable  error // why a click would do nothing
	over    bool  // cell is under the mouse
	cell    tilemap.Cell
	start   tilemap.Cell
	pending string // the line that a key has asked for
	shapes  shapeMarks

	boxing  bool          // a box is dragged, to select or to pick
	gesture *edit.Gesture // while it is open, so is the stroke
	before  *tilemap.Tilemap
	canvas  *tilemap.Canvas
	moving  selection // as it was when its drag began
}

func (t *tileTool) Update(v *viewport.Viewport, in viewport.Input) (err error) {
	if line := t.pending; line != "" {
		t.pending = ""
		return t.session.Press(line)
	}
	if t.gesture.Open() || t.boxing && tilemapAt(v, t.on) != nil {
		if cell, ok := cellAt(v, t.on, in.Mouse); ok && t.boxing {
			t.cell = cell
		} else if ok && cell != t.cell && t.mode != fillMode {
			err = t.paintTo(v, cell)
		}
	} else {
		t.aim(v, in)
		if in.Pressed[input.Left] {
			err = t.press(v, in)
		}
	}
	switch {
	case err != nil:
		t.Cancel()
	case in.Down[input.Left]:
	case t.boxing:
		t.boxing = false
		return t.endBox(v, in)
	case t.gesture.Open():
		t.gesture.End()
		t.before, t.canvas = nil, nil
	}
	return err
}

func (t *tileTool) aim(v *viewport.Viewport, in viewport.Input) {
	t.mode, t.brush, t.over, t.boxing = t.options.Mode, brush{}, false, false
	t.on, t.unable = t.target(v, in)
	if t.unable != nil {
		return
	}
	t.cell, t.over = cellAt(v, t.on, in.Mouse)
	t.over = t.over && in.Over
	switch {
	case t.mode == selectMode:
	case in.Mods&input.Ctrl != 0 || t.mode == pickMode:
		t.mode = pickMode
	case t.mode == eraseMode:
		t.mode = paintMode
	case in.Mods&input.Shift == 0:
		t.brush, t.unable = t.options.brush(tilemapAt(v, t.on).Grid(v.Doc().World.Assets))
		if t.unable != nil {
			t.unable = cannotPaint(v.Doc().Scene.At(t.on), t.unable)
		}
	}
}

func (t *tileTool) press(v *viewport.Viewport, in viewport.Input) error {
	selected := t.options.selection
	t.start = t.cell
	switch {
	case t.unable != nil:
		return t.unable
	case !t.over:
		return errors.New("the Tilemap's plane is not under the cursor; look at it from the front")
	case t.mode == pickMode || t.mode == selectMode && (in.Mods != 0 || selected.in(v.Doc()) != t.on || !selected.cells[t.cell]):
		t.boxing = true
		return nil
	}
	t.gesture, t.before, t.moving = v.Doc().Begin(), tilemapAt(v, t.on), selected
	t.canvas = t.before.Canvas()
	return t.paintTo(v, t.cell)
}

func (t *tileTool) endBox(v *viewport.Viewport, in viewport.Input) error {
	e, o := v.Doc().Scene.At(t.on), t.options
	box := selectBox(e, t.start, t.cell)
	if t.mode == pickMode {
		return t.pick(e, box)
	} else if in.Mods&input.Ctrl != 0 {
		box = selectLike(e, t.cell)
	}
	if in.Mods&input.Shift != 0 && o.selection.of == box.of {
		maps.Copy(box.cells, o.selection.cells)
	}
	o.selection = box
	v.Doc().Select(t.on)
	return nil
}

// pick makes a brush of the tiles in a box.
func (t *tileTool) pick(e *scene.Entity, box selection) error {
	if len(box.cells) == 0 {
		return fmt.Errorf("%s has no tile in cell %d %d to pick", e.Name, t.cell.X, t.cell.Y)
	}
	lifted, _, err := box.lift(scene.Get[tilemap.Tilemap](e).Tiles)
	if err != nil {
		return err
	}
	o := t.options
	o.Tile, o.FlipX, o.FlipY, o.Turns = lifted.tiles[0].String(), false, false, 0
	if len(lifted.tiles) > 1 {
		o.Tile, o.clipboard = copied, &lifted
	}
	if o.Mode == eraseMode || o.Mode == pickMode {
		o.Mode = paintMode
	}
	return nil
}

// paintTo carries the stroke on to a cell, and shows the result.
func (t *tileTool) paintTo(v *viewport.Viewport, to tilemap.Cell) error {
	tiles, err := t.stroke(to)
	t.cell = to
	label := t.brush.label()
	if t.mode == selectMode {
		label = "Move tiles"
	}
	op := retile(label, []scene.Slot{t.on}, func(*tilemap.Tilemap) (tilemap.Strips, error) { return tiles, nil })
	if err != nil {
		return cannotPaint(v.Doc().Scene.At(t.on), err)
	}
	return t.gesture.Update(edit.Op{Label: label, Run: func(e *edit.Edit) error {
		e.Select(t.on)
		return op.Run(e)
	}})
}

func (t *tileTool) stroke(to tilemap.Cell) (tiles tilemap.Strips, err error) {
	if err := to.Check(); err != nil {
		return tiles, err
	} else if t.mode != paintMode {
		t.canvas = t.before.Canvas()
	}
	switch t.mode {
	case selectMode:
		lifted, at, err := t.moving.lift(t.before.Tiles)
		if err == nil {
			tiles, t.options.selection, err = t.moving.replaced(t.before, lifted, at.Add(tilemap.Cell{X: to.X - t.start.X, Y: to.Y - t.start.Y}))
		}
		return tiles, err
	case fillMode:
		err = t.canvas.Fill(to, t.brush.on(t.canvas, to))
	case rectangleMode:
		err = t.brush.rectangle(t.canvas, t.start, to)
	case outlineMode:
		err = t.brush.outline(t.canvas, t.start, to)
	case lineMode:
		err = t.brush.line(t.canvas, t.start, t.start, to)
	default:
		err = t.brush.line(t.canvas, t.start, t.cell, to)
	}
	if err != nil {
		return tiles, err
	}
	return t.canvas.Tiles()
}

func (t *tileTool) selected() bool {
	return t.options.Mode == selectMode && t.options.selection.in(t.session.Document()) != scene.Root
}

// Key makes it [viewport.Keyed]. The keys act on the selected tiles, or else on the brush.
func (t *tileTool) Key(e input.Event) bool {
	o, chord := t.options, string(e.Key)
	if t.gesture.Open() || e.Mods&^input.Ctrl != 0 {
		return false
	} else if e.Mods != 0 {
		chord = "Ctrl+" + chord
	}
	lines := map[string]string{
		"H": fmt.Sprint(setOption, "flipX ", !o.FlipX), "V": fmt.Sprint(setOption, "flipY ", !o.FlipY), "Z": fmt.Sprint(setOption, "turns ", (o.Turns+1)%4),
	}
	if t.selected() {
		lines = map[string]string{
			"H": "fliptiles x", "V": "fliptiles y", "Z": "turntiles", "Delete": "deletetiles", "Ctrl+C": "copytiles", "Ctrl+X": "copytiles; deletetiles",
			"Left": "movetiles -1 0", "Right": "movetiles 1 0", "Up": "movetiles 0 1", "Down": "movetiles 0 -1",
		}
	}
	if o.clipboard != nil && t.over {
		lines["Ctrl+V"] = fmt.Sprintf("%s; pastetiles %d %d; %smode select", selecting(t.session.Document().Scene.At(t.on)), t.cell.X, t.cell.Y, setOption)
	}
	t.pending = lines[chord]
	return t.pending != ""
}

func (t *tileTool) Cancel() bool {
	begun := t.gesture.Open() || t.boxing
	if t.gesture.Open() && t.mode == selectMode {
		t.options.selection = t.moving
	} else if !begun && t.selected() {
		t.options.selection, begun = selection{}, true
	}
	t.gesture.Cancel()
	t.before, t.canvas, t.boxing = nil, nil, false
	return begun
}

func (t *tileTool) Hint() string {
	const apart, putDown = "   ·   ", "Esc: put the brush down"
	const painting = apart + "Shift: erase" + apart + "Ctrl: pick" + apart + "H, V, Z: flip and turn"
	cell := ""
	if t.over {
		cell = fmt.Sprintf("%sCell %d %d", apart, t.cell.X, t.cell.Y)
	}
	does := map[string]string{
		paintMode: "Drag: paint" + painting, rectangleMode: "Drag: paint a rectangle" + painting, lineMode: "Drag: paint a line" + painting,
		outlineMode: "Drag: outline a rectangle" + painting, fillMode: "Click: fill" + painting, eraseMode: "Drag: erase" + apart + "Ctrl: pick",
		pickMode: "Click or drag: take those tiles as the brush", selectMode: "Drag: select" + apart + "Shift: add" + apart + "Ctrl+click: all like it",
	}
	switch {
	case t.gesture.Open():
		return "Release to keep the stroke" + apart + "Esc: cancel" + cell
	case t.unable != nil:
		return sentence(t.unable.Error()) + apart + putDown
	case t.selected():
		return "Drag: move" + apart + "H, V, Z: flip and turn" + apart + "Ctrl+C, X, V; Delete" + apart + "Esc: select none" + cell
	default:
		return does[t.options.Mode] + apart + putDown + cell
	}
}
