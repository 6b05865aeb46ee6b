package ui

import (
	"hash/maphash"
	"image"
	"math/bits"
	"slices"
	"unsafe"

	"github.com/inkyblackness/imgui-go/v4"
)

const cellSide = 32 // pixels

// damage finds where a frame differs from the one before, by a hash of the triangles over each cell of the window.
type damage struct {
	window     image.Rectangle
	fonts      int
	whole      uint64 // a hash of all of the last frame
	last, next []uint64
}

// vertex is ImGui's.
type vertex struct {
	x, y, u, v float32
	color      uint32
}

var damageSeed = maphash.MakeSeed()

// find returns rectangles that do not overlap. Call it once for each frame that has ended.
func (d *damage) find(u *UI) (rects []image.Rectangle) {
	data := imgui.RenderedDrawData()
	window := image.Rect(0, 0, int(data.DisplaySize().X), int(data.DisplaySize().Y))
	whole := hashOf(data)
	if whole == d.whole && window == d.window && u.fonts.version == d.fonts {
		return nil
	}
	d.whole = whole
	columns, rows := window.Max.X/cellSide+1, window.Max.Y/cellSide+1
	d.last, d.next = d.next, append(d.last[:0], make([]uint64, columns*rows)...)
	for _, list := range data.CommandLists() {
		d.add(list, window, columns)
	}
	if window != d.window || u.fonts.version != d.fonts {
		d.window, d.fonts = window, u.fonts.version
		return []image.Rectangle{window}
	}
	for i, hash := range d.next {
		if hash != d.last[i] {
			corner := image.Pt(i%columns, i/columns).Mul(cellSide)
			rects = joined(rects, image.Rect(0, 0, cellSide, cellSide).Add(corner).Intersect(window))
		}
	}
	return rects
}

func hashOf(data imgui.DrawData) uint64 {
	var h maphash.Hash
	h.SetSeed(damageSeed)
	write := func(start unsafe.Pointer, bytes int) { _, _ = h.Write(unsafe.Slice((*byte)(start), bytes)) } // a hash takes all
	for _, list := range data.CommandLists() {
		write(list.VertexBuffer())
		write(list.IndexBuffer())
		for _, c := range list.Commands() {
			maphash.WriteComparable(&h, clipOf(c))
			maphash.WriteComparable(&h, c.TextureID())
		}
	}
	return h.Sum64()
}

func (d *damage) add(list imgui.DrawList, window image.Rectangle, columns int) {
	vertexData, vertexBytes := list.VertexBuffer()
	indexData, indexBytes := list.IndexBuffer()
	vertices, indices := unsafe.Slice((*vertex)(vertexData), vertexBytes/int(unsafe.Sizeof(vertex{}))), unsafe.Slice((*uint16)(indexData), indexBytes/2)
	for _, c := range list.Commands() {
		own, clip := vertices[c.VertexOffset():], clipOf(c).Intersect(window)
		state := maphash.Comparable(damageSeed, clip) + uint64(c.TextureID())
		for t := range slices.Chunk(indices[c.IndexOffset():][:c.ElementCount()], 3) {
			corners := [3]vertex{own[t[0]], own[t[1]], own[t[2]]}
			r := image.Rectangle{image.Pt(int(corners[0].x), int(corners[0].y)), image.Pt(int(corners[0].x), int(corners[0].y))}
			for _, v := range corners[1:] {
				r.Min.X, r.Min.Y, r.Max.X, r.Max.Y = min(r.Min.X, int(v.x)), min(r.Min.Y, int(v.y)), max(r.Max.X, int(v.x)), max(r.Max.Y, int(v.y))
			}
			hash := state + maphash.Bytes(damageSeed, unsafe.Slice((*byte)(unsafe.Pointer(&corners)), unsafe.Sizeof(corners)))
			for y := max(r.Min.Y, clip.Min.Y) / cellSide; y <= min(r.Max.Y, clip.Max.Y)/cellSide; y++ {
				for x := max(r.Min.X, clip.Min.X) / cellSide; x <= min(r.Max.X, clip.Max.X)/cellSide; x++ {
					d.next[y*columns+x] = bits.RotateLeft64(d.next[y*columns+x], 1)*3 + hash
				}
			}
		}
	}
}

func clipOf(c imgui.DrawCommand) image.Rectangle {
	edges := c.ClipRect()
	return image.Rectangle{image.Pt(int(edges.X), int(edges.Y)), image.Pt(int(edges.Z), int(edges.W))}
}

// joined merges rectangles that overlap, or whose union wastes little, since each costs draw calls.
func joined(rects []image.Rectangle, r image.Rectangle) []image.Rectangle {
	const spare = 20_000 // pixels
	area := func(r image.Rectangle) int { return r.Dx() * r.Dy() }
	for i := 0; i < len(rects); i++ {
		if other := rects[i]; other.Overlaps(r) || area(other.Union(r)) < area(other)+area(r)+spare {
			rects, r, i = slices.Delete(rects, i, i+1), r.Union(other), -1
		}
	}
	return append(rects, r)
}
