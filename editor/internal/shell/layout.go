package shell

import (
	"strings"

	"plinth/editor/command"
	"plinth/editor/internal/settings"
	"plinth/editor/internal/ui"
	"plinth/engine/input"
)

// Sizes, in points.
const (
	menuHeight    = 26
	toolbarHeight = 34
	tabHeight     = 28
	statusHeight  = 24
	splitterWidth = 4
)

func (s *Shell) layout() {
	s.steerByKeys()
	r, key, modal := s.Screen, s.Key, s.work != nil || s.dialog != nil
	if modal { // the key is for the dialog alone
		s.Key = input.Event{}
	}
	s.MenuBar(r.Top(menuHeight), s.menus)
	if s.project == nil {
		s.Pane("Start", r, func() { s.startPage(r) })
		s.Overlay("toasts", func() { s.toasts.Draw(s.Host, r) })
	} else {
		s.panels(r)
	}
	if s.palette.Draw(s.Host, s.prompt); modal {
		s.Key = key
	}
	switch {
	case s.work != nil:
		s.work.draw(s)
	case s.dialog != nil:
		s.dialog.draw(s)
	case s.Carried != nil && !s.Panes.withMouse().Placing(s.Host):
		s.Floating(min(s.Width(s.Carried.Label, ui.Regular), 300)+40, ui.RowHeight+2, func(r ui.Rect) {
			s.Icon(r.Left(30), s.Carried.Icon, ui.DimColor)
			s.Label(r, s.Carried.Label, ui.Text{})
		})
	}
}

func (s *Shell) panels(r ui.Rect) {
	layout, open := &s.Settings.Layout, s.current()
	toolbar, status := r.Top(toolbarHeight), r.Bottom(statusHeight)
	// In a small window the side panels give way, so that the viewport keeps some 380 points.
	most := max((r.W-380)/2, 200)
	right := s.split("inspector", &r, (*ui.Rect).Right, &layout.Inspector, r.X+r.W-s.Mouse[0], 240, most)
	left := s.split("tree", &r, (*ui.Rect).Left, &layout.Tree, s.Mouse[0]-r.X, 150, min(most, max(r.W-420, 150)))
	bottom := s.split("bottom", &r, (*ui.Rect).Bottom, &layout.Bottom, r.Y+r.H-s.Mouse[1], 90, r.H-tabHeight-120)

	s.Pane("Inspector", right, func() {
		s.heading(&right, "Inspector", "panel inspector")
		s.inspector.Draw(s.Host, right)
	})
	s.Pane("Toolbar", toolbar, func() { s.toolbar(toolbar) })
	s.Pane("Tree", left, func() {
		s.heading(&left, "Scene tree", "panel tree")
		open.tree.Draw(s.Host, left)
	})
	s.bottom(bottom)
	tabs := r.Top(tabHeight)
	s.Pane("Scenes", tabs, func() { s.sceneTabs(tabs) })
	s.Pane("Viewport", r, func() {
		s.Panes.draw(s.Host, r, open.views)
		s.steerFromViewport()
		s.playFrame(r)
		s.toasts.Draw(s.Host, r)
	})
	s.tools.Draw(s.Host, r, s.Viewport())
	s.arrange.Draw(s.Host, r)
	s.isolationBadge(r)
	s.banner(r)
	s.status(status, s.Viewports()[s.Panes.mouse].Hint())
}

// split cuts a panel and its splitter off r. Dragged is the size that the mouse would give it.
func (s *Shell) split(name string, r *ui.Rect, cut func(*ui.Rect, float64) ui.Rect, p *settings.Panel, dragged, least, most float64) ui.Rect {
	if p.Hidden {
		return ui.Rect{}
	}
	within := func(size float64) float64 { return float64(int(min(max(size, least), most))) }
	area := cut(r, within(p.Size))
	if s.Splitter("Splitter/"+name, cut(r, splitterWidth)) {
		p.Size = within(dragged - splitterWidth/2)
	}
	return area
}

