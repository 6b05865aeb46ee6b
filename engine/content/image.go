package content

import (
	"fmt"
	"image"
	"io/fs"

	"plinth/engine/asset"
	"plinth/engine/content/internal/picture"
	"plinth/engine/internal/source"
	"plinth/engine/job"
)

// ReadImage reads a PNG, JPEG, TGA, BMP, WebP, DDS, Radiance, OpenEXR or Aseprite file, whatever its extension. It
// refuses, before decoding, an image of more than 16384 pixels a side or
// 8192 x 8192 in all. The result starts at 0, 0 and has no padding; equal files
// share it, so it must not be changed. Errors begin with name.
func ReadImage(fsys fs.FS, name string) (*image.NRGBA, error) {
	t, err := readTexture(fsys, name)
	if err != nil {
		return nil, err
	}
	pixels, err := t.Image.Load()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return &pixels.NRGBA, nil
}

func readTexture(fsys fs.FS, name string) (t *asset.Texture, err error) {
	data, err := source.Read(fsys, name)
	if err == nil {
		t, err = picture.Open(data, func() ([]byte, error) { return source.Read(fsys, name) })
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return t, nil
}

// prepareImages makes what a renderer first needs of a texture, or of a model's. A model only warns of one that fails.
func prepareImages(name string, value any, cache job.Cache) error {
	switch value := value.(type) {
	case *asset.Texture:
		if _, err := value.Image.Preview(true, cache); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	case *ModelFile:
		tried := map[*asset.Texture]bool{nil: true}
		for _, shape := range value.Model.Shapes {
			for _, surface := range shape.Surfaces {
				for slot, m := range surface.Material.Maps() {
					if tried[m.Texture] {
						continue
					}
					tried[m.Texture] = true
					if _, err := m.Texture.Image.Preview(asset.HoldsColors(slot), cache); err != nil {
						value.Warnings = append(value.Warnings, fmt.Sprintf("%s: a texture: %v", name, err))
					}
				}
			}
		}
	}
	return nil
}
