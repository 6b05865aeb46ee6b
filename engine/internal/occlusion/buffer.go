// Package occlusion tells on the CPU whether a box is hidden behind the triangles that it has been given. It keeps a bit
// for each pixel, at the place where the GPU samples it, and two depths for each tile, after Hasselgren, Andersson and
// Akenine-Möller's masked occlusion culling. So it misses no gap that shows, and never waits for a graphics card.
package occlusion

import (
	"image"
	"math"
	"slices"

	"plinth/engine/geom"
)

const (
	side = 8 // of a tile, in pixels
	// margin is the pixels by which the GPU may draw beyond a box, as it rounds, or gives a point or a line its width.
	margin = 2
	// depthMargin is several steps of a depth buffer of 24 bits. What is nearer than that to an occluder may win over it.
	depthMargin = 0x1p-19
	beyond      = 2 // every depth
)

// Buffer is what covers one view. Depths are OpenGL's, from -1 to 1. The zero Buffer is ready for Begin.
type Buffer struct {
	clip    [4]row // from the world to pixels across and down, and depth, each times the fourth
	picture image.Rectangle
	covered image.Rectangle // holds all that has been drawn
	columns int
	tiles   []tile
	band    []uint64 // what one triangle covers of a row of tiles

	// These are of the mesh that is being drawn.
	points   []vertex
	small    []int32 // where those triangles begin among its indices
	farthest float32 // of the others
}

type row struct{ x, y, z, w float64 }

func (r *row) at(x, y, z float64) float64 { return r.x*x + r.y*y + r.z*z + r.w }

type tile struct {
	mask    uint64  // a byte for each row of pixels
	partial float32 // the pixels of the mask are covered by this depth
	whole   float32 // and all by this
}

// Begin empties the buffer.
func (b *Buffer) Begin(view *geom.View) {
	clip, size := view.Clip(geom.Vec3{}), image.Pt(int(view.Size[0]), int(view.Size[1]))
	w := clip.Row(3)
	for i, r := range [4]geom.Quat{w.Add(clip.Row(0)).Mul(float64(size.X) / 2), w.Sub(clip.Row(1)).Mul(float64(size.Y) / 2), clip.Row(2), w} {
		b.clip[i] = row{r[0], r[1], r[2], r[3]}
	}
	b.picture, b.covered, b.columns = image.Rectangle{Max: size}, image.Rectangle{Min: size}, (size.X+side-1)/side
}

// clear is put off until the first occluder, as many a view has none.
func (b *Buffer) clear() {
	n := b.columns * ((b.picture.Max.Y + side - 1) / side)
	b.tiles, b.band = slices.Grow(b.tiles[:0], n)[:n], slices.Grow(b.band[:0], b.columns)[:b.columns]
	for i := range b.tiles {
		b.tiles[i] = tile{partial: -beyond, whole: beyond}
	}
}

// Footprint is where a box may show.
type Footprint struct {
	Left, Top, Right, Bottom float64 // in pixels; they may lie outside the picture
	Depth                    float64 // of its nearest point
}

// Size is the longer side.
func (f *Footprint) Size() float64 { return max(f.Right-f.Left, f.Bottom-f.Top) }

// Project returns the footprint of the part of a box that lies past the near plane.
func (b *Buffer) Project(box *geom.Box) Footprint {
	var corners [8]vertex
	size, c := box.Size(), &b.clip
	corners[0] = b.vertexAt(box.Min[0], box.Min[1], box.Min[2])
	for axis, step := range [3]vertex{
		{c[0].x * size[0], c[1].x * size[0], c[2].x * size[0], c[3].x * size[0]},
		{c[0].y * size[1], c[1].y * size[1], c[2].y * size[1], c[3].y * size[1]},
		{c[0].z * size[2], c[1].z * size[2], c[2].z * size[2], c[3].z * size[2]},
	} {
		for i, v := range corners[:1<<axis] {
			corners[1<<axis+i] = vertex{v.x + step.x, v.y + step.y, v.z + step.z, v.w + step.w}
		}
	}
	f := Footprint{math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1), math.Inf(1)}
	for i := range corners {
		if v := &corners[i]; v.pastNear() >= 0 {
			f.add(v.divided())
			continue
		}
		for axis := range 3 {
			if other := &corners[i^1<<axis]; other.pastNear() >= 0 {
				f.add(other.cutToward(&corners[i]).divided())
			}
		}
	}
	return f
}

func (f *Footprint) add(v vertex) {
	if v.x < f.Left {
		f.Left = v.x
	}
	if v.x > f.Right {
		f.Right = v.x
	}
	if v.y < f.Top {
		f.Top = v.y
	}
	if v.y > f.Bottom {
		f.Bottom = v.y
	}
	if v.z < f.Depth {
		f.Depth = v.z
	}
}

// Pixels returns those of the picture that a footprint may touch.
func (b *Buffer) Pixels(f *Footprint) image.Rectangle {
	size := b.picture.Max
	return image.Rectangle{
		image.Pt(within(f.Left-margin, size.X), within(f.Top-margin, size.Y)),
		image.Pt(within(f.Right+margin+1, size.X), within(f.Bottom+margin+1, size.Y)),
	}
}

// within rounds down, into the range from 0 to most.
func within(x float64, most int) int {
	if x >= float64(most) {
		return most
	}
	if x > 0 {
		return int(x)
	}
	return 0
}

// Clear reports whether no occluder is near a footprint, so that nothing within it is hidden.
func (b *Buffer) Clear(f *Footprint) bool { return !b.Pixels(f).Overlaps(b.covered) }

// Empty reports whether nothing has been covered.
func (b *Buffer) Empty() bool { return b.covered.Empty() }

// Hides reports whether every pixel of a footprint is covered by something nearer.
func (b *Buffer) Hides(f *Footprint) bool {
	r := b.Pixels(f)
	if r.Empty() || !r.In(b.covered) {
		return false
	}
	depth := float32(f.Depth - depthMargin)
	for y := r.Min.Y / side; y*side < r.Max.Y; y++ {
		tiles := b.tiles[y*b.columns:][:b.columns]
		for x := r.Min.X / side; x*side < r.Max.X; x++ {
			if t := &tiles[x]; !(depth > t.whole) && (!(depth > t.partial) || maskOf(r.Sub(image.Pt(x*side, y*side)))&^t.mask != 0) {
				return false
			}
		}
	}
	return true
}

// maskOf takes pixels from a tile's corner.
func maskOf(r image.Rectangle) uint64 {
	across := uint64(1)<<min(r.Max.X, side) - 1<<max(r.Min.X, 0)
	down := uint64(1)<<(side*min(r.Max.Y, side)) - 1<<(side*max(r.Min.Y, 0))
	return across * 0x0101010101010101 & down
}
