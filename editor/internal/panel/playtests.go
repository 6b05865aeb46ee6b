package panel

import (
	"plinth/editor/command"
	"plinth/editor/internal/ui"
	"plinth/project/workspace"
	"plinth/viewport"
)

func init() {
	registerTab[Playtests](35, "Playtests", "playtest", "Recorded plays, and whether they still reach their Goals")
}

// Playtests lists the project's, with how each has fared.
type Playtests struct {
	scroll ui.Scroll
}

// Badge counts those that fail.
func (*Playtests) Badge(h *Host) (b Badge) {
	for _, test := range h.Session.Workspace.Playtests.All() {
		if test.Failed() {
			b = Badge{b.Count + 1, ui.ErrorColor}
		}
	}
	return b
}

// Tools draws the panel's part of the tab strip.
func (*Playtests) Tools(h *Host, r ui.Rect) {
	shown := &h.Session.Settings.Surveys
	for _, b := range []struct {
		line string
		look ui.Button
	}{
		{"survey navigation", ui.Button{On: shown.Navigation}}, {"survey reach", ui.Button{On: shown.Reach}}, {"survey routes", ui.Button{On: shown.Routes}},
		{"playtests", ui.Button{}}, {"keepplay", ui.Button{Icon: "pin"}}, {"record", ui.Button{Label: "Record", Icon: "record"}},
	} {
		if width := max(h.ButtonWidth(b.look), 28); width <= r.W {
			h.Command(b.line, r.Right(width), b.look)
		}
	}
}

// Draw draws the panel.
func (p *Playtests) Draw(h *Host, r ui.Rect) {
	all := h.Session.Workspace.Playtests.All()
	if len(all) == 0 {
		h.Empty(r, "Add a Goal, press Record, and play to it. After each edit the play is repeated unseen, and Problems tells if it no longer gets there.")
		return
	}
	h.Scrolled("list", r, &p.scroll, float64(len(all))*problemRow+4, func(content ui.Rect) {
		content.Top(2)
		h.Rows(content, len(all), problemRow, func(i int, row ui.Rect) {
			h.Scope(all[i].Name, func() { playtestRow(h, row, all[i]) })
		})
	})
}

func playtestRow(h *Host, r ui.Rect, test *workspace.Playtest) {
	name, shown := command.Quote(test.Name), h.Session.Settings.Surveys.Route == test.Name
	if shown {
		h.Fill(r, ui.SelectedColor.Fade(0.6))
	} else if h.Over(r) {
		h.Fill(r, ui.RaisedColor)
	}
	r.Right(6)
	button := func(line, icon, tip string) {
		h.Command(line, r.Right(28).Inset(0, 2), ui.Button{Icon: icon, Tip: tip})
	}
	button("deleteplaytest "+name, "delete", "Delete")
	button("record "+name, "record", "Record it again")
	button("replay "+name, "play", "Replay it")
	icon, color := "check", viewport.AddedColor
	if test.Failed() {
		icon, color = "error", ui.ErrorColor
	} else if !h.Session.Workspace.Playtests.Current(test) {
		icon, color = "history", ui.FaintColor
	}
	h.Icon(r.Left(32), icon, color)
	if renamed, done := h.Value("name", r.Left(min(190, r.W/3)).Inset(0, 2), test.Name, ui.Field{}); done && renamed != test.Name {
		h.Run("renameplaytest " + name + " " + command.Quote(renamed))
	}
	r.Left(10)
	touch := h.Touch("route", r)
	h.Label(r, test.Summary(), ui.Text{Color: ui.DimColor})
	h.Tip(r, test.Name+" "+test.Summary()+". Click to show its route.")
	if touch.Clicked && shown {
		h.Run("route")
	} else if touch.Clicked {
		h.Run("route " + name)
	}
}
