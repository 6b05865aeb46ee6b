package shell

import (
	"slices"
	"strings"

	"plinth/editor/internal/keymap"
	"plinth/editor/internal/ui"
)

// keysDialog lists the mouse and keys, and rebinds them.
type keysDialog struct {
	scroll  ui.Scroll
	waiting string // the command line that the next key is for
}

var mouseUses = [][2]string{
	{"Select; add or take out", "Click; Ctrl or Shift+click"}, {"Box select", "Drag"}, {"Go one level into a group", "Double click"},
	{"List all under the cursor", "Right click"}, {"Look and fly", "Hold the right button"}, {"Orbit", "Alt+drag, or Ctrl+middle drag"},
	{"Pan", "Middle drag"}, {"Zoom toward the cursor", "Wheel"}, {"Invert snapping", "Ctrl during a drag"},
}

// bindable lists what has a key first, and then every other action.
func (k *keyboard) bindable() []string {
	lines := append(keymap.Flying(), k.Keys.Lines()...)
	for _, c := range k.Session.Commands.All() {
		for _, a := range c.Actions {
			lines = append(lines, c.Line(a))
		}
	}
	seen := map[string]bool{}
	return slices.DeleteFunc(lines, func(line string) (again bool) {
		again, seen[line] = seen[line], true
		return again
	})
}

func (d *keysDialog) draw(s *Shell) {
	d.listen(s)
	lines := s.keyboard.bindable()
	s.Modal("Keys", 560, 620, func(r ui.Rect) {
		title(s, &r, "Mouse and keys")
		s.Paragraph(&r, "Click a key, then press the new one. Backspace frees it.", ui.Text{Color: ui.DimColor})
		r.Top(ui.Gap)
		switch buttons(s, &r, "Close", "Reset all keys") {
		case "Close", cancelled:
			s.dialog = nil
		case "Reset all keys":
			s.Run("resetkeys")
		}
		s.Plate(r, ui.PanelColor)
		count := len(mouseUses) + len(lines)
		s.Scrolled("list", r.Inset(4, 4), &d.scroll, float64(count)*(ui.RowHeight+2), func(content ui.Rect) {
			s.Rows(content, count, ui.RowHeight+2, func(i int, row ui.Rect) {
				row = row.Inset(ui.Gap, 1)
				key := row.Right(210)
				if i < len(mouseUses) {
					s.Label(row, mouseUses[i][0], ui.Text{})
					s.Label(key, mouseUses[i][1], ui.Text{Color: ui.DimColor, Align: 0.5})
				} else {
					d.binding(s, row, key, lines[i-len(mouseUses)])
				}
			})
		})
	})
}

func (d *keysDialog) binding(s *Shell, label, key ui.Rect, line string) {
	action, _ := s.Action(line) // whether it can run now does not matter here
	s.Label(label, strings.TrimRight(ui.Sentence(action.Title), ".…"), ui.Text{})
	var labels []string
	for _, chord := range s.Keys.Chords(line) {
		labels = append(labels, chord.Label())
	}
	look := ui.Button{Label: strings.Join(labels, "  or  "), Raised: true, Tip: "Rebind: " + line}
	look.On = d.waiting == line
	if look.On {
		look.Label = "Press a key…"
	} else if labels == nil {
		look.Label, look.Color = "None", ui.FaintColor
	}
	if s.Button(line, key, look) {
		d.waiting = line
	}
}

func (d *keysDialog) listen(s *Shell) {
	e, line := s.Key, d.waiting
	if line == "" || e.Key == "" {
		return
	}
	d.waiting, s.Key.Key = "", ""
	switch {
	case e.Key == "Esc":
	case e.Key == "Backspace" && e.Mods == 0:
		s.Soon(func() { s.Keys[line] = []keymap.Chord{} })
	case slices.Contains(keymap.Flying(), line):
		s.Soon(func() { s.Keys.Bind(keymap.Chord(e.Place), line) })
	default:
		s.Soon(func() { s.Keys.Bind(keymap.ChordOf(e.Key, e.Mods), line) })
	}
}
