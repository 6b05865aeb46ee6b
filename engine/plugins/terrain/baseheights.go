package terrain

import (
	"fmt"
	"math"

	"plinth/engine/asset"
)

// baseHeights is a terrain's shape without its sculpting. Vertices are numbered from 0 to resolution, i along X and j along Z.
type baseHeights struct {
	size, height      float64
	resolution        int
	picture           *heightMap // or nil
	octaves           int
	frequency         float64
	seed              uint64
	valleys, seamless bool
	clearing, edge    float64
}

// baseHeights is flat if the error says why there is no height map.
func (t *Terrain) baseHeights(assets *asset.Library) (baseHeights, error) {
	r := baseHeights{t.Size, t.Height, t.Resolution, nil, t.Octaves, t.Frequency, uint64(t.Seed), t.Valleys, t.Seamless, t.Clearing, t.ClearingEdge}
	switch texture, err := assets.Texture(t.HeightMap); {
	case err != nil:
		r.height = 0
		return r, fmt.Errorf("the height map cannot be used: %w", err)
	case texture != nil:
		r.picture = heightMapOf(texture)
	}
	return r, nil
}

// share is from 0 at the first vertex of a side to 1 at the last.
func (r *baseHeights) share(i int) float64 { return float64(i) / float64(r.resolution) }

// metres returns a vertex's X or Z.
func (r *baseHeights) metres(i int) float64 { return (r.share(i) - 0.5) * r.size }

// spacing is the side of a quad.
func (r *baseHeights) spacing() float64 { return r.size / float64(r.resolution) }

func (r *baseHeights) at(i, j int) float64 {
	height := r.height
	if r.clearing > 0 {
		height *= ramp(math.Hypot(r.metres(i), r.metres(j))-r.clearing, r.edge)
	}
	u, v := r.share(i), r.share(j)
	switch {
	case height == 0:
		return 0
	case r.picture != nil:
		return height * r.picture.at(u, v)
	}
	noise := patch(r.seed, r.octaves, r.frequency, r.seamless, u, v)
	if !r.valleys {
		noise = (noise + 1) / 2
	}
	return height * noise
}
