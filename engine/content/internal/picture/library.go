package picture

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"image/jpeg"
	"image/png"
	"io"
	"slices"

	"golang.org/x/image/bmp"
	"golang.org/x/image/webp"
)

// library is a decoder in the manner of package image. These allocate all that a header claims before they read a pixel.
type library struct {
	measure func(io.Reader) (image.Config, error)
	read    func(io.Reader) (image.Image, error)
	// pixelsPerByte is the most that the format can pack, so that a file which claims more is cut short.
	pixelsPerByte int
}

var (
	pngLibrary  = library{png.DecodeConfig, png.Decode, 8 * 1032}  // one bit each, at deflate's best
	jpegLibrary = library{jpeg.DecodeConfig, jpeg.Decode, 8 * 256} // one bit for each block of subsampled colour
	bmpLibrary  = library{bmp.DecodeConfig, bmp.Decode, 8}
	webpLibrary = library{webp.DecodeConfig, decodeWebP, maxPixels} // a plain colour takes no bits
)

func (l library) decode(data []byte) (*decoded, error) {
	size, err := l.measure(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	if err := checkSize(size.Width, size.Height); err != nil {
		return nil, err
	}
	if size.Width*size.Height/l.pixelsPerByte > len(data) {
		return nil, errShort
	}
	pixels, err := l.read(bytes.NewReader(data))
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		return nil, errShort
	} else if err != nil {
		return nil, err
	}
	return plain(straight(pixels)), nil
}

// decodeRIFF holds the length in the header to the file's own, since that is all that bounds a chunk's.
func decodeRIFF(data []byte) (*decoded, error) {
	const header = 8
	if len(data) >= header && int64(binary.LittleEndian.Uint32(data[4:])) > int64(len(data)-header) {
		data = slices.Clone(data)
		binary.LittleEndian.PutUint32(data[4:], uint32(len(data)-header))
	}
	return webpLibrary.decode(data)
}
