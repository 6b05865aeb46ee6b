package soundread

import (
	"slices"
	"testing"
)

// packBits takes pairs of a value and its width.
func packBits(fields []int) *bitReader {
	r := new(bitReader)
	at := 0
	for field := range slices.Chunk(fields, 2) {
		for i := range field[1] {
			if at%8 == 0 {
				r.data = append(r.data, 0)
			}
			r.data[at/8] |= byte(field[0] >> i & 1 << (at % 8))
			at++
		}
	}
	return r
}

func TestASetupThatWouldExhaustOrHangTheDecoderIsRefused(t *testing.T) {
	book := func(dimensions, entries int, rest ...int) []int {
		return append([]int{0x564342, 24, dimensions, 16, entries, 24}, rest...)
	}
	// header has one codebook, one floor without partitions, and one residue that classifies by that book.
	header := func(codebook []int, begin, end int) *bitReader {
		return packBits(slices.Concat(
			[]int{0, 8}, codebook, []int{0, 6, 0, 16},
			[]int{0, 6, 1, 16, 0, 5, 0, 3, 0, 2, 0, 8, 0, 2, 0, 4},
			[]int{0, 6, 0, 16, begin, 24, end, 24, 0, 24, 0, 6, 0, 8, 0, 3, 0, 1},
		))
	}
	twoCodes := []int{0, 1, 0, 1, 0, 5, 0, 5, 0, 4}
	if err := checkSetup(header(book(1, 2, twoCodes...), 0, 64)); err != nil {
		t.Fatal(err)
	}
	for name, r := range map[string]*bitReader{
		"no entries":                   header(book(1, 0, 0, 2, 0, 4), 0, 64),
		"16 million entries":           header(book(1, 1<<24-1, 1, 1, 23, 5, 1<<24-1, 24, 0, 4), 0, 64),
		"lengths that never end":       packBits(append([]int{0, 8}, book(1, 2, 1, 1, 0, 5)...)),
		"a table of 64 million values": header(book(1<<10, 1<<16, 1, 1, 15, 5, 1<<16, 17, 1, 4, 0, 32, 0, 32, 0, 4, 0, 1, 0, 1), 0, 64),
		"no dimensions":                header(book(0, 2, twoCodes...), 0, 64),
		"no codes":                     header(book(1, 2, 0, 1, 1, 1, 0, 2, 0, 4), 0, 64),
		"a residue that runs backward": header(book(1, 2, twoCodes...), 64, 0),
	} {
		if checkSetup(r) == nil {
			t.Errorf("a setup with %s passes", name)
		}
	}
}
