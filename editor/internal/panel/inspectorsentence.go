package panel

import (
	"slices"

	"plinth/editor/internal/ui"
	"plinth/engine/schema"
	"plinth/inspector"
)

const wordGap = 4

// sentence lays a rule or an action out in as many lines as it needs.
func (p *Inspector) sentence(h *Host, r *ui.Rect, row inspector.Row) {
	name, removable := inspector.NameOf(row.Path), row.List != nil || row.Heads
	if row.Heads {
		h.Fill(r.Top(9).Inset(ui.Gap, 4), ui.LineColor)
	}
	nextLine := func(indent float64) ui.Rect {
		line := r.Top(ui.RowHeight+3).Inset(ui.Gap, 1.5)
		line.Left(float64(row.Depth)*10 + indent)
		return line
	}
	line := nextLine(0)
	if removable {
		p.prefab.mark(h, ui.Rect{X: line.X - ui.Gap, Y: line.Y, W: ui.Gap, H: line.H}, r.X, name, row.Path.String())
		if h.Button(name+"/remove", line.Right(18), ui.Button{Icon: "close", Tip: "Remove", Color: ui.FaintColor}) {
			h.Do(row.Remove())
		}
	}
	for i, word := range row.Words {
		width := p.wordWidth(h, word)
		needed := width
		if word.Menu == nil && word.Cells == nil && i+1 < len(row.Words) { // it stays with what it leads to
			needed += wordGap + p.wordWidth(h, row.Words[i+1])
		}
		if i > 0 && needed > line.W {
			line = nextLine(10)
		}
		if box := line.Left(min(width, line.W)); h.Shows(box) {
			p.word(h, box, word)
		}
		line.Left(wordGap)
	}
	if row.Problem != nil {
		note(h, r, ui.Sentence(row.Problem.Error()), ui.Text{Color: ui.WarningColor})
	}
}

func (p *Inspector) wordWidth(h *Host, w inspector.Word) float64 {
	const arrow = 34
	text := h.Width(w.Text, ui.Regular)
	switch {
	case w.Menu != nil:
		return text + arrow + 4
	case w.Cells == nil:
		return text + 1
	case len(w.Cells) > 1:
		return 58 * float64(len(w.Cells))
	}
	switch c := w.Cells[0]; c.Path.Field.Kind {
	case schema.Bool:
		return text + 26
	case schema.Int, schema.Number:
		return 60
	case schema.Entity:
		if target := p.doc.Scene.Get(c.Value.Entity()); target != nil && c.Value.Entity() != 0 {
			return min(h.Width(target.Name, ui.Regular), 110) + arrow + 44
		} else if c.Value.Entity() == 0 {
			return h.Width(c.Path.Field.Unset, ui.Regular) + arrow + 24
		}
		return 130
	case schema.Text, schema.Choice:
		return max(h.Width(c.Value.Text(), ui.Regular), h.Width(c.Hint, ui.Regular)) + arrow
	default:
		return 140
	}
}

func (p *Inspector) word(h *Host, r ui.Rect, w inspector.Word) {
	switch {
	case w.Menu != nil:
		menu(h, r, w.Text, w.Menu)
	case w.Cells == nil:
		h.Label(r, w.Text, ui.Text{Color: ui.DimColor})
	case w.Text != "":
		c := w.Cells[0]
		h.Tip(r, c.Path.Field.Help)
		if h.Checkbox(inspector.NameOf(c.Path), r, w.Text, c.Value.Bool(), false) {
			h.Do(c.Set(c.Path.Field.Of(!c.Value.Bool())))
		}
	default:
		p.cells(h, r, w.Cells)
	}
}

func menu(h *Host, r ui.Rect, shown string, m *inspector.Menu) {
	if !m.Adds {
		h.Select(m.Name, r, ui.Option{Label: shown})
	} else if h.Button(m.Name, r, ui.Button{Label: shown, Icon: "add", Color: ui.DimColor, Tip: "Add one"}) {
		h.Open(m.Name)
	}
	var items []inspector.MenuItem
	if m.Short {
		items = m.Items("")
		if chosen := h.Choices(m.Name, r, len(items), func(i int) string { return items[i].Title }); chosen >= 0 {
			h.Do(items[chosen].Op)
		}
		return
	}
	chosen := h.Search(m.Name, r, 320, 300, "Search", func(search string) (options []ui.Option) {
		items = slices.DeleteFunc(m.Items(search), func(item inspector.MenuItem) bool { return !holds(item.Title, search) })
		for _, item := range items {
			options = append(options, ui.Option{Label: item.Title, Icon: item.Icon, Detail: item.Detail})
		}
		return options
	})
	if chosen < 0 {
		return
	}
	if items[chosen].Command != "" {
		h.Run(items[chosen].Command)
	}
	h.Do(items[chosen].Op)
}
