// Package coin is a game's own plugin: a component, and the system that runs it.
// Importing it is all that a game or an editor needs to do.
package coin

import (
	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/play"
	"plinth/engine/plugins/walker"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/engine/world"
)

// Coin is hidden when the player comes near.
type Coin struct {
	Value int     `range:"1,1000" help:"What it adds to the score."`
	Reach float64 `unit:"m" range:"0," help:"How near the player's feet must come."`
}

// Type is the schema of [Coin].
var Type = schema.Register(Coin{Value: 1, Reach: 1.5}, schema.Info{Help: "Something for the player to collect."})

func init() {
	play.Register(play.Plugin{Name: "Coin", Start: func(*play.Level) play.System {
		sys := new(system)
		sys.coins = play.Each(Type, sys.collect)
		return sys
	}})
}

type system struct {
	coins  play.System
	player scene.Slot
}

// Plan finds the player once, for all of the step's tasks.
func (sys *system) Plan(f *play.Frame) {
	sys.player = f.World.First(walker.Type)
	if sys.player != scene.Root {
		sys.coins.Plan(f)
	}
}

func (sys *system) collect(s *play.Step, slot scene.Slot, c *Coin) {
	distance := s.World.Matrix(slot).Origin.Sub(s.World.Matrix(sys.player).Origin).Len()
	if distance <= c.Reach && !taken(s.World, slot) {
		s.Change(slot, func(e *scene.Entity) error {
			e.Hidden = true
			return nil
		})
	}
}

func taken(w *world.World, slot scene.Slot) bool { return w.Flags(slot)&world.Hidden != 0 }

// Score returns the value of the coins that have been collected, and of all.
func Score(w *world.World) (collected, all int) {
	for _, m := range w.Members(Type) {
		value := m.Data.(*Coin).Value
		all += value
		if taken(w, m.Slot) {
			collected += value
		}
	}
	return collected, all
}

// Sketch shows the reach in the editor.
func (c *Coin) Sketch(b *debugdraw.Buffer, m *geom.Affine, s debugdraw.Style) {
	b.Sphere(m.Origin, c.Reach, s)
}
