package picture

import (
	"encoding/binary"
	"image"
	"image/color"
	"math/bits"
)

// masks says which bits of a little-endian pixel hold red, green, blue and alpha.
type masks struct {
	bytes    int
	channels [4]uint64
}

// at reads the pixel that data begins with. Without a mask a colour is 0, and alpha is full.
func (m *masks) at(data []byte) color.NRGBA {
	var pixel uint64
	for i, b := range data[:m.bytes] {
		pixel |= uint64(b) << (8 * i)
	}
	levels := [4]uint8{3: 255}
	for i, mask := range m.channels {
		shift := bits.TrailingZeros64(mask)
		if most := mask >> shift; most == 255 {
			levels[i] = uint8(pixel >> shift)
		} else if most != 0 {
			levels[i] = uint8((((pixel&mask)>>shift)*255 + most/2) / most)
		}
	}
	return color.NRGBA{R: levels[0], G: levels[1], B: levels[2], A: levels[3]}
}

// showUnlessAlpha makes an image opaque if all its alpha is 0, which is how programs leave a channel that they do not use.
func showUnlessAlpha(pixels *image.NRGBA) {
	for i := 3; i < len(pixels.Pix); i += 4 {
		if pixels.Pix[i] != 0 {
			return
		}
	}
	for i := 3; i < len(pixels.Pix); i += 4 {
		pixels.Pix[i] = 255
	}
}

func read16(data []byte, at int) int { return int(binary.LittleEndian.Uint16(data[at:])) }
func read32(data []byte, at int) int { return int(int32(binary.LittleEndian.Uint32(data[at:]))) }

// readMasks reads the first count channels' masks, of four bytes each.
func readMasks(data []byte, count int) (channels [4]uint64) {
	for i := range count {
		channels[i] = uint64(binary.LittleEndian.Uint32(data[4*i:]))
	}
	return channels
}
