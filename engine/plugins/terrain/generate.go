package terrain

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"math"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/mesh"
	"plinth/engine/task"
)

type entryKey struct{ key, text string }

type sculptedKey struct {
	resolution int
	over       span
	sources    string
}

// groundKey is what all the chunks of a terrain depend on.
type groundKey struct {
	base    baseHeights
	palette string
}

type meshKey struct {
	ground   groundKey
	over     span
	sculpted digest
	painted  string // a digest for each layer that has paint there
	material int
}

// Generate makes a submesh for each texture in each chunk. It builds only the chunks that the world does not have.
func (t *Terrain) Generate(g component.Builder) {
	r, reliefErr := t.baseHeights(g.Assets())
	if errors.Is(reliefErr, asset.ErrLoading) {
		reliefErr = nil
	}
	p, paletteErr := t.palette(g.Assets())
	read := func(key, text string) *entry {
		return g.Value(entryKey{key, text}, func() any { return readEntry(key, text) }).(*entry)
	}
	s := sculptingOf(t.Sculpt, read)
	p.painting = t.painting(read)
	meshes, err := meshesOf(g, &r, s, p)
	for i, m := range meshes {
		g.Add(component.GeneratedMesh{Submesh: asset.Submesh{Surface: asset.Surface{Mesh: m, Material: p.skins[i%len(p.skins)].material}, Name: "Terrain"}})
	}
	if err := cmp.Or(err, reliefErr, paletteErr); err != nil {
		g.Fail(err)
	} else if len(s.damage) > 0 {
		g.Fail(s.damage[0])
	}
}

// meshesOf returns one for each skin of each chunk. The world is handed those that it lacks while they are still empty, so that all cores can fill them.
func meshesOf(g component.Builder, r *baseHeights, s *sculpting, p *palette) (all []*mesh.Mesh, err error) {
	var work task.Queue
	ground := groundKey{*r, p.key()}
	for j := 0; j < r.resolution; j += side {
		for i := 0; i < r.resolution; i += side {
			c := chunk{span{i, j, i + side, j + side}.grown(0, r.resolution), r, s}
			first, sculpted, painted, lacking := len(all), c.digestOf(g, s), c.painted(g, p), false
			for skin := range p.skins {
				all = append(all, g.Mesh(meshKey{ground, c.span, sculpted, painted, skin}, func() *mesh.Mesh {
					lacking = true
					return new(mesh.Mesh)
				}))
			}
			if parts := all[first:]; lacking { // a chunk's parts come and go together
				work.Add(task.Task{Name: "terrain", Run: func(*task.Context) { c.fill(parts, p) }})
			}
		}
	}
	return all, work.Run()
}

func (c *chunk) painted(g component.Builder, p *palette) (digests string) {
	for layer, shares := range p.painting {
		if d := c.digestOf(g, shares); d != (digest{}) {
			digests += string(rune(layer)) + string(d[:])
		}
	}
	return digests
}

// digestOf stands for some sculpting within its reach, and is zero if there is none. It goes by
// the heights and not by the stored chunks, so that a stroke in the next chunk leaves this one be.
func (c *chunk) digestOf(g component.Builder, s *sculpting) digest {
	resolution, reach := c.base.resolution, c.reach()
	sources := s.sources(resolution, reach)
	if sources == "" {
		return digest{}
	}
	return g.Value(sculptedKey{resolution, reach, sources}, func() any {
		data, some := make([]byte, 0, 8*reach.count()), false
		for i, j := range reach.all() {
			offset := s.at(resolution, i, j)
			data, some = binary.LittleEndian.AppendUint64(data, math.Float64bits(offset)), some || offset != 0
		}
		if !some {
			return digest{}
		}
		return sha256.Sum256(data)
	}).(digest)
}
