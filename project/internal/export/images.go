package export

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"

	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/modeler"

	"plinth/engine/asset"
)

type imageTables struct {
	textures table[textureKey]
	samplers table[samplerKey]
	pictures table[*asset.Image]
	contents table[string]
	sources  []*asset.Texture // one for each image
}

type textureKey struct{ image, sampler int }

type samplerKey struct {
	wrap   [2]asset.Wrap
	sharp  bool
	minify asset.Minify
}

var wraps = map[asset.Wrap]gltf.WrappingMode{asset.Repeat: gltf.WrapRepeat, asset.Clamp: gltf.WrapClampToEdge, asset.Mirror: gltf.WrapMirroredRepeat}

var minFilters = map[asset.Minify]gltf.MinFilter{
	asset.MinifyNearest: gltf.MinNearest, asset.MinifyLinear: gltf.MinLinear,
	asset.MinifyFirstMipmapped: gltf.MinNearestMipMapNearest, asset.MinifyFirstMipmapped + 1: gltf.MinLinearMipMapNearest,
	asset.MinifyFirstMipmapped + 2: gltf.MinNearestMipMapLinear, asset.MinifyTrilinear: gltf.MinLinearMipMapLinear,
}

func (e *encoder) texture(t *asset.Texture) int {
	key := textureKey{e.image(t), e.sampler(samplerKey{t.Wrap, t.Sharp, t.Minify})}
	return e.textures.number(key, func() int { return push(&e.doc.Textures, &gltf.Texture{Source: &key.image, Sampler: &key.sampler}) })
}

func (e *encoder) sampler(key samplerKey) int {
	return e.samplers.number(key, func() int {
		s := &gltf.Sampler{WrapS: wraps[key.wrap[0]], WrapT: wraps[key.wrap[1]], MagFilter: gltf.MagLinear, MinFilter: minFilters[cmp.Or(key.minify, asset.MinifyTrilinear)]}
		if key.sharp {
			s.MagFilter = gltf.MagNearest
		}
		return push(&e.doc.Samplers, s)
	})
}

// image only numbers it, for addImages.
func (e *encoder) image(t *asset.Texture) int {
	return e.pictures.number(t.Image, func() int {
		key := t.Image.Digest
		if key == "" { // it is made from others
			pixels, err := t.Image.Load()
			if err != nil { // as addImages will find
				return push(&e.sources, t)
			}
			key = fmt.Sprint(sha256.Sum256(pixels.Pix), t.Image.Size)
		}
		return e.contents.number(key, func() int { return push(&e.sources, t) })
	})
}

func (e *encoder) addImages(progress func(done, total int)) error {
	for i, t := range e.sources {
		progress(i, len(e.sources))
		file := cancellable{check: e.mayGoOn}
		if err := t.Image.Encode(&file); err != nil {
			return cmp.Or(e.mayGoOn(), fmt.Errorf("a texture of %d x %d: %w", t.Image.Size.X, t.Image.Size.Y, err))
		}
		data, kind := file.data, "image/png"
		if bytes.HasPrefix(data, []byte("\xff\xd8")) {
			kind = "image/jpeg"
		}
		view := modeler.WriteBufferView(&e.doc, gltf.TargetNone, data)
		// Some importers save images as files of their names, so these are unique.
		e.doc.Images = append(e.doc.Images, &gltf.Image{Name: fmt.Sprintf("%x", sha256.Sum256(data))[:12], MimeType: kind, BufferView: &view})
		if err := e.mayGoOn(); err != nil {
			return err
		}
	}
	return nil
}

// cancellable is a buffer that stops a slow encoder.
type cancellable struct {
	data  []byte
	check func() error
}

func (c *cancellable) Write(p []byte) (int, error) {
	c.data = append(c.data, p...)
	return len(p), c.check()
}
