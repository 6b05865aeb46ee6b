package occlusion

import (
	"image"
	"math"
	"slices"

	"plinth/engine/mesh"
)

// vertex is in clip space. Once it is divided, w tells whether it lies past the near plane.
type vertex struct{ x, y, z, w float64 }

func (b *Buffer) vertexAt(x, y, z float64) vertex {
	c := &b.clip
	return vertex{c[0].at(x, y, z), c[1].at(x, y, z), c[2].at(x, y, z), c[3].at(x, y, z)}
}

func (v *vertex) pastNear() float64 { return v.z + v.w }

func (v vertex) divided() vertex {
	unit := 1 / v.w
	return vertex{v.x * unit, v.y * unit, v.z * unit, v.z + v.w}
}

// cutToward returns where the near plane cuts the way to a vertex that lies before it.
func (v *vertex) cutToward(to *vertex) vertex {
	t := v.pastNear() / (v.pastNear() - to.pastNear())
	return vertex{v.x + t*(to.x-v.x), v.y + t*(to.y-v.y), v.z + t*(to.z-v.z), v.w + t*(to.w-v.w)}
}

// Facing says which of a mesh's triangles are drawn.
type Facing float64

// The values are the sign of the area in pixels, which count downward, of those that are left out.
const (
	CounterClockwise Facing = 1
	Clockwise        Facing = -1
	BothWays         Facing = 0
)

// Draw covers what a mesh's triangles do, under the rows of a matrix into the world.
func (b *Buffer) Draw(m *mesh.Mesh, rows *[3][4]float32, facing Facing) {
	if b.covered.Empty() {
		b.clear()
	}
	var c [4]row
	for i, r := range b.clip {
		column := func(j int) float64 {
			return r.x*float64(rows[0][j]) + r.y*float64(rows[1][j]) + r.z*float64(rows[2][j])
		}
		c[i] = row{column(0), column(1), column(2), column(3) + r.w}
	}
	place := func(i uint32) vertex {
		x, y, z := float64(m.Positions[i][0]), float64(m.Positions[i][1]), float64(m.Positions[i][2])
		return vertex{c[0].at(x, y, z), c[1].at(x, y, z), c[2].at(x, y, z), c[3].at(x, y, z)}
	}
	b.points = slices.Grow(b.points[:0], len(m.Positions))[:len(m.Positions)]
	for i := range b.points {
		b.points[i] = place(uint32(i)).divided()
	}
	for i := 0; i+3 <= len(m.Indices); i += 3 {
		t := m.Indices[i : i+3]
		if p, q, r := &b.points[t[0]], &b.points[t[1]], &b.points[t[2]]; p.w >= 0 && q.w >= 0 && r.w >= 0 {
			b.triangle(p, q, r, facing)
		} else if p.w >= 0 || q.w >= 0 || r.w >= 0 {
			b.cutTriangle([3]vertex{place(t[0]), place(t[1]), place(t[2])}, facing)
		}
	}
}

func (b *Buffer) cutTriangle(corners [3]vertex, facing Facing) {
	var room [4]vertex
	kept := room[:0]
	for i := range corners {
		from, to := &corners[i], &corners[(i+1)%3]
		switch {
		case from.pastNear() >= 0 && to.pastNear() >= 0:
			kept = append(kept, from.divided())
		case from.pastNear() >= 0:
			kept = append(kept, from.divided(), from.cutToward(to).divided())
		case to.pastNear() >= 0:
			kept = append(kept, to.cutToward(from).divided())
		}
	}
	for i := 2; i < len(kept); i++ {
		b.triangle(&kept[0], &kept[i-1], &kept[i], facing)
	}
}

// plane gives a triangle's depth.
type plane struct {
	perX, perY float64
	corner     float64 // the greatest in the tile at 0, 0
	farthest   float64 // of its vertices
}

