// Package skinning gives meshes the joints and the bounds that follow from what package animation has posed.
// The GPU then bends them for drawing and shadows, and the CPU only when something asks for their vertices.
package skinning

import (
	"plinth/engine/play"
	"plinth/engine/plugins/animation"
	"plinth/engine/renderable"
	"plinth/engine/world"
)

func init() {
	play.Register(play.Plugin{Name: "Skinning", After: []string{animation.Name}, Previews: true, Start: start})
}

type system struct {
	world   *world.World
	members []world.Member
	run     func(*play.Step)
}

func start(l *play.Level) play.System {
	sys := &system{world: l.World}
	sys.run = func(s *play.Step) {
		for _, m := range sys.members[s.From:s.To] {
			if f := renderable.Of(s.World).Poses.Next(m.Slot); f != nil && f.Changed {
				s.Subject = m.Slot
				f.Skin()
			}
		}
	}
	return sys
}

func (sys *system) Plan(f *play.Frame) {
	if sys.members = nil; f.Planned(animation.Name) {
		sys.members = f.World.Members(animation.Type)
		f.Split(len(sys.members), 16, sys.run)
	}
}

func (sys *system) Finish() {
	if sys.members != nil {
		renderable.Of(sys.world).Poses.Swap(sys.world.Members(animation.Type)) // the step may have changed the list
	}
}
