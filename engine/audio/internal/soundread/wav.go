package soundread

import (
	"encoding/binary"
	"fmt"
	"math"

	"github.com/gopxl/beep/v2"

	"plinth/engine/asset"
)

var little = binary.LittleEndian

// The tags of a WAV's format.
const (
	pcmTag        = 1
	floatTag      = 3
	extensibleTag = 0xfffe
)

// decodeWAV does not use beep's reader, which knows neither 32 bits nor floats, and never ends on a file that is cut short.
func decodeWAV(data []byte) (*asset.Sound, error) {
	format, samples, err := wavChunks(data)
	if err != nil {
		return nil, err
	}
	tag, stride := little.Uint16(format), int(little.Uint16(format[12:]))
	if tag == extensibleTag && len(format) >= 26 {
		tag = little.Uint16(format[24:])
	}
	if tag != pcmTag && tag != floatTag {
		return nil, fmt.Errorf("the WAV is compressed (format %#x); save it as plain PCM, or as Ogg Vorbis", tag)
	}
	l := layout{channels: int(little.Uint16(format[2:])), rate: int(little.Uint32(format[4:]))}
	width := stride / max(l.channels, 1)
	level := wavLevel(tag, width)
	if level == nil {
		return nil, damaged(fmt.Sprintf("%d channels in frames of %d bytes", l.channels, stride))
	}
	l.frames = int64(len(samples) / stride)
	if err := l.check(); err != nil {
		return nil, err
	}
	right := width * min(l.channels-1, 1)
	return l.collect(beep.StreamerFunc(func(block [][2]float64) (int, bool) {
		for i := range block {
			block[i], samples = [2]float64{level(samples), level(samples[right:])}, samples[stride:]
		}
		return len(block), true
	}), 0)
}

// wavChunks finds the two that matter, in either order and among any others.
func wavChunks(data []byte) (format, samples []byte, err error) {
	const header, unknownSize = 8, 0x7fff0000 // a program that writes to a pipe puts this much or more, or nothing
	for rest := data[12:]; format == nil || samples == nil; {
		if len(rest) < header {
			return nil, nil, errCutShort
		}
		name, size, body := string(rest[:4]), int64(little.Uint32(rest[4:])), rest[header:]
		if name == "data" && (size >= unknownSize || size == 0 && int64(little.Uint32(data[4:])) <= int64(len(data)-len(body))) {
			size = int64(len(body))
		}
		switch {
		case size > int64(len(body)):
			return nil, nil, errCutShort
		case name == "fmt " && size < 16:
			return nil, nil, damaged("its format is incomplete")
		case name == "fmt ":
			format = body[:size]
		case name == "data":
			samples = body[:size]
		}
		rest = body[size:]
		if size%2 == 1 && holds(rest, 0, "\x00") { // some programs leave the padding out
			rest = rest[1:]
		}
	}
	return format, samples, nil
}

// wavLevel returns what reads a sample of that many bytes, or nil.
func wavLevel(tag uint16, width int) func([]byte) float64 {
	switch {
	case tag == floatTag && width == 4:
		return func(b []byte) float64 { return float64(math.Float32frombits(little.Uint32(b))) }
	case tag == floatTag && width == 8:
		return func(b []byte) float64 { return math.Float64frombits(little.Uint64(b)) }
	case tag == floatTag || width < 1 || width > 4:
		return nil
	case width == 1:
		return func(b []byte) float64 { return float64(b[0])/128 - 1 }
	}
	return func(b []byte) float64 {
		var bits uint32
		for _, next := range b[:width] {
			bits = bits>>8 | uint32(next)<<24
		}
		return float64(int32(bits)) / (1 << 31)
	}
}
