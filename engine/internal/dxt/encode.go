package dxt

import (
	"encoding/binary"
	"image"
	"math"
	"runtime"
	"slices"
	"sync"
)

// Encode returns one level's blocks, and uses all cores. DXT1 drops the pixels that are less than half opaque.
func Encode(dxt int, pixels *image.NRGBA) []byte {
	size := pixels.Rect.Size()
	data, rowBytes := make([]byte, levelBytes(dxt, size)), blocksAcross(size.X)*blockBytes(dxt)
	var group sync.WaitGroup
	workers := min(runtime.GOMAXPROCS(0), blocksAcross(size.Y))
	for worker := range workers {
		group.Go(func() {
			for row := worker; row < blocksAcross(size.Y); row += workers {
				to := data[row*rowBytes:][:0]
				for left := 0; left < size.X; left += 4 {
					var b block
					for i := range b {
						b[i] = [4]uint8(pixels.Pix[pixels.PixOffset(min(left+i%4, size.X-1), min(4*row+i/4, size.Y-1)):])
					}
					to = b.append(to, dxt)
				}
			}
		})
	}
	group.Wait()
	return data
}

func (b *block) append(to []byte, dxt int) []byte {
	switch dxt {
	case 1:
		if slices.ContainsFunc(b[:], dropped) {
			first, second := b.ends()
			code, _ := b.fit(first, second, true)
			return binary.LittleEndian.AppendUint64(to, code)
		}
	case 3:
		var code uint64
		for i, pixel := range b {
			code |= (uint64(pixel[3]) + 8) / 17 << (4 * i)
		}
		to = binary.LittleEndian.AppendUint64(to, code)
	case 5:
		to = binary.LittleEndian.AppendUint64(to, b.alpha())
	}
	return binary.LittleEndian.AppendUint64(to, b.color())
}

func dropped(pixel [4]uint8) bool { return pixel[3] < 128 }

// alpha takes the better of eight levels over the whole range, and six over what lies between 0 and 255.
func (b *block) alpha() uint64 {
	low, high, innerLow, innerHigh := uint8(255), uint8(0), uint8(255), uint8(0)
	for _, pixel := range b {
		a := pixel[3]
		low, high = min(low, a), max(high, a)
		if a != 0 && a != 255 {
			innerLow, innerHigh = min(innerLow, a), max(innerHigh, a)
		}
	}
	code, loss := b.fitAlpha(high, low)
	if loss > 0 {
		if other, otherLoss := b.fitAlpha(innerLow, innerHigh); otherLoss < loss {
			return other
		}
	}
	return code
}

func (b *block) fitAlpha(first, second uint8) (code uint64, loss int) {
	palette := alphaPalette(first, second)
	for i, pixel := range b {
		best, least := 0, math.MaxInt
		for index, level := range palette {
			if d := int(level) - int(pixel[3]); d*d < least {
				best, least = index, d*d
			}
		}
		code, loss = code|uint64(best)<<(16+3*i), loss+least
	}
	return code | uint64(first) | uint64(second)<<8, loss
}
