package picture

import (
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"slices"
)

// The kinds of compression, and where a file's second header and its masks begin.
const (
	bmpPlain, bmpRuns8, bmpRuns4, bmpMasks, bmpAlphaMasks = 0, 1, 2, 3, 6

	bmpInfoAt, bmpInfoBytes, bmpMasksAt = 14, 40, 54
)

// decodeBMP reads the forms that package bmp lacks, which are run-length coding, 16 bits and masks, and leaves it the others.
func decodeBMP(data []byte) (*decoded, error) {
	data = fromOS2(data)
	if len(data) < bmpMasksAt || read32(data, bmpInfoAt) < bmpInfoBytes || read32(data, 30) == bmpPlain && read16(data, 28) != 16 {
		d, err := bmpLibrary.decode(data)
		if err == nil {
			showUnlessAlpha(&d.NRGBA)
		}
		return d, err
	}
	start, info, width, height := read32(data, 10), read32(data, bmpInfoAt), read32(data, 18), read32(data, 22)
	depth, compression, fromTop := read16(data, 28), read32(data, 30), height < 0
	height = max(height, -height)
	if err := checkSize(width, height); err != nil {
		return nil, err
	} else if start-bmpInfoAt < info || start > len(data) {
		return nil, errShort
	}
	var at func(x, y int) color.NRGBA
	var err error
	switch hasMasks := compression == bmpMasks || compression == bmpAlphaMasks; {
	case compression == bmpRuns8 && depth == 8, compression == bmpRuns4 && depth == 4:
		at, err = expandBMP(data[start:], data[bmpInfoAt+info:start], width, height, depth)
	case compression == bmpPlain, hasMasks && (depth == 16 || depth == 32):
		format := masks{depth / 8, [4]uint64{0x7c00, 0x3e0, 0x1f}}
		if count := 3; hasMasks {
			if info >= bmpInfoBytes+16 || compression == bmpAlphaMasks {
				count = 4
			}
			format.channels = readMasks(data[bmpMasksAt:], min(count, (start-bmpMasksAt)/4))
		}
		stride := (width*format.bytes + 3) &^ 3
		if len(data)-start < stride*(height-1)+width*format.bytes {
			return nil, errShort
		}
		at = func(x, y int) color.NRGBA { return format.at(data[start+y*stride+x*format.bytes:]) }
	default:
		err = fmt.Errorf("it has compression %d at %d bits", compression, depth)
	}
	if err != nil {
		return nil, err
	}
	pixels := Paint(image.Rect(0, 0, width, height), func(x, y int) color.NRGBA {
		if fromTop {
			return at(x, y)
		}
		return at(x, height-1-y)
	})
	showUnlessAlpha(pixels)
	return plain(pixels), nil
}

// fromOS2 rewrites a file that has the oldest header, whose sizes take two bytes and whose palette's colours take three.
func fromOS2(data []byte) []byte {
	const paletteAt = bmpInfoAt + 12
	if len(data) < paletteAt || read32(data, bmpInfoAt) != paletteAt-bmpInfoAt {
		return data
	}
	start, depth := read32(data, 10), read16(data, 24)
	if start < paletteAt || start > len(data) {
		return data
	}
	var palette []byte
	if depth <= 8 {
		palette = make([]byte, 4<<depth)
		for i := range min(1<<depth, (start-paletteAt)/3) {
			copy(palette[4*i:], data[paletteAt+3*i:][:3])
		}
	}
	header := slices.Clone(data[:10])
	for _, field := range [11]int{bmpMasksAt + len(palette), bmpInfoBytes, read16(data, 18), read16(data, 20), read32(data, 22)} {
		header = binary.LittleEndian.AppendUint32(header, uint32(field))
	}
	return slices.Concat(header, palette, data[start:])
}

// expandBMP undoes run-length coding. Pixels that it skips take the palette's first colour.
func expandBMP(data, palette []byte, width, height, depth int) (func(x, y int) color.NRGBA, error) {
	const endOfRow, endOfImage, skip = 0, 1, 2
	indices, x, y := make([]byte, width*height), 0, 0
	put := func(count int, from []byte) {
		for i := 0; i < count && x < width; i, x = i+1, x+1 {
			index := from[i*depth/8%len(from)]
			if depth == 4 {
				index = index >> (4 - 4*(i%2)) & 15
			}
			indices[y*width+x] = index
		}
	}
	for y < height {
		if len(data) < 2 {
			return nil, errShort
		}
		count, code, used := int(data[0]), int(data[1]), 2
		if count == 0 && code >= skip {
			used += max((code*depth+15)/16*2, 2)
			if used > len(data) {
				return nil, errShort
			}
		}
		switch {
		case count > 0:
			put(count, data[1:2])
		case code == endOfRow:
			x, y = 0, y+1
		case code == endOfImage:
			y = height
		case code == skip:
			x, y = x+int(data[2]), y+int(data[3])
		default:
			put(code, data[2:used])
		}
		data = data[used:]
	}
	var colors [256 * 4]byte
	copy(colors[:], palette)
	return func(x, y int) color.NRGBA {
		c := colors[4*int(indices[y*width+x]):]
		return color.NRGBA{R: c[2], G: c[1], B: c[0], A: 255}
	}, nil
}
