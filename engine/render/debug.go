package render

import (
	"image"
	"math"

	"github.com/go-gl/gl/v3.3-core/gl"

	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/mesh"
)

var quadMesh = &mesh.Mesh{Positions: [][3]float32{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}}, Indices: []uint32{0, 1, 2, 1, 3, 2}}

type debugQuad struct {
	Top, Bottom, Rect [4]float32
	Depth             [4]float32 // of the corners, from 0 at the near plane to 2
	Shape             [2]float32
	Tint              geom.Color
}

// debugPass turns debug primitives into quads in pixels. It is a [debugdraw.Sink].
type debugPass struct {
	view     geom.View
	frustum  geom.Frustum // a little wider than the picture
	quads    []debugQuad
	atlas    atlas
	occluded bool // some quad has a depth
}

func (r *Renderer) drawDebug(view *geom.View, id int, buffers ...*debugdraw.Buffer) {
	r.gatherDebug(view, id, buffers...)
	r.drawGathered()
}

func (r *Renderer) gatherDebug(view *geom.View, id int, buffers ...*debugdraw.Buffer) {
	d, margin := &r.debug, geom.Vec2{16, 16}
	d.view, d.quads, d.frustum = *view, d.quads[:0], view.Frustum(margin.Mul(-1), view.Size.Add(margin))
	d.occluded = false
	d.atlas.begin(view.Scale)
	for _, b := range buffers {
		b.Replay(id, d)
	}
}

func (r *Renderer) drawGathered() {
	d := &r.debug
	blend()
	gl.Disable(gl.DEPTH_TEST)
	if d.occluded {
		gl.Enable(gl.DEPTH_TEST)
		defer gl.Disable(gl.DEPTH_TEST)
	}
	gl.Disable(gl.CULL_FACE)
	draw(&r.batcher, r.use("debug", ""), quadMesh, d.quads)
}

func pair(a, b geom.Vec2) [4]float32 {
	return [4]float32{float32(a[0]), float32(a[1]), float32(b[0]), float32(b[1])}
}

func (d *debugPass) pixel(p geom.Vec3, s debugdraw.Style) (geom.Vec2, bool) {
	if s.Screen {
		return p.Vec2().Mul(d.view.Scale), true
	}
	return d.view.Project(p)
}

// depth is a little nearer than the point, so that what lies on a surface shows.
func (d *debugPass) depth(p geom.Vec3, s debugdraw.Style) float32 {
	if !s.Occluded || s.Screen {
		return 0
	}
	d.occluded = true
	v := &d.view
	depth := v.Depth(p)
	depth = max(depth-0.1-4*v.PixelAt(depth), v.Near)
	if v.Ortho > 0 {
		return float32(2 * (depth - v.Near) / (v.Far - v.Near))
	}
	return float32(2 * v.Far * (depth - v.Near) / (depth * (v.Far - v.Near)))
}

func (d *debugPass) radius(s debugdraw.Style) float64 {
	return float64(max(s.Width, 1)) * d.view.Scale / 2
}

func (d *debugPass) Point(p geom.Vec3, s debugdraw.Style) {
	if at, visible := d.pixel(p, s); visible {
		radius := d.radius(s)
		reach := geom.Vec2{radius + 1, radius + 1}
		d.rect(at.Sub(reach), at.Add(reach), pair(reach.Mul(-1), reach), [2]float32{float32(radius)}, s.Color)
	}
}

func (d *debugPass) rect(from, to geom.Vec2, inside [4]float32, shape [2]float32, color geom.Color) {
	d.quads = append(d.quads, debugQuad{pair(from, geom.Vec2{to[0], from[1]}), pair(geom.Vec2{from[0], to[1]}, to), inside, [4]float32{}, shape, color})
}

