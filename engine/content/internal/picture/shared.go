package picture

import (
	"crypto/sha256"
	"errors"
	"image"
	"image/color"
	"sync"
	"weak"

	"plinth/engine/asset"
	"plinth/engine/internal/source"
)

// textureKey holds no pixels alive.
type textureKey struct {
	image  weak.Pointer[asset.Image]
	wrap   [2]asset.Wrap
	sharp  bool
	minify asset.Minify
}

// The pieces of a kit each embed the same image. These tables let all the
// models in memory hold one copy, and keep nothing alive themselves.
var (
	sharedImages   weakTable[[sha256.Size]byte, file] // by their files' bytes
	sharedTextures weakTable[textureKey, asset.Texture]

	// working, indexed by a digest's first byte, makes pieces that load at the
	// same time wait for one decoder.
	working [256]sync.Mutex
)

// Share returns the one texture in memory that has these images and is sampled in this way.
func Share(t asset.Texture) *asset.Texture {
	return sharedTextures.keep(textureKey{weak.Make(t.Image), t.Wrap, t.Sharp, t.Minify}, &t)
}

// Open reads an image in any of the formats, whose pixels are decoded when they are needed. Equal files share the result.
// Again may be nil, and then the data is kept. Only DXT in a DDS file comes compiled.
func Open(data []byte, again Origin) (_ *asset.Texture, err error) {
	defer source.Recover(&err)
	key := sha256.Sum256(data)
	working[key[0]].Lock()
	defer working[key[0]].Unlock()
	f := sharedImages.get(key)
	if f == nil {
		fresh, err := newFile(data, key, again)
		if err != nil {
			return nil, err
		}
		f = sharedImages.keep(key, fresh)
	}
	if again == nil {
		f.seenAs(data)
	}
	f.seenAt(again)
	return Share(asset.Texture{Image: &f.Image, Flipbook: f.flipbook}), nil
}

// Derive returns an image that paint makes, when it is needed, from the pixels of others. Those may be nil.
func Derive(size image.Point, paint func(from []*image.NRGBA) *image.NRGBA, from ...*asset.Texture) *asset.Image {
	return &asset.Image{ImageSource: asset.ImageSource{Size: size, Decode: func() (*asset.Pixels, error) {
		loaded := make([]*image.NRGBA, len(from))
		for i, t := range from {
			if t == nil {
				continue
			}
			p, err := t.Image.Load()
			if err != nil {
				return nil, err
			}
			loaded[i] = &p.NRGBA
		}
		return &asset.Pixels{NRGBA: *paint(loaded)}, nil
	}}}
}

// Placeholder stands in for a model's texture that cannot be read.
var Placeholder = sync.OnceValue(func() *asset.Texture {
	return &asset.Texture{Sharp: true, Image: asset.NewImage(Paint(image.Rect(0, 0, 8, 8), func(x, y int) color.NRGBA {
		level := [2]uint8{255, 64}[(x+y)%2]
		return color.NRGBA{R: level, B: level, A: 255}
	}))}
})

// Budget bounds the memory that one model's textures take.
type Budget struct{ pixels int64 }

// Spend accounts for an image, and fails once the limit has been reached.
func (b *Budget) Spend(size image.Point) error {
	if b.pixels >= 16*maxPixels {
		return errors.New("the model's textures have reached the limit of 4 GiB; make them smaller")
	}
	b.pixels += int64(size.X) * int64(size.Y)
	return nil
}

// Open loads and opens an image, if there is room.
func (b *Budget) Open(load, again Origin) (*asset.Texture, error) {
	if err := b.Spend(image.Point{}); err != nil {
		return nil, err
	}
	data, err := load()
	if err != nil {
		return nil, err
	}
	t, err := Open(data, again)
	if err != nil {
		return nil, err
	}
	return t, b.Spend(t.Image.Size)
}
