package picture

import (
	"crypto/sha256"
	"errors"
	"image"
	"image/color"
	"sync"
	"weak"

	"plinth/engine/asset"
)

// textureKey holds no pixels alive.
type textureKey struct {
	image    weak.Pointer[image.NRGBA]
	compiled weak.Pointer[asset.Compiled]
	wrap     [2]asset.Wrap
	sharp    bool
	minify   asset.Minify
}

// The pieces of a kit each embed the same image. These tables let all the
// models in memory hold one copy, and keep nothing alive themselves.
var (
	sharedImages   weakTable[[sha256.Size]byte, decoded] // by their files' bytes
	sharedTextures weakTable[textureKey, asset.Texture]

	// working, indexed by a digest's first byte, makes pieces that load at the
	// same time wait for one decoder or compiler.
	working [256]sync.Mutex
)

// Share returns the one texture in memory that has these images and is sampled in this way.
func Share(t asset.Texture) *asset.Texture {
	return sharedTextures.keep(textureKey{weak.Make(t.Image), weak.Make(t.Compiled), t.Wrap, t.Sharp, t.Minify}, &t)
}

// Decode reads an image in any of the formats. Equal files share the result. Only DXT in a DDS file comes with blocks.
func Decode(data []byte) (*asset.Texture, error) {
	key := sha256.Sum256(data)
	working[key[0]].Lock()
	defer working[key[0]].Unlock()
	d := sharedImages.get(key)
	if d == nil {
		fresh, err := decode(data)
		if err != nil {
			return nil, err
		}
		d = sharedImages.keep(key, fresh)
	}
	return Share(asset.Texture{Image: &d.NRGBA, Compiled: d.blocks, Encoded: d.file, Floats: d.floats, Flipbook: d.flipbook}), nil
}

// Placeholder stands in for a model's texture that cannot be read.
var Placeholder = sync.OnceValue(func() *asset.Texture {
	return &asset.Texture{Sharp: true, Image: Paint(image.Rect(0, 0, 8, 8), func(x, y int) color.NRGBA {
		level := [2]uint8{255, 64}[(x+y)%2]
		return color.NRGBA{R: level, B: level, A: 255}
	})}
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

// Decode loads and decodes an image, if there is room.
func (b *Budget) Decode(load func() ([]byte, error)) (*asset.Texture, error) {
	if err := b.Spend(image.Point{}); err != nil {
		return nil, err
	}
	data, err := load()
	if err != nil {
		return nil, err
	}
	t, err := Decode(data)
	if err != nil {
		return nil, err
	}
	return t, b.Spend(t.Image.Rect.Size())
}
