package gizmos

import (
	"fmt"
	"math"

	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/scene"
)

// Rect is the gizmo that moves, turns and resizes a rectangle, in an orthographic view that looks along -Z.
type Rect struct {
	Pivot    geom.Vec3 // what it turns about
	Angle    float64   // of its own X, from the world's
	Min, Max geom.Vec2 // along its own axes, from the pivot
}

// Grip is a part of a Rect.
type Grip struct {
	Kind scene.Motions // one of them, or none
	side [2]int        // of a resize: -1, 0 or 1 along each of its axes
}

// Sizes on screen, in points.
const (
	edgeReach  = 6
	cornerSize = 4
	knobStalk  = 26
)

func (r *Rect) frame() geom.Affine {
	m := geom.Turn(geom.Axis(2), r.Angle)
	m.Origin = r.Pivot
	return m
}

// own returns where a pixel lies along the rectangle's axes.
func (r *Rect) own(view *geom.View, pixel geom.Vec2) geom.Vec2 {
	return new(new(r.frame()).Transposed()).Vector(view.Unproject(pixel, 0).Sub(r.Pivot)).Vec2()
}

// side returns the middle of a side, a corner, or the middle of the whole.
func (r *Rect) side(s [2]int) (p geom.Vec2) {
	for i := range p {
		p[i] = [3]float64{r.Min[i], (r.Min[i] + r.Max[i]) / 2, r.Max[i]}[s[i]+1]
	}
	return p
}

func point(view *geom.View) float64 { return view.PixelAt(0) * view.Scale }

func (r *Rect) knob(view *geom.View) geom.Vec2 {
	return r.side([2]int{0, 1}).Add(geom.Vec2{0, knobStalk * point(view)})
}

// Hit returns what is under a pixel. However small the rectangle is, its middle moves it.
func (r *Rect) Hit(view *geom.View, pixel geom.Vec2) (g Grip) {
	p, reach := r.own(view, pixel), edgeReach*point(view)
	if p.Sub(r.knob(view)).Len() <= 1.5*reach {
		return Grip{Kind: scene.Rotate}
	}
	for i, x := range p {
		switch inward := min(reach, (r.Max[i]-r.Min[i])/6); {
		case x < r.Min[i]-reach || x > r.Max[i]+reach:
			return Grip{}
		case x < r.Min[i]+inward:
			g.side[i] = -1
		case x > r.Max[i]-inward:
			g.side[i] = 1
		}
	}
	g.Kind = scene.Scale
	if g.side == [2]int{} {
		g.Kind = scene.Move
	}
	return g
}

// Draw draws it for the view of that number, with one part lit.
func (r *Rect) Draw(b *debugdraw.Buffer, view *geom.View, hot Grip) {
	frame := r.frame()
	at := func(p geom.Vec2) geom.Vec3 {
		pixel, _ := view.Project(frame.Point(p.Vec3(0)))
		return pixel.Mul(1 / view.Scale).Vec3(0)
	}
	pen := func(on bool, width float32) debugdraw.Style {
		color := rectColor
		if on {
			color = lit
		}
		return debugdraw.Style{Color: color, Width: width, Screen: true}
	}
	dot := func(p geom.Vec2, on bool) {
		rim := pen(false, 2*cornerSize+4)
		rim.Color = dark
		b.Point(at(p), rim)
		b.Point(at(p), pen(on, 2*cornerSize+1))
	}
	corners := [4][2]int{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}
	for i, c := range corners {
		next := corners[(i+1)%4]
		on := hot.Kind == scene.Move || hot.side == [2]int{(c[0] + next[0]) / 2, (c[1] + next[1]) / 2}
		b.Line(at(r.side(c)), at(r.side(next)), pen(on, 1.75))
	}
	b.Line(at(r.side([2]int{0, 1})), at(r.knob(view)), pen(hot.Kind == scene.Rotate, 1.25))
	dot(r.knob(view), hot.Kind == scene.Rotate)
	for _, c := range corners {
		dot(r.side(c), hot.side == c)
	}
	b.Circle(at(geom.Vec2{}), geom.Vec3{cornerSize}, geom.Vec3{0, cornerSize}, pen(false, 1.25))
}

