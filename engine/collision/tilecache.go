package collision

import (
	"slices"
	"sync"
)

// versionsKept is how many states of one place a TileCache has, such as with a door open and shut.
const versionsKept = 3

// TileCache keeps what has been derived from the shapes at each place, by their Hash. Any goroutine may use it. The zero TileCache is empty.
type TileCache[K comparable, T any] struct {
	mu       sync.Mutex
	versions map[K][]*cached[T] // the latest first
}

type cached[T any] struct {
	hash  uint64
	value func() T
	alive []*Shape
}

// Get calls build unless it has the result, or waits for another goroutine that does.
func (c *TileCache[K, T]) Get(key K, of Content, build func() T) T {
	const maxPlaces = 1 << 15
	c.mu.Lock()
	list := c.versions[key]
	var found *cached[T]
	if i := slices.IndexFunc(list, func(v *cached[T]) bool { return v.hash == of.Hash }); i >= 0 {
		found = list[i]
		list = slices.Delete(list, i, i+1)
	} else {
		found = &cached[T]{of.Hash, sync.OnceValue(build), of.Shapes}
	}
	if c.versions == nil || len(c.versions) >= maxPlaces {
		c.versions = map[K][]*cached[T]{}
	}
	c.versions[key] = slices.Insert(list[:min(len(list), versionsKept-1)], 0, found)
	c.mu.Unlock()
	return found.value()
}
