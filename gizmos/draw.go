package gizmos

import (
	"fmt"
	"math"
	"strconv"

	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/scene"
)

var (
	lit     = geom.RGB(0xffd83d)
	neutral = geom.RGB(0xe8ebf0)
	dark    = geom.RGB(0x14161b)
)

// pen draws one gizmo in one view.
type pen struct {
	layout
	b *debugdraw.Buffer
}

func (p *pen) style(h, hot Handle, width float32) debugdraw.Style {
	color := neutral
	switch {
	case h == hot:
		color = lit
	case h != Center:
		color = geom.AxisColor(int(h-X) % 3)
	}
	return debugdraw.Style{Color: color.Fade(p.strength(h)), Width: width}
}

// Draw draws the gizmo for the view that has that ID, with one handle lit.
func (g Gizmo) Draw(b *debugdraw.Buffer, view *geom.View, hot Handle) {
	l, visible := g.in(view)
	p := pen{l, b}
	for _, h := range []Handle{PlaneX, PlaneY, PlaneZ, X, Y, Z, Center} {
		if visible {
			p.handle(h, hot)
		}
	}
}

func (p *pen) handle(h, hot Handle) {
	s, isPlane := p.style(h, hot, 2.5), h >= PlaneX && h <= PlaneZ
	switch {
	case s.Color[3] == 0 || isPlane && p.Kind != scene.Move:
	case p.Kind == scene.Rotate:
		if h == Center && h != hot {
			s.Width, s.Color = 1.5, s.Color.Fade(0.7)
		}
		for _, s := range [2]debugdraw.Style{edge(s), s} {
			p.ring(h, func(from, to geom.Vec3) { p.b.Line(from, to, s) })
		}
	case isPlane:
		corners := p.square(h)
		s.Width = 1.25
		for i := range corners {
			p.b.Line(corners[i], corners[(i+1)%4], s)
		}
		s.Color = s.Color.Fade(0.4)
		p.quad(corners, s)
	case h == Center && p.Kind == scene.Scale:
		p.cube(p.Pose.Origin, 0.075, s)
	case h == Center:
		radius := centerSize * p.size / length
		s.Width = 1.75
		for _, s := range [2]debugdraw.Style{edge(s), s} {
			p.b.Circle(p.Pose.Origin, p.view.Pose.Axes[0].Mul(radius), p.view.Pose.Axes[1].Mul(radius), s)
		}
	case p.Kind == scene.Scale:
		p.shaft(h, 0.9, s)
		p.cube(p.at(p.axis(h), 0.94), 0.06, s)
	default:
		p.cone(p.axis(h), edge(debugdraw.Style{Color: s.Color.Fade(0.5), Width: 1}))
		p.shaft(h, 0.82, s)
		s.Width = 1
		p.cone(p.axis(h), s)
	}
}

// edge is the style of what goes under a line, so that it reads over any colour.
func edge(s debugdraw.Style) debugdraw.Style {
	s.Color, s.Width = dark.Fade(0.55*float64(s.Color[3])/255), s.Width+2
	return s
}

func (p *pen) shaft(h Handle, reach float64, s debugdraw.Style) {
	p.b.Line(p.at(p.axis(h), 0.12), p.at(p.axis(h), reach), edge(s))
	p.b.Line(p.at(p.axis(h), 0.12), p.at(p.axis(h), reach), s)
}

func (p *pen) quad(c [4]geom.Vec3, s debugdraw.Style) {
	p.b.Triangle(c[0], c[1], c[2], s)
	p.b.Triangle(c[0], c[2], c[3], s)
}

func (p *pen) cone(axis geom.Vec3, s debugdraw.Style) {
	const sides, radius = 12, 0.06
	u, v := geom.Perpendiculars(axis)
	base, tip := p.at(axis, 0.8), p.at(axis, 1)
	for i := range sides {
		from := base.Add(around(u, v, 360*float64(i)/sides).Mul(radius * p.size))
		to := base.Add(around(u, v, 360*float64(i+1)/sides).Mul(radius * p.size))
		p.b.Triangle(from, to, tip, s)
		p.b.Triangle(from, to, base, s)
		p.b.Line(from, tip, s) // lines have smooth edges, and triangles do not
		p.b.Line(from, to, s)
	}
}

