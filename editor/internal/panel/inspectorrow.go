package panel

import (
	"fmt"
	"slices"
	"strings"

	"plinth/editor/command"
	"plinth/editor/internal/ui"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/schema"
	"plinth/inspector"
	"plinth/project/edit"
)

func (p *Inspector) row(h *Host, r ui.Rect, row inspector.Row, labelShare float64) {
	name, f := inspector.NameOf(row.Path), row.Path.Field
	edge := r.X - ui.Gap
	end, label := r.Right(18), r.Left(min(max(r.W*labelShare, 60), 130))
	end.X, end.W = end.X+2, end.W+2
	label.Left(float64(row.Depth) * 10)
	overridden := row.List == nil && p.prefab.mark(h, label, edge, name, row.Path.String())
	p.label(h, label, row, overridden)
	switch {
	case row.List != nil:
		if h.Button(name+"/remove", end, ui.Button{Icon: "close", Tip: "Remove from the list", Color: ui.FaintColor}) {
			h.Do(row.Remove())
		}
	case overridden:
		if h.Button(name+"/revert", end, ui.Button{Icon: "reset", Tip: "Revert to the prefab's value. Right-click the label to apply it instead.", Color: prefabColor}) {
			h.Run("revert " + command.Quote(row.Path.String()))
		}
	case row.Modified:
		if h.Button(name+"/reset", end, ui.Button{Icon: "reset", Tip: "Reset to the default", Color: ui.DimColor}) {
			h.Do(row.Reset())
		}
	}
	if row.Ramp != nil || row.Heads {
		return
	}
	if f.Kind == schema.List {
		if h.Button(name+"/add", r.Right(ui.RowHeight), ui.Button{Icon: "add", Tip: "Add to the list", Raised: true}) {
			h.Do(row.Append())
		}
	}
	if row.Declares {
		if name, v, ok := p.declaring.draw(h, r); ok {
			entry := row.Path.Entry(name)
			h.Do(edit.Set(entry, entry.Field.Of(schema.LiteralOf(v))))
		}
	} else if f.Kind == schema.List || f.Kind == schema.Map {
		count := fmt.Sprint(row.Length.Value, " in all")
		if row.Length.Mixed {
			count = "— (lengths differ)"
		}
		h.Label(r, count, ui.Text{Color: ui.DimColor})
	}
	p.cells(h, r, row.Cells)
}

// cells shares r among one value's cells.
func (p *Inspector) cells(h *Host, r ui.Rect, cells []inspector.Cell) {
	for i, cell := range cells {
		left := float64(len(cells) - i)
		box, accent := r.Left((r.W-3*(left-1))/left), geom.Color{}
		r.Left(3)
		if len(cells) > 1 {
			accent = geom.AxisColor(i)
		}
		p.cell(h, box, cell, accent)
	}
}

// label selects the row's handle, if it has one.
func (p *Inspector) label(h *Host, r ui.Rect, row inspector.Row, overridden bool) {
	style, s := ui.Text{Color: ui.DimColor}, p.doc.Selection()
	if overridden {
		style.Color = prefabColor
	}
	if !row.Handle {
		tip := row.Path.Field.Help + "\n" + row.Path.String()
		if row.Lacking {
			style.Color, tip = ui.ErrorColor, tip+" is required, and is empty"
		}
		h.Label(r, row.Label, style)
		h.Tip(r, strings.TrimSpace(tip))
		return
	}
	on := s.Component == row.Path.Type && slices.Contains(s.Handles, row.Index)
	r.Right(4)
	if h.Button(inspector.NameOf(row.Path)+"/handle", r, ui.Button{Label: row.Label, On: on, Color: style.Color, Tip: "Select this handle, to drag it in the viewport"}) {
		h.Run(fmt.Sprint("handle ", row.Path.Type.Name, " ", row.Index))
	}
}

