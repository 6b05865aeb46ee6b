// Package soundread decodes WAV, Ogg Vorbis and MP3 files. It learns a sound's length, and
// whether its file is whole, before it decodes any of it. It touches no files and no device.
package soundread

import (
	"bytes"
	"errors"
	"fmt"
	"math"

	"github.com/gopxl/beep/v2"

	"plinth/engine/asset"
)

const (
	minRate, maxRate = 1000, 384_000
	maxMinutes       = 20
	maxSamples       = 120_000_000 // of all channels: a little more than that long in stereo at 48 kHz
)

var (
	errCutShort = errors.New("the file is cut short; save or copy it again")
	errUnknown  = errors.New("not a WAV, Ogg Vorbis or MP3 sound; save it as one of those")
)

// Decode goes by a file's content. Of more than two channels it keeps the front left and right.
func Decode(data []byte) (sound *asset.Sound, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			sound, err = nil, damaged(cause)
		}
	}()
	switch data, whole := skipID3(data); {
	case !whole:
		return nil, errCutShort
	case len(data) == 0:
		return nil, errors.New("the file is empty")
	case holds(data, 0, "RIFF") && holds(data, 8, "WAVE"):
		return decodeWAV(data)
	case holds(data, 0, "OggS"):
		return decodeOgg(data)
	default:
		return decodeMP3(data)
	}
}

func damaged(cause any) error { return fmt.Errorf("the sound is damaged (%v)", cause) }

func holds(data []byte, at int, text string) bool {
	return at <= len(data) && bytes.HasPrefix(data[at:], []byte(text))
}

// skipID3 leaves out the tags that a file begins with. It is false if the file ends in one.
func skipID3(data []byte) (rest []byte, whole bool) {
	const header, hasFooter = 10, 0x10
	for holds(data, 0, "ID3") && len(data) >= header {
		size := 0
		for _, b := range data[6:header] {
			size = size<<7 | int(b&0x7f)
		}
		size += header
		if data[5]&hasFooter != 0 {
			size += header
		}
		if size > len(data) {
			return nil, false
		}
		data = data[size:]
	}
	return data, true
}

// layout is what a file's headers promise.
type layout struct {
	rate, channels int
	frames         int64
}

// check refuses a sound that is past a limit.
func (l layout) check() error {
	switch {
	case l.channels < 1:
		return damaged("it has no channels")
	case l.rate < minRate || l.rate > maxRate:
		return fmt.Errorf("its sample rate is %d Hz; expected %d to %d", l.rate, minRate, maxRate)
	case l.frames <= 0:
		return errors.New("the sound has no samples")
	case l.frames > int64(l.rate)*60*maxMinutes:
		return fmt.Errorf("the sound is longer than the limit of %d minutes; split it", maxMinutes)
	case l.frames*int64(min(l.channels, 2)) > maxSamples:
		return fmt.Errorf("the sound has more than the limit of %d million samples; save it at 48,000 Hz", maxSamples/1_000_000)
	}
	return nil
}

// collect passes over skip frames of a stream, and takes at most as many as are promised.
func (l layout) collect(stream beep.Streamer, skip int) (*asset.Sound, error) {
	s := &asset.Sound{Rate: l.rate, Channels: min(l.channels, 2)}
	s.Samples = make([]int16, 0, int(l.frames)*s.Channels)
	block := make([][2]float64, 4096)
	for len(s.Samples) < cap(s.Samples) {
		n, _ := stream.Stream(block[:min(len(block), skip+(cap(s.Samples)-len(s.Samples))/s.Channels)])
		if n == 0 {
			break
		}
		for _, frame := range block[min(skip, n):n] {
			for _, level := range frame[:s.Channels] {
				s.Samples = append(s.Samples, quantize(level))
			}
		}
		skip = max(skip-n, 0)
	}
	if err := stream.Err(); err != nil {
		return nil, damaged(err)
	} else if len(s.Samples) == 0 {
		return nil, damaged("none of it can be decoded")
	}
	return s, nil
}

func quantize(level float64) int16 {
	level *= 1 << 15
	switch {
	case level >= math.MaxInt16:
		return math.MaxInt16
	case level <= math.MinInt16:
		return math.MinInt16
	case math.IsNaN(level):
		return 0
	}
	return int16(math.RoundToEven(level))
}
