package meshopt

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
)

const groupSize = 16

func attributes(data []byte, count, stride int) ([]byte, error) {
	s, err := body(data, 0xa0, max(stride, 32))
	if err != nil {
		return nil, err
	}
	out, previous := make([]byte, count*stride), slices.Clone(data[len(data)-stride:])
	for block := range slices.Chunk(out, min(8192/stride&^(groupSize-1), 256)*stride) {
		elements := len(block) / stride
		groups := (elements + groupSize - 1) / groupSize
		for b := range stride {
			modes := s.take((groups + 3) / 4)
			for g := range groups {
				deltas := s.group(modes[g/4] >> (g % 4 * 2) & 3)
				for i := g * groupSize; i < min((g+1)*groupSize, elements); i++ {
					previous[b] += unzigzag(deltas[i%groupSize])
					block[i*stride+b] = previous[b]
				}
			}
		}
		if s.overrun {
			break
		}
	}
	return out, s.end()
}

// group reads deltas of 0, 2, 4 or 8 bits. One of 2 or 4 that has all its bits set stands for a byte which follows them all.
func (s *stream) group(mode byte) (deltas [groupSize]byte) {
	switch bits := 1 << mode; mode {
	case 0:
	case 3:
		copy(deltas[:], s.take(groupSize))
	default:
		packed, full := s.take(groupSize*bits/8), byte(1<<bits-1)
		for i := range deltas {
			deltas[i] = packed[i*bits/8] >> (8 - bits - i*bits%8) & full
			if deltas[i] == full {
				deltas[i] = s.take(1)[0]
			}
		}
	}
	return deltas
}

func unfilter(data []byte, stride int, filter string) error {
	var each func([]byte)
	switch {
	case filter == "" || filter == "NONE":
		return nil
	case filter == "OCTAHEDRAL" && stride <= 8:
		each = octahedral
	case filter == "QUATERNION" && stride == 8:
		each = quaternion
	case filter == "EXPONENTIAL":
		each, stride = exponential, 4
	default:
		return fmt.Errorf("the filter %.20q on elements of %d bytes is not in the specification", filter, stride)
	}
	for element := range slices.Chunk(data, stride) {
		each(element)
	}
	return nil
}

// signed reads one of an element's four components.
func signed(element []byte, i int) float64 {
	if len(element) == 4 {
		return float64(int8(element[i]))
	}
	return float64(int16(binary.LittleEndian.Uint16(element[2*i:])))
}

// putUnit writes one of them, from -1 to 1.
func putUnit(element []byte, i int, x float64) {
	if len(element) == 4 {
		element[i] = byte(int8(math.Round(x * math.MaxInt8)))
	} else {
		binary.LittleEndian.PutUint16(element[2*i:], uint16(int16(math.Round(x*math.MaxInt16))))
	}
}

func octahedral(element []byte) {
	one := max(signed(element, 2), 1)
	x, y := signed(element, 0)/one, signed(element, 1)/one
	z := 1 - math.Abs(x) - math.Abs(y)
	x -= math.Copysign(min(z, 0), x)
	y -= math.Copysign(min(z, 0), y)
	length := math.Sqrt(x*x + y*y + z*z)
	for i, axis := range [3]float64{x, y, z} {
		putUnit(element, i, axis/length)
	}
}

func quaternion(element []byte) {
	last := int(signed(element, 3))
	largest, scale := last&3, 1/(math.Sqrt2*float64(last|3))
	x, y, z := signed(element, 0)*scale, signed(element, 1)*scale, signed(element, 2)*scale
	for i, axis := range [4]float64{math.Sqrt(max(1-x*x-y*y-z*z, 0)), x, y, z} {
		putUnit(element, (largest+i)%4, axis)
	}
}

func exponential(element []byte) {
	bits := int32(binary.LittleEndian.Uint32(element))
	binary.LittleEndian.PutUint32(element, math.Float32bits(float32(math.Ldexp(float64(bits<<8>>8), int(bits>>24)))))
}
