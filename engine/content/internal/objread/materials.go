package objread

import (
	"cmp"
	"math"

	"plinth/engine/asset"
	"plinth/engine/content/internal/picture"
	"plinth/engine/geom"
)

// maxEmission is the most that a half float holds.
const maxEmission = 65504

// fraction returns a value from 0 to 1.
func (m *material) fraction(keyword string, otherwise float32) float32 {
	if v, given := m.numbers[keyword]; given {
		return min(max(v[0], 0), 1)
	}
	return otherwise
}

// build takes colours for linear light, and Ns for roughness, in the way that Blender writes them.
func (r *reader) build(from *material) *asset.Material {
	m := asset.Plain(geom.Color{})
	m.Name = from.name
	for _, to := range m.Maps() {
		*to = asset.NewMap(nil)
	}
	color, given := from.numbers["kd"]
	if _, mapped := from.maps["map_kd"]; !given || mapped && color == [3]float32{} { // some write black for "as the texture"
		color = [3]float32{1, 1, 1}
	}
	opacity := from.fraction("d", cmp.Or(1-from.fraction("tr", 0), 1)) // some write Tr 1 for opaque
	if opacity == 0 {                                                  // as some write it, who mean Tr 0
		r.Warn("the material %.100q has d 0, which would hide it, so it is shown opaque", m.Name)
		opacity = 1
	}
	m.Color = geom.Linear(float64(color[0]), float64(color[1]), float64(color[2]), float64(opacity))
	if m.Color[3] < 255 {
		m.Alpha = asset.Blend
	}
	if exponent, given := from.numbers["ns"]; given {
		m.Roughness = 1 - float32(math.Sqrt(float64(min(max(exponent[0]/1000, 0), 1))))
	}
	if highlight, given := from.numbers["ks"]; given && highlight == [3]float32{} {
		m.Roughness = 1
	}
	m.Roughness, m.Metallic = from.fraction("pr", m.Roughness), from.fraction("pm", 0)
	for i, level := range from.numbers["ke"] {
		m.Emission[i] = min(max(level, 0), maxEmission)
	}
	if t, mapped := from.maps["map_ke"]; mapped {
		m.EmissionMap = t.lay(r.load(t))
		if m.EmissionMap.Texture == nil {
			m.Emission = [3]float32{} // the factor alone would light the whole surface
		} else if m.Emission == [3]float32{} {
			m.Emission = [3]float32{1, 1, 1}
		}
	}
	r.addColorMap(m, from.maps["map_kd"], from.maps["map_d"])
	r.addNormalMap(m, cmp.Or(from.maps["map_kn"], from.maps["map_bump"]))
	r.addMetalMap(m, from.maps["map_pr"], from.maps["map_pm"])
	return m
}

func (r *reader) addColorMap(m *asset.Material, color, opacity textureMap) {
	texture, cover := r.load(color), r.load(opacity)
	if texture == nil && color.name != "" {
		m.Map = asset.NewMap(picture.Placeholder())
		return
	}
	if cover != nil && (cover != texture || opacity.channel != "" && opacity.channel != "m") {
		texture = r.make(textureConversion{withOpacity, [2]*asset.Texture{texture, cover}, [2]string{1: opacity.channel}})
	}
	m.Map = cmp.Or(color, opacity).lay(texture)
	if cover != nil && texture != nil && m.Alpha == asset.Opaque {
		m.Alpha = alphaOf(texture.Image)
	}
}

// alphaOf takes an image for a cut-out if few of its pixels are half clear, as those are along the edges.
func alphaOf(from *asset.Image) asset.Alpha {
	pixels, err := from.Load()
	if err != nil { // it shows as a checker
		return asset.Opaque
	}
	clear, half := 0, 0
	for i := 3; i < len(pixels.Pix); i += 4 {
		if a := pixels.Pix[i]; a < 16 {
			clear++
		} else if a < 240 {
			half++
		}
	}
	switch {
	case clear+half == 0:
		return asset.Opaque
	case half < clear/2:
		return asset.Mask
	}
	return asset.Blend
}

// addNormalMap goes by the image, as exporters name both normal maps and heights with map_Bump.
func (r *reader) addNormalMap(m *asset.Material, t textureMap) {
	texture := r.load(t)
	if texture != nil && !isNormalMap(texture.Image) {
		texture = r.make(textureConversion{fromHeights, [2]*asset.Texture{texture}, [2]string{t.channel}})
	}
	m.NormalMap = t.lay(texture)
	if texture != nil {
		m.NormalScale = t.strength
	}
}

func (r *reader) addMetalMap(m *asset.Material, roughness, metallic textureMap) {
	from := [2]*asset.Texture{r.load(roughness), r.load(metallic)}
	if from == [2]*asset.Texture{} {
		return
	}
	m.MetalMap = cmp.Or(roughness, metallic).lay(r.make(textureConversion{roughAndMetal, from, [2]string{roughness.channel, metallic.channel}}))
	if from[0] != nil {
		m.Roughness = 1
	}
	if from[1] != nil {
		m.Metallic = 1
	}
}
