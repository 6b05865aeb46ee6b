package panel

import (
	"slices"
	"strings"
	"time"

	"plinth/editor/command"
	"plinth/editor/internal/ui"
	"plinth/engine/scene"
	"plinth/project/check"
	"plinth/project/edit"
)

const (
	// scanStep is the entities that are checked between two looks at the input: about a millisecond's worth.
	scanStep = 2000
	// scanRest is how long a scene that takes more than one step must have been left alone before it is checked.
	scanRest   = 400 * time.Millisecond
	problemRow = ui.RowHeight + 4
)

func init() {
	registerTab[Problems](30, "Problems", "warning", "What is wrong in this scene and in the project")
}

// Problems lists what is wrong in the project and the current scene. It checks the scene a little at a time, when the editor is idle.
type Problems struct {
	found, shown []check.Problem // in the scene; and with the project's
	foundIn      sceneState
	scan         *check.Scan
	scanning     sceneState
	since        time.Time // when the scene came to that state
	scroll       ui.Scroll
	chosen       string // the title of the fix that the context menu is for
}

type sceneState struct {
	doc             *edit.Document
	version, assets int
}

func stateOf(d *edit.Document) sceneState {
	return sceneState{d, d.World.Version(), d.World.Assets.Version()}
}

// Scan checks some more of the scene, and reports whether a frame should follow at once.
func (p *Problems) Scan(h *Host, now time.Time) bool {
	state := stateOf(h.Doc().Source()) // a running level changes in every frame
	if state == p.foundIn || state.doc.Dragging() {
		return false
	}
	if state != p.scanning || p.scan == nil {
		p.scan, p.scanning, p.since = check.NewScan(state.doc), state, now
	}
	if due := p.since.Add(scanRest); state.doc.Scene.Slots() > scanStep && now.Before(due) {
		h.WakeAt(due)
		return false
	}
	before := p.foundIn
	p.foundIn = state // if a check panics, it is not tried again until the scene changes
	found, done := p.scan.Step(scanStep)
	if !done {
		p.foundIn = before
		return true
	}
	found = check.WithFailedAssets(state.doc.World.Assets, found)
	changed := len(found)+len(p.found) > 0
	p.found, p.scan, p.shown = found, nil, nil
	return changed
}

// all is cheap while the project's own problems stay the same.
func (p *Problems) all(h *Host) []check.Problem {
	own := slices.Concat(check.Project(h.Session.Workspace), check.Playtests(h.Doc().Source()), check.Reach(h.Doc().Source()))
	if p.foundIn.doc != h.Doc().Source() {
		p.found, p.foundIn = nil, sceneState{}
	}
	if len(p.shown) != len(own)+len(p.found) || !slices.EqualFunc(own, p.shown[:len(own)], func(a, b check.Problem) bool { return a.Text == b.Text && a.Slot == b.Slot }) {
		p.shown = append(own, p.found...)
	}
	return p.shown
}

// Badge counts the problems.
func (p *Problems) Badge(h *Host) Badge {
	all := p.all(h)
	if slices.ContainsFunc(all[:min(len(all), len(all)-len(p.found)+1)], func(each check.Problem) bool { return each.Error }) { // the scene's errors come first
		return Badge{len(all), ui.ErrorColor}
	}
	return Badge{len(all), ui.WarningColor}
}

// Tools draws the panel's part of the tab strip.
func (p *Problems) Tools(h *Host, r ui.Rect) {
	conflicts := 0
	for i := 0; i < len(p.shown) && conflicts < 2; i++ {
		if p.shown[i].Conflict {
			conflicts++
		}
	}
	if conflicts < 2 {
		return
	}
	for _, side := range []string{"theirs", "mine"} {
		look := ui.Button{Label: "All " + side, Icon: "conflict"}
		if width := h.ButtonWidth(look); width <= r.W {
			h.Command("resolve "+side+" --all", r.Right(width), look)
		}
	}
}

// Draw draws the panel.
func (p *Problems) Draw(h *Host, r ui.Rect) {
	all := p.all(h)
	if len(all) == 0 && p.foundIn.doc == h.Doc().Source() {
		h.Empty(r, "No problems in this scene. Missing assets, broken links, duplicates, Goals out of reach and merge conflicts are listed here as they arise.")
	} else if len(all) == 0 {
		h.Empty(r, "Checking the scene…")
	}
	h.Scrolled("list", r, &p.scroll, float64(len(all))*problemRow+4, func(content ui.Rect) {
		content.Top(2)
		h.Rows(content, len(all), problemRow, func(i int, row ui.Rect) {
			if all[i].File != "" || h.Doc().Scene.At(all[i].Slot) != nil {
				p.row(h, row, i, &all[i])
			}
		})
		h.ContextMenu("menu", func() {
			h.ItemAs("fix --all "+command.Quote(p.chosen), ui.Item{Title: p.chosen + ", for all like this", Icon: "check"})
		})
	})
}

func (p *Problems) row(h *Host, r ui.Rect, i int, problem *check.Problem) {
	doc := h.Doc()
	where, isEntity := problem.Where(doc), problem.File == "" && problem.Slot != scene.Root
	if isEntity && doc.Selected(problem.Slot) {
		h.Fill(r, ui.SelectedColor.Fade(0.6))
	} else if h.Over(r) {
		h.Fill(r, ui.RaisedColor)
	}
	r.Right(6)
	for _, fix := range slices.Backward(problem.Fixes) {
		h.Scope(where, func() { p.fix(h, &r, i, problem, fix) })
	}
	touch := h.TouchAs(where, i, r)
	text, icon, color := problem.Text, "warning", ui.WarningColor
	if problem.Conflict { // its buttons tell the two sides
		text, _, _ = strings.Cut(text, ": mine is ")
		icon, color = "conflict", ui.ErrorColor
	} else if problem.Error {
		icon, color = "error", ui.ErrorColor
	}
	h.Tip(r, where+": "+problem.Text)
	h.Icon(r.Left(32), icon, color)
	h.Label(r.Left(min(h.Width(where, ui.Regular)+12, r.W/2)), where, ui.Text{})
	h.Label(r, text, ui.Text{Color: ui.DimColor})
	switch {
	case !isEntity:
	case touch.Double:
		h.Run("frame")
	case touch.Pressed:
		h.Soon(func() { doc.Select(problem.Slot) })
	case touch.Menu && !problem.Conflict && len(problem.Fixes) > 0:
		p.chosen = problem.Fixes[0].Title
		h.Open("menu")
	}
}

func (p *Problems) fix(h *Host, r *ui.Rect, i int, problem *check.Problem, fix check.Fix) {
	look := ui.Button{Label: fix.Title, Tip: fix.Title, Raised: true}
	if fix.Tip != "" {
		look.Tip += ": " + fix.Tip
	}
	if problem.Conflict {
		look.Label = look.Tip
	}
	look.ID = i
	clicked := h.Button(fix.Title, r.Right(min(h.ButtonWidth(look)+4, r.W*0.36)).Inset(0, 2), look)
	r.Right(4)
	switch {
	case !clicked:
	case fix.Command != "":
		h.Run(fix.Command)
	case p.foundIn == stateOf(h.Doc()) || problem.File != "":
		h.Do(fix.Op)
	default: // the list is a moment behind the scene, so the fix is looked for afresh
		doc, text := h.Doc(), problem.Text
		h.Later(func() error { return check.Refix(doc, problem.Slot, text, fix.Title) })
	}
}
