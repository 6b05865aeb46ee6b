package asset

import (
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"math/bits"
	"sync"
	"sync/atomic"
	"weak"

	"plinth/engine/internal/mipmap"
	"plinth/engine/job"
)

const (
	// smallPixels is the most that an image may have, and stay in memory once it is decoded.
	smallPixels = 1024 * 1024
	previewSide = 512
)

// Pixels is a decoded image. It never changes.
type Pixels struct {
	image.NRGBA           // starts at 0, 0 and has no padding
	Floats      []float32 // linear red, green, blue and alpha, all finite, of which that is an sRGB rendering; or nil
	Compiled    *Compiled // what the GPU is given instead; or nil
}

// Compiled is an image in DXT blocks.
type Compiled struct {
	DXT    int      // 1, 3 or 5
	Levels [][]byte // the first has the image's size, and each next is half as large, down to 1 by 1 at most
}

// ImageSource is where an image comes from. Any goroutine may call its functions.
type ImageSource struct {
	Size             image.Point
	Floats, Compiled bool   // its Pixels have them
	Digest           string // of all that it depends on; or empty
	Decode           func() (*Pixels, error)
	File             func() ([]byte, error) // nil unless it is a PNG or a JPEG
}

// Image is decoded only when its pixels are asked for. Any goroutine may use it.
type Image struct {
	ImageSource

	decoding sync.Mutex
	recent   weak.Pointer[Pixels]
	held     atomic.Pointer[Pixels]
	previews [2]atomic.Pointer[Pixels] // as data, and as colours
	alphas   atomic.Pointer[[]uint8]
}

// NewImage returns one that has these pixels for good.
func NewImage(pixels *image.NRGBA) *Image {
	p := &Pixels{NRGBA: *pixels}
	i := &Image{ImageSource: ImageSource{Size: pixels.Rect.Size(), Decode: func() (*Pixels, error) { return p, nil }}}
	i.held.Store(p)
	return i
}

// Large reports whether it is let go of after use, but for a preview.
func (i *Image) Large() bool { return i.Size.X*i.Size.Y > smallPixels }

// largeDecodes bounds the memory that they take together, however many cores there are.
var largeDecodes = make(chan struct{}, 4)

// Load may take a second, and fails if a large file has changed since it was read. Keep the result only while it is needed.
func (i *Image) Load() (*Pixels, error) {
	if p := i.held.Load(); p != nil {
		return p, nil
	}
	i.decoding.Lock()
	defer i.decoding.Unlock()
	if p := i.recent.Value(); p != nil {
		return p, nil
	}
	p, err := i.Decode()
	if err != nil {
		return nil, err
	}
	i.recent = weak.Make(p)
	if !i.Large() {
		i.held.Store(p)
	}
	return p, nil
}

// Pixels is Load for what needs them again and again, so it keeps them. What cannot be decoded is a checker.
func (i *Image) Pixels() *Pixels {
	p, err := i.Load()
	if err != nil {
		return &Pixels{NRGBA: *checkerOf(i.Size)}
	}
	i.held.Store(p)
	return p
}

func checkerOf(size image.Point) *image.NRGBA {
	pixels := image.NewNRGBA(image.Rectangle{Max: size})
	for y := range size.Y {
		for x := range size.X {
			level := [2]uint8{255, 64}[(8*x/size.X+8*y/size.Y)%2]
			pixels.SetNRGBA(x, y, color.NRGBA{R: level, B: level, A: 255})
		}
	}
	return pixels
}

// AlphaAt keeps no more than the alpha of a large image. The pixel must lie within it.
func (i *Image) AlphaAt(x, y int) uint8 {
	if !i.Large() {
		return i.Pixels().NRGBAAt(x, y).A
	}
	if i.alphas.Load() == nil {
		var alphas []uint8
		if p, err := i.Load(); err == nil && !p.Opaque() {
			alphas = make([]uint8, len(p.Pix)/4)
			for j := range alphas {
				alphas[j] = p.Pix[4*j+3]
			}
		}
		i.alphas.Store(&alphas)
	}
	if alphas := *i.alphas.Load(); alphas != nil {
		return alphas[y*i.Size.X+x]
	}
	return 255
}

// PreviewLevel is the mipmap that Preview gives.
func (i *Image) PreviewLevel() int {
	if !i.Large() {
		return 0
	}
	return bits.Len(uint(max(i.Size.X, i.Size.Y)-1) / previewSide)
}

// Preview returns a small image as it is, and of a large one a mipmap, which it keeps. Colors is as for [mipmap.Halve].
// With an error it returns a checker.
func (i *Image) Preview(colors bool, cache job.Cache) (*Pixels, error) {
	kept, size := &i.previews[0], mipmap.Size(i.Size, i.PreviewLevel())
	if colors {
		kept = &i.previews[1]
	}
	if p := kept.Load(); p != nil {
		return p, nil
	}
	p, err := i.makePreview(colors, size, cache)
	if err != nil {
		return &Pixels{NRGBA: *checkerOf(size)}, err
	}
	kept.Store(p)
	return p, nil
}

func (i *Image) makePreview(colors bool, size image.Point, cache job.Cache) (*Pixels, error) {
	if !i.Large() {
		return i.Load()
	}
	shrink := func() ([]byte, error) {
		largeDecodes <- struct{}{}
		defer func() { <-largeDecodes }()
		p, err := i.Load()
		if err != nil {
			return nil, err
		}
		small := &p.NRGBA
		for range i.PreviewLevel() {
			small = mipmap.Halve(small, colors)
		}
		return small.Pix, nil
	}
	if i.Digest == "" {
		cache = job.Cache{}
	}
	pix, err := cache.Get(job.NewKey("preview", 1, []byte(i.Digest), fmt.Append(nil, colors)), shrink)
	if err == nil && len(pix) != 4*size.X*size.Y {
		pix, err = shrink()
	}
	return &Pixels{NRGBA: image.NRGBA{Pix: pix, Stride: 4 * size.X, Rect: image.Rectangle{Max: size}}}, err
}

// Encode writes it as a file: its own bytes if it is a PNG or a JPEG, and else as a PNG.
func (i *Image) Encode(to io.Writer) error {
	if i.File != nil {
		data, err := i.File()
		if err == nil {
			_, err = to.Write(data)
		}
		return err
	}
	pixels, err := i.Load()
	if err != nil {
		return err
	}
	return png.Encode(to, &pixels.NRGBA)
}
