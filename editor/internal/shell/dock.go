package shell

import (
	"math"
	"slices"
	"strings"

	"plinth/editor/command"
	"plinth/editor/internal/panel"
	"plinth/editor/internal/settings"
	"plinth/editor/internal/ui"
)

// dock lays the panels out round the viewport, and shows and hides them.
type dock struct {
	part
	palette panel.ToolPalette
}

func (d *dock) draw(r ui.Rect) {
	layout, open := &d.shell.Settings.Layout, d.shell.current()
	toolbar, status := r.Top(toolbarHeight), r.Bottom(statusHeight)
	// In a small window the side panels give way, so that the viewport keeps some 380 points.
	most := max((r.W-380)/2, 200)
	right := d.split("inspector", &r, (*ui.Rect).Right, &layout.Inspector, r.X+r.W-d.Mouse[0], 240, most)
	held, _ := d.shell.Viewport().Tool()
	tool, paletted := held.(command.Paletted)
	column := layout.Tree // which a palette shares with the tree
	column.Hidden = column.Hidden && !paletted
	left := d.split("tree", &r, (*ui.Rect).Left, &column, d.Mouse[0]-r.X, 150, min(most, max(r.W-420, 150)))
	layout.Tree.Size = column.Size
	if paletted {
		share := 0.8
		if layout.Tree.Hidden {
			share = 1
		}
		area := left.Bottom(math.Round(left.H * share))
		d.Pane("Sheet", area, func() { d.palette.Draw(d.Host, area, tool.Palette(d.Session)) })
	}
	bottom := d.split("bottom", &r, (*ui.Rect).Bottom, &layout.Bottom, r.Y+r.H-d.Mouse[1], 90, r.H-tabHeight-120)

	d.Pane("Inspector", right, func() {
		d.heading(&right, "Inspector", "panel inspector")
		d.shell.inspector.Draw(d.Host, right)
	})
	d.Pane("Toolbar", toolbar, func() { d.shell.toolbar.draw(toolbar) })
	d.Pane("Tree", left, func() {
		d.heading(&left, "Scene tree", "panel tree")
		open.tree.Draw(d.Host, left)
	})
	d.bottom(bottom)
	tabs := r.Top(tabHeight)
	d.Pane("Scenes", tabs, func() { d.sceneTabs(tabs) })
	d.Pane("Viewport", r, func() {
		d.shell.Panes.draw(d.Host, r, open.views)
		d.shell.game.steerFromViewport()
		d.shell.game.drawFrame(r)
		above := r
		if d.shell.Playing() != nil {
			above.Bottom(rewindHeight)
		}
		if v := d.shell.Viewport(); v.Cut().On && !v.ShowsGame() {
			above.Bottom(ui.RowHeight + 12) // for the cutaway's strip
		}
		d.shell.toasts.Draw(d.Host, above)
	})
	d.shell.tools.Draw(d.Host, r, d.shell.Viewport())
	d.shell.arrange.Draw(d.Host, r)
	d.shell.game.drawRewind(r)
	d.shell.banners.isolationBadge(r)
	d.shell.banners.draw(r)
	d.shell.status(status, d.shell.Viewports()[d.shell.Panes.mouse].Hint())
}

// split cuts a panel and its splitter off r. Dragged is the size that the mouse would give it.
func (d *dock) split(name string, r *ui.Rect, cut func(*ui.Rect, float64) ui.Rect, p *settings.Panel, dragged, least, most float64) ui.Rect {
	if p.Hidden {
		return ui.Rect{}
	}
	within := func(size float64) float64 { return float64(int(min(max(size, least), most))) }
	area := cut(r, within(p.Size))
	if d.Splitter("Splitter/"+name, cut(r, splitterWidth)) {
		p.Size = within(dragged - splitterWidth/2)
	}
	return area
}

func (d *dock) heading(r *ui.Rect, title, hide string) {
	bar := r.Top(tabHeight)
	d.Fill(bar, ui.ChromeColor)
	d.hideButton(&bar, hide)
	d.Label(bar.Inset(10, 0), title, ui.Text{Color: ui.DimColor, Font: ui.Bold})
}

func (d *dock) hideButton(bar *ui.Rect, line string) {
	if d.Button("hide", bar.Right(tabHeight).Inset(3, 3), ui.Button{Icon: "close", Color: ui.FaintColor, Tip: "Hide this panel; the View menu brings it back"}) {
		d.Run(line)
	}
}

func (d *dock) bottom(r ui.Rect) {
	panels, whole := d.shell.tabs, r
	current, strip := panels[0], r.Top(tabHeight)
	for _, p := range panels {
		if strings.EqualFold(panelName(p.Title), d.shell.Settings.Layout.Tab) {
			current = p
		}
	}
	d.Pane(current.Title, whole, func() {
		d.Fill(strip, ui.ChromeColor)
		d.Unscoped(func() { d.Scope("Tabs", func() { d.panelTabs(&strip, current.Title) }) })
		d.hideButton(&strip, "panel "+panelName(current.Title))
		current.Tools(d.Host, strip.Inset(4, 2))
		current.Draw(d.Host, r)
	})
}

