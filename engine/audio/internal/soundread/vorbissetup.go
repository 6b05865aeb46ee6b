package soundread

import (
	"errors"
	"math"
	"math/bits"
)

// The limits of a stream's codebooks, all far above what encoders write.
const (
	maxDimensions  = 1 << 10
	maxBookEntries = 1 << 16
	maxAllEntries  = 1 << 19
	maxAllValues   = 1 << 22
	maxCodeLength  = 32
)

var errSetup = errors.New("its setup header is not valid")

// setup follows section 4.2.4 of the Vorbis I specification up to the residues. What comes after has only small counts.
type setup struct {
	*bitReader
	// decodable says, by codebook, that it has a code and a dimension. Decoding with any other never ends.
	decodable       []bool
	entries, values int // of all codebooks so far
}

func checkSetup(r *bitReader) error {
	s := setup{bitReader: r}
	for _, list := range []struct {
		countBits int
		valid     func() bool
	}{{8, s.codebook}, {6, s.transform}, {6, s.floor}, {6, s.residue}} {
		for range s.read(list.countBits) + 1 {
			if !list.valid() || s.overrun() {
				return errSetup
			}
		}
	}
	return nil
}

func (s *setup) codebook() bool {
	const pattern = 0x564342
	if s.read(24) != pattern {
		return false
	}
	dimensions := s.read(16)
	entries := s.read(24)
	s.entries += entries
	if dimensions > maxDimensions || entries == 0 || entries > maxBookEntries || s.entries > maxAllEntries {
		return false
	}
	codes, valid := s.codeLengths(entries)
	s.decodable = append(s.decodable, codes > 0 && dimensions > 0)
	return valid && s.lookupTable(entries, dimensions)
}

// codeLengths counts the entries that have a code.
func (s *setup) codeLengths(entries int) (codes int, valid bool) {
	if ordered := s.flag(); ordered {
		for length := s.read(5) + 1; codes < entries && length <= maxCodeLength; length++ {
			codes += s.read(bits.Len(uint(entries - codes)))
		}
		return codes, codes == entries
	}
	sparse := s.flag()
	for range entries {
		if !sparse || s.flag() {
			s.skip(5)
			codes++
		}
	}
	return codes, true
}

func (s *setup) lookupTable(entries, dimensions int) bool {
	const none, lattice, listed = 0, 1, 2
	kind := s.read(4)
	if kind == none {
		return true
	}
	s.values += entries * dimensions
	if kind > listed || dimensions == 0 || s.values > maxAllValues {
		return false
	}
	s.skip(32 + 32) // the least value, and the step
	width := s.read(4) + 1
	s.skip(1)
	count := entries * dimensions
	if kind == lattice {
		count = int(math.Pow(float64(entries), 1/float64(dimensions))) // rounded as the decoder does
	}
	s.skip(count * width)
	return true
}

func (s *setup) transform() bool { return s.read(16) == 0 }

func (s *setup) usable(book int) bool { return book < len(s.decodable) && s.decodable[book] }

// books reads that many numbers of codebooks.
func (s *setup) books(count int) bool {
	for range count {
		if !s.usable(s.read(8)) {
			return false
		}
	}
	return true
}

func (s *setup) floor() bool {
	switch s.read(16) {
	case 0:
		s.skip(8 + 16 + 16 + 6 + 8)
		return s.books(s.read(4) + 1)
	case 1:
		return s.floor1()
	}
	return false
}

func (s *setup) floor1() bool {
	var partitions [16]int // of each class
	classes := 1           // the decoder reads one even where there is no partition
	for range s.read(5) {
		class := s.read(4)
		partitions[class]++
		classes = max(classes, class+1)
	}
	points := 0
	for class := range classes {
		points += partitions[class] * (s.read(3) + 1)
		subclassBits := s.read(2)
		if subclassBits > 0 && !s.books(1) {
			return false
		}
		for range 1 << subclassBits {
			if book := s.read(8) - 1; book >= 0 && !s.usable(book) {
				return false
			}
		}
	}
	s.skip(2)
	s.skip(points * s.read(4))
	return true
}

func (s *setup) residue() bool {
	s.skip(16)
	begin := s.read(24)
	end := s.read(24)
	s.skip(24)
	classes := s.read(6) + 1
	if end < begin || !s.books(1) {
		return false
	}
	passes := 0
	for range classes {
		passes += bits.OnesCount(uint(s.read(3)))
		if s.flag() {
			passes += bits.OnesCount(uint(s.read(5)))
		}
	}
	return s.books(passes)
}
