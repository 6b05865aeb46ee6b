package manual

import (
	"math/rand/v2"

	"plinth/engine/play"
	"plinth/engine/plugins/particles"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

type Rise struct {
	Speed float64 `unit:"m/s" help:"How fast it rises."`
}

var Type = schema.Register(Rise{Speed: 1}, schema.Info{Help: "Rises while the level runs."})

func init() {
	play.Register(play.Plugin{Name: "Rise", Moves: 25, Start: func(*play.Level) play.System {
		return play.Each(Type, func(s *play.Step, slot scene.Slot, r *Rise) {
			s.Move(slot).Position[1] += r.Speed * play.Seconds
		})
	}})
}

func Example_plugin() {
	inNewProject("add cube; attach Rise; set Rise.speed 2; play; step 90; get Transform.position")
	// Output: [0,3,0]
}

func init() {
	particles.Register("swirl", particles.Behavior{
		Spawn: func(p *particles.Particle, random *rand.Rand) { p.Color[0] = uint8(random.IntN(256)) },
		Update: func(all []particles.Particle, seconds float32) {
			for i := range all {
				all[i].Velocity[0] -= all[i].Position[2] * seconds
			}
		},
	})
}

func Example_particleBehavior() {
	inNewProject("add emitter; set Emitter.behavior swirl; set Emitter.rate 60; play; step 30; problems; stats")
	// Output: {"scene":"main","entities":1,"selected":1,"triangles":0,"min":null,"max":null,"unsaved":true,"particles":30}
}
