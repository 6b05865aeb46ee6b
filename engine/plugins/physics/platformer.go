package physics

import (
	"errors"

	"plinth/engine/scene"
	"plinth/engine/schema"
)

// Platformer steers its entity's dynamic Body2D, which it keeps upright and free of friction.
type Platformer struct {
	Speed        float64 `unit:"m/s" range:"0,100" help:"How fast it goes."`
	RunFactor    float64 `range:"0,10" help:"Multiplies the speed while the run action is held."`
	Acceleration float64 `unit:"m/s²" range:"0,10000" step:"0.25" help:"How soon it starts and stops. Times its mass, this is how hard it pushes."`
	AirControl   float64 `range:"0,1" step:"0.005" help:"The part of that acceleration which it has in the air."`
	JumpHeight   float64 `unit:"m" range:"0,100" help:"How high a jump lifts it. Its body's gravity decides how long that takes."`
	TapHeight    float64 `range:"0,1" step:"0.005" help:"The part of that height which a tap of the key gives. The longer it is held, the higher the jump."`
	ClimbSpeed   float64 `unit:"m/s" range:"0,100" help:"How fast it climbs ladders."`
	MaxSlope     float64 `unit:"°" range:"0,80" step:"0.25" help:"The steepest slope that it stands on. It slides down steeper ones."`
}

// PlatformerType is the schema of [Platformer].
var PlatformerType = schema.Register(Platformer{Speed: 5, RunFactor: 1.5, Acceleration: 60, AirControl: 0.6, JumpHeight: 2.2, TapHeight: 1, ClimbSpeed: 3, MaxSlope: 50},
	schema.Info{Help: "Runs and jumps with a dynamic Body2D. The first visible one is the player.", Icon: "walker"})

// SetDefaults makes it a [component.Defaulter]: a new one jumps higher while the key is held.
func (p *Platformer) SetDefaults(scene.Context) { p.TapHeight = 0.35 }

// FormatVersion makes it [component.Versioned]. In the first, every jump was whole.
func (p *Platformer) FormatVersion() int {
	if p.TapHeight < 1 {
		return 2
	}
	return 1
}

// Check makes it [component.Checked].
func (*Platformer) Check(c scene.Context) error {
	if body := scene.Get[Body2D](c.Entity); body == nil || body.Kind != Dynamic {
		return errors.New("a Platformer needs a dynamic Body2D on the same entity")
	}
	return nil
}

// Player makes the system a [play.Leader].
func (sys *system) Player() scene.Slot { return sys.world.First(PlatformerType) }
