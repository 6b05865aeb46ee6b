package ui

import "plinth/engine/geom"

// Rect is in points from the window's top left. Layouts cut pieces off its sides.
type Rect struct{ X, Y, W, H float64 }

// Left cuts a piece off r and returns it; so do Right, Top and Bottom.
func (r *Rect) Left(w float64) Rect {
	w = min(w, r.W)
	r.X, r.W = r.X+w, r.W-w
	return Rect{r.X - w, r.Y, w, r.H}
}

// Right cuts from the right.
func (r *Rect) Right(w float64) Rect {
	w = min(w, r.W)
	r.W -= w
	return Rect{r.X + r.W, r.Y, w, r.H}
}

// Top cuts from the top. It may cut more than there is, as a scrolled list does.
func (r *Rect) Top(h float64) Rect {
	r.Y, r.H = r.Y+h, r.H-h
	return Rect{r.X, r.Y - h, r.W, h}
}

// Bottom cuts from the bottom.
func (r *Rect) Bottom(h float64) Rect {
	h = min(h, r.H)
	r.H -= h
	return Rect{r.X, r.Y + r.H, r.W, h}
}

// Inset shrinks r on both sides of each axis.
func (r Rect) Inset(x, y float64) Rect {
	return Rect{r.X + x, r.Y + y, max(r.W-2*x, 0), max(r.H-2*y, 0)}
}

// Centered returns a rectangle of that size round r's middle.
func (r Rect) Centered(w, h float64) Rect { return Rect{r.X + (r.W-w)/2, r.Y + (r.H-h)/2, w, h} }

// Holds reports whether a point is inside.
func (r Rect) Holds(p geom.Vec2) bool {
	return p[0] >= r.X && p[0] < r.X+r.W && p[1] >= r.Y && p[1] < r.Y+r.H
}

// Intersect has no positive size if the two do not meet.
func (r Rect) Intersect(other Rect) Rect {
	x, y := max(r.X, other.X), max(r.Y, other.Y)
	return Rect{x, y, min(r.X+r.W, other.X+other.W) - x, min(r.Y+r.H, other.Y+other.H) - y}
}
