package shell

import (
	"strings"

	"plinth/editor/internal/ui"
)

// offer is a button of a banner.
type offer struct {
	label, tip string
	run        func()
}

// banner lies over the top of the viewport, and tells of what must not go by unseen. It blocks nothing.
func (s *Shell) banner(viewport ui.Rect) {
	w := s.Session.Workspace
	switch names, last := w.Recoverable(); {
	case w.ReadOnly() && s.Playing() == nil:
		s.drawBanner(viewport, "lock", "Read-only: another Plinth process has this project open.",
			offer{"Try again", "Takes the project over, if the other process has closed it", func() { s.Later(w.Claim) }})
	case names != nil && !s.project.later && s.Playing() == nil:
		if len(names) > 4 {
			names = append(names[:3], counted(len(names)-3, "other", "others"))
		}
		s.drawBanner(viewport, "restore", "Plinth ended with unsaved edits in "+strings.Join(names, ", ")+" ("+when(last, s.Now())+").",
			offer{"Recover", "Brings them back, merged with what has changed since", func() { s.Run("recover") }},
			offer{"Later", "Keeps them; the File menu still offers them", func() { s.project.later = true }},
			offer{"Discard…", "Drops them for good", func() { s.dialog = discardDialog{} }})
	case w.Current.Prefab() != "" && s.Playing() == nil:
		s.prefabBanner(viewport)
	}
	if w.Current.Prefab() == "" {
		s.project.lastScene = w.Current.Name
	}
}

func (s *Shell) drawBanner(viewport ui.Rect, icon, text string, offers ...offer) {
	const iconWidth = 38
	width := float64(iconWidth + 10)
	for _, o := range offers {
		width += s.ButtonWidth(ui.Button{Label: o.label}) + 2*ui.Gap
	}
	lines := s.Wrap(text, max(viewport.W-width-130, 120)) // clear of the axis cube
	longest := 0.0
	for _, line := range lines {
		longest = max(longest, s.Width(line, ui.Regular))
	}
	r := ui.Rect{X: viewport.X + 12, Y: viewport.Y + 12, W: width + longest + 4, H: max(float64(len(lines))*ui.LineHeight, ui.RowHeight) + 16}
	s.Pane("Banner", r, func() {
		s.Plate(r, ui.RaisedColor)
		s.Outline(r, ui.WarningColor.Fade(0.7))
		s.Icon(r.Left(iconWidth), icon, ui.WarningColor)
		words := r.Left(longest+10).Centered(longest+10, float64(len(lines))*ui.LineHeight)
		for _, line := range lines {
			s.Label(words.Top(ui.LineHeight), line, ui.Text{})
		}
		for i, o := range offers {
			look := ui.Button{Label: o.label, Tip: o.tip, Raised: true, Primary: i == 0}
			box := r.Left(s.ButtonWidth(look) + 2*ui.Gap)
			if s.Button(o.label, box.Centered(box.W-ui.Gap, ui.RowHeight+2), look) {
				o.run()
				s.Again()
			}
		}
	})
}

// discardDialog makes sure before the edits of a process that died are dropped.
type discardDialog struct{}

func (discardDialog) draw(s *Shell) {
	s.Modal("Discard", 420, 140, func(r ui.Rect) {
		title(s, &r, "Discard the unsaved edits?")
		chosen := buttons(s, &r, cancelled, "Discard")
		s.Paragraph(&r, "They cannot be recovered afterwards.", ui.Text{})
		if chosen != "" {
			s.dialog = nil
		}
		if chosen == "Discard" {
			s.Run("recover --discard")
		}
	})
}
