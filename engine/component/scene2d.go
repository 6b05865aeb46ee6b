package component

import (
	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

// Scene2D marks a scene as one that lies in the XY plane.
type Scene2D struct {
	Enabled    bool       `help:"The viewport looks at the XY plane, and lit mode has 2D lights in place of the sky and the 3D ones."`
	Pixels     float64    `range:"0.01,100000" unit:"/m" step:"0.25" when:"enabled=true" help:"The pixels of an image to a metre, for new sprites and for snapping to pixels."`
	Background geom.Color `when:"enabled=true" help:"What lies behind everything in lit mode."`
	Darkness   float64    `range:"0,1" step:"0.005" when:"enabled=true" help:"How deep it is where no Light2D shines. A scene without any Light2D has none."`
	DarkColor  geom.Color `when:"enabled=true" help:"What white becomes in the deepest darkness."`
	MapCorner  geom.Vec2  `unit:"m" when:"enabled=true" help:"The bottom left of the map that is exported to Tiled."`
	MapSize    geom.Vec2  `unit:"m" range:"0," when:"enabled=true" help:"The least size of that map. It grows to hold all the tiles."`
}

var plainScene2D = Scene2D{Pixels: 32, Background: geom.RGB(0x3a4354), Darkness: 0.85, DarkColor: geom.RGB(0)}

// Scene2DType is the schema of [Scene2D].
var Scene2DType = schema.Register(plainScene2D, schema.Info{Help: "Marks the scene as 2D, and sets its darkness.", Icon: "grid", Setting: true})

// Scene2DOf returns a scene's setting, or the default, without allocating. The caller must not change it.
func Scene2DOf(s *scene.Scene) *Scene2D {
	if own := scene.Get[Scene2D](s.At(scene.Root)); own != nil {
		return own
	}
	return &plainScene2D
}
