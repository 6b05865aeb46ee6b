package icons

import (
	"image"
	"image/color"
	"math"

	"golang.org/x/image/vector"
)

// pen draws on a mask in a square of 24 units.
type pen struct{ mask *image.Alpha }

// fill fills the polygon x0, y0, x1, y1 and so on, with an opacity from 0 to 1.
func (p *pen) fill(opacity float64, xy ...float64) {
	size := p.mask.Rect.Dx()
	r, scale := vector.NewRasterizer(size, size), float64(size)/24
	r.MoveTo(float32(xy[0]*scale), float32(xy[1]*scale))
	for i := 2; i < len(xy); i += 2 {
		r.LineTo(float32(xy[i]*scale), float32(xy[i+1]*scale))
	}
	r.ClosePath()
	r.Draw(p.mask, p.mask.Rect, image.NewUniform(color.Alpha{uint8(255 * opacity)}), image.Point{})
}

// stroke draws a line through the points, with round ends.
func (p *pen) stroke(xy ...float64) {
	const half = 0.9
	for i := 2; i < len(xy); i += 2 {
		heading := math.Atan2(xy[i+1]-xy[i-1], xy[i]-xy[i-2]) * 180 / math.Pi
		p.fill(1, append(arc(xy[i-2], xy[i-1], half, half, heading+90, heading+270), arc(xy[i], xy[i+1], half, half, heading-90, heading+90)...)...)
	}
}

// arc returns points on an ellipse, by degrees clockwise from its right.
func arc(x, y, rx, ry, from, to float64) (xy []float64) {
	const steps = 20
	for i := range steps + 1 {
		sin, cos := math.Sincos((from + (to-from)*float64(i)/steps) * math.Pi / 180)
		xy = append(xy, x+rx*cos, y+ry*sin)
	}
	return xy
}
