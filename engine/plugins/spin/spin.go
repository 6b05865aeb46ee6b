// Package spin turns entities at a steady rate.
package spin

import (
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/play"
	"plinth/engine/plugins/internal/aim"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/engine/world"
)

// Spin turns its entity about one of its own axes.
type Spin struct {
	Speed float64 `unit:"°/s" step:"0.5" range:"-1e6,1e6" help:"Degrees a second, counter-clockwise."`
	Axis  string  `choices:"x,y,z" help:"The entity's own, that it turns about."`
}

// Type is the schema of [Spin].
var Type = schema.Register(Spin{Speed: 90, Axis: "y"}, schema.Info{Help: "Turns the entity while the level runs.", Icon: "rotate"})

// SetDefaults makes it turn in the plane of a 2D scene.
func (s *Spin) SetDefaults(c scene.Context) {
	if component.Scene2DOf(c.Scene).Enabled {
		s.Axis = "z"
	}
}

func init() {
	play.Register(play.Plugin{Name: "Spin", Moves: 20, Start: func(*play.Level) play.System { return play.Each(Type, turn) }})
}

func turn(s *play.Step, slot scene.Slot, spin *Spin) {
	if spin.Speed == 0 {
		return
	}
	rotation, by := &s.Move(slot).Rotation, spin.Speed*play.Seconds
	axis := spin.axis()
	// Z is the first of the three turns, and then X; so an angle can simply grow while those before it are 0.
	if axis == 2 || rotation[2] == 0 && (axis == 0 || rotation[0] == 0) {
		rotation[axis] += by
	} else {
		now, step := geom.Euler(*rotation), geom.Euler(geom.Axis(axis).Mul(by))
		turned := now.Mul(&step)
		*rotation = turned.Angles(*rotation)
	}
	for i, angle := range rotation {
		rotation[i] = aim.Wrap(angle)
	}
}

// Keyframes makes it a [plinth/engine/reach.Mover].
func (s *Spin) Keyframes(w *world.World, slot scene.Slot) ([]scene.Transform, bool) {
	round := *w.Local(slot)
	round.Rotation[s.axis()] += 360
	return []scene.Transform{round}, s.Speed != 0
}

func (s *Spin) axis() int {
	if s.Axis == "" {
		return 1
	}
	return int(s.Axis[0] - 'x')
}
