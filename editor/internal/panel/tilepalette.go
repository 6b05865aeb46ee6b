package panel

import (
	"image"
	"math"

	"golang.org/x/image/draw"

	"plinth/editor/internal/ui"
	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/viewport"
)

// tileSides are the points along a tile's longer side, as the palette zooms.
var tileSides = []float64{16, 24, 32, 48, 64, 96}

const (
	tileGap         = 2
	tileBar         = 10   // the thickness of a scroll bar
	maxTilePictures = 4096 // that are kept
)

// tilePalette shows the sheet of the tile brush at the viewport's bottom right. The tiles lie as they do in the image.
type tilePalette struct {
	zoom    int // steps from the usual size
	folded  bool
	scroll  ui.Scroll
	across  float64         // points that it is scrolled to the right
	grabbed image.Point     // where a drag began
	shown   image.Rectangle // the chosen block, when it was last brought into view

	of       tileSource
	pictures map[image.Point]*image.NRGBA
}

// tileSource is all that the tiles' pictures depend on.
type tileSource struct {
	sheet  viewport.Sheet
	pixels image.Point
}

func (p *tilePalette) draw(h *Host, view ui.Rect, v *viewport.Viewport) {
	held, _ := v.Tool()
	brush, ok := held.(viewport.Sheeted)
	if !ok {
		return
	}
	sheet, ok := brush.Sheet(v)
	if !ok {
		return
	}
	room := view.Inset(stripMargin, stripMargin)
	place := func(w, h float64) ui.Rect {
		w, h = math.Round(w+2*stripRim), math.Round(h+2*stripRim)
		return ui.Rect{X: room.X + room.W - w, Y: room.Y + room.H - h, W: w, H: h}
	}
	if text := sheet.Lacking; text != "" {
		strip(h, "Tiles", place(240, 2*ui.LineHeight+8), func(r ui.Rect) { h.Paragraph(new(r.Inset(4, 4)), text, ui.Text{Color: ui.DimColor}) })
		return
	}
	pitch := p.pitch(h, sheet)
	whole := geom.Vec2{float64(sheet.Cells.X) * pitch[0], float64(sheet.Cells.Y) * pitch[1]}
	width, height := min(max(whole[0], 190), room.W*0.45), min(whole[1], room.H*0.5)
	if height < whole[1] {
		width += tileBar
	}
	wide := whole[0] > room.W*0.45
	if p.folded {
		width, height = 190, -stripRim
	} else if wide {
		height += tileBar
	}
	strip(h, "Tiles", place(width, ui.RowHeight+stripRim+height), func(r ui.Rect) {
		p.header(h, r.Top(ui.RowHeight), brush)
		if r.H > 2*stripRim {
			r.Top(stripRim)
			p.body(h, r, brush, pitch, whole, wide)
		}
	})
}

// pitch returns the points from one tile to the next, and drops pictures that no longer fit.
func (p *tilePalette) pitch(h *Host, sheet viewport.Sheet) geom.Vec2 {
	tile := sheet.First.Size()
	factor := tileSides[2+p.zoom] * h.Scale / float64(max(tile.X, tile.Y))
	pixels := image.Pt(max(int(math.Round(float64(tile.X)*factor)), 6), max(int(math.Round(float64(tile.Y)*factor)), 6))
	if source := (tileSource{sheet, pixels}); source != p.of || len(p.pictures) > maxTilePictures {
		p.of, p.pictures = source, map[image.Point]*image.NRGBA{}
	}
	gap := math.Round(tileGap * h.Scale)
	return geom.Vec2{float64(pixels.X) + gap, float64(pixels.Y) + gap}.Mul(1 / h.Scale)
}

func (p *tilePalette) header(h *Host, r ui.Rect, brush viewport.Sheeted) {
	fold := ui.Button{Icon: "open", Tip: "Fold the palette away"}
	if p.folded {
		fold = ui.Button{Icon: "closed", Tip: "Show the palette"}
	}
	if h.Button("fold", r.Left(ui.RowHeight), fold) {
		p.folded = !p.folded
		h.Again()
	}
	for _, b := range []struct {
		name, icon, tip string
		step            int
	}{{"larger", "add", "Larger tiles", 1}, {"smaller", "remove", "Smaller tiles", -1}} {
		if !p.folded && h.Button(b.name, r.Right(ui.RowHeight), ui.Button{Icon: b.icon, Tip: b.tip}) {
			p.zoom, p.shown = min(max(p.zoom+b.step, -2), len(tileSides)-3), image.Rectangle{}
			h.Again()
		}
	}
	h.Label(r.Left(h.Width("Tiles", ui.Bold)+ui.Gap), "Tiles", ui.Text{Font: ui.Bold})
	if block := brush.Chosen(); !block.Empty() {
		h.Label(r, brush.BlockName(block), ui.Text{Color: ui.DimColor})
	}
}

