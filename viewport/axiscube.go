package viewport

import (
	"cmp"
	"math"
	"slices"

	"plinth/engine/debugdraw"
	"plinth/engine/geom"
)

// The axis cube's sizes, in points.
const (
	cubeInset = 56
	cubeHalf  = 10
	knobReach = 33
	knobSize  = 18
)

// axisCube shows which way a camera looks, and turns it on a click. It works in points.
type axisCube struct {
	camera  *Camera
	width   float64 // of the viewport
	mouse   geom.Vec2
	hovered bool // the mouse is over the viewport, and free
}

func (v *Viewport) axisCube() axisCube {
	return axisCube{&v.Camera, v.Size[0] / v.Scale, v.in.Mouse.Mul(1 / v.Scale), v.in.Over && v.drag == nil}
}

// knob is one end of an axis. A click on it looks from there.
type knob struct {
	axis     int
	negative bool
	at       geom.Vec3 // points; z is toward the viewer
}

func (c axisCube) center() geom.Vec3 {
	return geom.Vec3{c.width - cubeInset, cubeInset - 6}
}

// axes returns the world's axes on screen.
func (c axisCube) axes() [3]geom.Vec3 {
	pose := c.camera.pose()
	axes := pose.Transposed().Axes
	for i := range axes {
		axes[i][1] = -axes[i][1]
	}
	return axes
}

// knobs are sorted from back to front.
func (c axisCube) knobs() (all []knob) {
	for i, axis := range c.axes() {
		reach := axis.Mul(knobReach)
		all = append(all, knob{i, false, c.center().Add(reach)}, knob{i, true, c.center().Sub(reach)})
	}
	slices.SortStableFunc(all, func(a, b knob) int { return cmp.Compare(a.at[2], b.at[2]) })
	return all
}

// hit returns the knob under the mouse, or whether the mouse is on the cube or its caption.
func (c axisCube) hit() (hot *knob, onCube bool) {
	if !c.hovered {
		return nil, false
	}
	for _, k := range c.knobs() {
		if k.at.Vec2().Sub(c.mouse).Len() <= knobSize/2+1 {
			hot = &k
		}
	}
	from := c.mouse.Sub(c.center().Vec2())
	return hot, hot == nil && (from.Len() < 1.5*cubeHalf || math.Abs(from[0]) < 44 && math.Abs(from[1]-cubeInset) < 10)
}

func (c axisCube) click() bool {
	hot, onCube := c.hit()
	if hot != nil {
		c.camera.Face(hot.axis, hot.negative != (hot.at[2] > knobReach-0.01)) // a second click looks from the other end
	}
	c.camera.Ortho = c.camera.Ortho != onCube
	return hot != nil || onCube
}

func (c axisCube) draw(b *debugdraw.Buffer) {
	pen := func(color geom.Color, width float32) debugdraw.Style {
		return debugdraw.Style{Color: color, Width: width, Screen: true, Center: true}
	}
	hot, onCube := c.hit()
	center, axes, light := c.center(), c.axes(), 0.78
	if onCube {
		light = 1
	}
	for i, k := range c.knobs() {
		for j := 0; i == 3 && j < 3; j++ { // the cube, between the knobs behind it and those in front
			face := center.Add(axes[j].Mul(math.Copysign(cubeHalf, axes[j][2])))
			p, q := axes[(j+1)%3].Mul(cubeHalf), axes[(j+2)%3].Mul(cubeHalf)
			grey := uint8(light * [3]float64{190, 245, 150}[j])
			s := pen(geom.Color{grey, grey, grey + 8, 255}, 1)
			b.Triangle(face.Sub(p).Sub(q), face.Add(p).Sub(q), face.Add(p).Add(q), s)
			b.Triangle(face.Sub(p).Sub(q), face.Sub(p).Add(q), face.Add(p).Add(q), s)
			b.Rectangle(face, p, q, s)
		}
		color := geom.AxisColor(k.axis)
		if hot != nil && *hot == k {
			b.Point(k.at, pen(plainColor, knobSize+3))
		}
		if k.negative {
			b.Point(k.at, pen(color.Fade(0.8), knobSize-4))
			b.Point(k.at, pen(badgeColor, knobSize-7))
			continue
		}
		b.Line(center.Add(axes[k.axis].Mul(cubeHalf)), k.at, pen(color, 2))
		b.Point(k.at, pen(color, knobSize))
		b.Text(k.at, "XYZ"[k.axis:k.axis+1], pen(geom.RGB(0x14161b), 0))
	}
	caption := "Perspective"
	if c.camera.Ortho {
		caption = "Orthographic"
	}
	s := pen(plainColor.Fade(light), 0)
	s.Plate = true
	b.Text(center.Add(geom.Vec3{0, cubeInset}), caption, s)
}
