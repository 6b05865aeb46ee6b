package ui

import (
	"github.com/inkyblackness/imgui-go/v4"
)

// MenuBar lays out the menus that body makes, in r.
func (u *UI) MenuBar(r Rect, body func()) {
	from, to := u.corners(r)
	imgui.PushStyleVarVec2(imgui.StyleVarFramePadding, imgui.Vec2{Y: (to.Y - from.Y - u.fonts.size) / 2})
	u.window("menus", r, bareWindow|imgui.WindowFlagsMenuBar, func() {
		if imgui.BeginMenuBar() {
			imgui.PushStyleVarVec2(imgui.StyleVarItemSpacing, imgui.Vec2{X: u.px(9), Y: to.Y - from.Y - u.fonts.size})
			imgui.Dummy(imgui.Vec2{X: 1})
			u.Scope("Menu", body)
			imgui.PopStyleVar()
			imgui.EndMenuBar()
		}
	})
	imgui.PopStyleVar()
}

// Menu is a menu in the bar. Its title is the program's own text.
func (u *UI) Menu(title string, body func()) {
	at := imgui.CursorScreenPos()
	u.record(title, Rect{float64(at.X) / u.Scale, u.clip.Y, u.Width(title, Regular) + Gap, u.clip.H})
	if imgui.BeginMenu(title) {
		u.items(title, body)
		imgui.EndMenu()
	}
}

// Submenu is a menu inside a menu. Its title is the program's own text.
func (u *UI) Submenu(title string, body func()) {
	r := u.menuRow(u.Width(title, Regular) + 4*RowHeight)
	u.record(title, r)
	spare := u.px(RowHeight) - u.fonts.size
	imgui.SetCursorScreenPos(u.at(r.X, r.Y).Plus(imgui.Vec2{Y: float32(int(spare / 2))}))
	imgui.PushStyleVarVec2(imgui.StyleVarItemSpacing, imgui.Vec2{Y: spare})
	for _, id := range []imgui.StyleColorID{imgui.StyleColorText, imgui.StyleColorHeader, imgui.StyleColorHeaderHovered, imgui.StyleColorHeaderActive} {
		imgui.PushStyleColor(id, imgui.Vec4{}) // ImGui brings the behaviour; the row is drawn below, like the others
	}
	open := imgui.BeginMenu(title)
	imgui.PopStyleColorV(4)
	imgui.PopStyleVar()
	if open {
		u.items(title, body)
		imgui.EndMenu()
	}
	if open || u.Over(r) {
		u.Plate(r, SelectedColor)
	}
	imgui.SetCursorScreenPos(u.at(r.X, r.Y+r.H))
	u.Icon(r.Right(RowHeight), "closed", DimColor)
	r.Left(RowHeight + 6)
	u.Label(r, title, Text{})
}

// ContextMenu shows body, if the popup of that name is open, where the mouse was when it opened.
func (u *UI) ContextMenu(name string, body func()) {
	imgui.PushIDInt(idOf(u.path + name))
	defer imgui.PopID()
	p := &u.popup
	if p.outside == u.path+name {
		p.outside = ""
		imgui.SetNextWindowPos(p.inside)
	}
	if imgui.BeginPopupV("popup", imgui.WindowFlagsNoMove|imgui.WindowFlagsNoNav) {
		u.items(name, body)
		// ImGui places it once, which is before its items have said how wide they are.
		at, last := imgui.WindowPos(), u.at(u.Screen.W, u.Screen.H).Minus(imgui.WindowSize())
		if to := (imgui.Vec2{X: min(at.X, max(last.X, 0)), Y: min(at.Y, max(last.Y, 0))}); to != at {
			p.outside, p.inside, u.again = u.path+name, to, true
		}
		imgui.EndPopup()
	}
}

// items fills a menu, which is as wide as its items asked for in the frame before.
func (u *UI) items(name string, body func()) {
	p, outer, path := &u.popup, u.popup.width, u.path+name
	if p.widths == nil {
		p.widths = map[string]float64{}
	}
	needed := 150.0
	p.width = &needed
	imgui.PushStyleVarVec2(imgui.StyleVarItemSpacing, imgui.Vec2{})
	imgui.Dummy(imgui.Vec2{X: u.px(p.widths[path])})
	u.fill(name, body)
	imgui.PopStyleVar()
	p.width = outer
	if needed != p.widths[path] || imgui.WindowWidth() < u.px(needed) {
		p.widths[path], u.again = needed, u.again || needed < u.Screen.W-2*Gap
	}
}

func (u *UI) menuRow(width float64) Rect {
	*u.popup.width = max(*u.popup.width, min(width, 560))
	r := u.rectOf(imgui.CursorScreenPos(), imgui.ContentRegionAvail())
	r.W, r.H = min(r.W, u.popup.widths[u.path[:len(u.path)-1]]), RowHeight
	r.W = max(r.W, 1)
	return r
}

// Item is one line of a menu.
type Item struct {
	Title, Icon, Key string
	Checked          bool
	Disabled         error // why it cannot be chosen
	ID               int   // tells apart items of the same title
}

// MenuItem reports whether the item was chosen, which closes the menu.
func (u *UI) MenuItem(item Item) bool {
	r := u.menuRow(u.Width(item.Title, Regular) + u.Width(item.Key, Regular) + 3*RowHeight)
	t, color, icon := u.TouchAs(item.Title, item.ID, r), TextColor, DimColor
	if item.Disabled != nil {
		color, icon = FaintColor, FaintColor
		if t.Hovered {
			u.tipWith(r, "", "", item.Disabled)
		}
	} else if t.Hovered {
		u.Plate(r, SelectedColor)
	}
	if item.Checked {
		item.Icon, icon = "check", AccentColor
	}
	u.Icon(r.Left(RowHeight+6), item.Icon, icon)
	r.Right(Gap)
	u.Label(r.Right(u.Width(item.Key, Regular)+1), item.Key, Text{Color: DimColor.Fade(float64(color[1]) / float64(TextColor[1]))})
	u.Label(r, item.Title, Text{Color: color})
	chosen := t.Clicked && item.Disabled == nil
	if chosen {
		u.ClosePopup()
	}
	return chosen
}

// Separator parts the items of a menu.
func (u *UI) Separator() {
	r := u.menuRow(0)
	imgui.Dummy(imgui.Vec2{Y: u.px(9)})
	u.Fill(Rect{r.X + 4, r.Y + 4, r.W - 8, 1}, LineColor)
}
