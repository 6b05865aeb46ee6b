package content

import (
	"fmt"
	"image"
	"io/fs"

	"plinth/engine/asset"
	"plinth/engine/content/internal/picture"
	"plinth/engine/internal/source"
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
	return t.Image, nil
}

func readTexture(fsys fs.FS, name string) (t *asset.Texture, err error) {
	data, err := source.Read(fsys, name)
	if err == nil {
		t, err = picture.Decode(data)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return t, nil
}
