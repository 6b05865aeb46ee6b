package soundread

import (
	"bytes"
	"errors"
	"io"

	"github.com/gopxl/beep/v2/vorbis"

	"plinth/engine/asset"
)

// pageHeader ends with the count of the sizes that follow it.
const pageHeader = 27

func decodeOgg(data []byte) (*asset.Sound, error) {
	pages, l, err := vorbisPages(data)
	if err == nil {
		err = l.check()
	}
	if err != nil {
		return nil, err
	}
	headers, packets := splitPackets(pages)
	if err := checkHeaders(headers); err != nil {
		return nil, damaged(err)
	}
	end := l.frames
	l.frames = max(min(end, int64(packets)*maxPacketFrames), 0) // so that no more is allocated than the file can hold
	stream, _, err := vorbis.Decode(io.NopCloser(bytes.NewReader(pages)))
	if err != nil {
		return nil, damaged(err)
	}
	sound, err := l.collect(stream, 0)
	if err == nil && int64(sound.Frames()) < end && int64(stream.Position()) != end { // beep takes a bad page for the end
		return nil, damaged("a part of it cannot be decoded")
	}
	return sound, err
}

// vorbisPages returns those of a file's first Vorbis stream, without any picture's between them.
func vorbisPages(data []byte) (pages []byte, l layout, err error) {
	const header, isContinued, isFirst, isLast = pageHeader, 1, 2, 4
	var serial []byte
	for {
		if len(data) < header || len(data) < header+int(data[header-1]) {
			return nil, l, errCutShort
		} else if !holds(data, 0, "OggS") {
			return nil, l, damaged("a page is out of place")
		}
		start := header + int(data[header-1])
		end := start
		for _, size := range data[header:start] {
			end += int(size)
		}
		if end > len(data) {
			return nil, l, errCutShort
		}
		page, body := data[:end], data[start:end]
		data = data[end:]
		switch {
		case serial != nil:
		case page[5]&isContinued != 0: // the decoder would skip a packet, and take others for the headers
			return nil, l, damaged("a page is out of place")
		case holds(body, 0, "\x01vorbis") && len(body) >= 16:
			serial, l.channels, l.rate = page[14:18], int(body[11]), int(little.Uint32(body[12:]))
		case holds(body, 0, "OpusHead"):
			return nil, l, errors.New("this Ogg file holds Opus, not Vorbis; save it as Ogg Vorbis")
		case page[5]&isFirst == 0:
			return nil, l, errors.New("this Ogg file holds no Vorbis sound; save it as Ogg Vorbis")
		}
		if bytes.Equal(page[14:18], serial) {
			pages = append(pages, page...)
			if page[5]&isLast != 0 {
				l.frames = int64(little.Uint64(page[6:]))
				return pages, l, nil
			}
		}
	}
}