func (s *Shell) heading(r *ui.Rect, title, hide string) {
	bar := r.Top(tabHeight)
	s.Fill(bar, ui.ChromeColor)
	s.hideButton(&bar, hide)
	s.Label(bar.Inset(10, 0), title, ui.Text{Color: ui.DimColor, Font: ui.Bold})
}

func (s *Shell) hideButton(bar *ui.Rect, line string) {
	if s.Button("hide", bar.Right(tabHeight).Inset(3, 3), ui.Button{Icon: "close", Color: ui.FaintColor, Tip: "Hide this panel; the View menu brings it back"}) {
		s.Run(line)
	}
}

func (s *Shell) bottom(r ui.Rect) {
	panels, whole := s.tabs, r
	current, strip := panels[0], r.Top(tabHeight)
	for _, p := range panels {
		if strings.EqualFold(panelName(p.Title), s.Settings.Layout.Tab) {
			current = p
		}
	}
	needed := 300.0 // for the tools
	for _, p := range panels {
		needed += s.TabWidth(p.Title, 0)
	}
	narrow := needed > strip.W
	s.Pane(current.Title, whole, func() {
		s.Fill(strip, ui.ChromeColor)
		s.Unscoped(func() {
			s.Scope("Tabs", func() {
				for _, p := range panels {
					look := ui.Button{Label: p.Title, Icon: p.Icon, Tip: p.Tip, Key: s.Keys.Label(panelName(p.Title)), On: p.Title == current.Title}
					look.Narrow = narrow && !look.On
					badge := p.Badge(s.Host)
					touch, end := s.Tab(&strip, look, badge.Width(s.Host))
					if badge.Draw(s.Host, end); touch.Clicked {
						s.Run("panel " + panelName(p.Title) + " on")
					}
				}
			})
		})
		s.hideButton(&strip, "panel "+panelName(current.Title))
		current.Tools(s.Host, strip.Inset(4, 2))
		current.Draw(s.Host, r)
	})
}

func (s *Shell) sceneTabs(r ui.Rect) {
	w := s.Session.Workspace
	s.Fill(r, ui.ChromeColor)
	if s.Button("all", r.Right(tabHeight).Inset(2, 3), ui.Button{Icon: "open", Color: ui.DimColor, Tip: "All scenes of the project"}) {
		s.Open("all")
	}
	s.ContextMenu("all", s.sceneItems)
	names := tabNames(w)
	for _, name := range s.tabsThatFit(names, r.W-tabHeight) {
		doc, look := w.Opened(name), tabLook(name)
		look.On = doc == w.Current.Source()
		touch, end := s.Tab(&r, look, 12)
		if doc != nil && doc.Unsaved() {
			s.Plate(ui.Rect{X: end.X - 2, Y: end.Y + end.H/2 - 3, W: 7, H: 7}, ui.WarningColor)
		}
		switch {
		case touch.Double:
			s.Run("ask renamescene")
		case (touch.Pressed || touch.Menu) && doc != w.Current.Source():
			s.Run("setscene " + command.Quote(name))
		}
		if touch.Menu {
			s.Open("menu")
		}
	}
	s.ContextMenu("menu", func() {
		if w.Current.Prefab() != "" {
			for _, each := range [...][2]string{{"ask renamescene", "Rename…"}, {"ask duplicatescene", "Duplicate…"}, {"closescene", "Close"}, {"deletescene", "Delete prefab"}} {
				s.ItemAs(each[0], ui.Item{Title: each[1]})
			}
			return
		}
		s.Items("ask renamescene", "ask duplicatescene", "startscene", "reloadscene", "-", "deletescene")
	})
	s.Command("ask newscene", r.Left(tabHeight).Inset(2, 3), ui.Button{Color: ui.DimColor})
}

// tabsThatFit returns a run of the scenes that has the current one in it.
func (s *Shell) tabsThatFit(names []string, width float64) []string {
	from, used, reached := 0, 0.0, false
	for i, name := range names {
		if used += s.TabWidth(tabLook(name).Label, 12); used > width && reached {
			return names[from:i]
		}
		for ; used > width && from < i; from++ {
			used -= s.TabWidth(tabLook(names[from]).Label, 12)
		}
		reached = reached || name == s.Doc().Name
	}
	return names[from:]
}