// panelTabs names each panel in words. Where the strip is short, the icons go, and then the last tabs go into a menu.
func (d *dock) panelTabs(strip *ui.Rect, current string) {
	const forTools = 290
	shown, more, icons := slices.Clone(d.shell.tabs), panel.Tabs(nil), true
	moreButton := ui.Button{Label: "More…", Tip: "The other panels"}
	lookOf := func(p panel.Tab) ui.Button {
		look := ui.Button{Label: p.Title, Tip: p.Tip, Key: d.Keys.Label(panelName(p.Title)), On: p.Title == current}
		if icons {
			look.Icon = p.Icon
		}
		return look
	}
	fits := func() bool {
		needed := float64(min(len(more), 1)) * d.TabWidth(moreButton, 0)
		for _, p := range shown {
			needed += d.TabWidth(lookOf(p), p.Badge(d.Host).Width(d.Host))
		}
		return needed <= strip.W-forTools
	}
	icons = fits()
	for i := len(shown) - 1; i >= 0 && !fits(); i-- {
		if shown[i].Title != current {
			more = slices.Insert(more, 0, shown[i])
			shown = slices.Delete(shown, i, i+1)
		}
	}
	for _, p := range shown {
		badge := p.Badge(d.Host)
		touch, end := d.Tab(strip, lookOf(p), badge.Width(d.Host))
		badge.Draw(d.Host, end)
		if touch.Clicked {
			d.Run("panel " + panelName(p.Title) + " on")
		}
	}
	if more == nil {
		return
	} else if touch, _ := d.Tab(strip, moreButton, 0); touch.Clicked {
		d.Open("more")
	}
	d.ContextMenu("more", func() {
		for _, p := range more {
			d.ItemAs("panel "+panelName(p.Title)+" on", ui.Item{Title: p.Title, Icon: p.Icon})
		}
	})
}

func (d *dock) sceneTabs(r ui.Rect) {
	w := d.Session.Workspace
	d.Fill(r, ui.ChromeColor)
	if d.Button("all", r.Right(tabHeight).Inset(2, 3), ui.Button{Icon: "open", Color: ui.DimColor, Tip: "All scenes of the project"}) {
		d.Open("all")
	}
	d.ContextMenu("all", d.shell.menus.sceneItems)
	names := tabNames(w)
	for _, name := range d.tabsThatFit(names, r.W-tabHeight) {
		doc, look := w.Opened(name), tabButton(name)
		look.On = doc == w.Current.Source()
		touch, end := d.Tab(&r, look, 12)
		if doc != nil && doc.Unsaved() {
			d.Plate(ui.Rect{X: end.X - 2, Y: end.Y + end.H/2 - 3, W: 7, H: 7}, ui.WarningColor)
		}
		switch {
		case touch.Double:
			d.Run("ask renamescene")
		case (touch.Pressed || touch.Menu) && doc != w.Current.Source():
			d.Run("setscene " + command.Quote(name))
		}
		if touch.Menu {
			d.Open("menu")
		}
	}
	d.ContextMenu("menu", func() {
		if w.Current.Prefab() != "" {
			for _, each := range [...][2]string{{"ask renamescene", "Rename…"}, {"ask duplicatescene", "Duplicate…"}, {"closescene", "Close"}, {"deletescene", "Delete prefab"}} {
				d.ItemAs(each[0], ui.Item{Title: each[1]})
			}
			return
		}
		d.Items("ask renamescene", "ask duplicatescene", "startscene", "reloadscene", "-", "deletescene")
	})
	d.Command("ask newscene", r.Left(tabHeight).Inset(2, 3), ui.Button{Color: ui.DimColor})
}

// tabsThatFit returns a run of the scenes that has the current one in it.
func (d *dock) tabsThatFit(names []string, width float64) []string {
	from, used, reached := 0, 0.0, false
	for i, name := range names {
		used += d.TabWidth(tabButton(name), 12)
		if used > width && reached {
			return names[from:i]
		}
		for ; used > width && from < i; from++ {
			used -= d.TabWidth(tabButton(names[from]), 12)
		}
		reached = reached || name == d.Doc().Name
	}
	return names[from:]
}

func (d *dock) panelOf(name string) *settings.Panel {
	switch layout := &d.shell.Settings.Layout; name {
	case "tree":
		return &layout.Tree
	case "inspector":
		return &layout.Inspector
	default:
		return &layout.Bottom
	}
}

func (d *dock) shows(name string) bool {
	p := d.panelOf(name)
	return !p.Hidden && (p != &d.shell.Settings.Layout.Bottom || d.shell.Settings.Layout.Tab == name)
}

func (d *dock) show(name string) {
	p := d.panelOf(name)
	p.Hidden = false
	if p == &d.shell.Settings.Layout.Bottom {
		d.shell.Settings.Layout.Tab = name
	}
}

// prompt gives the console the keyboard, and text to begin with.
func (d *dock) prompt(text string) {
	d.show("console")
	d.shell.console.Focus(d.Host, text)
}

// tree shows the scene tree, and returns it.
func (d *dock) tree() *panel.Tree {
	d.show("tree")
	return d.shell.current().tree
}

func (d *dock) panelTitles() []string {
	titles := []string{"Scene tree", "Inspector"}
	for _, tab := range d.shell.tabs {
		titles = append(titles, tab.Title)
	}
	return titles
}
