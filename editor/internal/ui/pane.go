package ui

import (
	"github.com/inkyblackness/imgui-go/v4"

	"plinth/engine/input"
	"plinth/internal/logging"
)

const bareWindow = imgui.WindowFlagsNoDecoration | imgui.WindowFlagsNoMove | imgui.WindowFlagsNoSavedSettings |
	imgui.WindowFlagsNoScrollWithMouse | imgui.WindowFlagsNoNav

// Root covers the screen with the window that all panels lie in. It paints nothing: the screen is cleared to PanelColor.
func (u *UI) Root(body func()) {
	u.window("root", u.Screen, bareWindow|imgui.WindowFlagsNoBringToFrontOnFocus|imgui.WindowFlagsNoBackground, body)
}

// Overlay draws body above the panels. The mouse goes through it.
func (u *UI) Overlay(name string, body func()) {
	u.window(name, u.Screen, bareWindow|imgui.WindowFlagsNoInputs|imgui.WindowFlagsNoBackground|imgui.WindowFlagsNoFocusOnAppearing, body)
}

func (u *UI) window(name string, r Rect, flags imgui.WindowFlags, body func()) {
	from, to := u.corners(r)
	imgui.SetNextWindowPos(from)
	imgui.SetNextWindowSize(to.Minus(from))
	imgui.PushFont(u.fonts.fonts[Regular])
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, imgui.Vec2{})
	imgui.BeginV(name, nil, flags)
	imgui.PopStyleVar()
	u.clipped(r, body)
	imgui.End()
	imgui.PopFont()
}

// clipped runs the body of a window or a pane. A panic stops there, so that ImGui's Begin and End calls still pair up.
func (u *UI) clipped(r Rect, body func()) {
	outer, path := u.clip, u.path
	u.clip = r
	if err := logging.Catch(func() error {
		body()
		return nil
	}); err != nil {
		u.fault = err
		u.Empty(r, "This cannot be shown, because of a fault in the program. The console has the details.")
	}
	u.clip, u.path = outer, path
}

// Fault returns the last panic in the frame, or nil.
func (u *UI) Fault() error { return u.fault }

// Pane gives body a scope, and clips it to r.
func (u *UI) Pane(name string, r Rect, body func()) {
	from, to := u.corners(r)
	if to.X <= from.X || to.Y <= from.Y {
		return
	}
	imgui.SetCursorScreenPos(from)
	if imgui.BeginChildV(u.record(name, r), to.Minus(from), false, bareWindow|imgui.WindowFlagsNoBackground) {
		u.Scope(name, func() { u.clipped(r.Intersect(u.clip), body) })
	}
	imgui.EndChild()
}

// Over reports whether the mouse is over r, and no popup covers or blocks it. It holds during another widget's drag too.
func (u *UI) Over(r Rect) bool {
	return r.Intersect(u.clip).Holds(u.Mouse) &&
		imgui.IsWindowHoveredV(imgui.HoveredFlagsChildWindows|imgui.HoveredFlagsNoPopupHierarchy|imgui.HoveredFlagsAllowWhenBlockedByActiveItem)
}

// Shows reports whether any of r is in view.
func (u *UI) Shows(r Rect) bool { return r.Intersect(u.clip).H > 0 }

// Scroll is how far a pane is scrolled, in points. ImGui's own offsets are too coarse for a million rows.
type Scroll struct {
	Offset float64
	grab   float64
}

// Reveal scrolls as little as brings a row into a pane of that height.
func (s *Scroll) Reveal(top, height, pane float64) {
	s.Offset = min(max(s.Offset, top+height-pane), top)
}

// Scrolled is a pane whose content is height points tall. Body gets all of the content's rectangle.
func (u *UI) Scrolled(name string, r Rect, s *Scroll, height float64, body func(content Rect)) {
	u.Pane(name, r, func() {
		if u.Over(r) {
			s.Offset -= u.Wheel * 3 * RowHeight
		}
		hidden := max(height-r.H, 0)
		s.Offset = min(max(s.Offset, 0), hidden)
		if hidden > 0 {
			u.scrollbar(r.Right(10), s, hidden)
		}
		body(Rect{r.X, r.Y - s.Offset, r.W, max(height, r.H)})
	})
}

func (u *UI) scrollbar(track Rect, s *Scroll, hidden float64) {
	length := min(max(track.H*track.H/(track.H+hidden), 28), track.H/1.2)
	travel := track.H - length
	t, color := u.Touch("scrollbar", track), LineColor
	if from := u.Mouse[1] - track.Y - travel*s.Offset/hidden; t.Pressed {
		s.grab = from
		if from < 0 || from > length {
			s.grab = length / 2
		}
	}
	if t.Held {
		s.Offset = min(max((u.Mouse[1]-track.Y-s.grab)/travel, 0), 1) * hidden
	}
	if t.Held || t.Hovered {
		color = FaintColor
	}
	u.Plate(Rect{track.X, track.Y + travel*s.Offset/hidden, track.W, length}.Inset(2, 2), color)
}

// Rows calls row for those of count rows that are in view, in order.
func (u *UI) Rows(content Rect, count int, height float64, row func(i int, r Rect)) {
	for i := max(int((u.clip.Y-content.Y)/height), 0); i < count; i++ {
		r := Rect{content.X, content.Y + float64(i)*height, content.W, height}
		if r.Y >= u.clip.Y+u.clip.H {
			break
		}
		row(i, r)
	}
}

// Splitter is the gap between two panels. It reports whether it is being dragged.
func (u *UI) Splitter(name string, r Rect) bool {
	t, color, cursor := u.Touch(name, r), ChromeColor, imgui.MouseCursorResizeNS
	if r.W < r.H {
		cursor = imgui.MouseCursorResizeEW
	}
	if t.Hovered || t.Held {
		color = AccentColor.Fade(0.7)
		imgui.SetMouseCursor(cursor)
	}
	u.Fill(r, color)
	return t.Held && !u.Pressed[input.Left]
}
