// Package spin turns entities at a steady rate.
package spin

import (
	"plinth/engine/geom"
	"plinth/engine/play"
	"plinth/engine/plugins/internal/aim"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

// Spin turns its entity about its own +Y.
type Spin struct {
	Speed float64 `unit:"°/s" step:"0.5" range:"-1e6,1e6" help:"Degrees a second, counter-clockwise about the entity's own +Y."`
}

// Type is the schema of [Spin].
var Type = schema.Register(Spin{Speed: 90}, schema.Info{Help: "Turns the entity while the level runs.", Icon: "rotate"})

func init() {
	play.Register(play.Plugin{Name: "Spin", Moves: 20, Start: func(*play.Level) play.System { return play.Each(Type, turn) }})
}

func turn(s *play.Step, slot scene.Slot, spin *Spin) {
	if spin.Speed == 0 {
		return
	}
	rotation, by := &s.Move(slot).Rotation, spin.Speed*play.Seconds
	if rotation[0] == 0 && rotation[2] == 0 {
		rotation[1] += by
	} else {
		now, step := geom.Euler(*rotation), geom.Euler(geom.Vec3{0, by, 0})
		turned := now.Mul(&step)
		*rotation = turned.Angles(*rotation)
	}
	for i, angle := range rotation {
		rotation[i] = aim.Wrap(angle)
	}
}
