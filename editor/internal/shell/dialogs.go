package shell

import (
	"strings"

	"plinth/editor/internal/ui"
)

// dialog blocks the window until it sets the shell's dialog to nil.
type dialog interface{ draw(s *Shell) }

func title(s *Shell, r *ui.Rect, text string) {
	s.Label(r.Top(ui.LineHeight), text, ui.Text{Font: ui.Bold})
	r.Top(ui.Gap)
}

// cancelled is what buttons returns for Esc.
const cancelled = "Cancel"

// buttons cuts a row off the bottom, from its right, and returns the label of the one that was chosen. Enter chooses the first.
func buttons(s *Shell, r *ui.Rect, labels ...string) (chosen string) {
	row := r.Bottom(ui.RowHeight + 4)
	r.Bottom(12)
	for i, label := range labels {
		look := ui.Button{Label: label, Raised: true, Primary: i == 0 && label != cancelled, Tip: label}
		if look.Primary {
			look.Key = "Enter"
		} else if label == cancelled {
			look.Key = "Esc"
		}
		if s.Button(label, row.Right(max(s.ButtonWidth(look)+ui.Gap, 84)), look) || look.Primary && s.TakeKey("Enter") {
			chosen = label
		}
		row.Right(ui.Gap)
	}
	if s.TakeKey("Esc") {
		return cancelled
	}
	return chosen
}

// unsavedDialog asks what to do with unsaved changes before something that would lose them.
type unsavedDialog struct{ then func() error }

func (d *unsavedDialog) draw(s *Shell) {
	s.Blur()
	names := s.Session.Workspace.Unsaved()
	if len(names) > 4 {
		names = append(names[:3], counted(len(names)-3, "other", "others"))
	}
	text := "There are unsaved changes in " + strings.Join(names, ", ") + ". If you discard them, they are lost."
	s.Modal("Unsaved", 440, 102+ui.LineHeight*float64(len(s.Wrap(text, 408))), func(r ui.Rect) {
		title(s, &r, "Save changes?")
		chosen := buttons(s, &r, "Save", cancelled, "Discard")
		s.Paragraph(&r, text, ui.Text{})
		if chosen != "" {
			s.dialog = nil
		}
		switch chosen {
		case "Discard":
			s.Later(func() error {
				w := s.Session.Workspace
				w.Discarding = true
				err := d.then()
				w.Discarding = err == nil // otherwise the project is still open
				return err
			})
		case "Save":
			s.Later(func() error {
				if err := s.Session.Run("save"); err != nil {
					return err
				}
				return d.then()
			})
		}
	})
}

// nameDialog asks for a name until one is accepted.
type nameDialog struct {
	title, verb, name string
	accept            func(name string) error
	refusal           string
}

func (d *nameDialog) draw(s *Shell) {
	lines := 0
	if d.refusal != "" {
		lines = len(s.Wrap(d.refusal, 388))
	}
	s.Modal("Name", 420, 134+ui.LineHeight*float64(lines), func(r ui.Rect) {
		title(s, &r, d.title)
		if !s.Typing() && !s.Down[0] {
			s.Focus("name")
		}
		t := s.TextField("name", r.Top(ui.RowHeight+4), &d.name, ui.Field{Hint: "Name", SelectAll: true})
		chosen := buttons(s, &r, d.verb, cancelled)
		r.Top(4)
		s.Paragraph(&r, d.refusal, ui.Text{Color: ui.ErrorColor})
		if t.Cancelled || chosen == cancelled {
			s.dialog = nil
			s.Blur()
		} else if t.Entered || chosen == d.verb {
			s.Soon(func() { d.submit(s) })
		}
	})
}

func (d *nameDialog) submit(s *Shell) {
	if err := d.accept(strings.TrimSpace(d.name)); err != nil {
		d.refusal = ui.Sentence(err.Error())
		return
	}
	s.dialog = nil
	s.Blur()
}

type aboutDialog struct{}

func (aboutDialog) draw(s *Shell) {
	s.Modal("About", 440, 220, func(r ui.Rect) {
		if buttons(s, &r, "Close") != "" {
			s.dialog = nil
		}
		logo(s, r.Top(64))
		r.Top(ui.Gap)
		s.Paragraph(&r, "A level editor with its own engine. Projects are plain text, made to be shared through git.", ui.Text{})
		s.Paragraph(&r, "Built with Dear ImGui, GLFW, the Go fonts and Material icons.", ui.Text{Color: ui.DimColor})
	})
}
