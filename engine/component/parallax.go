package component

import (
	"plinth/engine/geom"
	"plinth/engine/schema"
)

// Parallax changes only where the sprites and tiles of its entity and descendants are drawn.
type Parallax struct {
	Factor   geom.Vec2 `range:"-100,100" step:"0.005" help:"How fast it passes by in the game: 1 as the level does, and 0 not at all, as the sky."`
	Origin   geom.Vec2 `unit:"m" help:"It lies as you have placed it when the camera is here, in the world."`
	RepeatX  bool      `help:"Repeats it to the left and the right."`
	RepeatY  bool      `help:"Repeats it upward and downward."`
	Darkened bool      `help:"Without this, the scene's darkness leaves it alone."`
}

// ParallaxType is the schema of [Parallax].
var ParallaxType = schema.Register(Parallax{Factor: geom.Vec2{0.5, 0.5}, RepeatX: true},
	schema.Info{Help: "Makes sprites and tiles a backdrop, which lags behind the camera and repeats.", Icon: "layers"})
