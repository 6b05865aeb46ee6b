package terrain

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"math"
	"sync"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/mesh"
)

type entryKey struct{ key, text string }

type sculptedKey struct {
	resolution int
	over       span
	sources    string
}

// groundKey is what all the chunks of a terrain depend on.
type groundKey struct {
	relief  relief
	palette string
}

type meshKey struct {
	ground   groundKey
	over     span
	sculpted digest
	skin     int
}

// Generate makes a piece for each texture in each chunk. It builds only the chunks that the world does not have.
func (t *Terrain) Generate(g component.Geometry) {
	r, reliefErr := t.relief(g.Assets())
	if errors.Is(reliefErr, asset.ErrLoading) {
		reliefErr = nil
	}
	p, paletteErr := t.palette(g.Assets())
	s := t.sculpting(func(key, text string) *entry {
		return g.Value(entryKey{key, text}, func() any { return readEntry(key, text) }).(*entry)
	})
	ground := groundKey{r, p.key()}
	for j := 0; j < t.Resolution; j += side {
		for i := 0; i < t.Resolution; i += side {
			c := chunk{span{i, j, i + side, j + side}.grown(0, t.Resolution), &r, s}
			sculpted, meshes := c.sculpted(g), sync.OnceValue(func() []*mesh.Mesh { return c.meshes(p) })
			for n, skin := range p.skins {
				m := g.Mesh(meshKey{ground, c.span, sculpted, n}, func() *mesh.Mesh { return meshes()[n] })
				g.Add(component.Piece{Piece: asset.Piece{Surface: asset.Surface{Mesh: m, Material: skin.material}, Name: "Terrain"}})
			}
		}
	}
	if len(s.damage) > 0 {
		g.Fail(s.damage[0])
	} else if err := cmp.Or(reliefErr, paletteErr); err != nil {
		g.Fail(err)
	}
}

// sculpted stands for the sculpting within its reach, and is zero if there is none. It goes by
// the heights and not by the stored chunks, so that a stroke in the next chunk leaves this one be.
func (c *chunk) sculpted(g component.Geometry) digest {
	resolution, reach := c.relief.resolution, c.reach()
	sources := c.sculpting.sources(resolution, reach)
	if sources == "" {
		return digest{}
	}
	return g.Value(sculptedKey{resolution, reach, sources}, func() any {
		data, some := make([]byte, 0, 8*reach.count()), false
		for i, j := range reach.all() {
			offset := c.sculpting.at(resolution, i, j)
			data, some = binary.LittleEndian.AppendUint64(data, math.Float64bits(offset)), some || offset != 0
		}
		if !some {
			return digest{}
		}
		return sha256.Sum256(data)
	}).(digest)
}
