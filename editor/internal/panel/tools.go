package panel

import (
	"cmp"
	"fmt"
	"math"
	"path"
	"slices"
	"strings"

	"plinth/editor/command"
	"plinth/editor/internal/ui"
	"plinth/engine/asset"
	"plinth/engine/geom"
	"plinth/engine/schema"
	"plinth/viewport"
)

// Sizes of the strips over the viewport, in points.
const (
	toolButton  = 30
	stripRim    = 4
	stripMargin = 8
	cubeWidth   = 110 // that the axis cube needs
	playBadge   = 24  // the height of the badge that says Playing or Paused
)

// Tools draws the tools' buttons inside the viewport's left edge, and the options of the one in hand along its top.
type Tools struct {
	dragged float64 // the number that is dragged, as it was before
}

// Draw takes the viewport's rectangle. Call it outside the viewport's pane, which it covers.
func (p *Tools) Draw(h *Host, r ui.Rect, v *viewport.Viewport) {
	tools := slices.DeleteFunc(slices.Clone(command.Tools()), func(t *command.Tool) bool { return t.Unlisted || t.Only3D && v.Is2D() })
	if len(tools) == 0 || v.ShowsGame() {
		return
	}
	_, held := v.Tool()
	side := min(toolButton, (r.H-2*stripMargin)/float64(len(tools)))
	height := side*float64(len(tools)) + 2*stripRim
	strip(h, "Tools", ui.Rect{X: r.X + stripMargin, Y: math.Round(r.Y + (r.H-height)/2), W: toolButton + 2*stripRim, H: height}, func(r ui.Rect) {
		for _, t := range tools {
			look := ui.Button{Icon: t.Icon, Tip: t.Title + ". " + t.Help, Key: h.Keys.Label("tool " + t.Name), On: t.Name == held}
			if clicked := h.Button(t.Name, r.Top(side), look); clicked && look.On {
				h.Soon(v.ClearTool)
			} else if clicked {
				h.Run("tool " + t.Name)
			}
		}
	})
	cutawayStrip(h, r, v)
	if t, err := command.FindTool(held); err == nil {
		if h.Session.Workspace.Playing() != nil {
			r.Top(playBadge)
		}
		r.Right(cubeWidth)
		r.Left(toolButton + 2*stripRim)
		p.options(h, r.Inset(stripMargin, stripMargin), t)
	}
}

// cutawayStrip lies in the bottom right corner, above play's slider, while something is cut away.
func cutawayStrip(h *Host, r ui.Rect, v *viewport.Viewport) {
	const label, field, height = 74, 72, ui.RowHeight + 2*stripRim
	const width = label + field + 3*toolButton + 3*stripRim
	if !v.Cut().On {
		return
	}
	if h.Session.Workspace.Playing() != nil {
		r.Bottom(height + stripMargin)
	}
	strip(h, "Cutaway", ui.Rect{X: r.X + r.W - width - stripMargin, Y: r.Y + r.H - height - stripMargin, W: width, H: height}, func(r ui.Rect) {
		r.Left(stripRim)
		h.Label(r.Left(label), "Cut away at", ui.Text{Color: ui.DimColor})
		if e := h.Number("height", r.Left(field), ui.Number{Value: v.Cutaway.Height, Unit: "m", Fixed: true}); e.Typed {
			h.Run("cutaway " + command.Quote(strings.TrimSuffix(strings.ReplaceAll(e.Text, " ", ""), "m")))
		}
		for _, way := range [3]string{"down", "up", "off"} {
			h.Command("cutaway "+way, r.Left(toolButton), ui.Button{})
		}
	})
}

func strip(h *Host, name string, r ui.Rect, body func(ui.Rect)) {
	h.Pane(name, r, func() {
		h.Plate(r, ui.PanelColor)
		h.Outline(r, ui.LineColor)
		body(r.Inset(stripRim, stripRim))
	})
}

// options lays the fields out in as many lines as they need.
func (p *Tools) options(h *Host, within ui.Rect, t *command.Tool) {
	const gap, line = 12, ui.RowHeight + stripRim
	all := t.Options().Value(h.Session.Options(t))
	var fields []*schema.Field
	var boxes []ui.Rect
	var x, y, widest float64
	for _, f := range t.Options().Fields() {
		if !all.Uses(f) || f.Show == "none" {
			continue
		}
		width := h.Width(f.Label, ui.Regular) + 7 + optionWidth(h, f)
		if x > 0 && x+width > within.W-4*stripRim {
			x, y = 0, y+line
		}
		fields, boxes = append(fields, f), append(boxes, ui.Rect{X: x, Y: y, W: width, H: ui.RowHeight})
		x, widest = x+width+gap, max(widest, x+width)
	}
	if fields == nil {
		return
	}
	strip(h, "Options", ui.Rect{X: within.X, Y: within.Y, W: widest + 4*stripRim, H: y + line + stripRim}, func(r ui.Rect) {
		for i, f := range fields {
			box := boxes[i]
			box.X, box.Y = box.X+r.X+stripRim, box.Y+r.Y
			if tip := box; f.Kind == schema.Bool {
				h.Tip(tip, f.Help)
			} else {
				label := box.Left(box.W - optionWidth(h, f))
				h.Label(label, f.Label, ui.Text{Color: ui.DimColor})
				h.Tip(label, f.Help)
			}
			p.option(h, box, f.Name, all.Member(f), func(name, value string) { h.Run("option " + t.Name + " " + name + " " + command.Quote(value)) })
		}
	})
}

