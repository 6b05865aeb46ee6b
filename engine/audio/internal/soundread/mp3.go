package soundread

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/gopxl/beep/v2/mp3"

	"plinth/engine/asset"
)

func decodeMP3(data []byte) (*asset.Sound, error) {
	frames, err := mp3Frames(data)
	if err != nil {
		return nil, err
	}
	first := frames[0]
	if first.rate() < 16000 {
		return nil, fmt.Errorf("an MP3 at %d Hz cannot be read; save it at 16,000 Hz or more, or as Ogg Vorbis", first.rate())
	}
	info, tagged := first.info()
	if tagged {
		frames = frames[1:]
	}
	if len(frames) < info.frames-1 { // some encoders count the tag's own frame
		return nil, errCutShort
	}
	l := layout{first.rate(), first.channels(), int64(len(frames))*int64(first.samples()) - int64(info.lead+info.tail)}
	if err := l.check(); err != nil {
		return nil, err
	}
	var whole []byte
	if first.rate() == 22050 {
		whole = repack(frames)
	} else {
		whole = slices.Concat(frames...)
	}
	stream, _, err := mp3.Decode(io.NopCloser(bytes.NewReader(whole)))
	if err != nil {
		return nil, damaged(err)
	}
	return l.collect(stream, info.lead)
}

// mp3Frames finds the frames, of which there is at least one, without the tags and padding round them.
func mp3Frames(data []byte) (frames []mp3Frame, err error) {
	const maxJunk = 4096 // before the first
	data = bytes.TrimLeft(data, "\x00")
	at := findFrames(data[:min(len(data), 3*maxJunk)])
	if at > maxJunk || at < 0 && mp3Frame(data).size() == 0 {
		return nil, errUnknown
	}
	data = data[max(at, 0):]
	for first := mp3Frame(data); ; {
		size := mp3Frame(data).size()
		switch {
		case size > len(data):
			return nil, errCutShort
		case size > 0 && (mp3Frame(data).rate() != first.rate() || mp3Frame(data).channels() != first.channels()):
			return nil, errors.New("the MP3 changes its sample rate or its channels part way; save it again")
		case size > 0:
			frames, data = append(frames, data[:size]), data[size:]
		case holds(data, 0, "ID3") && len(data) > 10: // files have been joined
			data, _ = skipID3(data)
		case holds(data, 0, "TAG"):
			data = data[min(len(data), 128):]
		case holds(data, 0, "APETAGEX") || findFrames(data) < 0:
			return frames, nil
		default:
			return nil, damaged("there is a gap between its frames")
		}
	}
}

// findFrames returns where three frames first follow each other, which other bytes all but never seem to do; or -1.
func findFrames(data []byte) int {
	for at := range data {
		rest, run := mp3Frame(data[at:]), 0
		for ; run < 3 && rest.size() > 0 && rest.size() <= len(rest) && rest.rate() == mp3Frame(data[at:]).rate(); run++ {
			rest = rest[rest.size():]
		}
		if run == 3 {
			return at
		}
	}
	return -1
}

// mp3Frame begins with the header of a frame of MPEG's Layer III.
type mp3Frame []byte

const mpeg1 = 3

func (f mp3Frame) version() int  { return int(f[1] >> 3 & 3) }
func (f mp3Frame) channels() int { return 2 - int(f[3]>>6)/3 }
func (f mp3Frame) samples() int  { return 576 << (f.version() / mpeg1) }

func (f mp3Frame) rate() int {
	return [4]int{44100, 48000, 32000}[f[2]>>2&3] * [4]int{1, 0, 2, 4}[f.version()] / 4
}

// size is 0 if this is no frame.
func (f mp3Frame) size() int {
	if len(f) < 4 || f[0] != 0xff || f[1]&0xe6 != 0xe2 || f.rate() == 0 {
		return 0
	}
	kilobits := [2][16]int{
		{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160},
		{0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320},
	}[f.version()/mpeg1][f[2]>>4]
	if kilobits == 0 {
		return 0
	}
	return f.samples()*kilobits*125/f.rate() + int(f[2]>>1&1)
}

// sideBytes is the size of what lies between the header and the sound's own bits.
func (f mp3Frame) sideBytes() int {
	return [2][2]int{{9, 17}, {17, 32}}[f.version()/mpeg1][f.channels()-1]
}

// mp3Info is what an encoder notes in a first frame that has no sound.
type mp3Info struct {
	frames     int // that follow, or 0
	lead, tail int // the samples at either end that were not in the recording, and would make a gap in a loop
}

func (f mp3Frame) info() (info mp3Info, ok bool) {
	const decoderDelay = 529
	at := 4 + f.sideBytes()
	if !holds(f, at, "Xing") && !holds(f, at, "Info") || len(f) < at+12 {
		return info, holds(f, 36, "VBRI")
	}
	flags := f[at+7]
	at += 8
	if flags&1 != 0 {
		info.frames = int(binary.BigEndian.Uint32(f[at:]))
	}
	for bit, size := range [4]int{4, 4, 100, 4} {
		at += size * int(flags>>bit&1)
	}
	if len(f) >= at+24 && (holds(f, at, "LAME") || holds(f, at, "Lav")) {
		delay, padding := int(f[at+21])<<4|int(f[at+22]>>4), int(f[at+22]&15)<<8|int(f[at+23])
		info.lead, info.tail = delay+decoderDelay, max(padding-decoderDelay, 0)
	}
	return info, true
}
