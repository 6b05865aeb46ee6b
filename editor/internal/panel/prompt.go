package panel

import (
	"slices"
	"strings"

	"plinth/editor/internal/ui"
	"plinth/engine/input"
	"plinth/internal/console"
)

const (
	promptPath = "Console/prompt"
	maxOffered = 8 // completions in view
)

// prompt is the console's line, with its history and completions.
type prompt struct {
	text    string
	history []string
	recall  int // how far back in the history the line is

	stem    string   // the line up to the word that is being completed
	options []string // for that word
	option  int      // the one that Tab has put in, or -1
}

// Focus gives the prompt the keyboard, and text if that is not empty.
func (p *prompt) Focus(h *Host, text string) {
	h.FocusPath(promptPath)
	if text != "" {
		p.text = text
		p.offer(h)
	}
}

// Focused reports whether the prompt has the keyboard.
func (p *prompt) Focused(h *Host) bool { return h.Focused(promptPath) }

func (p *prompt) offer(h *Host) {
	start, options := h.Session.Complete(p.text)
	p.stem, p.options, p.option = p.text[:start], options, -1
}

func (p *prompt) drawPrompt(h *Host, r ui.Rect) {
	t := h.TextField("prompt", r, &p.text, ui.Field{Hint: "Command", Icon: "closed", Console: true})
	switch {
	case t.Cancelled:
		p.text, p.options, p.recall = "", nil, 0
	case t.Entered:
		p.submit(h)
	case t.Edited:
		p.offer(h)
	}
	if !h.Focused("prompt") {
		return
	}
	switch key, back := h.Key.Key, h.Key.Mods&input.Shift != 0; {
	case h.TakeKey("Tab"):
		p.complete(h, back)
	case len(p.history) > 0 && h.TakeKey("Up", "Down"):
		p.recall = min(max(p.recall+map[input.Key]int{"Up": 1, "Down": -1}[key], 0), len(p.history))
		p.text, p.options = append(slices.Clone(p.history), "")[len(p.history)-p.recall], nil
		h.Again()
	}
	if p.text != "" && (len(p.options) > 1 || len(p.options) == 1 && p.stem+p.options[0] != p.text) {
		h.Overlay("completions", func() { p.drawOptions(h, r) })
	}
}

func (p *prompt) submit(h *Host) {
	line := strings.TrimSpace(p.text)
	p.text, p.options, p.recall = "", nil, 0
	if line == "" {
		return
	}
	p.history = append(slices.DeleteFunc(p.history, func(old string) bool { return old == line }), line)
	h.Scrollback.Add(console.Typed, line)
	h.Later(func() error { return h.Session.Run(line) })
}

// complete takes the only option, or goes round them.
func (p *prompt) complete(h *Host, back bool) {
	if p.options == nil {
		p.offer(h)
	}
	h.Again()
	switch n := len(p.options); {
	case n == 1:
		p.text = p.stem + p.options[0] + " "
		p.offer(h)
	case n > 1 && back:
		p.option = (max(p.option, 0) + n - 1) % n
		p.text = p.stem + p.options[p.option]
	case n > 1:
		p.option = (p.option + 1) % n
		p.text = p.stem + p.options[p.option]
	}
}

func (p *prompt) drawOptions(h *Host, field ui.Rect) {
	from := max(p.option-maxOffered+1, 0)
	shown, width := p.options[from:min(from+maxOffered, len(p.options))], 0.0
	usages := make([]string, len(shown))
	for i, option := range shown {
		if c, err := h.Session.Commands.Find(option); err == nil && strings.Trim(p.stem, `\ `) == "" {
			usages[i] = c.Usage
		}
		width = max(width, h.Width(option+"  "+usages[i], ui.Regular)+2*ui.Gap+2)
	}
	height := float64(len(shown))*treeRowHeight + 8
	r := ui.Rect{X: min(field.X+17+h.Width(p.stem, ui.Regular), h.Screen.W-width), Y: field.Y - height - 2, W: width, H: height}
	h.Plate(r, ui.RaisedColor)
	h.Outline(r, ui.LineColor)
	r.Top(4)
	for i, option := range shown {
		row := r.Top(treeRowHeight)
		if from+i == p.option {
			h.Plate(row.Inset(3, 0), ui.SelectedColor)
		}
		row.Left(ui.Gap)
		h.Label(row.Left(h.Width(option+"  ", ui.Regular)), option, ui.Text{})
		h.Label(row, usages[i], ui.Text{Color: ui.DimColor})
	}
}
