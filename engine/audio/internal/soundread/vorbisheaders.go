package soundread

import "errors"

// The decoder allocates and loops by the counts in a stream's three headers without checking them.
// Running out of memory cannot be recovered from, so they are checked here first.

const (
	vorbisSignature = len("\x01vorbis")
	// The block sizes that the specification allows, as powers of two.
	minBlockBits, maxBlockBits = 6, 13
	maxPacketFrames            = 1 << maxBlockBits / 2
)

// splitPackets returns the first three packets of whole pages, and counts the others.
func splitPackets(pages []byte) (headers [3][]byte, others int) {
	count := 0
	for len(pages) > 0 {
		start := pageHeader + int(pages[pageHeader-1])
		sizes, body := pages[pageHeader:start], pages[start:]
		for _, size := range sizes {
			if count < len(headers) {
				headers[count] = append(headers[count], body[:size]...)
			}
			body = body[size:]
			if size < 255 {
				count++
			}
		}
		pages = body
	}
	return headers, count - len(headers)
}

func checkHeaders(headers [3][]byte) error {
	for i, kind := range []string{"\x01vorbis", "\x03vorbis", "\x05vorbis"} {
		if !holds(headers[i], 0, kind) {
			return errors.New("a header is missing")
		}
	}
	if err := checkIdentification(headers[0][vorbisSignature:]); err != nil {
		return err
	}
	if err := checkComments(headers[1][vorbisSignature:]); err != nil {
		return err
	}
	return checkSetup(&bitReader{data: headers[2][vorbisSignature:]})
}

func checkIdentification(header []byte) error {
	const blockSizesAt = 21
	if len(header) <= blockSizesAt {
		return errors.New("its first header is incomplete")
	}
	short, long := header[blockSizesAt]&15, header[blockSizesAt]>>4
	if short < minBlockBits || long < short || long > maxBlockBits {
		return errors.New("its block sizes are not in the specification")
	}
	return nil
}

// checkComments lets tags pass that are cut short, as the decoder does.
func checkComments(header []byte) error {
	if len(header) < 4 {
		return nil
	}
	countAt := 4 + int64(little.Uint32(header))
	room := int64(len(header)) - countAt - 4
	if room >= 0 && int64(little.Uint32(header[countAt:])) > max(room/4, 1000) {
		return errors.New("it counts more tags than it holds")
	}
	return nil
}
