package ui

import (
	"cmp"
	"slices"
	"strings"
)

// Option is one thing to choose from a list.
type Option struct {
	Label, Icon string
	Detail      string // at its right
	Disabled    error
}

// is reports whether what a drop-down shows is that option of its list. A file is listed without its extension, beside its folder.
func (shown Option) is(o Option) bool {
	return o.Label == shown.Label || strings.HasPrefix(shown.Detail, o.Detail+"/"+o.Label+".")
}

// Select draws a closed drop-down, and opens the popup of the same name when it is clicked.
func (u *UI) Select(name string, r Rect, shown Option) {
	t, whole := u.Touch(name, r), r
	u.Plate(r, FieldColor)
	if t.Hovered {
		u.Outline(r, FaintColor)
	}
	u.Icon(r.Right(IconSize+4), "open", DimColor)
	r.Left(6)
	if shown.Icon != "" {
		u.Icon(r.Left(IconSize), shown.Icon, DimColor)
		r.Left(5)
	}
	if u.Label(r, shown.Label, Text{}) || shown.Detail != "" {
		u.Tip(whole, cmp.Or(shown.Detail, shown.Label))
	}
	if t.Clicked {
		u.Open(name)
		u.popup.current = shown
	}
}

// Choices is a popup with a short list. It returns the index of what was chosen, or -1.
func (u *UI) Choices(name string, owner Rect, count int, label func(int) string) int {
	chosen := -1
	u.Popup(name, owner, max(owner.W, 140), RowHeight*float64(min(count, 12))+10, func(r Rect) {
		options := make([]Option, count)
		for i := range options {
			options[i].Label = label(i)
		}
		chosen = u.options(r, options, false)
	})
	return chosen
}

// Search is a popup with a search field above a list. Find is asked in every
// frame in which it is open. It returns the index of what was chosen, or -1.
func (u *UI) Search(name string, owner Rect, width, height float64, hint string, find func(search string) []Option) int {
	chosen := -1
	u.Popup(name, owner, width, height, func(r Rect) {
		p := &u.popup
		if !u.Typing() && !u.Down[0] {
			u.Focus("search")
		}
		t := u.TextField("search", r.Top(RowHeight+4), &p.search, Field{Hint: hint, Icon: "search"})
		r.Top(4)
		options := find(p.search)
		if t.Edited { // Enter takes the one of that very name, or else the first
			p.cursor = max(slices.IndexFunc(options, func(o Option) bool { return strings.EqualFold(o.Label, strings.TrimSpace(p.search)) }), 0)
			p.scroll = Scroll{}
			p.scroll.Reveal(float64(p.cursor)*RowHeight, RowHeight, r.H)
		}
		if len(options) == 0 {
			u.Empty(r, "Nothing matches.")
			return
		}
		chosen = u.options(r, options, true)
		if t.Entered && options[p.cursor].Disabled == nil {
			chosen = p.cursor
			u.ClosePopup()
		}
	})
	return chosen
}

func (u *UI) options(r Rect, options []Option, icons bool) int {
	p, chosen := &u.popup, -1
	if now := p.current; now.Label != "" {
		p.current = Option{}
		p.cursor = max(slices.IndexFunc(options, now.is), 0)
		p.scroll.Reveal(float64(p.cursor)*RowHeight, RowHeight, r.H)
	}
	for key, by := range map[string]int{"Up": -1, "Down": 1} {
		if string(u.Key.Key) == key && u.TakeKey(u.Key.Key) {
			p.cursor = (p.cursor + by + len(options)) % len(options)
			p.scroll.Reveal(float64(p.cursor)*RowHeight, RowHeight, r.H)
		}
	}
	p.cursor = max(min(p.cursor, len(options)-1), 0)
	if len(options) > 0 && u.TakeKey("Enter") {
		chosen = p.cursor
	}
	u.Scrolled("list", r, &p.scroll, RowHeight*float64(len(options)), func(content Rect) {
		u.Rows(content, len(options), RowHeight, func(i int, row Rect) {
			o := options[i]
			t, color := u.TouchAs(o.Label, i, row), TextColor
			if i == p.cursor && o.Disabled == nil {
				u.Plate(row, SelectedColor)
			} else if t.Hovered || i == p.cursor {
				u.Plate(row, HoverColor)
			}
			if o.Disabled != nil {
				color, o.Detail = DimColor.Fade(0.8), o.Disabled.Error()
			} else if t.Clicked {
				chosen = i
			}
			row = row.Inset(6, 0)
			if icons {
				u.Icon(row.Left(IconSize), o.Icon, DimColor)
				row.Left(Gap)
			}
			u.Label(row.Left(u.Width(o.Label, Regular)+2*Gap), o.Label, Text{Color: color})
			u.Label(row, o.Detail, Text{Color: DimColor, Align: 1})
		})
	})
	if chosen >= 0 {
		u.ClosePopup()
	}
	return chosen
}
