package terrain

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Damage is an entry of [Terrain.Sculpt] or [Terrain.Paint] that cannot be read. It has no effect, and stays as it is.
type Damage struct {
	Key   string
	cause error
}

func (d Damage) Error() string {
	kind := "sculpted"
	if strings.Contains(d.Key, paintMark) {
		kind = "painted"
	}
	return fmt.Sprintf("the %s chunk %.40q is damaged: %v; it is kept, but does not show", kind, d.Key, d.cause)
}

// Damage reads all of the sculpting and the paint, and lists what is wrong by key.
func (t *Terrain) Damage() []Damage {
	all := sculptingOf(t.Sculpt, readEntry).damage
	for _, layer := range t.painting(readEntry) {
		all = append(all, layer.damage...)
	}
	return all
}

// digest stands for some data in a key.
type digest = [sha256.Size]byte

// entry is one of [Terrain.Sculpt], as it was read.
type entry struct {
	place
	offsets *offsets
	digest  digest // of its key and its text
	err     error
}

func readEntry(key, text string) *entry {
	e := &entry{digest: sha256.Sum256([]byte(key + " " + text))}
	e.place, e.err = parsePlace(key)
	if e.err == nil {
		e.offsets, e.err = parseOffsets(text)
	}
	return e
}

// sculpting is what has been sculpted at every resolution. It all adds up, so changing the resolution rewrites nothing.
type sculpting struct {
	resolutions []int // sorted
	chunks      map[place]*entry
	damage      []Damage
}

func sculptingOf(chunks map[string]string, read func(key, text string) *entry) *sculpting {
	s := &sculpting{chunks: make(map[place]*entry, len(chunks))}
	for _, key := range slices.Sorted(maps.Keys(chunks)) {
		if e := read(key, chunks[key]); e.err != nil {
			s.damage = append(s.damage, Damage{key, e.err})
		} else {
			s.chunks[e.place], s.resolutions = e, append(s.resolutions, e.resolution)
		}
	}
	slices.Sort(s.resolutions)
	s.resolutions = slices.Compact(s.resolutions)
	return s
}

// stored returns the millimetres that were sculpted at one resolution, at a vertex of that.
func (s *sculpting) stored(resolution, i, j int) float64 {
	p, index := placeOf(resolution, i, j)
	if e := s.chunks[p]; e != nil {
		return float64(e.offsets[index])
	}
	return 0
}

// at returns the metres that are added to a vertex. What was sculpted at another resolution is interpolated.
func (s *sculpting) at(resolution, i, j int) (sum float64) {
	for _, own := range s.resolutions {
		if own == resolution {
			sum += s.stored(own, i, j)
			continue
		}
		x, z := i*own/resolution, j*own/resolution
		u, v := float64(i*own%resolution)/float64(resolution), float64(j*own%resolution)/float64(resolution)
		sum += mix(mix(s.stored(own, x, z), s.stored(own, x+1, z), u), mix(s.stored(own, x, z+1), s.stored(own, x+1, z+1), u), v)
	}
	return sum / 1000
}

// sources joins the digests of the entries that at reads for some vertices.
func (s *sculpting) sources(resolution int, over span) string {
	var joined []byte
	for _, own := range s.resolutions {
		first := func(i int) int { return i * own / resolution / side }
		last := func(i int) int { return (i*own/resolution + 1) / side }
		for z := first(over.j0); z <= last(over.j1); z++ {
			for x := first(over.i0); x <= last(over.i1); x++ {
				if e := s.chunks[place{own, x, z}]; e != nil {
					joined = append(joined, e.digest[:]...)
				}
			}
		}
	}
	return string(joined)
}
