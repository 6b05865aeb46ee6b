package shell

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"plinth/editor/command"
	"plinth/editor/internal/ui"
	"plinth/engine/job"
)

// offer is a button of a banner.
type offer struct {
	label, tip string
	run        func()
}

// banners are the notices over the viewport.
type banners struct{ part }

// draw lies over the top of the viewport, and tells of what must not go by unseen. It blocks nothing.
func (b *banners) draw(viewport ui.Rect) {
	w := b.Session.Workspace
	switch names, last := w.Recoverable(); {
	case w.ReadOnly() && b.shell.Playing() == nil:
		b.drawOne(viewport, "lock", "Read-only: another Plinth process has this project open.",
			offer{"Try again", "Takes the project over, if the other process has closed it", func() { b.Later(w.Claim) }})
	case names != nil && !b.shell.project.later && b.shell.Playing() == nil:
		if len(names) > 4 {
			names = append(names[:3], counted(len(names)-3, "other", "others"))
		}
		b.drawOne(viewport, "restore", "Plinth ended with unsaved edits in "+strings.Join(names, ", ")+" ("+when(last, b.Now())+").",
			offer{"Recover", "Brings them back, merged with what has changed since", func() { b.Run("recover") }},
			offer{"Later", "Keeps them; the File menu still offers them", func() { b.shell.project.later = true }},
			offer{"Discard…", "Drops them for good", func() { b.shell.dialog = discardDialog{} }})
	case b.shell.project.importing() != nil:
		b.importBanner(viewport, b.shell.project.importing())
	case w.Current.Prefab() != "" && b.shell.Playing() == nil:
		b.prefabBanner(viewport)
	}
	if w.Current.Prefab() == "" {
		b.shell.project.lastScene = w.Current.Name
	}
}

func (b *banners) drawOne(viewport ui.Rect, icon, text string, offers ...offer) {
	const iconWidth = 38
	width := float64(iconWidth + 10)
	for _, o := range offers {
		width += b.ButtonWidth(ui.Button{Label: o.label}) + 2*ui.Gap
	}
	viewport.Left(44)                                     // clear of the tools
	lines := b.Wrap(text, max(viewport.W-width-130, 120)) // and of the axis cube
	longest := 0.0
	for _, line := range lines {
		longest = max(longest, b.Width(line, ui.Regular))
	}
	r := ui.Rect{X: viewport.X + 12, Y: viewport.Y + 12, W: width + longest + 4, H: max(float64(len(lines))*ui.LineHeight, ui.RowHeight) + 16}
	b.Pane("Banner", r, func() {
		b.Plate(r, ui.RaisedColor)
		b.Outline(r, ui.WarningColor.Fade(0.7))
		b.Icon(r.Left(iconWidth), icon, ui.WarningColor)
		words := r.Left(longest+10).Centered(longest+10, float64(len(lines))*ui.LineHeight)
		for _, line := range lines {
			b.Label(words.Top(ui.LineHeight), line, ui.Text{})
		}
		for i, o := range offers {
			look := ui.Button{Label: o.label, Tip: o.tip, Raised: true, Primary: i == 0}
			box := r.Left(b.ButtonWidth(look) + 2*ui.Gap)
			if b.Button(o.label, box.Centered(box.W-ui.Gap, ui.RowHeight+2), look) {
				o.run()
				b.Again()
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

// isolationBadge tells, over the viewport's bottom left, why most of the level is gone.
func (b *banners) isolationBadge(r ui.Rect) {
	if !b.Doc().World.Isolated() || b.shell.Viewport().ShowsGame() {
		return
	}
	look := ui.Button{Label: "Isolated", Icon: "isolate", Raised: true, Color: ui.WarningColor, Tip: "All else is hidden from you. Click to see it again."}
	r.Left(44) // clear of the tools
	r = r.Inset(ui.Gap, ui.Gap)
	r = new(r.Bottom(ui.RowHeight + 4)).Left(b.ButtonWidth(look) + ui.Gap)
	b.Pane("Isolated", r, func() { b.Command("isolate", r, look) })
}

// prefabBanner says that a prefab is being edited, and leads back to the scene.
func (b *banners) prefabBanner(viewport ui.Rect) {
	w := b.Session.Workspace
	back := w.Scenes.Start()
	if slices.Contains(w.Scenes.Names(), b.shell.project.lastScene) {
		back = b.shell.project.lastScene
	}
	b.drawOne(viewport, "prefab", "Every instance of "+w.Current.Title()+" follows what you do here.",
		offer{"Back to " + back, "The prefab stays open, and is written by Save", func() { b.Run("setscene " + command.Quote(back)) }})
}

func (b *banners) importBanner(viewport ui.Rect, j *job.Job) {
	text := "Importing…"
	if done, total := j.Progress(); total > 1 {
		text = fmt.Sprintf("Importing… %d%%", 100*done/total)
	}
	b.drawOne(viewport, "import", text, offer{"Cancel", "Nothing of this import is kept", j.Cancel})
	b.WakeAt(b.Now().Add(200 * time.Millisecond))
}
