// Package meshopt decodes the buffer views of glTF's EXT_meshopt_compression.
package meshopt

import (
	"errors"
	"fmt"
)

var errShort = errors.New("the compressed data ends too soon")

// maxRatio is the most bytes that one can stand for: a byte of headers covers four groups of sixteen zeros.
const maxRatio = 64

// Decode returns count elements of stride bytes. Mode and filter are spelled as in the file.
func Decode(data []byte, count, stride int, mode, filter string) ([]byte, error) {
	if int64(count)*int64(stride) > maxRatio*int64(len(data)) {
		return nil, errShort
	}
	switch {
	case mode == "ATTRIBUTES" && stride > 0 && stride <= 256 && stride%4 == 0:
		out, err := attributes(data, count, stride)
		if err != nil {
			return nil, err
		}
		return out, unfilter(out, stride, filter)
	case mode == "TRIANGLES" && count%3 == 0 && (stride == 2 || stride == 4):
		return triangles(data, count, stride)
	case mode == "INDICES" && (stride == 2 || stride == 4):
		return sequence(data, count, stride)
	}
	return nil, fmt.Errorf("the mode %.20q with %d elements of %d bytes is not in the specification", mode, count, stride)
}

// body returns what lies between a stream's first byte and its tail.
func body(data []byte, header byte, tail int) (*stream, error) {
	if len(data) < 1+tail {
		return nil, errShort
	}
	if data[0] != header {
		return nil, fmt.Errorf("the compressed data begins with %#x, not %#x", data[0], header)
	}
	return &stream{rest: data[1 : len(data)-tail]}, nil
}

// stream gives zeros past its end, and remembers that.
type stream struct {
	rest    []byte
	overrun bool
}

func (s *stream) take(n int) []byte {
	if n > len(s.rest) {
		s.overrun = true
		return make([]byte, n)
	}
	taken := s.rest[:n]
	s.rest = s.rest[n:]
	return taken
}

func (s *stream) varint() (v uint32) {
	for shift := 0; shift < 35; shift += 7 {
		b := s.take(1)[0]
		v |= uint32(b&0x7f) << shift
		if b < 0x80 {
			break
		}
	}
	return v
}

func (s *stream) end() error {
	if s.overrun {
		return errShort
	}
	if len(s.rest) > 0 {
		return fmt.Errorf("the compressed data has %d bytes too many", len(s.rest))
	}
	return nil
}

func unzigzag[T uint8 | uint32](v T) T { return v>>1 ^ -(v & 1) }
