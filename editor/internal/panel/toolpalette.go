package panel

import (
	"cmp"
	"fmt"
	"image"
	"math"

	"golang.org/x/image/draw"

	"plinth/editor/command"
	"plinth/editor/internal/ui"
	"plinth/engine/asset"
	"plinth/engine/geom"
	"plinth/engine/input"
)

// ToolPalette shows a [command.Palette].
type ToolPalette struct {
	scroll        ui.Scroll
	height        float64 // of its content in the last frame
	sheet, detail paletteImage
}

// paletteImage shows some pixels of a texture, as large as they fit.
type paletteImage struct {
	zoom   float64   // doublings
	middle geom.Vec2 // the pixel in the middle, once it is zoomed
	stroke command.Stroke
	held   bool
	mouse  geom.Vec2 // in the last frame

	of      shownPixels
	picture *image.NRGBA
}

type shownPixels struct {
	texture *asset.Texture
	from    image.Rectangle
	size    image.Point
}

// Draw draws the panel, with its heading.
func (p *ToolPalette) Draw(h *Host, r ui.Rect, palette command.Palette) {
	bar := r.Top(ui.RowHeight + 6)
	h.Fill(bar, ui.ChromeColor)
	for _, b := range []struct {
		name, icon, tip string
		step            float64
	}{{"larger", "add", "Zoom in; then drag with the middle button to pan", 1}, {"smaller", "remove", "Zoom out, up to the whole image", -1}} {
		if h.Button(b.name, bar.Right(bar.H).Inset(3, 3), ui.Button{Icon: b.icon, Tip: b.tip, Color: ui.DimColor}) {
			p.sheet.zoom = min(max(p.sheet.zoom+b.step, 0), 7)
		}
	}
	h.Label(bar.Inset(10, 0), palette.Title, ui.Text{Color: ui.DimColor, Font: ui.Bold})
	h.Scrolled("list", r, &p.scroll, p.height, func(content ui.Rect) {
		top, content := content.Y, content.Inset(6, 4)
		paletteRows(h, &content, palette.Above)
		if t := palette.Texture; t != nil {
			p.sheet.draw(h, "sheet", &content, max(r.H-(content.Y-top)-12-min(float64(len(palette.Below)), 3)*(ui.RowHeight+2), 120), image.Rectangle{Max: t.Image.Size}, &palette)
		}
		paletteRows(h, &content, palette.Below)
		if !palette.Detail.Empty() {
			p.detail.draw(h, "detail", &content, 132, palette.Detail, &palette)
		}
		if height := content.Y - top + 4; math.Abs(height-p.height) > 0.5 && !h.Down[input.Left] {
			p.height = height
		}
	})
}

func paletteRows(h *Host, content *ui.Rect, rows []command.PaletteRow) {
	names := map[string]int{}
	for _, row := range rows {
		name := cmp.Or(row.Text, "buttons")
		names[name]++
		if row.Text != "" && names[name] > 1 {
			name = fmt.Sprint(name, " ", names[name])
		}
		if !row.Field && row.Buttons == nil && row.Line == "" {
			h.Paragraph(content, row.Text, ui.Text{Color: ui.DimColor})
			content.Top(3)
			continue
		}
		h.Scope(name, func() { paletteRow(h, content.Top(ui.RowHeight+2).Inset(0, 1), row) })
	}
}

func paletteRow(h *Host, r ui.Rect, row command.PaletteRow) {
	if row.On {
		h.Plate(r, ui.SelectedColor)
	}
	for i, b := range row.Buttons {
		look := ui.Button{Label: b.Label, Icon: b.Icon, Tip: b.Tip, On: b.On, Raised: b.Label != "", ID: i}
		var box ui.Rect
		if b.Label == "" {
			box, look.Color = r.Right(ui.RowHeight), ui.DimColor
		} else {
			box = r.Left(r.W/float64(len(row.Buttons)-i)).Inset(1, 0)
		}
		if h.Button(cmp.Or(b.Label, b.Icon), box, look) {
			h.Run(b.Line)
		}
	}
	if row.Color != (geom.Color{}) {
		h.Plate(r.Left(ui.RowHeight).Centered(12, 12), row.Color)
	}
	switch {
	case row.Field:
		h.Label(r.Left(min(78, r.W/2)), row.Text, ui.Text{Color: ui.DimColor})
		if text, done := h.Value("value", r, row.Value, ui.Field{Hint: row.Hint}); done && text != row.Value {
			h.Run(row.Line + " " + command.Quote(text))
		}
	case row.Text != "":
		if h.Touch("name", r).Clicked && row.Line != "" {
			h.Run(row.Line)
		}
		h.Label(r.Inset(4, 0), row.Text, ui.Text{})
	}
}

