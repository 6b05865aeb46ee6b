package tilemap

import (
	"cmp"
	"hash/maphash"
	"iter"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"unsafe"

	"plinth/engine/schema"
)

// blockSide is the cells along a block, which is what is copied, joined and drawn as one. It is a power of two.
const blockSide = 64

// Strips is the text of each strip by its key, as a [schema.TextMap]. An edit copies only the blocks that it changes.
type Strips struct{ *blocks }

type blocks struct {
	all     []*block          // in rows
	strays  map[string]string // whose keys name no strip
	count   int
	hash    uint64
	ownSize int
}

type block struct {
	corner  Cell
	entries []*entry // in rows
	hash    uint64
	damaged bool
	rims    func() [9]uint64
	chunk   atomic.Pointer[chunk] // that was last made of it
}

type entry struct {
	first Cell
	text  string
	cells strip
	err   error
	hash  uint64
}

var (
	seed     = maphash.MakeSeed()
	noBlocks blocks
)

func inRows(a, b Cell) int { return cmp.Or(a.Y-b.Y, a.X-b.X) }

func (c Cell) corner() Cell { return Cell{c.X &^ (blockSide - 1), c.Y &^ (blockSide - 1)} }

func (s Strips) data() *blocks { return cmp.Or(s.blocks, &noBlocks) }

// find returns where a block is, or would be.
func (b *blocks) find(corner Cell) (int, bool) {
	return slices.BinarySearchFunc(b.all, corner, func(each *block, c Cell) int { return inRows(each.corner, c) })
}

func (s Strips) blockAt(corner Cell) *block {
	if i, ok := s.data().find(corner); ok {
		return s.all[i]
	}
	return nil
}

func (b *block) find(first Cell) (int, bool) {
	return slices.BinarySearchFunc(b.entries, first, func(e *entry, c Cell) int { return inRows(e.first, c) })
}

func (s Strips) entryAt(first Cell) *entry {
	if b := s.blockAt(first.corner()); b != nil {
		if i, ok := b.find(first); ok {
			return b.entries[i]
		}
	}
	return nil
}

// Len counts the strips.
func (s Strips) Len() int { return s.data().count }

// Hash is the same for those that are equal.
func (s Strips) Hash() uint64 { return s.data().hash }

// Bytes counts what its last change has made.
func (s Strips) Bytes() int { return s.data().ownSize }

// Get returns the text of a strip.
func (s Strips) Get(key string) (string, bool) {
	first, err := parseKey(key)
	if e := s.entryAt(first); err == nil && e != nil {
		return e.text, true
	}
	text, ok := s.data().strays[key]
	return text, ok
}

// All yields the keys and texts, in any order.
func (s Strips) All() iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for e := range s.entries() {
			if !yield(e.first.key(), e.text) {
				return
			}
		}
		maps.All(s.data().strays)(yield)
	}
}

func (s Strips) entries() iter.Seq[*entry] {
	return func(yield func(*entry) bool) {
		for _, b := range s.data().all {
			for _, e := range b.entries {
				if !yield(e) {
					return
				}
			}
		}
	}
}

// Equal compares the texts.
func (s Strips) Equal(other schema.TextMap) bool {
	a, b := s.data(), other.(Strips).data()
	sameEntry := func(p, q *entry) bool { return p.first == q.first && p.text == q.text }
	sameBlock := func(p, q *block) bool { return p == q || slices.EqualFunc(p.entries, q.entries, sameEntry) }
	return a == b || a.hash == b.hash && maps.Equal(a.strays, b.strays) && slices.EqualFunc(a.all, b.all, sameBlock)
}

// With sets and removes strips by their keys.
func (s Strips) With(texts map[string]string, without ...string) schema.TextMap {
	changes, strays := map[Cell]*entry{}, map[string]string{}
	maps.Copy(strays, s.data().strays)
	for key, text := range texts {
		first, err := parseKey(key)
		if err != nil {
			strays[key] = text
			continue
		}
		e := &entry{first: first, text: text}
		e.cells, e.err = parseStrip(text)
		changes[first] = e
	}
	for _, key := range without {
		delete(strays, key)
		if first, err := parseKey(key); err == nil {
			changes[first] = nil
		}
	}
	return s.changed(changes, strays)
}

// changed takes nil for a strip that goes.
func (s Strips) changed(changes map[Cell]*entry, strays map[string]string) Strips {
	next, own := &blocks{all: slices.Clone(s.data().all), strays: strays, count: len(strays)}, map[Cell]*block{}
	for _, first := range slices.SortedFunc(maps.Keys(changes), inRows) {
		b := own[first.corner()]
		if b == nil {
			b = next.copyBlock(first.corner())
			own[b.corner] = b
		}
		i, had := b.find(first)
		if had {
			b.entries = slices.Delete(b.entries, i, i+1)
		}
		if e := changes[first]; e != nil {
			e.hash = maphash.Comparable(seed, first) * (maphash.String(seed, e.text) | 1)
			b.entries, next.ownSize = slices.Insert(b.entries, i, e), next.ownSize+int(unsafe.Sizeof(*e))+len(e.text)
		}
	}
	for _, b := range own {
		for _, e := range b.entries {
			b.hash, b.damaged = b.hash+e.hash, b.damaged || e.err != nil
		}
		next.ownSize += len(b.entries) * stripLength * int(unsafe.Sizeof(quad{}))
	}
	next.all = slices.DeleteFunc(next.all, func(b *block) bool { return len(b.entries) == 0 })
	for _, b := range next.all {
		next.count, next.hash = next.count+len(b.entries), next.hash+b.hash
	}
	if next.count == 0 {
		return Strips{}
	}
	return Strips{next}
}

func (b *blocks) copyBlock(corner Cell) *block {
	own := &block{corner: corner}
	own.rims = sync.OnceValue(own.hashRims)
	if i, ok := b.find(corner); ok {
		own.entries, b.all[i] = slices.Clone(b.all[i].entries), own
	} else {
		b.all = slices.Insert(b.all, i, own)
	}
	return own
}

// hashRims sums up the cells that lie within [margin] of each side and corner, in the order of [around].
func (b *block) hashRims() (rims [9]uint64) {
	for _, e := range b.entries {
		x, y := e.first.X-b.corner.X, e.first.Y-b.corner.Y
		var across [3]uint64
		switch x {
		case 0:
			across[0] = maphash.Comparable(seed, [margin]Tile(e.cells[:]))
		case blockSide - stripLength:
			across[2] = maphash.Comparable(seed, [margin]Tile(e.cells[stripLength-margin:]))
		}
		across[1] = e.hash
		for row, within := range [3]bool{y >= blockSide-margin, true, y < margin} {
			for column := 0; column < 3 && within; column++ {
				rims[3*row+column] += across[column] * uint64(2*y+1)
			}
		}
	}
	return rims
}
