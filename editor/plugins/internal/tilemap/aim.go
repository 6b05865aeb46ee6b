package tilemap

import (
	"errors"
	"fmt"
	"math"

	"plinth/engine/geom"
	"plinth/engine/plugins/tilemap"
	"plinth/engine/scene"
	"plinth/engine/world"
	"plinth/project/edit"
	"plinth/viewport"
)

func tilemapAt(v *viewport.Viewport, slot scene.Slot) *tilemap.Tilemap {
	return tilemapIn(v.Doc(), slot)
}

func tilemapIn(d *edit.Document, slot scene.Slot) *tilemap.Tilemap {
	if e := d.Scene.At(slot); slot != scene.Root && e != nil {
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