var rectColor = geom.RGB(0x6ea8fe)

// RectDrag is one use of a grip. Its exported fields are the whole motion since it began.
type RectDrag struct {
	Grip
	Offset geom.Vec3
	Angle  float64     // about Z
	Factor geom.Vec3   // along Axes
	Axes   geom.Affine // its origin stays in place

	start   Rect
	view    geom.View
	grabbed geom.Vec2
	turned  float64 // the angle before snapping
}

// Begin grabs what Hit found at a pixel.
func (r *Rect) Begin(view *geom.View, g Grip, pixel geom.Vec2) *RectDrag {
	d := &RectDrag{Grip: g, Factor: geom.Vec3{1, 1, 1}, Axes: r.frame(), start: *r, view: *view, grabbed: r.own(view, pixel)}
	if g.Kind == scene.Scale {
		d.Axes.Origin = d.Axes.Point(r.side([2]int{-g.side[0], -g.side[1]}).Vec3(0))
	}
	return d
}

// Update follows the cursor. It is the sides, and not the pivot, that go to the grid. With even, a resize keeps the proportions.
func (d *RectDrag) Update(pixel geom.Vec2, steps Steps, even bool) {
	r, frame := &d.start, d.start.frame()
	p, square := r.own(&d.view, pixel), math.Abs(math.Remainder(r.Angle, 90)) < 1e-6
	moved, fine := p.Sub(d.grabbed), math.Pow(10, math.Floor(math.Log10(d.view.PixelAt(0))))
	// snap takes a distance that begins at a place on the grid's axis.
	snap := func(from, distance float64) float64 {
		if steps.Grid == 0 {
			return geom.Snap(distance, fine)
		}
		return geom.Snap(from+distance, steps.Grid) - from
	}
	switch d.Kind {
	case scene.Rotate:
		d.turned += math.Remainder(geom.Atan2(p[1], p[0])-geom.Atan2(d.grabbed[1], d.grabbed[0])-d.turned, 360)
		d.Angle = geom.Snap(d.turned, max(steps.Angle, 0.1))
	case scene.Move:
		from := r.Pivot
		if square {
			from = new(geom.Box{Min: r.Min.Vec3(0), Max: r.Max.Vec3(0)}).Mapped(&frame).Min
		}
		way := frame.Vector(moved.Vec3(0))
		d.Offset = geom.Vec3{snap(from[0], way[0]), snap(from[1], way[1])}
	default:
		for i, side := range d.side {
			if side == 0 {
				continue
			}
			size, fixed := r.Max[i]-r.Min[i], 0.0
			if square {
				fixed = d.Axes.Origin.Dot(frame.Axes[i]) * float64(side)
			}
			d.Factor[i] = max(size+snap(fixed+size, moved[i]*float64(side)), min(max(steps.Grid, fine), size)) / size
		}
		if even {
			factor := max(d.Factor[0]*math.Abs(float64(d.side[0])), d.Factor[1]*math.Abs(float64(d.side[1])))
			d.Factor = geom.Vec3{factor, factor, 1}
		}
	}
}

// Reading says how far the drag has come.
func (d *RectDrag) Reading() string {
	shown := func(x float64) float64 { return geom.Round(geom.Snap(x, 1e-4)) }
	switch size := d.start.Max.Sub(d.start.Min); d.Kind {
	case scene.Rotate:
		return fmt.Sprintf("%g°", geom.Round(d.Angle))
	case scene.Move:
		return fmt.Sprintf("X %g   Y %g", shown(d.Offset[0]), shown(d.Offset[1]))
	default:
		return fmt.Sprintf("%g × %g", shown(size[0]*d.Factor[0]), shown(size[1]*d.Factor[1]))
	}
}
