package picture

import (
	"image"

	"github.com/woozymasta/bcn"
)

// blockFormat is one of BC4 to BC7, which are decoded, since not every driver takes them.
type blockFormat struct {
	number int
	signed bool
}

func (f blockFormat) bytes(size image.Point) int {
	blocks := (size.X + 3) / 4 * ((size.Y + 3) / 4)
	if f.number == 4 {
		return 8 * blocks
	}
	return 16 * blocks
}

func (f blockFormat) decode(data []byte, size image.Point) (*decoded, error) {
	bytes := f.bytes(size)
	if len(data) < bytes {
		return nil, errShort
	}
	if f.number == 6 {
		rgb, err := bcn.DecodeBC6HFloat32(data[:bytes], size.X, size.Y, f.signed)
		if err != nil {
			return nil, err
		}
		pix := make([]float32, 0, 4*size.X*size.Y)
		for i := 0; i < len(rgb); i += 3 {
			pix = append(pix, rgb[i], rgb[i+1], rgb[i+2], 1)
		}
		return fromFloats(size, pix), nil
	}
	decode := map[blockFormat]func([]byte, int, int) ([]byte, error){
		{4, false}: bcn.DecodeBC4, {4, true}: bcn.DecodeBC4S, {5, false}: bcn.DecodeBC5, {5, true}: bcn.DecodeBC5S, {7, false}: bcn.DecodeBC7,
	}[f]
	pix, err := decode(data[:bytes], size.X, size.Y)
	if err != nil {
		return nil, err
	}
	for p := pix; len(p) > 0 && f.number != 7; p = p[4:] {
		if f.number == 4 {
			p[1], p[2] = p[0], p[0]
		} else {
			p[2] = 0
		}
	}
	return plain(bcn.AsNRGBA(pix, size.X, size.Y)), nil
}
