package gltfread

import (
	"cmp"
	"fmt"

	"plinth/engine/asset"
	"plinth/engine/content/internal/picture"
	"plinth/engine/internal/source"
)

// modelImage is one of a model's images. It is opened when a material needs it.
type modelImage struct {
	file    string // empty if it is inside the model
	label   string
	load    picture.Origin // nil once tried, or if there is nothing to try
	again   picture.Origin // or nil; it holds nothing of the reader's
	decoded *asset.Texture
}

// findImages lists the image files and warns of those that are not there.
func (r *reader) findImages() error {
	r.images = make([]modelImage, len(r.doc.Images))
	for i, from := range r.doc.Images {
		p := &r.images[i]
		p.label = describe("image", i, from.URI)
		switch {
		case from.BufferView != nil:
			v, err := lookup(r.views, *from.BufferView, "buffer view")
			if err != nil {
				return fmt.Errorf("image %d: %w", i, err)
			}
			p.load, p.again = func() ([]byte, error) { return v.data, nil }, r.originOf(v.data)
		case isDataURI(from.URI):
			p.load = func() ([]byte, error) { return decodeDataURI(from.URI) }
		case from.URI == "":
			r.Warn("%s: %v", p.label, damaged("there is no uri and no buffer view"))
		default:
			name, err := r.Find(from.URI)
			if err == nil {
				r.Uses(name)
				err = source.Check(r.FS, name)
			}
			if err != nil {
				r.WarnOfDamage(cmp.Or(name, from.URI), "%s: %v", p.label, err)
				continue
			}
			fsys := r.FS
			p.file, p.load = name, func() ([]byte, error) { return source.Read(fsys, name) }
			p.again = p.load
		}
	}
	return nil
}

// sources are the images that a texture may show, the best first.
func (t *textureJSON) sources() [4]*whole {
	return [4]*whole{t.Extensions.WebP.Source, t.Source, t.Extensions.DDS.Source, t.Extensions.Basis.Source}
}

func (r *reader) checkTexture(t *textureJSON) error {
	for _, index := range t.sources() {
		if index != nil {
			if _, err := lookup(r.images, *index, "image"); err != nil {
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
func (r *reader) texture(number whole) *asset.Texture {
	const nearest = 9728
	t := &r.doc.Textures[number]
	var sampler samplerJSON
	if t.Sampler != nil {
		sampler = r.doc.Samplers[*t.Sampler]
	}
	for _, index := range t.sources() {
		if index == nil {
			continue
		}
		p := &r.images[*index]
		if p.load != nil {
			var err error
			if p.decoded, err = r.pixels.Open(p.load, p.again); err != nil {
				r.WarnOfDamage(p.file, "%s: %v", p.label, err)
			}
			p.load = nil
		}
		if p.decoded != nil {
			sampled := *p.decoded
			sampled.Wrap, sampled.Sharp = [2]asset.Wrap{wrap(sampler.WrapS), wrap(sampler.WrapT)}, sampler.MagFilter == nearest
			if m := asset.Minify(sampler.MinFilter); m == asset.MinifyNearest || m == asset.MinifyLinear || m >= asset.MinifyFirstMipmapped && m < asset.MinifyTrilinear {
				sampled.Minify = m
			}
			return picture.Share(sampled)
		}
	}
	if t.sources() == [4]*whole{} {
		r.Warn("texture %d has no image in a supported format; export it as PNG or JPEG", number)
	}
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
