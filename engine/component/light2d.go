package component

import (
	"errors"

	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

// Light2D is a round light in a 2D scene.
type Light2D struct {
	Color     geom.Color `help:"The colour of the light."`
	Radius    float64    `range:"0,100000" unit:"m" step:"0.05" help:"Where it has faded to nothing. The entity's scale does not change it."`
	Intensity float64    `range:"0,100" step:"0.01" help:"At 1 it takes all the darkness away at its middle; at more, further out too."`
	Shadows   bool       `help:"Whether each Body2D casts a shadow in this light."`
}

// Light2DType is the schema of [Light2D].
var Light2DType = schema.Register(Light2D{Color: geom.RGB(0xffffff), Radius: 5, Intensity: 1, Shadows: true},
	schema.Info{Help: "A round light that cuts into the darkness of a 2D scene.", Icon: "pointlight", Kind: true, Group: "2D"})

// Check makes it [Checked].
func (*Light2D) Check(c scene.Context) error {
	if c.Scene != nil && !Scene2DOf(c.Scene).Enabled {
		return errors.New("it shines only in a 2D scene; choose Scene > 2D scene")
	}
	return nil
}

// Sketch draws the circle that it reaches to.
func (l *Light2D) Sketch(b *debugdraw.Buffer, m *geom.Affine, s debugdraw.Style) {
	b.Circle(m.Origin, geom.Vec3{l.Radius}, geom.Vec3{0, l.Radius}, s)
}
