package asset

import (
	"cmp"
	"strings"
	"unicode"

	"plinth/engine/geom"
)

// Alpha says what a material does with alpha.
type Alpha uint8

// The alpha modes, as in glTF.
const (
	Opaque Alpha = iota
	Mask
	Blend
)

// Material is how a surface looks: glTF's metallic-roughness model. Each map multiplies its factors.
type Material struct {
	Name  string // as in its file; it may be empty
	Color geom.Color
	Map   // sRGB

	Metallic, Roughness float32
	MetalMap            Map // roughness in green, metallic in blue
	NormalScale         float32
	NormalMap           Map        // +Y is toward the image's top
	Emission            [3]float32 // linear; it may exceed 1
	EmissionMap         Map        // sRGB
	OcclusionStrength   float32
	OcclusionMap        Map // in red

	Alpha       Alpha
	Cutoff      float32 // with Mask, lower alpha is not drawn
	DoubleSided bool
	Unlit       bool

	Carried *Carried // or nil
}

// Slot names the material among those of its model.
func (m *Material) Slot() string { return SlotName(cmp.Or(m.Name, "Material")) }

// SlotName spells a material's name so that it can be a part of a field's path.
func SlotName(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '-' {
			return r
		}
		return '_'
	}, name)
}

// Carried is what a model's material has that is not drawn, but exported. It never changes.
type Carried struct {
	Extras     string // a JSON object, or empty
	Extensions []Extension
	// Alpha and Opacity are as the file has them, since glass is drawn by blending.
	Alpha   Alpha
	Opacity uint8
}

// Extension is one of glTF's, on a material.
type Extension struct {
	Name    string
	Members map[string]string // as JSON
	Maps    map[string]Map    // the members that are textures
}

// Map is a texture and the way that it lies on a mesh.
type Map struct {
	Texture     *Texture      // or nil
	UVSet       int           // 0 or 1
	UVTransform [2][3]float32 // rows: u' = [0]·(u, v, 1) and v' = [1]·(u, v, 1)
}

// NewMap returns a map that takes the first UVs as they are.
func NewMap(t *Texture) Map { return Map{Texture: t, UVTransform: [2][3]float32{{1, 0, 0}, {0, 1, 0}}} }

// Plain returns an untextured material that is no metal and fairly rough.
func Plain(color geom.Color) *Material {
	return &Material{Color: color, Map: NewMap(nil), Roughness: 0.8, NormalScale: 1, OcclusionStrength: 1, Cutoff: 0.5}
}

// Maps lists the colour, normal, metal, emission and occlusion maps.
func (m *Material) Maps() [5]*Map {
	return [5]*Map{&m.Map, &m.NormalMap, &m.MetalMap, &m.EmissionMap, &m.OcclusionMap}
}

// HoldsColors reports whether the map at an index of [Material.Maps] is sRGB.
func HoldsColors(index int) bool { return index == 0 || index == 3 }

// Wrap says what lies beyond a texture's edge.
type Wrap uint8

// The wrap modes.
const (
	Repeat Wrap = iota
	Clamp
	Mirror
)

// Texture is an image with the way to sample it. Its first row is at v = 0. It does not change once it is loaded.
type Texture struct {
	Image    *Image
	Flipbook *Flipbook // of which the Image is the first frame; or nil
	Wrap     [2]Wrap
	Sharp    bool // magnified without smoothing
	Minify   Minify
}

// Minify is how a texture is sampled where it is shown smaller, numbered as in glTF and OpenGL. Zero is trilinear.
type Minify int32

// The two ways without mipmaps, and the range of the four with them.
const (
	MinifyNearest                         Minify = 9728
	MinifyLinear                          Minify = 9729
	MinifyFirstMipmapped, MinifyTrilinear Minify = 9984, 9987
)
