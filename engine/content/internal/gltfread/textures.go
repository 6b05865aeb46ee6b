package gltfread

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"image"
	"image/color"
	"sync"

	"plinth/engine/asset"
)

// picture is one of a model's images. It is decoded when a material needs it.
type picture struct {
	label  string
	load   func() ([]byte, error) // nil once tried, or if there is nothing to try
	pixels *image.NRGBA
	digest digest
}

// placeholder stands in for a texture that cannot be read.
var placeholder = sync.OnceValue(func() *asset.Texture {
	const side = 8
	checker := image.NewNRGBA(image.Rect(0, 0, side, side))
	for i := range side * side {
		x, y := i%side, i/side
		level := [2]uint8{255, 64}[(x+y)%2]
		checker.SetNRGBA(x, y, color.NRGBA{R: level, B: level, A: 255})
	}
	return &asset.Texture{Image: checker, Sharp: true}
})

// findImages lists the image files and warns of those that are not there.
func (r *reader) findImages() error {
	r.images = make([]picture, len(r.doc.Images))
	for i, from := range r.doc.Images {
		p := &r.images[i]
		p.label = describe("image", i, from.URI)
		switch {
		case from.BufferView != nil:
			v, err := lookup(r.views, *from.BufferView, "buffer view")
			if err != nil {
				return fmt.Errorf("image %d: %w", i, err)
			}
			p.load = func() ([]byte, error) { return v.data, nil }
		case isDataURI(from.URI):
			p.load = func() ([]byte, error) { return decodeDataURI(from.URI) }
		case from.URI == "":
			r.warn("%s: %v", p.label, damaged("there is no uri and no buffer view"))
		default:
			name, err := r.find(from.URI)
			if err == nil {
				r.files = append(r.files, name)
				_, err = readStart(r.fsys, name, 2*int64(len(lfsSignature)))
			}
			if err != nil {
				r.warn("%s: %v", p.label, err)
				continue
			}
			p.load = func() ([]byte, error) { return readFile(r.fsys, name) }
		}
	}
	return nil
}

func (r *reader) checkTexture(t *textureJSON) error {
	for _, source := range []*whole{t.Source, t.Extensions.WebP.Source} {
		if source != nil {
			if _, err := lookup(r.images, *source, "image"); err != nil {
				return err
			}
		}
	}
	if t.Sampler == nil {
		return nil
	}
	_, err := lookup(r.doc.Samplers, *t.Sampler, "sampler")
	return err
}

// texture returns a texture that has been checked, or nil after a warning.
func (r *reader) texture(index whole) *asset.Texture {
	const nearest = 9728
	t := &r.doc.Textures[index]
	var sampler samplerJSON
	if t.Sampler != nil {
		sampler = r.doc.Samplers[*t.Sampler]
	}
	for _, source := range []*whole{t.Extensions.WebP.Source, t.Source} {
		if source == nil {
			continue
		}
		p := &r.images[*source]
		if err := p.decode(&r.budget); err != nil {
			r.warn("%s: %v", p.label, err)
		}
		if p.pixels != nil {
			key := textureKey{p.digest, [2]asset.Wrap{wrap(sampler.WrapS), wrap(sampler.WrapT)}, sampler.MagFilter == nearest}
			return sharedTextures.keep(key, &asset.Texture{Image: p.pixels, Wrap: key.wrap, Sharp: key.sharp})
		}
	}
	if t.Source == nil && t.Extensions.WebP.Source == nil {
		r.warn("texture %d has no image in a supported format; export it as PNG or JPEG", index)
	}
	return nil
}

// decode sets p.pixels if it can. Only the first call does any work or fails.
func (p *picture) decode(b *budget) error {
	load := p.load
	if load == nil {
		return nil
	}
	p.load = nil
	if b.pixels >= maxModelPixels {
		return errors.New("the model's textures have reached the limit of 4 GiB; make them smaller")
	}
	data, err := load()
	if err != nil {
		return err
	}
	p.digest = sha256.Sum256(data)
	if p.pixels, err = decodeShared(p.digest, data); err != nil {
		return err
	}
	b.pixels += int64(len(p.pixels.Pix) / 4)
	return nil
}

func wrap(mode whole) asset.Wrap {
	switch mode {
	case 33071:
		return asset.Clamp
	case 33648:
		return asset.Mirror
	}
	return asset.Repeat
}