func (p *Inspector) cell(h *Host, r ui.Rect, c inspector.Cell, accent geom.Color) {
	name, f := inspector.NameOf(c.Path), c.Path.Field
	switch f.Kind {
	case schema.Bool:
		if h.Checkbox(name, r, "", c.Value.Bool(), c.Mixed) {
			h.Do(c.Set(f.Of(!c.Value.Bool() || c.Mixed)))
		}
	case schema.Int, schema.Number:
		p.number(h, r, c, accent)
	case schema.Color:
		p.color(h, r, c)
	case schema.Entity:
		p.entity(h, r, c)
	case schema.Asset:
		p.asset(h, r, c)
	default:
		for _, name := range namesFor(h, f) {
			c.Options = append(c.Options, component.Suggestion{Value: name, Title: name})
		}
		if c.Options != nil {
			choice(h, r, c)
		} else if text, done := h.Value(name, r, unlessMixed(c, c.Value.Text(), ""), ui.Field{Hint: unlessMixed(c, c.Hint, "—")}); done {
			h.Do(c.Set(f.Of(text)))
		}
	}
}

// namesFor lists the scenes or the prefabs, for a field that names one.
func namesFor(h *Host, f *schema.Field) []string {
	switch f.Names {
	case schema.NamesScene:
		return h.Session.Workspace.Scenes.Names()
	case schema.NamesPrefab:
		return h.Session.Workspace.Prefabs.Names()
	default:
		return nil
	}
}

func unlessMixed(c inspector.Cell, same, mixed string) string {
	if c.Mixed {
		return mixed
	}
	return same
}

func (p *Inspector) number(h *Host, r ui.Rect, c inspector.Cell, accent geom.Color) {
	n := ui.Number{Value: c.Value.Number(), Mixed: c.Mixed, Accent: accent}
	if accent == (geom.Color{}) {
		n.Unit = c.Path.Field.Unit
	}
	switch e := h.Number(inspector.NameOf(c.Path), r, n); {
	case e.Dragging:
		if !p.began {
			p.grabbed = c
		}
		p.drag(h, p.grabbed.Dragged(e.Points), e.Moved)
	case e.Typed && strings.TrimSpace(e.Text) != "":
		doc := p.doc
		h.Later(func() error {
			op, err := c.Typed(e.Text)
			if err != nil {
				return err
			}
			return doc.Do(op)
		})
	}
}

func (p *Inspector) color(h *Host, r ui.Rect, c inspector.Cell) {
	name, now := inspector.NameOf(c.Path), c.Value.Color()
	hex := r.Right(min(r.W*0.62, 92))
	r.Right(3)
	if picked, dragging, typed := h.Swatch(name+"/swatch", r, now, c.Mixed); dragging {
		p.drag(h, c.Set(c.Path.Field.Of(picked)), picked != now)
	} else if typed {
		h.Do(c.Set(c.Path.Field.Of(picked)))
	}
	if text, done := h.Value(name, hex, unlessMixed(c, now.String(), ""), ui.Field{Hint: "—"}); done {
		doc := p.doc
		h.Later(func() error {
			v, err := c.Path.Parse(text, nil)
			if err != nil {
				return err
			}
			return doc.Do(c.Set(v))
		})
	}
}

// maxUnsearched is the most options that a list shows without a search field.
const maxUnsearched = 12

func choice(h *Host, r ui.Rect, c inspector.Cell) {
	name, shown, options := inspector.NameOf(c.Path), c.Value.Text(), c.Options
	for _, o := range options {
		if o.Chosen || o.Value == c.Value.Text() {
			shown = o.Title
		}
	}
	h.Select(name, r, ui.Option{Label: unlessMixed(c, shown, "—")})
	var chosen int
	if len(options) <= maxUnsearched {
		chosen = h.Choices(name, r, len(options), func(i int) string { return options[i].Title })
	} else {
		chosen = h.Search(name, r, max(r.W, 280), 300, "Search", func(search string) (found []ui.Option) {
			options = slices.DeleteFunc(slices.Clone(options), func(o component.Suggestion) bool { return !holds(o.Title, search) })
			for _, o := range options {
				found = append(found, ui.Option{Label: o.Title, Icon: c.Path.Type.Icon})
			}
			return found
		})
	}
	if chosen >= 0 {
		h.Do(c.Set(c.Path.Field.Of(options[chosen].Value)))
	}
}
