package blockout

import (
	"fmt"
	"math"
	"slices"

	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/viewport"
)

// polyline is the corners that have been clicked on one plane, and the next, which follows the mouse or what is typed.
type polyline struct {
	plane         draft
	corners       []geom.Vec3 // in the world
	next          geom.Vec3
	length, angle viewport.NumberEntry
	typingAngle   bool
}

func (p *polyline) last() geom.Vec3 { return p.corners[len(p.corners)-1] }

func (p *polyline) add() {
	p.corners = append(p.corners, p.next)
	p.length, p.angle, p.typingAngle = viewport.NumberEntry{}, viewport.NumberEntry{}, false
}

func (p *polyline) typed() bool { return p.length.Text != "" || p.angle.Text != "" }

// key takes figures, and Tab between the length and the angle.
func (p *polyline) key(e input.Event) bool {
	switch {
	case e.Key == "Tab":
		p.typingAngle = !p.typingAngle
		return true
	case p.typingAngle:
		return p.angle.Key(e)
	}
	return p.length.Key(e)
}

// back is what angles are measured from: the way to the corner before, or for the first side, the plane's X.
func (p *polyline) back() geom.Vec3 {
	if len(p.corners) < 2 {
		return p.plane.frame.Axes[0]
	}
	return geom.Unit(p.flat(p.corners[len(p.corners)-2].Sub(p.last())))
}

func (p *polyline) flat(way geom.Vec3) geom.Vec3 {
	return way.Sub(p.plane.normal().Mul(way.Dot(p.plane.normal())))
}

// angleOf is counter-clockwise, as seen from outside the surface.
func (p *polyline) angleOf(way geom.Vec3) float64 {
	return geom.Atan2(p.back().Cross(way).Dot(p.plane.normal()), p.back().Dot(way))
}

// steer puts the next corner toward a point. With a typed length, or stepped, its angle goes by the step.
// A typed angle opens to the side that the point is on.
func (p *polyline) steer(v *viewport.Viewport, toward geom.Vec3, stepped bool) {
	p.next = toward
	if !p.typed() && !stepped {
		return
	}
	way := p.flat(toward.Sub(p.last()))
	angle, length := p.angleOf(way), v.Snap(way.Len())
	if typed, ok := p.angle.Amount(); ok && len(p.corners) > 1 {
		angle = typed * math.Copysign(1, angle)
	} else if ok {
		angle = typed
	} else if stepped || v.Snapping() {
		angle = geom.Snap(angle, v.Settings.Editing.Angle)
	}
	if typed, ok := p.length.Amount(); ok {
		length = typed
	}
	p.next = geom.RoundVec(p.last().Add(new(geom.Turn(p.plane.normal(), angle)).Vector(p.back()).Mul(length)))
}

// figure returns a rectangle between the first corner and the next, or a regular polygon round the first, with the middle of a side at the next.
func (p *polyline) figure(sides int) (all []geom.Vec3) {
	from, way := p.corners[0], p.flat(p.next.Sub(p.corners[0]))
	if sides == 4 {
		across := p.plane.frame.Axes[0].Mul(way.Dot(p.plane.frame.Axes[0]))
		return []geom.Vec3{from, from.Add(across), from.Add(way), from.Add(way).Sub(across)}
	}
	half := 180 / float64(sides)
	_, cos := geom.SinCos(half)
	for i := range sides {
		all = append(all, geom.RoundVec(from.Add(new(geom.Turn(p.plane.normal(), half*float64(2*i+1))).Vector(way).Mul(1/cos))))
	}
	return all
}

// drawSides writes the length on each of the last few sides.
func drawSides(b *debugdraw.Buffer, corners []geom.Vec3, closed bool, labelled int) {
	if closed {
		corners = append(slices.Clip(corners), corners[0])
	}
	for i := range corners[1:] {
		stroke(b, corners[i], corners[i+1])
	}
	for i, at := range corners {
		dot(b, at)
		if i > 0 && i >= len(corners)-labelled && at != corners[i-1] {
			label(b, at.Add(corners[i-1]).Mul(0.5), viewport.Metres(at.Sub(corners[i-1]).Len()), toolColor)
		}
	}
}

// reading is the next side in figures, with a mark on the one that typing goes to.
func (p *polyline) reading() string {
	way := p.next.Sub(p.last())
	angle := p.angleOf(p.flat(way))
	if len(p.corners) > 1 {
		angle = math.Abs(angle)
	}
	length, degrees := viewport.Metres(way.Len()), fmt.Sprintf("%.4g°", geom.Round(geom.Snap(angle, 0.1)))
	if p.typingAngle {
		degrees = p.angle.Text + "_°"
	} else if p.length.Text != "" {
		length = p.length.Text + "_ m"
	}
	return length + "   " + degrees
}
