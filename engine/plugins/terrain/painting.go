package terrain

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Paint is stored as sculpting is: a layer's share of a vertex is a height from 0 to 1. Its keys begin with the layer's ID and this mark.
const paintMark = "@"

// nameLayers gives an ID to each that has none of its own. Branches that do so to the same layers agree.
func (t *Terrain) nameLayers() {
	used := map[int]bool{0: true}
	for key := range t.Paint { // of a layer that is gone too, which undo or a merge may bring back
		id, _, _ := strings.Cut(key, paintMark)
		n, _ := strconv.Atoi(id) // a damaged key takes no ID
		used[n] = true
	}
	for _, l := range t.Layers {
		used[l.ID] = true
	}
	named := slices.Clone(t.Layers)
	for i := range named {
		for id := 1; t.paintKey(i) == "" && named[i].ID == t.Layers[i].ID; id++ {
			if !used[id] {
				named[i].ID, used[id] = id, true
			}
		}
	}
	t.Layers = named
}

// paintKey is what the keys of a layer's paint begin with, or "". The copy of a layer has none until it is painted.
func (t *Terrain) paintKey(layer int) string {
	id := t.Layers[layer].ID
	if id == 0 || slices.ContainsFunc(t.Layers[:layer], func(l Layer) bool { return l.ID == id }) {
		return ""
	}
	return strconv.Itoa(id) + paintMark
}

// paintOf returns the chunks of a layer, as [Terrain.Sculpt] would hold them.
func (t *Terrain) paintOf(layer int) map[string]string {
	chunks, prefix := map[string]string{}, t.paintKey(layer)
	for key, text := range t.Paint {
		if rest, ok := strings.CutPrefix(key, prefix); ok && prefix != "" {
			chunks[rest] = text
		}
	}
	return chunks
}

// painting returns the shares of each layer that shows.
func (t *Terrain) painting(read func(key, text string) *entry) (all []*sculpting) {
	for layer := range min(len(t.Layers), MaxLayers) {
		s := sculptingOf(t.paintOf(layer), read)
		for i := range s.damage {
			s.damage[i].Key = t.paintKey(layer) + s.damage[i].Key
		}
		all = append(all, s)
	}
	return all
}

// paintBuffer is the shares of all layers while one is painted.
type paintBuffer struct {
	terrain Terrain // as the stroke found it, with its layers named
	layers  []heightBuffer
}

func (t *Terrain) paintBuffer(b Brush) (*paintBuffer, error) {
	if count := min(len(t.Layers), MaxLayers); b.Mode == Paint && (b.Layer < 0 || b.Layer >= count) {
		return nil, fmt.Errorf("it has no layer %d; its %d layers are numbered from 0", b.Layer, count)
	}
	p := &paintBuffer{terrain: *t}
	p.terrain.nameLayers()
	for layer, shares := range p.terrain.painting(readEntry) {
		if len(shares.damage) > 0 {
			return nil, shares.damage[0]
		}
		p.layers = append(p.layers, heightBuffer{
			base: baseHeights{size: t.Size, resolution: t.Resolution}, sculpting: shares, chunks: map[place]*heightChunk{}, stored: p.terrain.paintOf(layer),
		})
	}
	return p, nil
}

// touch gives a layer, or with -1 the rules, some more of a vertex, at the cost of all others.
func (p *paintBuffer) touch(i, j, layer int, share float64) {
	for n := range p.layers {
		if c := &p.layers[n]; n == layer {
			c.set(i, j, mix(c.height(i, j), 1, share))
		} else if len(c.sculpting.chunks) > 0 {
			c.set(i, j, mix(c.height(i, j), 0, share))
		}
	}
}

func (p *paintBuffer) store(t *Terrain) error {
	next := maps.Clone(p.terrain.Paint)
	if next == nil {
		next = map[string]string{}
	}
	for layer := range p.layers {
		chunks, err := p.layers[layer].store()
		if err != nil {
			return err
		}
		prefix := p.terrain.paintKey(layer)
		maps.DeleteFunc(next, func(key, _ string) bool { return strings.HasPrefix(key, prefix) })
		for key, text := range chunks {
			next[prefix+key] = text
		}
	}
	if len(next) > 0 {
		t.Layers = p.terrain.Layers
	}
	t.Paint = next
	return nil
}
