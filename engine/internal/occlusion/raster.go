package occlusion

import (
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

// smallArea is, doubled and in pixels, that of the triangles which are drawn last, as they may not be needed.
const smallArea = 600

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
	b.small, b.farthest = b.small[:0], -beyond
	for i := 0; i+3 <= len(m.Indices); i += 3 {
		t := m.Indices[i : i+3]
		switch p, q, r := &b.points[t[0]], &b.points[t[1]], &b.points[t[2]]; {
		case p.w < 0 && q.w < 0 && r.w < 0:
		case p.w < 0 || q.w < 0 || r.w < 0:
			b.cutTriangle([3]vertex{place(t[0]), place(t[1]), place(t[2])}, facing)
		case areaOf(p, q, r)*float64(facing) > 0:
		case math.Abs(areaOf(p, q, r)) < smallArea:
			b.small = append(b.small, int32(i))
		default:
			b.triangle(p, q, r)
		}
	}
	for _, i := range b.small {
		if p, q, r := &b.points[m.Indices[i]], &b.points[m.Indices[i+1]], &b.points[m.Indices[i+2]]; !b.backed(p, q, r) {
			b.triangle(p, q, r)
		}
	}
}

// areaOf is doubled, and has a sign.
func areaOf(p, q, r *vertex) float64 { return (q.x-p.x)*(r.y-p.y) - (r.x-p.x)*(q.y-p.y) }

func ordered(a, b, c float64) (least, most float64) {
	if b < a {
		a, b = b, a
	}
	if c < a {
		return c, b
	}
	if c > b {
		return a, c
	}
	return a, b
}

// backed reports whether a triangle adds next to nothing: it is a detail on the large ones of its mesh, or hidden.
func (b *Buffer) backed(p, q, r *vertex) bool {
	left, right := ordered(p.x, q.x, r.x)
	top, bottom := ordered(p.y, q.y, r.y)
	_, depth := ordered(p.z, q.z, r.z)
	limit := max(float32(depth), b.farthest)
	from, to := within(left, b.picture.Max.X)/side, (within(right+1, b.picture.Max.X)+side-1)/side
	for y, end := within(top, b.picture.Max.Y)/side, within(bottom+1, b.picture.Max.Y); y*side < end; y++ {
		for i, tiles := 0, b.tiles[y*b.columns:][from:to]; i < len(tiles); i++ {
			if tiles[i].whole > limit {
				return false
			}
		}
	}
	return true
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
		if areaOf(&kept[0], &kept[i-1], &kept[i])*float64(facing) <= 0 {
			b.triangle(&kept[0], &kept[i-1], &kept[i])
		}
	}
}

// plane gives a triangle's depth.
type plane struct {
	perX, perY float64
	corner     float64 // the greatest in the tile at 0, 0
	farthest   float64 // of its vertices
}

// edge steps down a triangle's side, in fixed point. Two triangles that share it work it out alike, and so leave no gap.
type edge struct{ x, step int64 }

const (
	fraction = 24      // bits
	farOut   = 1 << 36 // pixels, which those leave room for
)

// newEdge begins at a row. Its x is half a pixel to the right, so that rounding down gives the first pixel past it.
func newEdge(from, to *vertex, row int) edge {
	slope := (to.x - from.x) / (to.y - from.y)
	e := edge{x: int64((from.x + (float64(row)+0.5-from.y)*slope + 0.5) * (1 << fraction))}
	if math.Abs(slope) < 2*farOut { // or else it has one row at most
		e.step = int64(slope * (1 << fraction))
	}
	return e
}

// triangle covers the pixels whose middles lie in it.
func (b *Buffer) triangle(p, q, r *vertex) {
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
	width, height, area := b.picture.Max.X, b.picture.Max.Y, areaOf(p, q, r)
	first, turn, last := within(top.y+0.5, height), within(middle.y+0.5, height), within(bottom.y+0.5, height)
	if left, right := ordered(p.x, q.x, r.x); first == last || !(math.Abs(area) > 1e-9) || right < 0 || left > float64(width) || right-left > farOut {
		return
	}
	depth := plane{perX: ((q.z-p.z)*(r.y-p.y) - (r.z-p.z)*(q.y-p.y)) / area, perY: ((r.z-p.z)*(q.x-p.x) - (q.z-p.z)*(r.x-p.x)) / area}
	_, depth.farthest = ordered(p.z, q.z, r.z)
	depth.corner = p.z - depth.perX*p.x - depth.perY*p.y + side/2*(depth.perX+math.Abs(depth.perX)+depth.perY+math.Abs(depth.perY))
	if math.Abs(area) >= smallArea {
		b.farthest = max(b.farthest, float32(depth.farthest))
	}
	long, short, band := newEdge(top, bottom, first), newEdge(top, middle, first), b.band
	for y := first; y < last; {
		least, most, row := int64(width), int64(0), y/side
		for end := min((row+1)*side, last); y < end; y++ {
			if y == turn {
				short = newEdge(middle, bottom, y)
			}
			left, right := max(min(long.x, short.x)>>fraction, 0), min(max(long.x, short.x)>>fraction, int64(width))
			long.x, short.x = long.x+long.step, short.x+short.step
			if left >= right {
				continue
			}
			least, most = min(least, left), max(most, right)
			line := uint64(0xff) << (uint(y) % side * side)
			from, to := uint64(left)/side, uint64(right-1)/side
			head, tail := line<<(uint64(left)%side)&line, line>>(side-1-uint64(right-1)%side)&line
			for ; from < to; from++ {
				band[from] |= head
				head = line
			}
			band[to] |= head & tail
		}
		if least < most {
			b.merge(row, int(least/side), int((most-1)/side), &depth)
		}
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
	c := &b.covered
	c.Min.X, c.Max.X, c.Min.Y, c.Max.Y = min(c.Min.X, first*side), max(c.Max.X, (last+1)*side), min(c.Min.Y, y*side), max(c.Max.Y, (y+1)*side)
}
