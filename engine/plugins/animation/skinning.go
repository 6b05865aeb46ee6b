package animation

import (
	"plinth/engine/play"
	"plinth/engine/renderable"
	"plinth/engine/world"
)

func init() {
	play.Register(play.Plugin{Name: "Skinning", After: []string{Name}, Previews: true, Start: startSkinning})
}

// skinning gives meshes the joints and the bounds that follow from what the Animators have posed. The GPU then
// deforms them for drawing and shadows, and the CPU only when something asks for their vertices.
type skinning struct {
	world   *world.World
	members []world.Member
	run     func(*play.Step)
}

func startSkinning(l *play.Level) play.System {
	sys := &skinning{world: l.World}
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

func (sys *skinning) Plan(f *play.Frame) {
	sys.members = nil
	if f.Planned(Name) {
		sys.members = f.World.Members(Type)
		f.Split(len(sys.members), 16, sys.run)
	}
}

func (sys *skinning) Finish() {
	if sys.members != nil {
		renderable.Of(sys.world).Poses.Swap(sys.world.Members(Type)) // the step may have changed the list
	}
}
