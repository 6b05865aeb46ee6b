package component

import (
	"math"

	"plinth/engine/geom"
)

// Gradient is a colour that changes from 0 to 1. Its stops may be in any order. With the tag show:"gradient" it has an editor.
type Gradient []ColorStop

// ColorStop is one colour of a Gradient.
type ColorStop struct {
	At    float64    `range:"0,1" step:"0.005" help:"0 is the start, and 1 the end."`
	Color geom.Color `help:"The colour there."`
}

// At mixes the stops on either side, in sRGB. Beyond the last it keeps that one's colour, and without any it is white.
func (g Gradient) At(x float64) (c geom.Color) {
	if len(g) == 0 {
		return geom.RGB(0xffffff)
	}
	a, b, part := around(len(g), func(i int) float64 { return g[i].At }, x)
	for i := range c {
		c[i] = uint8(math.Round(float64(g[a].Color[i])*(1-part) + float64(g[b].Color[i])*part))
	}
	return c
}

// Curve is a factor that changes from 0 to 1. Its points may be in any order. With the tag show:"curve" it has an editor.
type Curve []CurvePoint

// CurvePoint is one point of a Curve.
type CurvePoint struct {
	At    float64 `range:"0,1" step:"0.005" help:"0 is the start, and 1 the end."`
	Value float64 `range:"0,1000" step:"0.005" help:"The factor there."`
}

// At joins the points on either side by a straight line. Beyond the last it keeps that one's value, and without any it is 1.
func (c Curve) At(x float64) float64 {
	if len(c) == 0 {
		return 1
	}
	a, b, part := around(len(c), func(i int) float64 { return c[i].At }, x)
	return c[a].Value*(1-part) + c[b].Value*part
}

// around finds the nearest of n places on each side of x, and how far x is from the first to the second.
func around(n int, place func(int) float64, x float64) (before, after int, part float64) {
	before, after = -1, -1
	for i := range n {
		if at := place(i); at <= x && (before < 0 || at >= place(before)) {
			before = i
		} else if at > x && (after < 0 || at < place(after)) {
			after = i
		}
	}
	if before < 0 || after < 0 {
		return max(before, after), max(before, after), 0
	}
	return before, after, (x - place(before)) / (place(after) - place(before))
}