// draw cuts its height off the content.
func (p *paletteImage) draw(h *Host, name string, content *ui.Rect, tallest float64, whole image.Rectangle, palette *command.Palette) {
	all := geom.Vec2{float64(whole.Dx()), float64(whole.Dy())}
	scale := min(content.W/all[0], tallest/all[1]) * math.Exp2(p.zoom)
	seen := image.Pt(int(max(min(all[0], content.W/scale)+1e-6, 1)), int(max(min(all[1], tallest/scale)+1e-6, 1)))
	width, height := math.Round(float64(seen.X)*scale), math.Round(float64(seen.Y)*scale)
	r := content.Top(height+8).Centered(width, height)
	if h.Over(r) && h.Down[input.Middle] {
		p.middle = p.middle.Sub(h.Mouse.Sub(p.mouse).Mul(1 / scale))
	}
	corner := image.Pt(min(max(int(p.middle[0])-seen.X/2, 0), whole.Dx()-seen.X), min(max(int(p.middle[1])-seen.Y/2, 0), whole.Dy()-seen.Y)).Add(whole.Min)
	origin := geom.Vec2{float64(corner.X), float64(corner.Y)}
	p.mouse = h.Mouse
	h.Pane(name, r, func() {
		h.Fill(r, geom.RGB(0x3a4354))
		h.Image(r, p.scaled(shownPixels{palette.Texture, image.Rectangle{corner, corner.Add(seen)}, image.Pt(int(width*h.Scale), int(height*h.Scale))}))
		for _, m := range palette.Marks {
			drawMark(h, r, m, func(pixel geom.Vec2) geom.Vec2 { return pixel.Sub(origin).Mul(scale).Add(geom.Vec2{r.X, r.Y}) })
		}
		at := geom.Vec2{min(max(h.Mouse[0]-r.X, 0), r.W-0.01), min(max(h.Mouse[1]-r.Y, 0), r.H-0.01)}.Mul(1 / scale).Add(origin)
		p.pick(h, h.Touch("image", r), at, name == "detail", palette)
	})
}

func (p *paletteImage) pick(h *Host, touch ui.Touch, at geom.Vec2, inDetail bool, palette *command.Palette) {
	if touch.Pressed {
		p.stroke, p.held = command.Stroke{From: at, InDetail: inDetail}, true
	}
	if !p.held {
		return
	}
	moved := at != p.stroke.To
	p.held = h.Down[input.Left]
	p.stroke.To, p.stroke.Ended, p.stroke.Shift = at, !p.held, h.Mods&input.Shift != 0
	if p.zoom == 0 {
		p.middle = at // which is what zooming then goes to
	}
	if line := palette.Pick(p.stroke); line != "" && (moved || !p.held) {
		h.Run(line)
	}
}

func drawMark(h *Host, within ui.Rect, m command.Mark, place func(geom.Vec2) geom.Vec2) {
	if len(m.Points) == 2 {
		low, high := place(m.Points[0]), place(m.Points[1])
		if box := (ui.Rect{X: low[0], Y: low[1], W: high[0] - low[0], H: high[1] - low[1]}).Intersect(within); box.W > 0 && box.H > 0 {
			h.Fill(box, m.Color)
		}
		return
	}
	for i, point := range m.Points {
		if from := place(point); within.Inset(-within.W, -within.H).Holds(from) {
			h.Line(from, place(m.Points[(i+1)%len(m.Points)]), m.Color)
		}
	}
}

// scaled has the pixels that it covers on the screen, so that small tiles stay sharp.
func (p *paletteImage) scaled(of shownPixels) *image.NRGBA {
	if p.of != of {
		scaler := draw.Scaler(draw.NearestNeighbor)
		if of.from.Dx() > of.size.X {
			scaler = draw.ApproxBiLinear
		}
		p.of, p.picture = of, image.NewNRGBA(image.Rect(0, 0, max(of.size.X, 1), max(of.size.Y, 1)))
		scaler.Scale(p.picture, p.picture.Rect, &of.texture.Image.Pixels().NRGBA, of.from, draw.Src, nil)
	}
	return p.picture
}
