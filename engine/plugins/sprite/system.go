package sprite

import (
	"plinth/engine/play"
	"plinth/engine/plugins/internal/each"
	"plinth/engine/renderable"
	"plinth/engine/world"
)

func init() { play.Register(play.Plugin{Name: "Sprite", Previews: true, Start: start}) }

type system struct {
	each.States[state]
	level    *play.Level
	animated []world.Member
	advance  func(*play.Step)
}

// state is how far an animation has come. It begins again when its frames are others.
type state struct {
	first, count int
	animation    string
	position     float64 // in frames
	seconds      float64
}

func start(l *play.Level) play.System {
	sys := &system{level: l}
	sys.advance = func(step *play.Step) {
		for i := step.From; i < step.To; i++ {
			s, st := sys.Now[i].Data.(*Sprite), &sys.Now[i].State
			if st.first != s.Frame || st.count != s.Frames || st.animation != s.Animation {
				*st = state{first: s.Frame, count: s.Frames, animation: s.Animation}
			}
			st.position += s.Rate * play.Seconds
			st.seconds += play.Seconds
		}
	}
	return sys
}

func (sys *system) Plan(f *play.Frame) {
	preview := sys.level.Preview
	sys.animated = sys.animated[:0]
	for _, m := range f.World.Members(Type) {
		if s := m.Data.(*Sprite); s.Playing && (preview == nil || preview.All || preview.Selected(m.Slot)) && (s.Frames > 1 || s.flipbookOf(f.World.Assets) != nil) {
			sys.animated = append(sys.animated, m)
		}
	}
	sys.Begin(sys.animated, sys.level.Steps)
	f.Split(len(sys.Now), 8192, sys.advance)
}

func (sys *system) Finish() {
	w := sys.level.World
	for slot := range sys.Gone() {
		renderable.Of(w).ShowFrame(slot, 0)
	}
	for _, e := range sys.Now {
		s := e.Data.(*Sprite)
		if f := s.flipbookOf(w.Assets); f != nil {
			renderable.Of(w).ShowFrame(e.Slot, uint16(s.frameAt(f, e.State.seconds+1e-9)))
			continue
		}
		frame := int(e.State.position + 1e-9) // which a sum of steps falls just short of
		if s.Loop {
			frame %= e.State.count
		}
		renderable.Of(w).ShowFrame(e.Slot, uint16(min(frame, e.State.count-1)))
	}
}
