package panel

import (
	"fmt"
	"strings"

	"plinth/editor/internal/ui"
	"plinth/engine/geom"
	"plinth/internal/console"
)

func init() { registerTab[Console](20, "Console", "console", "The log, and a prompt for commands") }

// Console shows the log, above a prompt.
type Console struct {
	prompt
	lines  []console.Entry
	taken  int // how many of the book's lines it has had
	hidden [console.Kinds]bool
	counts [console.Kinds]int
	rows   []consoleRow // the lines that show, wrapped
	width  float64      // that they are wrapped to
	scroll ui.Scroll
	chosen string // the line of the context menu
}

type consoleRow struct {
	console.Entry
	text  string
	first bool
}

var lineStyles = [console.Kinds]struct {
	name, icon string
	color      geom.Color
}{
	console.Typed: {"commands", "closed", ui.AccentColor}, console.Answer: {"answers", "", ui.TextColor}, console.Info: {"notes", "info", ui.DimColor},
	console.Warning: {"warnings", "warning", ui.WarningColor}, console.Error: {"errors", "error", ui.ErrorColor},
}

// Clear empties the console.
func (p *Console) Clear(scrollback *console.Scrollback) {
	_, p.taken = scrollback.Since(p.taken)
	p.lines, p.rows, p.counts = nil, nil, [console.Kinds]int{}
}

// Tools draws the panel's part of the tab strip.
func (p *Console) Tools(h *Host, r ui.Rect) {
	h.Command("clear", r.Right(ui.RowHeight+2), ui.Button{})
	for kind := console.Error; kind >= console.Info; kind-- {
		r.Right(2)
		style := lineStyles[kind]
		look := ui.Button{Label: fmt.Sprint(p.counts[kind]), Icon: style.icon, Raised: true, Color: style.color, Tip: "Hide the " + style.name}
		if p.hidden[kind] {
			look.Raised, look.Color, look.Tip = false, ui.FaintColor, "Show the "+style.name
		}
		if h.Button(style.name, r.Right(h.ButtonWidth(look)), look) {
			p.hidden[kind], p.width = !p.hidden[kind], 0
		}
	}
}

// catchUp wraps what is new, or all if the width has changed, and reports whether there was anything.
func (p *Console) catchUp(h *Host, width float64) bool {
	fresh, total := h.Scrollback.Since(p.taken)
	for _, line := range fresh {
		p.counts[line.Kind]++
	}
	p.lines, p.taken = append(p.lines, fresh...), total
	if len(p.lines) > 2*console.ScrollbackLines || width != p.width {
		p.lines = p.lines[max(len(p.lines)-console.ScrollbackLines, 0):]
		p.rows, p.width, fresh = nil, width, p.lines
	}
	for _, line := range fresh {
		for i, text := range h.Wrap(line.Text[:min(len(line.Text), 4000)], width) {
			if !p.hidden[line.Kind] {
				p.rows = append(p.rows, consoleRow{line, text, i == 0})
			}
		}
	}
	return len(fresh) > 0
}

// Draw draws the panel.
func (p *Console) Draw(h *Host, r ui.Rect) {
	p.drawPrompt(h, r.Bottom(ui.RowHeight+8).Inset(4, 4))
	if p.catchUp(h, r.W-50) {
		p.scroll.Offset = float64(len(p.rows)) * ui.LineHeight
		h.Again() // for the counts
	}
	if len(p.rows) == 0 {
		h.Empty(r, "Type a command below; help lists them all. Tab completes, and Up brings back the last.")
	}
	h.Scrolled("log", r, &p.scroll, float64(len(p.rows))*ui.LineHeight+4, func(content ui.Rect) {
		if h.Touch("lines", content.Intersect(r)).Menu {
			if i := int((h.Mouse[1] - content.Y - 4) / ui.LineHeight); i >= 0 && i < len(p.rows) {
				p.chosen = p.rows[i].Text
				h.Open("menu")
			}
		}
		content.Top(4)
		h.Rows(content, len(p.rows), ui.LineHeight, func(i int, line ui.Rect) {
			row := p.rows[i]
			look := lineStyles[row.Kind]
			if icon := line.Left(28); row.first {
				h.SizedIcon(icon, look.icon, 14, look.color)
			}
			h.Label(line, row.text, ui.Text{Color: look.color})
		})
		h.ContextMenu("menu", func() { p.menu(h) })
	})
}

func (p *Console) menu(h *Host) {
	if h.MenuItem(ui.Item{Title: "Copy line", Icon: "copy"}) {
		h.Session.Window.SetClipboard(p.chosen)
	}
	if h.MenuItem(ui.Item{Title: "Copy all"}) {
		var all strings.Builder
		for _, line := range p.lines {
			all.WriteString(line.Text + "\n")
		}
		h.Session.Window.SetClipboard(all.String())
	}
	h.Item("clear")
}
