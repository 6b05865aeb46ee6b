package terrain

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"plinth/engine/asset"
	"plinth/engine/geom"
	"plinth/engine/job"
	"plinth/engine/mesh"
)

const (
	// maxTint is the most that a vertex brightens a texture, which brings out its noise.
	maxTint = 4
	// patches is the frequency of the mottling.
	patches = 14
)

// bare is the colour of ground that no layer covers.
var bare = geom.RGB(0xa0a0a0).Light()

// palette colours a terrain. Each triangle takes the texture of the layer that covers most of it. Its vertices tint
// that toward the mean colour of all the layers there, so the colour runs smoothly over a border, and only the grain changes.
type palette struct {
	mottle   float64
	seamless bool
	painting []*sculpting // the share that has been painted, of each layer
	layers   []paint
	skins    []layerMaterial // the first has no texture
}

type paint struct {
	Layer
	light    geom.Vec3 // its mean colour
	material int
}

// layerMaterial is a material, which the layers with one texture and tile share.
type layerMaterial struct {
	material *asset.Material
	mean     geom.Vec3 // of its texture
}

// palette can be used even with an error.
func (t *Terrain) palette(assets *asset.Library) (p *palette, problem error) {
	if len(t.Layers) > MaxLayers {
		problem = fmt.Errorf("it has %d layers, and only the first %d show", len(t.Layers), MaxLayers)
	}
	p = &palette{mottle: t.Mottle, seamless: t.Seamless}
	p.materialIndex(asset.NewMap(nil))
	for i, l := range t.Layers[:min(len(t.Layers), MaxLayers)] {
		texture, err := assets.Texture(l.Texture)
		if err != nil && !errors.Is(err, asset.ErrLoading) {
			problem = cmp.Or(problem, fmt.Errorf("the texture of layer %d cannot be used: %w", i, err))
		}
		m := asset.NewMap(texture)
		if texture != nil && l.Tile > 0 {
			repeats := float32(t.Size / max(l.Tile, 0.001))
			m.UVTransform = [2][3]float32{{repeats, 0, 0}, {0, repeats, 0}}
		}
		each := paint{l, l.Color.Light(), p.materialIndex(m)}
		if texture != nil {
			each.light = p.skins[each.material].mean
		}
		p.layers = append(p.layers, each)
	}
	return p, problem
}

// materialIndex returns the index of the one with that map, which it adds if need be.
func (p *palette) materialIndex(m asset.Map) int {
	if i := slices.IndexFunc(p.skins, func(s layerMaterial) bool { return s.material.Map == m }); i >= 0 {
		return i
	}
	material := asset.Plain(geom.RGB(0xffffff))
	material.Name, material.Map, material.Roughness = "Terrain", m, 1
	p.skins = append(p.skins, layerMaterial{material, meanOf(m.Texture)})
	return len(p.skins) - 1
}

// key holds all of it that meshes depend on.
func (p *palette) key() string {
	key := fmt.Append(nil, p.mottle, p.seamless)
	for _, l := range p.layers {
		key = fmt.Appendln(key, "", l.Where, l.Height, l.Slope, l.Blend, l.light, l.material)
	}
	return string(key)
}

// at returns the mean colour at a vertex, and fills in how much of it each skin has.
// What has been painted comes first, and the rules share out the rest.
func (p *palette) at(v mesh.Vertex, painted func(layer int) float64, shares []float64) (light geom.Vec3) {
	slope, spot := math.Acos(v.Normal[1])*180/math.Pi, 0.0
	if p.mottle > 0 {
		spot = p.mottle * patch(0, 3, patches, p.seamless, v.UV[0], v.UV[1])
	}
	left := 1.0
	take := func(l *paint, share float64) {
		light, left = light.Add(l.light.Mul(share)), left-share
		shares[l.material] += share
	}
	for i := range p.layers {
		take(&p.layers[i], min(max(painted(i), 0), left))
	}
	for i := len(p.layers) - 1; i >= 0 && left > 0; i-- {
		take(&p.layers[i], left*p.layers[i].cover(v.Position[1], slope, 2*spot))
	}
	shares[0] += left
	return light.Add(bare.Mul(left)).Mul(1 + spot)
}

// tint returns the vertex colour that brings the texture's mean to light.
func (s *layerMaterial) tint(light geom.Vec3) [4]float32 {
	tint := [4]float32{3: 1}
	for c, mean := range s.mean {
		tint[c] = float32(min(min(light[c], 1)/mean, maxTint))
	}
	return tint
}

var means derived[geom.Vec3]

// meanOf returns a texture's mean light, which is never 0. No texture is white.
func meanOf(t *asset.Texture) geom.Vec3 {
	if t == nil {
		return geom.Vec3{1, 1, 1}
	}
	return means.of(t.Image, func() (mean geom.Vec3) {
		pixels, _ := t.Image.Preview(true, job.Cache{}) // what is wrong with it is among the problems
		var counts [4][256]int
		for i, level := range pixels.Pix {
			counts[i%4][level]++
		}
		for c := range mean {
			for level, count := range counts[c] {
				mean[c] += geom.Color{uint8(level)}.Light()[0] * float64(count)
			}
			mean[c] = max(mean[c]/float64(len(pixels.Pix)/4), 1e-6)
		}
		return mean
	})
}
