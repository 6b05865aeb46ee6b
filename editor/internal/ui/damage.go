package ui

import (
	"hash/maphash"
	"image"
	"math"
	"unsafe"

	"github.com/inkyblackness/imgui-go/v4"
)

// piece is one shape or letter, known by what it paints and where.
type piece struct {
	digest uint64
	bounds image.Rectangle
}

// shape is a piece with its triangles. It is valid until the next frame begins.
type shape struct {
	piece
	clip     image.Rectangle
	picture  uint32 // or 0
	image    uint32 // its number, or 0
	vertices []vertex
	indices  []uint16 // counted from the first of its vertices, plus first
	first    uint16
}

// damage finds the parts of the window in which a frame differs from the one before.
type damage struct {
	seed       maphash.Seed
	screen     Rect
	fonts      int
	last, next []piece
	set        map[piece]bool    // scratch
	rects      []image.Rectangle // that do not overlap
	shapes     []shape           // of the frame, in the order in which they are painted
}

// find compares the frame that has ended with the last.
func (d *damage) find(u *UI, pictureChanged bool) {
	d.last, d.next, d.rects, d.shapes = d.next, d.last[:0], d.rects[:0], d.shapes[:0]
	for _, list := range imgui.RenderedDrawData().CommandLists() {
		d.shapes = appendShapes(d.shapes, list, d.seed)
	}
	for i := range d.shapes {
		s := &d.shapes[i]
		if d.next = append(d.next, s.piece); s.picture != 0 && pictureChanged {
			d.add(s.bounds)
		}
	}
	last, next := withoutSharedEnds(d.last, d.next)
	d.addOnlyIn(next, last)
	d.addOnlyIn(last, next)
	if u.Screen != d.screen || u.fonts.version != d.fonts {
		d.screen, d.fonts = u.Screen, u.fonts.version
		d.all()
	}
}

// withoutSharedEnds leaves little to compare in most frames.
func withoutSharedEnds(a, b []piece) ([]piece, []piece) {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return a, b
}

// addOnlyIn adds the pieces that are not among others.
func (d *damage) addOnlyIn(pieces, others []piece) {
	if clear(d.set); d.set == nil {
		d.set = map[piece]bool{}
	}
	for _, p := range others {
		d.set[p] = true
	}
	for _, p := range pieces {
		if !d.set[p] {
			d.add(p.bounds)
		}
	}
}

func (d *damage) all() {
	size := imgui.RenderedDrawData().DisplaySize()
	d.rects = append(d.rects[:0], image.Rect(0, 0, int(size.X), int(size.Y)))
}

// add joins rectangles that overlap, or whose union wastes little, since each costs draw calls.
func (d *damage) add(r image.Rectangle) {
	const spare = 20_000 // pixels
	area := func(r image.Rectangle) int { return r.Dx() * r.Dy() }
	for i := 0; i < len(d.rects) && !r.Empty(); i++ {
		if other := d.rects[i]; other.Overlaps(r) || area(other.Union(r)) < area(other)+area(r)+spare {
			d.rects[i], d.rects = d.rects[len(d.rects)-1], d.rects[:len(d.rects)-1]
			r, i = r.Union(other), -1
		}
	}
	if !r.Empty() {
		d.rects = append(d.rects, r)
	}
}

// vertex is ImGui's.
type vertex struct {
	x, y, u, v float32
	color      uint32
}

func appendShapes(shapes []shape, list imgui.DrawList, seed maphash.Seed) []shape {
	vertexData, vertexBytes := list.VertexBuffer()
	indexData, indexBytes := list.IndexBuffer()
	const size = int(unsafe.Sizeof(vertex{}))
	vertices, indices := unsafe.Slice((*vertex)(vertexData), vertexBytes/size), unsafe.Slice((*uint16)(indexData), indexBytes/2)
	for _, c := range list.Commands() {
		own, clip, picture := vertices[c.VertexOffset():], clipOf(c), uint32(c.TextureID())
		var number uint32
		if picture >= firstImage {
			number, picture = picture, 0
		}
		for rest := indices[c.IndexOffset():][:c.ElementCount()]; len(rest) > 0; {
			first, last, from := rest[0], rest[0], rest
			for ; len(rest) > 0 && min(rest[0], rest[1], rest[2]) <= last; rest = rest[3:] { // while the triangles hang together
				first, last = min(first, rest[0], rest[1], rest[2]), max(last, rest[0], rest[1], rest[2])
			}
			points := own[first : int(last)+1]
			low, high := points[0], points[0]
			for _, v := range points {
				low.x, low.y, high.x, high.y = min(low.x, v.x), min(low.y, v.y), max(high.x, v.x), max(high.y, v.y)
			}
			bounds := image.Rect(int(low.x), int(low.y), int(math.Ceil(float64(high.x))), int(math.Ceil(float64(high.y))))
			digest := maphash.Bytes(seed, unsafe.Slice((*byte)(unsafe.Pointer(&points[0])), len(points)*size))
			shapes = append(shapes, shape{piece{digest + uint64(number), bounds.Intersect(clip)}, clip, picture, number, points, from[:len(from)-len(rest)], first})
		}
	}
	return shapes
}

func clipOf(c imgui.DrawCommand) image.Rectangle {
	clip := c.ClipRect()
	return image.Rectangle{image.Pt(int(clip.X), int(clip.Y)), image.Pt(int(clip.Z), int(clip.W))}
}
