package content

import (
	"image"
	"io/fs"

	"plinth/engine/asset"
	"plinth/engine/content/internal/gltfread"
)

// ReadImage reads a PNG, JPEG, BMP or WebP file, whatever its extension. It
// refuses, before decoding, an image of more than 16384 pixels a side or
// 8192 x 8192 in all. The result starts at 0, 0 and has no padding; equal files
// share it, so it must not be changed. Errors begin with name.
func ReadImage(fsys fs.FS, name string) (*image.NRGBA, error) {
	return gltfread.Image(fsys, name)
}

// ReadTexture reads an image as [ReadImage] does, for drawing.
func ReadTexture(fsys fs.FS, name string) (*asset.Texture, error) {
	pixels, err := ReadImage(fsys, name)
	if err != nil {
		return nil, err
	}
	return &asset.Texture{Image: pixels}, nil
}