func (p *tilePalette) body(h *Host, r ui.Rect, brush viewport.Sheeted, pitch, whole geom.Vec2, wide bool) {
	var bar ui.Rect
	if wide {
		bar = r.Bottom(tileBar)
	}
	seen := r.W
	if whole[1] > r.H+0.5 {
		seen -= tileBar
	}
	if block := brush.Chosen(); block != p.shown && !block.Empty() && !h.Down[0] {
		left := float64(block.Min.X) * pitch[0]
		p.shown, p.across = block, min(max(p.across, left+pitch[0]-seen), left)
		p.scroll.Reveal(float64(block.Min.Y)*pitch[1], pitch[1], r.H)
	}
	if wide {
		p.scrollAcross(h, r, bar, seen, whole[0])
	} else {
		p.across = 0
	}
	h.Scrolled("sheet", r, &p.scroll, math.Floor(whole[1]), func(content ui.Rect) {
		origin := geom.Vec2{content.X - math.Round(p.across), math.Round(content.Y)}
		shown := ui.Rect{X: origin[0], Y: origin[1], W: whole[0], H: whole[1]}.Intersect(ui.Rect{X: r.X, Y: r.Y, W: seen, H: r.H})
		h.Pane("grid", shown, func() { p.tiles(h, shown, brush, origin, pitch) })
	})
}

// scrollAcross follows the bar below a wide sheet, and the wheel with Shift.
func (p *tilePalette) scrollAcross(h *Host, r, bar ui.Rect, seen, whole float64) {
	if h.Over(r) && h.Mods&input.Shift != 0 || h.Over(bar) {
		p.across, h.Wheel = p.across-h.Wheel*3*ui.RowHeight, 0
	}
	thumb, hidden, color := max(bar.W*seen/whole, 24), max(whole-seen, 1), ui.LineColor
	if touch := h.Touch("across", bar); touch.Held {
		p.across, color = (h.Mouse[0]-bar.X-thumb/2)/(bar.W-thumb)*hidden, ui.DimColor
	}
	p.across = min(max(p.across, 0), hidden)
	h.Plate(ui.Rect{X: bar.X + (bar.W-thumb)*p.across/hidden, Y: bar.Y + 3, W: thumb, H: bar.H - 4}, color)
}

// tiles draws those that lie in r, when the first has its top left at origin.
func (p *tilePalette) tiles(h *Host, r ui.Rect, brush viewport.Sheeted, origin, pitch geom.Vec2) {
	at := func(x, y float64) image.Point {
		index := func(points float64, axis, count int) int {
			return min(max(int((points-origin[axis])/pitch[axis]), 0), count-1)
		}
		return image.Pt(index(x, 0, p.of.sheet.Cells.X), index(y, 1, p.of.sheet.Cells.Y))
	}
	one := func(tile image.Point) image.Rectangle { return image.Rectangle{tile, tile.Add(image.Pt(1, 1))} }
	box := func(block image.Rectangle) ui.Rect {
		return ui.Rect{
			X: origin[0] + float64(block.Min.X)*pitch[0], Y: origin[1] + float64(block.Min.Y)*pitch[1],
			W: float64(block.Dx()) * pitch[0], H: float64(block.Dy()) * pitch[1],
		}
	}
	touch, under := h.Touch("tiles", r), at(h.Mouse[0], h.Mouse[1])
	if touch.Pressed {
		p.grabbed = under
	}
	if touch.Pressed || touch.Held {
		p.shown = one(under).Union(one(p.grabbed))
		if touch.Pressed || brush.Chosen() != p.shown {
			h.Soon(func() { brush.Choose(p.shown) })
		}
	}
	from, to := at(r.X, r.Y), at(r.X+r.W, r.Y+r.H)
	for tile := from; tile.Y <= to.Y; tile.Y++ {
		for tile.X = from.X; tile.X <= to.X; tile.X++ {
			b := box(one(tile))
			b = ui.Rect{X: b.X + tileGap/2, Y: b.Y + tileGap/2, W: float64(p.of.pixels.X) / h.Scale, H: float64(p.of.pixels.Y) / h.Scale}
			h.Fill(b, ui.ViewColor)
			h.Image(b, p.picture(tile))
		}
	}
	if touch.Hovered && !touch.Held {
		h.Outline(box(one(under)), ui.TextColor)
		h.Tip(box(one(under)), brush.BlockName(one(under))+". Drag to choose a block.")
	}
	if block := brush.Chosen(); !block.Empty() {
		h.Outline(box(block).Inset(2, 2), ui.FieldColor)
		h.Outline(box(block).Inset(1, 1), ui.WarningColor)
		h.Outline(box(block), ui.WarningColor)
	}
}

// picture has the pixels that it covers on the screen, so that small tiles stay sharp.
func (p *tilePalette) picture(tile image.Point) *image.NRGBA {
	if p.pictures[tile] == nil {
		to, from, scaler := image.NewNRGBA(image.Rectangle{Max: p.of.pixels}), p.of.sheet.First.Add(image.Pt(tile.X*p.of.sheet.Pitch.X, tile.Y*p.of.sheet.Pitch.Y)), draw.Scaler(draw.NearestNeighbor)
		if from.Dx() > to.Rect.Dx() {
			scaler = draw.BiLinear
		}
		scaler.Scale(to, to.Rect, &p.of.sheet.Texture.Image.Pixels().NRGBA, from, draw.Src, nil)
		p.pictures[tile] = to
	}
	return p.pictures[tile]
}
