package shell

import (
	"fmt"
	"slices"

	"plinth/editor/internal/ui"
	"plinth/project/workspace"
)

// stopAndReview ends play, and goes on at once, or once the user has said which tweaks to keep.
func (s *Shell) stopAndReview(then func() error) error {
	s.cancelDrag()
	review, err := s.Session.Workspace.StopPlay()
	if err != nil {
		return err
	}
	if tweaks := review.Tweaks(); tweaks != nil {
		several := slices.ContainsFunc(tweaks, func(t workspace.Tweak) bool { return t.Scene != s.Doc().Name })
		s.dialog = &reviewDialog{review: review, tweaks: tweaks, kept: len(tweaks), several: several, then: then}
		return nil
	}
	review.Drop()
	return then()
}

// reviewDialog has no Cancel, since there is nothing to go back to.
type reviewDialog struct {
	review  *workspace.Review
	tweaks  []workspace.Tweak
	kept    int
	several bool // scenes have tweaks, or one that is not in view
	then    func() error
	scroll  ui.Scroll
}

func (d *reviewDialog) draw(s *Shell) {
	s.Blur()
	if s.Playing() != nil { // a script has gone on
		s.dialog = nil
		return
	}
	const row = ui.RowHeight + 2
	s.Modal("Tweaks", 680, 182+row*float64(min(len(d.tweaks), 12)), func(r ui.Rect) {
		title(s, &r, "Keep your tweaks?")
		s.Paragraph(&r, "The scene is as it was before play. These are your own changes, without what the level did.", ui.Text{Color: ui.DimColor})
		all := d.kept == len(d.tweaks)
		if s.Checkbox("all", r.Top(row+4).Inset(4+ui.Gap, 2), fmt.Sprintf("%d of %d", d.kept, len(d.tweaks)), all, !all && d.kept > 0) {
			for i := range d.tweaks {
				d.choose(i, !all)
			}
		}
		chosen := buttons(s, &r, "Keep", "Drop all")
		s.Plate(r, ui.PanelColor)
		s.Scrolled("list", r.Inset(4, 4), &d.scroll, row*float64(len(d.tweaks)), func(content ui.Rect) {
			s.Rows(content, len(d.tweaks), row, func(i int, r ui.Rect) { d.row(s, r, i) })
		})
		if chosen == "Keep" || chosen == "Drop all" {
			s.dialog = nil
			s.Later(func() error { return d.finish(s, chosen == "Keep") })
		}
	})
}

func (d *reviewDialog) choose(i int, keep bool) {
	if t := &d.tweaks[i]; t.Keep != keep {
		change := -1
		if keep {
			change = 1
		}
		t.Keep, d.kept = keep, d.kept+change
	}
}

func (d *reviewDialog) row(s *Shell, r ui.Rect, i int) {
	t, color := d.tweaks[i], ui.TextColor
	where := t.Entity
	if d.several {
		where = t.Scene + ": " + where
	}
	if s.Over(r) {
		s.Plate(r, ui.RaisedColor)
	}
	r.Left(ui.Gap)
	if s.Checkbox(fmt.Sprint(i+1), r, "", t.Keep, false) {
		d.choose(i, !t.Keep)
	}
	s.Tip(r, where+"\n"+t.Text)
	if !t.Keep {
		color = ui.FaintColor
	}
	r.Left(ui.IconSize + 10)
	s.Label(r.Left(min(s.Width(where, ui.Regular)+12, r.W/2)), where, ui.Text{Color: color})
	if t.Keep {
		color = ui.DimColor
	}
	s.Label(r, t.Text, ui.Text{Color: color})
}

func (d *reviewDialog) finish(s *Shell, keep bool) error {
	if !keep || d.kept == 0 {
		d.review.Drop()
	} else if err := d.review.Apply(d.tweaks); err != nil {
		return err
	} else {
		s.Session.Log.Info("Kept " + counted(d.kept, "tweak", "tweaks"))
	}
	return d.then()
}
