package terrain

import (
	"maps"
	"math"
	"slices"
)

// heightBuffer is a terrain's heights while they are sculpted. It works out only the chunks that are touched, and
// keeps more precision than is stored, so that many light touches add up.
type heightBuffer struct {
	base      baseHeights
	sculpting *sculpting
	chunks    map[place]*heightChunk
	last      *heightChunk // that was asked for
	stored    map[string]string
}

// heightChunk is a stored chunk of the terrain's own resolution, in metres.
type heightChunk struct {
	place
	under, heights [side * side]float64 // without its offsets, and with them
	changed        bool                 // since it was last stored
}

func (c *heightBuffer) chunk(i, j int) (*heightChunk, int) {
	p, index := placeOf(c.base.resolution, i, j)
	if c.last != nil && c.last.place == p {
		return c.last, index
	}
	c.last = c.chunks[p]
	if c.last == nil {
		l := &heightChunk{place: p}
		for i, j := range (span{p.x * side, p.z * side, p.x*side + side - 1, p.z*side + side - 1}).grown(0, p.resolution).all() {
			_, n := placeOf(p.resolution, i, j)
			l.heights[n] = c.base.at(i, j) + c.sculpting.at(p.resolution, i, j)
			l.under[n] = l.heights[n] - c.sculpting.stored(p.resolution, i, j)/1000
		}
		c.last, c.chunks[p] = l, l
	}
	return c.last, index
}

func (c *heightBuffer) height(i, j int) float64 {
	l, index := c.chunk(i, j)
	return l.heights[index]
}

func (c *heightBuffer) set(i, j int, height float64) {
	l, index := c.chunk(i, j)
	l.heights[index], l.changed = height, true
}

// store returns a new [Terrain.Sculpt], unless that would replace a damaged chunk.
func (c *heightBuffer) store() (map[string]string, error) {
	next := make(map[string]string, len(c.stored))
	maps.Copy(next, c.stored)
	for p, l := range c.chunks {
		if !l.changed {
			continue
		}
		key := p.String()
		if i := slices.IndexFunc(c.sculpting.damage, func(d Damage) bool { return d.Key == key }); i >= 0 {
			return nil, c.sculpting.damage[i]
		}
		var o offsets
		for n := range o {
			o[n] = int32(min(max(math.Round(1000*(l.heights[n]-l.under[n])), -maxOffset), maxOffset))
		}
		delete(next, key)
		if o != (offsets{}) {
			next[key] = o.String()
		}
	}
	for _, l := range c.chunks {
		l.changed = false
	}
	c.stored = next
	return next, nil
}

// blurred returns the mean heights within some quads of each vertex, as they are now. Toward
// the terrain's edge the square shrinks on both sides, so that an even slope stays as it is.
func (c *heightBuffer) blurred(over span, quads int) func(i, j int) float64 {
	resolution := c.base.resolution
	reach := over.grown(quads, resolution)
	table := span{reach.i0 - 1, reach.j0 - 1, reach.i1, reach.j1}
	sums := make([]float64, table.count()) // of all up to each vertex
	sum := func(i, j int) float64 { return sums[table.index(i, j)] }
	for i, j := range reach.all() {
		sums[table.index(i, j)] = c.height(i, j) + sum(i-1, j) + sum(i, j-1) - sum(i-1, j-1)
	}
	return func(i, j int) float64 {
		x, z := min(quads, i, resolution-i), min(quads, j, resolution-j)
		return (sum(i+x, j+z) - sum(i-x-1, j+z) - sum(i+x, j-z-1) + sum(i-x-1, j-z-1)) / float64((2*x+1)*(2*z+1))
	}
}
