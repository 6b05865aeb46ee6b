package component

import (
	"plinth/engine/asset"
	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

// Sky is what lies behind everything in lit mode.
type Sky struct {
	Kind    string     `choices:"gradient,panorama,cube,none" help:"Three colours, one image of the whole sphere, or six of a cube's faces. With none, the view's clear colour shows."`
	Top     geom.Color `when:"kind=gradient" help:"Straight up."`
	Horizon geom.Color `when:"kind=gradient" help:"Straight ahead."`
	Ground  geom.Color `when:"kind=gradient" help:"Straight down."`
	Image   asset.ID   `asset:"image" when:"kind=panorama" help:"Twice as wide as high. Its middle is toward -Z."`
	Front   asset.ID   `asset:"image" when:"kind=cube" help:"Toward -Z."`
	Back    asset.ID   `asset:"image" when:"kind=cube" help:"Toward +Z."`
	Left    asset.ID   `asset:"image" when:"kind=cube" help:"Toward -X."`
	Right   asset.ID   `asset:"image" when:"kind=cube" help:"Toward +X."`
	Up      asset.ID   `asset:"image" when:"kind=cube" help:"Its bottom edge meets the front."`
	Down    asset.ID   `asset:"image" when:"kind=cube" help:"Its top edge meets the front."`
	Turn    float64    `unit:"°" step:"0.5" when:"kind=panorama,cube" help:"About Y."`
}

// Ambient is the light that reaches everything.
type Ambient struct {
	Color           geom.Color `help:"The colour of the light."`
	Intensity       float64    `range:"0," step:"0.005" help:"Multiplies the colour."`
	Sky             float64    `range:"0,1" step:"0.005" help:"The part of it that comes from the sky, with its colours and directions. At 1 and an intensity of 0.25, the sky gives as much light as it shows."`
	Occlusion       float64    `range:"0,2" step:"0.005" help:"How much darker it is in corners, and where things meet. At 0 this costs nothing."`
	OcclusionRadius float64    `range:"0,20" unit:"m" step:"0.01" help:"How far that reaches."`
}

// Fog hides what is far away.
type Fog struct {
	Enabled bool       `help:"Without this there is no fog."`
	Color   geom.Color `help:"What is far enough has only this colour."`
	Density float64    `range:"0,10" unit:"/m" step:"0.0005" help:"At 0.02, half of a thing's colour is gone after 35 m."`
	Start   float64    `range:"0," unit:"m" step:"0.1" help:"Nothing nearer is fogged."`
}

// Post is what is done to the finished picture.
type Post struct {
	Exposure     float64 `range:"-16,16" step:"0.01" help:"Each 1 doubles the brightness."`
	ToneMapping  string  `choices:"neutral,filmic,none" help:"How what is too bright is brought into range. Neutral leaves the other colours as they are."`
	Bloom        float64 `range:"0,4" step:"0.005" help:"How strongly what is brighter than white glows. At 0 this costs nothing."`
	AntiAliasing bool    `help:"Smooths edges."`
}

// The schemas of the scene's settings.
var (
	SkyType = schema.Register(Sky{Kind: "gradient", Top: geom.RGB(0x4a7fc4), Horizon: geom.RGB(0xc3d5e4), Ground: geom.RGB(0x55595f)},
		schema.Info{Help: "What lies behind everything in lit mode.", Icon: "scene", Setting: true})
	AmbientType = schema.Register(Ambient{Color: geom.RGB(0xffffff), Intensity: 0.25, OcclusionRadius: 1},
		schema.Info{Help: "The light that reaches everything in lit mode.", Icon: "sun", Setting: true})
	FogType = schema.Register(Fog{Color: geom.RGB(0xc3d5e4), Density: 0.02},
		schema.Info{Help: "Hides what is far away in lit mode.", Icon: "fog", Setting: true})
	PostType = schema.Register(Post{ToneMapping: "neutral", AntiAliasing: true},
		schema.Info{Help: "What is done to the finished picture in lit mode.", Icon: "camera", Setting: true})
)

// NewLevel returns an empty scene with the look that new ones get. The fields' own defaults are those of scenes that were stored without them.
func NewLevel() *scene.Scene {
	ambient, post := AmbientType.New().(*Ambient), PostType.New().(*Post)
	ambient.Sky, ambient.Occlusion, post.Bloom = 0.25, 1, 0.5
	settings := scene.New().At(scene.Root).Copy()
	settings.Set(AmbientType, ambient)
	settings.Set(PostType, post)
	level, _ := scene.Load(settings, nil) // it has no entity that could stray
	return level
}

// Origin returns what a scene was when it was new, to compare it with where no earlier version is stored.
func Origin(s *scene.Scene) *scene.Scene {
	if settings := s.At(scene.Root); settings.Component(AmbientType) != nil && settings.Component(PostType) != nil {
		return NewLevel()
	}
	return scene.New()
}
