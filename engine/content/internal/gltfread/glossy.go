package gltfread

import (
	"image"
	"image/color"
	"math"

	"plinth/engine/asset"
	"plinth/engine/content/internal/picture"
	"plinth/engine/geom"
)

// dielectric is the part of the light that a surface which is no metal mirrors straight back.
const dielectric = 0.04

// toMetal finds the colour and the metalness that reflect as a diffuse and a specular colour do. All are linear.
func toMetal(diffuse, specular geom.Vec3) (base geom.Vec3, metallic float64) {
	brightness := func(c geom.Vec3) float64 { return math.Sqrt(0.299*c[0]*c[0] + 0.587*c[1]*c[1] + 0.114*c[2]*c[2]) }
	left := 1 - max(specular[0], specular[1], specular[2])
	if s := brightness(specular); s > dielectric {
		// Both models must give the same two colours, which leaves a quadratic in the metalness.
		b := brightness(diffuse)*left/(1-dielectric) + s - 2*dielectric
		metallic = min(max((math.Sqrt(b*b+4*dielectric*(s-dielectric))-b)/(2*dielectric), 0), 1)
	}
	for i := range base {
		asPaint := diffuse[i] * left / (1 - dielectric) / max(1-metallic, 1e-6)
		asMetal := (specular[i] - dielectric*(1-metallic)) / max(metallic, 1e-6)
		base[i] = asPaint + (asMetal-asPaint)*metallic*metallic
	}
	if metallic == 0 {
		base = diffuse
	}
	return base, metallic
}

// convertGlossy gives a material of KHR_materials_pbrSpecularGlossiness, whose maps have been read, metalness and roughness.
// The specular map is in the place of the metal map.
func (r *reader) convertGlossy(m *asset.Material, from *glossyJSON) {
	diffuse, specular := orDefault(from.Factor, [4]float64{1, 1, 1, 1}), geom.Vec3(orDefault(from.SpecularFactor, [3]float64{1, 1, 1}))
	gloss := float64(fraction(from.Glossiness))
	colors, speculars := m.Texture, m.MetalMap.Texture
	if colors == picture.Placeholder() {
		colors = nil
	}
	base, metallic := toMetal(geom.Vec3(diffuse[:3]), specular)
	m.Color, m.Metallic, m.Roughness = geom.Linear(base[0], base[1], base[2], diffuse[3]), float32(metallic), float32(1-gloss)
	if speculars == nil && (colors == nil || metallic == 0) {
		return
	}
	like := m.Map
	if colors == nil {
		like = m.MetalMap
	}
	size := image.Rectangle{Max: like.Texture.Image.Size}
	if speculars != nil {
		size = size.Union(image.Rectangle{Max: speculars.Image.Size})
	}
	if err := r.pixels.Spend(size.Size().Mul(2)); err != nil {
		r.Warn("%v", err)
		m.MetalMap = asset.NewMap(nil)
		return
	}
	var light [256]float64
	for level := range light {
		light[level] = geom.Color{uint8(level)}.Light()[0]
	}
	sample := func(t *image.NRGBA, x, y int, factor geom.Vec3) (geom.Vec3, float64) {
		if t == nil {
			return factor, 1
		}
		c := t.NRGBAAt(x*t.Rect.Dx()/size.Dx(), y*t.Rect.Dy()/size.Dy())
		return geom.Vec3{factor[0] * light[c.R], factor[1] * light[c.G], factor[2] * light[c.B]}, float64(c.A) / 255
	}
	with := func(pixel func(base geom.Vec3, alpha, metallic, glossiness float64) color.NRGBA) asset.Map {
		paint := func(from []*image.NRGBA) *image.NRGBA {
			return picture.Paint(size, func(x, y int) color.NRGBA {
				d, alpha := sample(from[0], x, y, geom.Vec3(diffuse[:3]))
				s, glossiness := sample(from[1], x, y, specular)
				base, metallic := toMetal(d, s)
				return pixel(base, alpha, metallic, glossiness)
			})
		}
		made := like
		made.Texture = &asset.Texture{Image: picture.Derive(size.Max, paint, colors, speculars), Wrap: like.Texture.Wrap, Sharp: like.Texture.Sharp, Minify: like.Texture.Minify}
		return made
	}
	m.Map = with(func(base geom.Vec3, alpha, _, _ float64) color.NRGBA {
		c := geom.Linear(base[0], base[1], base[2], alpha)
		return color.NRGBA{R: c[0], G: c[1], B: c[2], A: c[3]}
	})
	m.MetalMap = with(func(_ geom.Vec3, _, metallic, glossiness float64) color.NRGBA {
		return color.NRGBA{G: uint8(255.5 - 255*gloss*glossiness), B: uint8(255*metallic + 0.5), A: 255}
	})
	m.Color, m.Metallic, m.Roughness = geom.Linear(1, 1, 1, diffuse[3]), 1, 1
}
