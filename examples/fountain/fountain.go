// Package fountain is a plugin that adds one of everything, through the public packages alone.
// This half is for the game: components, a kind of document, an importer, an action, and systems
// that spawn and destroy. The folder editor has the other half: a tool and a panel.
package fountain

import (
	"plinth/engine/asset"
	"plinth/engine/content"
	"plinth/engine/geom"
	"plinth/engine/schema"
)

// Fountain throws drops while the level runs.
type Fountain struct {
	Spray   asset.ID `asset:"spray" help:"How it throws. With none, it throws small spheres."`
	Running bool     `help:"Whether it throws without being told to burst."`
}

// Type is the schema of [Fountain].
var Type = schema.Register(Fountain{Running: true}, schema.Info{Help: "Throws drops.", Icon: "emitter", Kind: true})

// Drop is what a Fountain has thrown.
type Drop struct {
	Velocity geom.Vec3 `unit:"m/s" help:"As it was thrown."`
	Thrown   float64   `unit:"s" help:"When that was."`
	Life     float64   `unit:"s" range:"0," help:"How long it lasts."`
}

// DropType is the schema of [Drop].
var DropType = schema.Register(Drop{Life: 1}, schema.Info{Help: "Falls, and is soon gone."})

// Spray is a document that fountains share, in a file that ends in .spray.
type Spray struct {
	Model asset.ID `asset:"model" help:"Of each drop."`
	Size  float64  `unit:"m" range:"0.01,10" help:"Of each drop, if its model is a metre across."`
	Rate  float64  `unit:"/s" range:"0,600" help:"How many drops it throws."`
	Speed float64  `unit:"m/s" range:"0,100" help:"How fast they leave."`
	Life  float64  `unit:"s" range:"0,60" help:"How long each lasts."`
}

var plainSpray = Spray{Model: asset.Primitive("sphere"), Size: 0.15, Rate: 30, Speed: 6, Life: 1.2}

// Sprays is the kind of document.
var Sprays = content.RegisterDocument("spray", plainSpray, schema.Info{Help: "How fountains throw.", Icon: "emitter"})
