package soundread

// bitReader reads as Vorbis packs: the lowest bit first. Past the end it gives zeros.
type bitReader struct {
	data []byte
	at   int // in bits
}

func (r *bitReader) read(count int) (value int) {
	for i := range count {
		if r.at < 8*len(r.data) {
			value |= int(r.data[r.at/8]>>(r.at%8)&1) << i
		}
		r.at++
	}
	return value
}

func (r *bitReader) flag() bool { return r.read(1) == 1 }

func (r *bitReader) skip(count int) { r.at += count }

func (r *bitReader) overrun() bool { return r.at > 8*len(r.data) }
