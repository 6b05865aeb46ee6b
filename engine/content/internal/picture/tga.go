package picture

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"slices"
)

const (
	tgaHeader = 18

	// The kinds of image, to which tgaRuns is added for run-length coding.
	tgaMapped, tgaColor, tgaGrey = 1, 2, 3
	tgaRuns                      = 8

	// Bits of the descriptor.
	tgaAlphaBits, tgaFromRight, tgaFromTop = 0x0f, 0x10, 0x20
)

// isTGA goes by whether the header makes sense, as the format has no signature.
func isTGA(data []byte) bool {
	if len(data) < tgaHeader {
		return false
	}
	hasMap, kind := data[1], data[2]&^tgaRuns
	return hasMap <= 1 && kind >= tgaMapped && kind <= tgaGrey && slices.Contains([]byte{8, 15, 16, 24, 32}, data[16])
}

func tgaMasks(kind, depth, descriptor byte) (*masks, error) {
	switch {
	case depth == 8:
		return &masks{1, [4]uint64{0xff, 0xff, 0xff}}, nil
	case depth == 16 && kind == tgaGrey:
		return &masks{2, [4]uint64{0xff, 0xff, 0xff, 0xff00}}, nil
	case depth == 16 && descriptor&tgaAlphaBits != 0:
		return &masks{2, [4]uint64{0x7c00, 0x3e0, 0x1f, 0x8000}}, nil
	case depth == 15 || depth == 16:
		return &masks{2, [4]uint64{0x7c00, 0x3e0, 0x1f}}, nil
	case depth == 24:
		return &masks{3, [4]uint64{0xff0000, 0xff00, 0xff}}, nil
	case depth == 32: // some programs store alpha and count no bits of it
		return &masks{4, [4]uint64{0xff0000, 0xff00, 0xff, 0xff000000}}, nil
	}
	return nil, fmt.Errorf("it has colours of %d bits", depth)
}

func decodeTGA(data []byte) (*decoded, error) {
	kind, width, height, descriptor := data[2]&^tgaRuns, read16(data, 12), read16(data, 14), data[17]
	if err := checkSize(width, height); err != nil {
		return nil, err
	}
	size, depth := (int(data[16])+7)/8, data[16]
	mapAt, mapFirst, mapCount := tgaHeader+int(data[0]), read16(data, 3), int(data[1])*read16(data, 5)
	pixelsAt := mapAt + mapCount*((int(data[7])+7)/8)
	if pixelsAt > len(data) {
		return nil, errShort
	} else if kind == tgaMapped {
		depth = data[7]
	}
	format, err := tgaMasks(kind, depth, descriptor)
	if err != nil {
		return nil, err
	}
	stored := data[pixelsAt:]
	if data[2]&tgaRuns != 0 {
		stored = expandTGA(stored, size, width*height*size)
	}
	if len(stored) < width*height*size {
		return nil, errShort
	}
	pixels := Paint(image.Rect(0, 0, width, height), func(x, y int) color.NRGBA {
		if descriptor&tgaFromRight != 0 {
			x = width - 1 - x
		}
		if descriptor&tgaFromTop == 0 {
			y = height - 1 - y
		}
		pixel := stored[(y*width+x)*size:]
		if kind != tgaMapped {
			return format.at(pixel)
		}
		index := int(pixel[0]) - mapFirst
		if size > 1 {
			index += int(pixel[1]) << 8
		}
		if index < 0 || index >= mapCount {
			err = errTGAMap
			return color.NRGBA{}
		}
		return format.at(data[mapAt+index*format.bytes:])
	})
	showUnlessAlpha(pixels)
	return plain(pixels), err
}

var errTGAMap = errors.New("a pixel is not in its colour map")

// expandTGA undoes run-length coding, until it has want bytes or the data ends. Runs may cross rows.
func expandTGA(data []byte, size, want int) (out []byte) {
	for len(out) < want && len(data) > size {
		count, repeats := int(data[0]&0x7f)+1, data[0]&0x80 != 0
		data = data[1:]
		if repeats {
			for range count {
				out = append(out, data[:size]...)
			}
			count = 1
		} else {
			out = append(out, data[:min(count*size, len(data))]...)
		}
		data = data[min(count*size, len(data)):]
	}
	return out
}
