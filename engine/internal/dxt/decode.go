package dxt

import (
	"encoding/binary"
	"image"
)

// Decode returns the pixels of one level, which must be whole.
func Decode(dxt int, size image.Point, data []byte) *image.NRGBA {
	pixels := image.NewNRGBA(image.Rectangle{Max: size})
	for top := 0; top < size.Y; top += 4 {
		for left := 0; left < size.X; left, data = left+4, data[blockBytes(dxt):] {
			for i, pixel := range decodeBlock(dxt, data) {
				if x, y := left+i%4, top+i/4; x < size.X && y < size.Y {
					*(*[4]uint8)(pixels.Pix[pixels.PixOffset(x, y):]) = pixel
				}
			}
		}
	}
	return pixels
}

func decodeBlock(dxt int, data []byte) (b block) {
	alpha, color := binary.LittleEndian.Uint64(data), binary.LittleEndian.Uint64(data[blockBytes(dxt)-8:])
	first, second := uint16(color), uint16(color>>16)
	colors, alphas := colorPalette(first, second, dxt == 1 && first <= second), alphaPalette(data[0], data[1])
	for i := range b {
		b[i] = colors[color>>(32+2*i)&3]
		switch dxt {
		case 3:
			b[i][3] = uint8(alpha>>(4*i)&15) * 17
		case 5:
			b[i][3] = alphas[alpha>>(16+3*i)&7]
		}
	}
	return b
}

// channelBits is how many bits an end colour has of red, green and blue.
var channelBits = [3]int{5, 6, 5}

func widen(level, bits int) int { return level<<(8-bits) | level>>(2*bits-8) }

func unpack(c uint16) [3]int {
	return [3]int{widen(int(c>>11), 5), widen(int(c>>5&63), 6), widen(int(c&31), 5)}
}

// colorPalette has four colours, or with cutOut three and transparent black.
func colorPalette(first, second uint16, cutOut bool) [4][4]uint8 {
	p, a, b := [4][4]uint8{{3: 255}, {3: 255}, {3: 255}, {3: 255}}, unpack(first), unpack(second)
	for c := range 3 {
		p[0][c], p[1][c], p[2][c], p[3][c] = uint8(a[c]), uint8(b[c]), uint8((2*a[c]+b[c])/3), uint8((a[c]+2*b[c])/3)
		if cutOut {
			p[2][c], p[3] = uint8((a[c]+b[c])/2), [4]uint8{}
		}
	}
	return p
}

func alphaPalette(first, second uint8) [8]uint8 {
	p, steps := [8]uint8{first, second, 6: 0, 7: 255}, 5
	if first > second {
		steps = 7
	}
	for i := 1; i < steps; i++ {
		p[i+1] = uint8(((steps-i)*int(first) + i*int(second)) / steps)
	}
	return p
}