// triangle covers the pixels whose middles lie in it. Two that share an edge work it out alike, and so leave no gap.
func (b *Buffer) triangle(p, q, r *vertex, facing Facing) {
	area := (q.x-p.x)*(r.y-p.y) - (r.x-p.x)*(q.y-p.y)
	if area*float64(facing) > 0 || !(math.Abs(area) > 1e-9) {
		return
	}
	top, middle, bottom := p, q, r
	if middle.y < top.y {
		top, middle = middle, top
	}
	if bottom.y < middle.y {
		middle, bottom = bottom, middle
	}
	if middle.y < top.y {
		top, middle = middle, top
	}
	width, height := b.picture.Max.X, b.picture.Max.Y
	first, last := within(top.y+0.5, height), within(bottom.y+0.5, height)
	if first == last || p.x < 0 && q.x < 0 && r.x < 0 || p.x > float64(width) && q.x > float64(width) && r.x > float64(width) {
		return
	}
	depth := plane{
		perX: ((q.z-p.z)*(r.y-p.y) - (r.z-p.z)*(q.y-p.y)) / area, perY: ((r.z-p.z)*(q.x-p.x) - (q.z-p.z)*(r.x-p.x)) / area,
		farthest: max(p.z, q.z, r.z),
	}
	depth.corner = p.z - depth.perX*p.x - depth.perY*p.y + side*(max(depth.perX, 0)+max(depth.perY, 0))
	long, upper, lower := (bottom.x-top.x)/(bottom.y-top.y), (middle.x-top.x)/(middle.y-top.y), (bottom.x-middle.x)/(bottom.y-middle.y)
	turn, least, most := within(middle.y+0.5, height), width, 0
	for y := first; y < last; y++ {
		at := float64(y) + 0.5
		from, to := top.x+(at-top.y)*long, top.x+(at-top.y)*upper
		if y >= turn {
			to = middle.x + (at-middle.y)*lower
		}
		if to < from {
			from, to = to, from
		}
		if left, right := within(from+0.5, width), within(to+0.5, width); left < right {
			b.span(left, right, uint(y%side*side))
			least, most = min(least, left), max(most, right)
		}
		if (y%side == side-1 || y == last-1) && least < most {
			b.merge(y/side, least/side, (most-1)/side, &depth)
			least, most = width, 0
		}
	}
}

// span sets the pixels from left up to right in one row of the band.
func (b *Buffer) span(left, right int, shift uint) {
	first, last := uint(left)/side, uint(right-1)/side
	head, tail := uint64(0xff<<(uint(left)%side)&0xff), uint64(0xff>>(side-1-uint(right-1)%side))
	shift &= 63
	if first == last {
		b.band[first] |= head & tail << shift
		return
	}
	b.band[first] |= head << shift
	b.band[last] |= tail << shift
	for inner, i := b.band[first+1:last], 0; i < len(inner); i++ {
		inner[i] |= 0xff << shift
	}
}

// merge moves the band into a row of tiles.
func (b *Buffer) merge(y, first, last int, p *plane) {
	tiles, band := b.tiles[y*b.columns:][first:last+1], b.band[first:last+1]
	start := p.corner + side*(p.perY*float64(y)+p.perX*float64(first))
	for i, mask := range band {
		t, depth := &tiles[i], float32(p.farthest)
		if own := start + side*p.perX*float64(i); own < p.farthest {
			depth = float32(own)
		}
		band[i] = 0
		switch {
		case mask == 0 || !(depth < t.whole):
		case mask == math.MaxUint64 && t.partial < depth:
			t.whole = depth
		case mask == math.MaxUint64:
			*t = tile{partial: -beyond, whole: depth}
		default:
			t.mask |= mask
			if depth > t.partial {
				t.partial = depth
			}
			if t.mask == math.MaxUint64 {
				*t = tile{partial: -beyond, whole: t.partial}
			}
		}
	}
	if r := image.Rect(first*side, y*side, (last+1)*side, (y+1)*side); !r.In(b.covered) {
		b.covered = b.covered.Union(r)
	}
}
