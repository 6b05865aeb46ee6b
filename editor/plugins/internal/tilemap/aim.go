package tilemap

import (
	"errors"
	"fmt"
	"image"
	"math"

	"plinth/engine/geom"
	"plinth/engine/plugins/tilemap"
	"plinth/engine/scene"
	"plinth/engine/world"
	"plinth/viewport"
)

// Sheet makes it [viewport.Sheeted].
func (t *tileTool) Sheet(v *viewport.Viewport) (viewport.Sheet, bool) {
	m := tilemapAt(v, t.on)
	if m == nil {
		return viewport.Sheet{}, false
	}
	texture, err := v.Doc().World.Assets.Texture(m.Image)
	if texture == nil {
		return viewport.Sheet{Lacking: "Give the Tilemap an image in the inspector, and choose tiles from it here."}, true
	}
	s := m.Sheet(texture)
	if err != nil || s.Columns*s.Rows == 0 {
		return viewport.Sheet{Lacking: "The Tilemap's image has no tiles to choose from."}, true
	}
	first := s.Pixels(tileAt(image.Point{}))
	return viewport.Sheet{Texture: texture, Cells: image.Pt(s.Columns, s.Rows), First: first, Pitch: s.Pixels(tileAt(image.Pt(1, 1))).Min.Sub(first.Min)}, true
}

func tileAt(cell image.Point) tilemap.Tile {
	return tilemap.Tile{Column: uint16(cell.X + 1), Row: uint16(cell.Y + 1)}
}

func (t *tileTool) Chosen() image.Rectangle {
	b, _ := t.options.brush() // a click says what is wrong with it
	if b.first.Empty() {
		return image.Rectangle{}
	}
	return image.Rect(int(b.first.Column)-1, int(b.first.Row)-1, int(b.last.Column), int(b.last.Row))
}

func (*tileTool) BlockName(block image.Rectangle) string {
	first, last := tileAt(block.Min), tileAt(block.Max.Sub(image.Pt(1, 1)))
	if first == last {
		return first.String()
	}
	return first.String() + ":" + last.String()
}

// Choose takes a block of the sheet, and leaves a mode that would not paint it.
func (t *tileTool) Choose(block image.Rectangle) { t.choose(t.BlockName(block)) }

func (t *tileTool) choose(name string) {
	t.options.Tile = name
	if t.options.Mode == eraseMode || t.options.Mode == pickMode {
		t.options.Mode = paintMode
	}
}

func tilemapAt(v *viewport.Viewport, slot scene.Slot) *tilemap.Tilemap {
	if e := v.Doc().Scene.At(slot); slot != scene.Root && e != nil {
		return scene.Get[tilemap.Tilemap](e)
	}
	return nil
}

// target finds the Tilemap to work on: the selected one, or the one under the cursor, or the one before, or the only one.
func (t *tileTool) target(v *viewport.Viewport, in viewport.Input) (scene.Slot, error) {
	w := v.Doc().World
	all := w.Members(tilemap.Type)
	if len(all) == 0 {
		return scene.Root, errors.New("there is nothing to paint on; choose Add > 2D > Tilemap")
	}
	usable := func(slot scene.Slot) bool { return tilemapAt(v, slot) != nil && w.Flags(slot)&world.Locked == 0 }
	slot := v.Doc().Selection().Active
	if tilemapAt(v, slot) == nil {
		switch hit, ok := v.Cast(in.Mouse, usable); {
		case ok && in.Over:
			slot = hit.Slot
		case usable(t.on):
			slot = t.on
		case len(all) == 1:
			slot = all[0].Slot
		default:
			return scene.Root, errors.New("select the Tilemap to paint on")
		}
	}
	if name := w.Scene.At(slot).Name; !usable(slot) {
		return slot, fmt.Errorf("%s is locked; unlock it to paint on it", name)
	} else if w.Flags(slot)&(world.Hidden|world.Concealed) != 0 {
		return slot, fmt.Errorf("%s is hidden; show it to paint on it", name)
	}
	return slot, nil
}

// cellAt returns the cell of a Tilemap that lies at a pixel. It is false where the view does not meet its plane.
func cellAt(v *viewport.Viewport, slot scene.Slot, pixel geom.Vec2) (tilemap.Cell, bool) {
	m := gridOf(v, slot)
	point, ok := v.OnPlane(pixel, m.Origin, m.Axes[2])
	inverse, invertible := m.Inverse()
	local := inverse.Point(point)
	if !ok || !invertible || !(max(math.Abs(local[0]), math.Abs(local[1])) < 1e9) {
		return tilemap.Cell{}, false
	}
	return tilemap.Cell{X: int(math.Floor(local[0])), Y: int(math.Floor(local[1]))}, true
}

// gridOf maps the cells of a Tilemap into the world. Its Z is the plane's unit normal.
func gridOf(v *viewport.Viewport, slot scene.Slot) geom.Affine {
	m, size := *v.Doc().World.Matrix(slot), tilemapAt(v, slot).CellSize
	m.Axes[0], m.Axes[1] = m.Axes[0].Mul(size[0]), m.Axes[1].Mul(size[1])
	m.Axes[2] = geom.Unit(m.Axes[0].Cross(m.Axes[1]))
	return m
}
