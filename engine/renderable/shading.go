package renderable

// Shading is a way to draw a world.
type Shading string

// The first three are pictures of their own; the rest each show one channel of what lit mode lights.
const (
	SolidShading Shading = "solid" // one cheap pass with lights of its own, as is the empty Shading
	LitShading   Shading = "lit"   // as the game shows it
	WireShading  Shading = "wireframe"
)

// Shadings lists them all.
func Shadings() []Shading {
	return []Shading{SolidShading, LitShading, WireShading, "albedo", "normals", "metallic", "roughness", "occlusion", "emission", "depth"}
}
