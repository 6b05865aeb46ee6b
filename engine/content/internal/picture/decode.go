// Package picture decodes image files into textures, shares the equal ones, and
// compiles them to DXT. It checks every size in a file before it allocates.
package picture

import (
	"bytes"
	"errors"
	"fmt"
	"image"

	"plinth/engine/asset"
	"plinth/engine/internal/source"
)

const (
	maxSide   = 16384
	maxPixels = 8192 * 8192
)

var errShort = errors.New("the file is cut short")

// decoded is an image file.
type decoded struct {
	asset.Pixels
	flipbook *asset.Flipbook // or nil
}

func plain(pixels *image.NRGBA) *decoded { return &decoded{Pixels: asset.Pixels{NRGBA: *pixels}} }

type format struct {
	name    string
	matches func(data []byte) bool
	intact  func(data []byte) asset.ImageSource // or nil
	decode  func(data []byte) (*decoded, error)
}

var formats = []format{
	{"PNG", beginsWith("\x89PNG"), intactPNG, pngLibrary.decode},
	{"JPEG", beginsWith("\xff\xd8"), intactJPEG, jpegLibrary.decode},
	{"BMP", beginsWith("BM"), intactBMP, decodeBMP},
	{"WebP", beginsWith("RIFF"), intactRIFF, decodeRIFF},
	{"DDS", beginsWith("DDS "), intactDDS, decodeDDS},
	{"Radiance image", beginsWith("#?"), nil, decodeRadiance},
	{"OpenEXR image", beginsWith("v/1\x01"), nil, decodeEXR},
	{"Aseprite file", isAseprite, nil, decodeAseprite},
	{"TGA", isTGA, intactTGA, decodeTGA},
}

func formatOf(data []byte) *format {
	for i := range formats {
		if formats[i].matches(data) {
			return &formats[i]
		}
	}
	return nil
}

func beginsWith(magic string) func([]byte) bool {
	return func(data []byte) bool { return bytes.HasPrefix(data, []byte(magic)) }
}

func decode(data []byte) (_ *decoded, err error) {
	defer source.Recover(&err)
	if format := formatOf(data); format != nil {
		d, err := format.decode(data)
		if _, isSize := errors.AsType[sizeError](err); err != nil && !isSize {
			err = fmt.Errorf("the %s cannot be decoded (%w); save the image again as PNG", format.name, err)
		}
		return d, err
	}
	switch {
	case len(data) == 0:
		return nil, errors.New("the file is empty; save the image again")
	case beginsWith("\xabKTX")(data):
		return nil, errors.New("KTX textures are not read; export the model with PNG, JPEG or WebP textures")
	case source.IsLFS(data): // packed into a model by an exporter
		return nil, source.ErrLFS
	}
	return nil, errors.New("not a PNG, JPEG, TGA, BMP, WebP, DDS, Radiance, OpenEXR or Aseprite image; save it as one of those")
}

type sizeError image.Point

func (e sizeError) Error() string {
	return fmt.Sprintf("the image is %d x %d; the limit is 1 to %d a side and %d pixels in all, so resize it", e.X, e.Y, maxSide, maxPixels)
}

func checkSize(width, height int) error {
	if min(width, height) < 1 || max(width, height) > maxSide || width*height > maxPixels {
		return sizeError{width, height}
	}
	return nil
}