func optionWidth(h *Host, f *schema.Field) (width float64) {
	switch f.Kind {
	case schema.Bool:
		return ui.IconSize + 3
	case schema.Int, schema.Number:
		return 48 + h.Width(f.Unit, ui.Regular)
	case schema.Vector:
		return 50 * float64(len(f.Fields))
	case schema.Choice:
		for _, c := range f.Choices {
			width = max(width, h.Width(choiceTitle(c), ui.Regular))
		}
		return width + 30
	default:
		return 140
	}
}

func choiceTitle(value string) string { return strings.TrimSuffix(ui.Sentence(value), ".") }

// option draws one field, and hands what is entered to assign, with the name of that field or of its axis.
func (p *Tools) option(h *Host, r ui.Rect, name string, v schema.Value, assign func(name, value string)) {
	f := v.Field
	set := func(value string) { assign(name, value) }
	switch {
	case f.Kind == schema.Bool:
		if h.Checkbox(name, r, f.Label, v.Bool(), false) {
			set(fmt.Sprint(!v.Bool()))
		}
	case f.Kind == schema.Int || f.Kind == schema.Number:
		p.number(h, r, name, v, set)
	case f.Kind == schema.Vector:
		for i, axis := range f.Fields {
			p.option(h, r.Left(r.W/float64(len(f.Fields)-i)).Inset(1, 0), name+"."+axis.Name, v.Member(axis), assign)
		}
	case f.Kind == schema.Choice:
		h.Select(name, r, ui.Option{Label: choiceTitle(v.Text())})
		if chosen := h.Choices(name, r, len(f.Choices), func(i int) string { return choiceTitle(f.Choices[i]) }); chosen >= 0 {
			set(f.Choices[chosen])
		}
	case f.Kind == schema.Asset || f.Wants == command.PieceKind && f.Kind == schema.Text:
		assetOption(h, r, name, v, set)
	case f.Kind == schema.Text:
		if text, done := h.Value(name, r, v.Text(), ui.Field{}); done {
			set(text)
		}
	default:
		if text, done := h.Value(name, r, strings.Trim(string(v.AppendJSON(nil, h.Doc().Names())), `"`), ui.Field{}); done {
			set(text)
		}
	}
}

func (p *Tools) number(h *Host, r ui.Rect, name string, v schema.Value, set func(string)) {
	f := v.Field
	switch e := h.Number(name, r, ui.Number{Value: v.Number(), Unit: f.Unit}); {
	case e.Dragging && e.Moved:
		x := geom.Snap(p.dragged+e.Points*f.Step, 0.001)
		if f.Kind == schema.Int {
			x = math.Round(p.dragged + e.Points*max(f.Step, 0.1))
		}
		set(string(schema.AppendNumber(nil, min(max(x, f.Min), f.Max))))
	case e.Typed && strings.TrimSpace(e.Text) != "":
		set(strings.TrimSuffix(strings.TrimSpace(e.Text), f.Unit))
	case !e.Dragging && h.Over(r) && h.Pressed[0]:
		p.dragged = v.Number()
	}
}

// assetOption takes a search, or a drop from the Assets panel.
func assetOption(h *Host, r ui.Rect, name string, v schema.Value, set func(string)) {
	assets, now, wants := h.Doc().World.Assets, v.Text(), v.Field.Wants
	if v.Field.Kind == schema.Asset && now != "" {
		now = assets.Path(v.Asset())
	}
	fitting := func() (paths []string) {
		if wants == command.PieceKind {
			return h.Session.Pieces()
		}
		for _, file := range assets.Files() {
			if wants == "" || wants == string(file.Kind) {
				paths = append(paths, file.Path)
			}
		}
		return paths
	}
	h.Select(name, r, ui.Option{Label: asset.Stem(cmp.Or(now, "None")), Detail: now})
	var found []string
	chosen := h.Search(name, r, 320, 280, "Search assets", func(search string) (options []ui.Option) {
		for _, file := range fitting() {
			if holds(file, search) {
				found, options = append(found, file), append(options, ui.Option{Label: asset.Stem(file), Detail: path.Dir(file)})
			}
		}
		return options
	})
	if chosen >= 0 {
		set(found[chosen])
	}
	if h.Dragged != nil && h.Dragged.Asset != nil && h.Over(r) {
		h.Outline(r, ui.AccentColor)
		if h.Dropped() {
			set(h.Dragged.Asset.Path)
		}
	}
}
