package lod

import (
	"bytes"
	"context"
	"encoding/gob"
	"slices"
	"unsafe"

	"plinth/engine/job"
	"plinth/engine/mesh"
)

const (
	// cachedTriangles is the fewest whose levels take longer to make than to read.
	cachedTriangles = 20_000
	cacheVersion    = 1
)

// Make returns a mesh's levels from fine to coarse; perhaps none. It takes about 2 µs for each triangle.
func Make(ctx context.Context, m *mesh.Mesh, cache job.Cache) (levels []Level) {
	for _, r := range recipesFor(ctx, m, cache) {
		level := r.level(m)
		for octant := 0; r.Places != nil && octant < 8; octant++ {
			level.Octants = append(level.Octants, r.seenFrom(octant).level(m).Mesh)
		}
		levels = append(levels, level)
	}
	return levels
}

func recipesFor(ctx context.Context, m *mesh.Mesh, cache job.Cache) (recipes []recipe) {
	if m.TriangleCount() < cachedTriangles {
		return plan(ctx, m)
	}
	content := [][]byte{raw(m.Indices), raw(m.Positions), raw(m.Normals), raw(m.UVs[0]), raw(m.UVs[1]), raw(m.Colors), raw(m.Joints), raw(m.Weights)}
	for _, morph := range m.Morphs {
		content = append(content, raw(morph.Positions))
	}
	data, err := cache.Get(job.NewKey("lod", cacheVersion, content...), func() ([]byte, error) {
		var encoded bytes.Buffer
		if err := gob.NewEncoder(&encoded).Encode(plan(ctx, m)); err != nil {
			return nil, err
		}
		return encoded.Bytes(), ctx.Err()
	})
	if err != nil || gob.NewDecoder(bytes.NewReader(data)).Decode(&recipes) != nil || slices.ContainsFunc(recipes, func(r recipe) bool { return !r.fits(m) }) {
		return plan(ctx, m)
	}
	return recipes
}

func (r *recipe) fits(m *mesh.Mesh) bool {
	outside := func(v [2]uint32) bool { return int64(max(v[0], v[1])) >= int64(len(m.Positions)) }
	return (r.Places == nil || len(r.Places) == len(r.Vertices)) && len(r.Indices) > 0 && len(r.Indices)%3 == 0 && int64(slices.Max(r.Indices)) < int64(len(r.Vertices)) && !slices.ContainsFunc(r.Vertices, outside)
}

func raw[T any](values []T) []byte {
	var one T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(one)))
}