func (d *debugPass) Line(from, to geom.Vec3, s debugdraw.Style) {
	for i := 0; i < 5 && !s.Screen; i++ { // all planes but the far one
		a, b := d.frustum[i].Side(from), d.frustum[i].Side(to)
		switch {
		case a >= 0 && b >= 0:
		case a >= 0:
			to = from.Add(to.Sub(from).Mul(a / (a - b)))
		case b >= 0:
			from = to.Add(from.Sub(to).Mul(b / (b - a)))
		default:
			return
		}
	}
	a, _ := d.pixel(from, s)
	b, _ := d.pixel(to, s)
	along, radius := b.Sub(a), d.radius(s)
	if length := along.Len(); length > 1e-3 && length < 1e6 {
		side := geom.Vec2{-along[1], along[0]}.Mul((radius + 0.5) / length)
		reach, near, far := float32(radius+0.5), d.depth(from, s), d.depth(to, s)
		d.quads = append(d.quads, debugQuad{
			pair(a.Sub(side), b.Sub(side)), pair(a.Add(side), b.Add(side)), [4]float32{0, -reach, 0, reach}, [4]float32{near, far, near, far}, [2]float32{float32(radius)}, s.Color,
		})
	}
}

// Triangle cuts off what lies before the near plane, which leaves three corners or four.
func (d *debugPass) Triangle(p, q, r geom.Vec3, s debugdraw.Style) {
	corners, near := [3]geom.Vec3{p, q, r}, &d.frustum[4]
	var kept [4]geom.Vec2
	var depths [4]float32
	n := 0
	keep := func(p geom.Vec3) {
		kept[n], _ = d.pixel(p, s)
		depths[n] = d.depth(p, s)
		n++
	}
	for i, from := range corners {
		to := corners[(i+1)%3]
		a, b := near.Side(from), near.Side(to)
		if a >= 0 || s.Screen {
			keep(from)
		}
		if (a >= 0) != (b >= 0) && !s.Screen {
			keep(from.Add(to.Sub(from).Mul(a / (a - b))))
		}
	}
	if n >= 3 {
		d.quads = append(d.quads, debugQuad{
			Top: pair(kept[0], kept[1]), Bottom: pair(kept[n-1], kept[2]), Depth: [4]float32{depths[0], depths[1], depths[n-1], depths[2]}, Shape: [2]float32{1}, Tint: s.Color,
		})
	}
}

// stamp copies a rectangle of the atlas to a whole pixel.
func (d *debugPass) stamp(at geom.Vec2, from image.Rectangle, color geom.Color) {
	at = geom.Vec2{math.Round(at[0]), math.Round(at[1])}
	inside := [4]float32{float32(from.Min.X), float32(from.Min.Y), float32(from.Max.X), float32(from.Max.Y)}
	d.rect(at, at.Add(geom.Vec2{float64(from.Dx()), float64(from.Dy())}), inside, [2]float32{0, 1}, color)
}

func (d *debugPass) Icon(anchor geom.Vec3, mask *image.Alpha, s debugdraw.Style) {
	if at, visible := d.pixel(anchor, s); visible {
		half := geom.Vec2{float64(mask.Rect.Dx()), float64(mask.Rect.Dy())}.Mul(0.5)
		d.stamp(at.Add(s.Offset.Mul(d.view.Scale)).Sub(half), d.atlas.icon(mask), s.Color)
	}
}

const maxLabel = 120 // characters

func (d *debugPass) Text(anchor geom.Vec3, line string, s debugdraw.Style) {
	at, visible := d.pixel(anchor, s)
	if !visible {
		return
	}
	at = at.Add(s.Offset.Add(geom.Vec2{0, textSize * 0.36}).Mul(d.view.Scale))
	width := d.write(geom.Vec2{}, line, geom.Color{})
	if s.Center {
		at[0] -= width / 2
	}
	if s.Plate {
		from, to := geom.Vec2{-5, -textSize - 1}.Mul(d.view.Scale), geom.Vec2{5, 5}.Mul(d.view.Scale)
		d.rect(at.Add(from), at.Add(to).Add(geom.Vec2{width}), [4]float32{}, [2]float32{1}, geom.Color{0x14, 0x16, 0x1b, 0xb8})
	}
	d.write(at, line, s.Color)
}

// write begins at a point on the base line, and returns the width.
func (d *debugPass) write(at geom.Vec2, line string, color geom.Color) (width float64) {
	count := 0
	for _, r := range line {
		g := d.atlas.glyph(r)
		if color[3] > 0 && !g.rect.Empty() {
			d.stamp(at.Add(geom.Vec2{width + float64(g.offset.X), float64(g.offset.Y)}), g.rect, color)
		}
		width, count = width+g.advance, count+1
		if count == maxLabel {
			break
		}
	}
	return width
}
