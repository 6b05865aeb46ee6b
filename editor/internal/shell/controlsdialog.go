package shell

import (
	"slices"
	"strings"

	"plinth/editor/internal/ui"
	"plinth/engine/input"
)

// controlsDialog edits the game's input bindings.
type controlsDialog struct {
	scroll ui.Scroll
	name   string // of a new action, as it is typed
}

func (d *controlsDialog) draw(s *Shell) {
	w := s.Session.Workspace
	own := w.Bindings()
	all := own.WithDefaults()
	names := all.Names()
	const row = ui.RowHeight + 6
	s.Modal("Controls", 640, 560, func(r ui.Rect) {
		title(s, &r, "Game controls")
		s.Paragraph(&r, "Systems read actions by name. Keys go by their place on a US keyboard. Click a control to take it off.", ui.Text{Color: ui.DimColor})
		r.Top(ui.Gap)
		busy, field := s.Typing() || s.PopupWasOpen(), ui.Rect{X: r.X, Y: r.Y + r.H - ui.RowHeight - 4, W: 220, H: ui.RowHeight + 4}
		footer := r.Bottom(ui.RowHeight + 16)
		if s.TextField("new", field, &d.name, ui.Field{Hint: "New action, then Enter", Icon: "add"}).Entered && strings.TrimSpace(d.name) != "" {
			name := strings.TrimSpace(d.name)
			d.name = ""
			if !slices.ContainsFunc(names, func(other string) bool { return strings.EqualFold(other, name) }) {
				s.Later(func() error { return w.Bind(name, &[]input.Control{}) })
			}
		}
		s.Plate(r, ui.PanelColor)
		s.Scrolled("list", r.Inset(4, 4), &d.scroll, row*float64(len(names)), func(content ui.Rect) {
			s.Rows(content, len(names), row, func(i int, r ui.Rect) {
				_, changed := own[names[i]]
				s.Scope(names[i], func() { d.row(s, r.Inset(ui.Gap, 3), names[i], all[names[i]], changed) })
			})
		})
		if busy { // Enter and Esc are for the field or the list
			s.TakeKey("Enter", "Esc")
		}
		if buttons(s, &footer, "Close") != "" {
			s.dialog = nil
		}
	})
}

func (d *controlsDialog) row(s *Shell, r ui.Rect, action string, controls []input.Control, changed bool) {
	bind := func(to *[]input.Control) { s.Later(func() error { return s.Session.Workspace.Bind(action, to) }) }
	s.Label(r.Left(110), action, ui.Text{})
	reset := ui.Button{Icon: "reset", Tip: "Reset to the default", Color: ui.DimColor}
	if input.DefaultBindings()[action] == nil {
		reset.Icon, reset.Tip = "delete", "Remove the action"
	}
	if end := r.Right(ui.RowHeight); changed && s.Button("reset", end, reset) {
		bind(nil)
	}
	for i, c := range controls {
		look := ui.Button{Label: string(c), Raised: true, Tip: "Take " + string(c) + " off this action", ID: i}
		if s.Button(string(c), r.Left(min(s.ButtonWidth(look), r.W-ui.RowHeight-4)), look) {
			bind(new(slices.Delete(slices.Clone(controls), i, i+1)))
		}
		r.Left(4)
	}
	add := r.Left(ui.RowHeight)
	if s.Button("add", add, ui.Button{Icon: "add", Tip: "Add a key, a mouse control or a gamepad control", Color: ui.DimColor}) {
		s.Open("add")
	}
	var offered []input.Control
	chosen := s.Search("add", add, 240, 260, "Search controls", func(search string) (options []ui.Option) {
		offered = matchControls(strings.ToLower(strings.TrimSpace(search)), controls)
		for _, c := range offered {
			options = append(options, ui.Option{Label: string(c)})
		}
		return options
	})
	if chosen >= 0 {
		bind(new(append(slices.Clone(controls), offered[chosen])))
	}
}

// matchControls puts the one that is the search itself first.
func matchControls(search string, taken []input.Control) (found []input.Control) {
	for _, c := range input.Controls() {
		switch name := strings.ToLower(string(c)); {
		case slices.Contains(taken, c):
		case name == search:
			found = slices.Insert(found, 0, c)
		case strings.Contains(name, search):
			found = append(found, c)
		}
	}
	return found
}
