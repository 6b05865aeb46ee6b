package ui

// Slider shows a part from 0 to 1 as a bar behind a text. While it is held, it returns the part under the mouse and true.
func (u *UI) Slider(name string, r Rect, part float64, text string) (float64, bool) {
	t := u.Touch(name, r)
	u.Plate(r, FieldColor)
	track := r.Inset(3, 0)
	u.Plate(Rect{r.X, r.Y, 5 + part*track.W, r.H}, SelectedColor)
	u.Plate(Rect{track.X + part*track.W - 2, r.Y, 4, r.H}, AccentColor)
	u.Label(r, text, Text{Align: 0.5})
	if t.Hovered || t.Held {
		u.Outline(r, FaintColor)
	}
	return min(max((u.Mouse[0]-track.X)/track.W, 0), 1), t.Held
}