func (p *pen) cube(center geom.Vec3, half float64, s debugdraw.Style) {
	color := s.Color
	s.Width = 1
	for i, normal := range p.Pose.Axes {
		u, v := p.Pose.Axes[(i+1)%3].Mul(half*p.size), p.Pose.Axes[(i+2)%3].Mul(half*p.size)
		face := center.Add(normal.Mul(math.Copysign(half*p.size, -normal.Dot(p.toward))))
		for channel := range 3 {
			s.Color[channel] = uint8(float64(color[channel]) * [3]float64{0.85, 1, 0.72}[i])
		}
		p.quad([4]geom.Vec3{face.Sub(u).Sub(v), face.Add(u).Sub(v), face.Add(u).Add(v), face.Sub(u).Add(v)}, s)
		p.b.Rectangle(face, u, v, s)
	}
}

// Draw draws the handle that is held, how far it has come, and that in figures.
func (d *Drag) Draw(b *debugdraw.Buffer, view *geom.View) {
	g := d.start.Gizmo
	g.Pose.Origin = g.Pose.Origin.Add(d.Offset)
	l, visible := g.in(view)
	if !visible {
		return
	}
	p := pen{l, b}
	thin := debugdraw.Style{Color: neutral.Fade(0.8), Width: 1.25}
	if d.handle <= Z && g.Kind != scene.Rotate {
		guide := debugdraw.Style{Color: geom.AxisColor(int(d.handle - X)).Fade(0.6)}
		b.Line(p.at(p.axis(d.handle), -100), p.at(p.axis(d.handle), 100), guide)
	}
	switch g.Kind {
	case scene.Rotate:
		p.sector(d)
	case scene.Move:
		b.Line(d.start.Pose.Origin, g.Pose.Origin, thin)
		thin.Width = 5
		b.Point(d.start.Pose.Origin, thin)
		g.Draw(b, view, d.handle)
	default:
		g.Draw(b, view, d.handle)
	}
	b.Text(g.Pose.Origin, d.Reading(), debugdraw.Style{Color: lit, Offset: geom.Vec2{20, 62}, Plate: true})
}

func (p *pen) sector(d *Drag) {
	s, side, radius := p.style(d.handle, d.handle, 2.5), d.Axis.Cross(d.grabbed), radiusOf(d.handle)
	p.b.Circle(p.Pose.Origin, d.grabbed.Mul(radius*p.size), side.Mul(radius*p.size), s)
	s.Width = 1.25
	swept := math.Mod(d.Angle, 360)
	p.b.Line(p.Pose.Origin, p.at(d.grabbed, radius), s)
	p.b.Line(p.Pose.Origin, p.at(around(d.grabbed, side, swept), radius), s)
	s.Color = s.Color.Fade(0.25)
	for i := range ringSteps {
		from, to := around(d.grabbed, side, swept*float64(i)/ringSteps), around(d.grabbed, side, swept*float64(i+1)/ringSteps)
		p.b.Triangle(p.Pose.Origin, p.at(from, radius), p.at(to, radius), s)
	}
}

// Reading is the distance, angle or factor so far, in figures.
func (d *Drag) Reading() string {
	short := func(x float64) string { return strconv.FormatFloat(geom.Round(geom.Snap(x, 0.001)), 'f', -1, 64) }
	switch {
	case d.start.Kind == scene.Rotate:
		return short(d.Angle) + "°"
	case d.start.Kind == scene.Scale:
		return "× " + short(d.Factor[(d.handle-X)%3])
	case d.handle <= Z:
		return short(d.Offset.Dot(d.start.axis(d.handle))) + " m"
	}
	return fmt.Sprintf("%s, %s, %s m", short(d.Offset[0]), short(d.Offset[1]), short(d.Offset[2]))
}
