package ui

import (
	"hash/crc32"

	"github.com/inkyblackness/imgui-go/v4"

	"plinth/engine/geom"
	"plinth/engine/input"
)

// Touch is what the mouse does to a widget in this frame.
type Touch struct {
	Hovered bool
	Pressed bool // the left button went down on it
	Double  bool // for the second time
	Held    bool
	Dragged bool // it is held, and the mouse has moved
	Clicked bool // the button came up on it
	Menu    bool // the right button came up on it
}

// idOf keeps what ImGui would read as markup out of an ID.
func idOf(path string) int { return int(int32(crc32.ChecksumIEEE([]byte(path)))) }

// Touch makes r a widget that draws nothing. Widgets must not overlap.
func (u *UI) Touch(name string, r Rect) Touch { return u.TouchAs(name, 0, r) }

// TouchAs is Touch for widgets that may share a name, as entities do. Key tells them apart.
func (u *UI) TouchAs(name string, key int, r Rect) (t Touch) {
	from, to := u.corners(r)
	if to.X <= from.X || to.Y <= from.Y {
		return t
	}
	imgui.PushIDInt(idOf(u.record(name, r)) + key)
	defer imgui.PopID()
	imgui.SetCursorScreenPos(from)
	t.Clicked = imgui.InvisibleButton("touch", to.Minus(from))
	t.Hovered, t.Held, t.Pressed = imgui.IsItemHovered(), imgui.IsItemActive(), imgui.IsItemActivated()
	t.Double = t.Pressed && u.DoubleClick()
	t.Dragged = t.Held && imgui.IsMouseDragging(int(input.Left), 4*u.Scale)
	t.Menu = t.Hovered && imgui.IsMouseReleased(int(input.Right))
	return t
}

// DoubleClick reports whether the left button has just gone down for the second time.
func (u *UI) DoubleClick() bool { return imgui.IsMouseDoubleClicked(int(input.Left)) }

// Button is how a button looks.
type Button struct {
	Label, Icon string
	Tip, Key    string
	Disabled    error // why it cannot be used
	On          bool
	Raised      bool       // it has a plate even when the mouse is elsewhere
	Primary     bool       // it is what Enter does
	ID          int        // tells apart buttons of the same name
	Color       geom.Color // of its icon and label, if not the usual
}

// ButtonWidth returns the width that a button needs.
func (u *UI) ButtonWidth(b Button) float64 {
	width := 2*Gap + u.Width(b.Label, Regular)
	if b.Icon != "" && b.Label != "" {
		return width + IconSize + 5
	}
	return max(width, RowHeight+2)
}

// Button reports whether it was clicked.
func (u *UI) Button(name string, r Rect, b Button) bool {
	t, color := u.TouchAs(name, b.ID, r), TextColor
	lit := (t.Hovered || t.Held) && b.Disabled == nil
	switch {
	case b.Primary && b.Disabled == nil:
		color := geom.RGB(0x3572d6)
		if lit {
			color = geom.RGB(0x4584ea)
		}
		u.Plate(r, color)
	case b.On:
		u.Plate(r, SelectedColor)
	case lit:
		u.Plate(r, geom.Color{255, 255, 255, 38})
	case b.Raised:
		u.Plate(r, geom.Color{255, 255, 255, 18})
	}
	if b.Disabled != nil {
		color = FaintColor
	} else if b.Color != (geom.Color{}) && !lit {
		color = b.Color
	}
	if b.Label == "" {
		u.Icon(r, b.Icon, color)
	} else {
		content := r.Centered(min(u.ButtonWidth(b)-2*Gap, r.W-Gap)+0.5, r.H)
		if b.Icon != "" {
			u.Icon(content.Left(IconSize), b.Icon, color)
			content.Left(5)
		}
		u.Label(content, b.Label, Text{Color: color})
	}
	if t.Hovered {
		u.tipWith(r, b.Tip, b.Key, b.Disabled)
	}
	return t.Clicked && b.Disabled == nil
}

// Checkbox has its box at the left of r, and reports whether it was clicked.
func (u *UI) Checkbox(name string, r Rect, label string, on, mixed bool) bool {
	t := u.Touch(name, r)
	box := r.Left(IconSize+2).Centered(IconSize+2, IconSize+2)
	switch {
	case mixed:
		u.Plate(box, FieldColor)
		u.Icon(box, "remove", DimColor)
	case on:
		u.Plate(box, geom.RGB(0x3572d6))
		u.Icon(box, "check", geom.RGB(0xffffff))
	default:
		u.Plate(box, FieldColor)
		u.Outline(box, LineColor)
	}
	if t.Hovered {
		u.Outline(box, FaintColor)
	}
	r.Left(6)
	u.Label(r, label, Text{})
	return t.Clicked
}

// TabWidth returns the width that Tab takes.
func (u *UI) TabWidth(look Button, spare float64) float64 {
	width := min(u.Width(look.Label, Regular), 180) + 2*Gap + spare
	if look.Icon != "" {
		width += IconSize + Gap + 3
	}
	return width
}

// Tab draws one tab, and cuts its width off the left of strip. Spare is left at its right end, for a button.
func (u *UI) Tab(strip *Rect, look Button, spare float64) (Touch, Rect) {
	current := look.On
	r, color := strip.Left(u.TabWidth(look, spare)), DimColor
	if current {
		u.Fill(r, PanelColor)
		u.Fill(Rect{r.X, r.Y, r.W, 2}, AccentColor)
	}
	end := r.Right(spare)
	t := u.Touch(look.Label, r)
	if t.Hovered {
		u.tipWith(r, look.Tip, look.Key, nil)
	}
	if current || t.Hovered {
		color = TextColor
	}
	r.Left(Gap)
	if look.Icon != "" {
		u.Icon(r.Left(IconSize+2), look.Icon, color)
		r.Left(5)
	}
	u.Label(r, look.Label, Text{Color: color})
	return t, end
}
