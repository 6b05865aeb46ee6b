package tilemap

import (
	"fmt"
	"math"

	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/plugins/tilemap"
	"plinth/viewport"
)

var (
	paintColor = geom.RGB(0xffd75e)
	eraseColor = geom.RGB(0xff7373)
	pickColor  = geom.RGB(0x7fd4ff)
	rimColor   = geom.RGB(0x14161b)
)

// A debug buffer has no textures, so the tiles under the cursor are drawn as patches of colour: so many at most, and so many along a tile.
const maxPatches, maxPatchesAlong = 2304, 32

// Draw shows the cells that a click would change, with the tiles that they would get.
func (t *tileTool) Draw(v *viewport.Viewport, over, _ *debugdraw.Buffer) {
	if t.selected() {
		t.drawSelection(v, over)
	}
	if !t.over || t.unable != nil || tilemapAt(v, t.on) == nil {
		return
	}
	grid, from, to, color := gridOf(v, t.on), t.cell, t.cell, paintColor
	sizing := t.boxing || (t.mode == rectangleMode || t.mode == outlineMode) && t.gesture.Open()
	if sizing {
		from = t.start
	} else if t.mode == paintMode {
		to = t.brush.reach(from)
	}
	if t.mode == pickMode || t.mode == selectMode {
		color = pickColor
	} else if t.brush.erases() {
		color = eraseColor
	} else if !t.gesture.Open() {
		t.drawTiles(v, over, &grid, from, to)
	}
	low, high := geom.Vec3{float64(min(from.X, to.X)), float64(min(from.Y, to.Y))}, geom.Vec3{float64(max(from.X, to.X) + 1), float64(max(from.Y, to.Y) + 1)}
	size, middle := high.Sub(low), grid.Point(low.Add(high).Mul(0.5))
	for _, s := range []debugdraw.Style{viewport.Style(rimColor, 4), viewport.Style(color, 2)} {
		over.Rectangle(middle, grid.Axes[0].Mul(size[0]/2), grid.Axes[1].Mul(size[1]/2), s)
	}
	if sizing {
		s := viewport.Style(color, 1)
		s.Plate, s.Offset = true, geom.Vec2{10, -12}
		over.Text(grid.Point(high), fmt.Sprintf("%g × %g", size[0], size[1]), s)
	}
}

// drawTiles takes the top left cell and the bottom right.
func (t *tileTool) drawTiles(v *viewport.Viewport, over *debugdraw.Buffer, grid *geom.Affine, from, to tilemap.Cell) {
	g := tilemapAt(v, t.on).Grid(v.Doc().World.Assets)
	texture, sheet := g.Texture, g.Sheet
	if texture == nil {
		return
	}
	along := min(int(math.Sqrt(maxPatches/float64((to.X-from.X+1)*(from.Y-to.Y+1)))), maxPatchesAlong)
	for y := to.Y; y <= from.Y && along > 0; y++ {
		for x := from.X; x <= to.X; x++ {
			tile := t.brush.at(from, tilemap.Cell{X: x, Y: y})
			if tile.Column == 0 || !sheet.Has(tile) {
				continue
			}
			pixels := sheet.Pixels(tile)
			across, down := min(along, pixels.Dx()), min(along, pixels.Dy())
			corner := func(i, j int) geom.Vec3 {
				u, w := float64(i)/float64(across), 1-float64(j)/float64(down)
				if tile.Transposed {
					u, w = 1-w, 1-u
				}
				if tile.FlipX {
					u = 1 - u
				}
				if tile.FlipY {
					w = 1 - w
				}
				return grid.Point(geom.Vec3{float64(x) + u, float64(y) + w})
			}
			for n := range across * down {
				i, j := n%across, n/across
				if c := texture.Image.Pixels().NRGBAAt(pixels.Min.X+(2*i+1)*pixels.Dx()/(2*across), pixels.Min.Y+(2*j+1)*pixels.Dy()/(2*down)); c.A > 0 {
					s := viewport.Style(geom.Color{c.R, c.G, c.B, c.A}, 1)
					over.Triangle(corner(i, j), corner(i+1, j), corner(i+1, j+1), s)
					over.Triangle(corner(i, j), corner(i+1, j+1), corner(i, j+1), s)
				}
			}
		}
	}
}

// drawSelection outlines the selected cells.
func (t *tileTool) drawSelection(v *viewport.Viewport, over *debugdraw.Buffer) {
	const most = 20_000 // sides
	s, drawn := t.options.selection, 0
	grid := gridOf(v, s.in(v.Doc()))
	for c := range s.cells {
		for i, step := range [4]tilemap.Cell{{Y: -1}, {X: 1}, {Y: 1}, {X: -1}} {
			if !s.cells[c.Add(step)] && drawn < most {
				ends, origin := [5]geom.Vec3{{}, {1}, {1, 1}, {0, 1}}, geom.Vec3{float64(c.X), float64(c.Y)}
				over.Line(grid.Point(origin.Add(ends[i])), grid.Point(origin.Add(ends[i+1])), viewport.Style(pickColor, 2.5))
				drawn++
			}
		}
	}
}
