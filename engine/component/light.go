package component

import (
	"errors"

	"plinth/engine/asset"
	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

// LightKind is the shape of a light.
type LightKind string

// The kinds of light.
const (
	Sun        LightKind = "sun"
	PointLight LightKind = "point"
	SpotLight  LightKind = "spot"
)

// Light is a source of light. A sun and a spot shine along the entity's -Z.
type Light struct {
	Kind       LightKind  `choices:"sun,point,spot" help:"A sun and a spot shine along the entity's -Z."`
	Color      geom.Color `help:"The colour of the light."`
	Intensity  float64    `range:"0," help:"Multiplies the colour."`
	Range      float64    `range:"0," unit:"m" step:"0.05" when:"kind=point,spot" help:"How far the light reaches."`
	Angle      float64    `range:"0,90" unit:"°" step:"0.25" when:"kind=spot" help:"From a spot's axis to its edge."`
	InnerAngle float64    `range:"0,90" unit:"°" step:"0.25" when:"kind=spot" help:"From a spot's axis to where it begins to fade."`

	Shadows        bool    `help:"Whether things cast shadows in this light."`
	ShadowStrength float64 `range:"0,1" step:"0.005" when:"shadows=true" help:"How much of the light a shadow takes away."`
	ShadowSoftness float64 `range:"0,8" when:"shadows=true" help:"How far a shadow's edge is blurred, in pixels of its map."`
	ShadowDistance float64 `range:"0," unit:"m" step:"0.25" when:"shadows=true" help:"How far from the camera its shadows have faded out. A sun's are sharper when this is less."`

	Shader asset.ID     `asset:"shader" help:"One of the project's light shaders."`
	Inputs asset.Inputs `help:"The values for that shader."`
}

// LightType is the schema of [Light].
var LightType = schema.Register(
	Light{Kind: PointLight, Color: geom.RGB(0xffffff), Intensity: 1, Range: 10, Angle: 30, InnerAngle: 20, ShadowStrength: 1, ShadowSoftness: 1, ShadowDistance: 100},
	schema.Info{Help: "A sun, a point light or a spot light.", Icon: "pointlight"})

// ShaderInputs makes it [Shaded].
func (l *Light) ShaderInputs() (asset.ID, *asset.Inputs) { return l.Shader, &l.Inputs }

// Check makes it [Checked].
func (*Light) Check(c scene.Context) error {
	if c.Scene != nil && Scene2DOf(c.Scene).Enabled {
		return errors.New("it does not shine in a 2D scene; use a Light2D")
	}
	return nil
}

// Icon names the icon of the light's kind.
func (l *Light) Icon() string {
	if l.Kind == Sun {
		return "sun"
	}
	if l.Kind == SpotLight {
		return "spotlight"
	}
	return "pointlight"
}

// Sketch draws the light's direction or range, which the entity's scale does not change.
func (l *Light) Sketch(b *debugdraw.Buffer, m *geom.Affine, s debugdraw.Style) {
	pose := m.Orthonormal()
	switch x, y := pose.Axes[0], pose.Axes[1]; l.Kind {
	case PointLight:
		b.Sphere(m.Origin, l.Range, s)
	case Sun:
		b.Circle(m.Origin, x.Mul(0.3), y.Mul(0.3), s)
		for _, side := range [4]geom.Vec2{{0.3, 0}, {0, 0.3}, {-0.3, 0}, {0, -0.3}} {
			b.Arrow(pose.Point(side.Vec3(0)), pose.Point(side.Vec3(-1.5)), s)
		}
	case SpotLight:
		sin, cos := geom.SinCos(l.Angle)
		radius, depth := l.Range*sin, l.Range*cos
		b.Circle(pose.Point(geom.Vec3{0, 0, -depth}), x.Mul(radius), y.Mul(radius), s)
		for _, side := range [4]geom.Vec2{{radius, 0}, {0, radius}, {-radius, 0}, {0, -radius}} {
			b.Line(m.Origin, pose.Point(side.Vec3(-depth)), s)
		}
	}
}
