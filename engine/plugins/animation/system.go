package animation

import (
	"plinth/engine/play"
	"plinth/engine/plugins/internal/each"
	"plinth/engine/pose"
	"plinth/engine/renderable"
)

// Name is that of the tasks which place the joints.
const Name = "Animator"

func init() { play.Register(play.Plugin{Name: Name, Previews: true, Start: start}) }

type system struct {
	each.States[checked]
	level *play.Level
	run   func(*play.Step)
}

// checked is what an entity was last checked with.
type checked struct {
	animator *Animator
	rig      *pose.Rig
}

func start(l *play.Level) play.System {
	sys := &system{level: l}
	sys.run = func(s *play.Step) {
		for i := s.From; i < s.To; i++ {
			s.Subject = sys.Now[i].Slot
			sys.animate(s, sys.Now[i].Data.(*Animator), &sys.Now[i].State)
		}
	}
	return sys
}

func (sys *system) Plan(f *play.Frame) {
	sys.Begin(f.World.Members(Type), sys.level.Steps)
	for _, e := range sys.Now {
		if posed := renderable.Of(f.World).Poses.Current(e.Slot); sys.level.Preview == nil || posed != nil && sys.runs(posed) {
			f.Split(len(sys.Now), 16, sys.run)
			return
		}
	}
}

func (sys *system) runs(f *pose.Pose) bool {
	p := sys.level.Preview
	return p == nil || p.All || f.Running
}

func (sys *system) animate(s *play.Step, a *Animator, last *checked) {
	now, next := renderable.Of(s.World).Poses.Current(s.Subject), renderable.Of(s.World).Poses.Next(s.Subject)
	if now == nil {
		if sys.level.Preview == nil && last.animator != a {
			*last = checked{animator: a}
			s.Warn("the entity shows no whole model to animate")
		}
		return
	}
	if is := (checked{a, now.Rig}); sys.level.Preview == nil && *last != is {
		*last = is
		if err := a.check(now.Rig); err != nil {
			s.Warn("%v", err)
		}
	}
	next.Playback = now.Playback
	next.Changed = sys.runs(now) && next.Advance(play.Seconds, a.Speed, a.Loop)
	if next.Changed {
		a.Pose(next)
	}
}
