package soundread

import (
	"encoding/binary"
	"slices"
)

// repack puts the sound of frames at 22,050 Hz into frames of 160 kbit/s that are not padded.
// At many bit rates the decoder takes a padded frame for a byte shorter, and gives noise.
func repack(frames []mp3Frame) (whole []byte) {
	const size, maxReach = 522, 255 // a frame's bits may begin that many bytes back, in the frames before
	side := frames[0].sideBytes()
	room := size - 4 - side
	var old []byte
	moved, reaches, end := make([]byte, room*len(frames)), make([]byte, len(frames)), 0
	for i, f := range frames {
		notes, own := f.split()
		from, to := len(old)-int(notes[0]), min(max(end, i*room-maxReach), i*room)
		old = append(old, own...)
		reaches[i] = byte(i*room - to)
		if from >= 0 { // a file that was cut from another lacks its first bits
			end = to + copy(moved[to:(i+1)*room], old[from:min(from+usedBytes(notes, f.channels()), len(old))])
		}
	}
	for i, f := range frames {
		notes, _ := f.split()
		whole = append(whole, slices.Concat([]byte{f[0], f[1] | 1, 0xe0, f[3], reaches[i]}, notes[1:], moved[i*room:(i+1)*room])...)
	}
	return whole
}

// split returns a frame's side information, and the bytes after it.
func (f mp3Frame) split() (notes, own []byte) {
	at := 4
	if f[1]&1 == 0 { // there is a checksum
		at += 2
	}
	return f[at : at+f.sideBytes()], f[at+f.sideBytes():]
}

// usedBytes reads from MPEG-2's side information how long a frame's sound is.
func usedBytes(notes []byte, channels int) int {
	bits := 0
	for channel := range channels {
		at := 8 + channels + 63*channel
		bits += int(binary.BigEndian.Uint32(notes[at/8:]) << (at % 8) >> 20)
	}
	return (bits + 7) / 8
}
