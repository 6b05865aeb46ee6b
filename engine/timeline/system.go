package timeline

import (
	"fmt"
	"math"
	"slices"

	"plinth/engine/action"
	"plinth/engine/play"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/engine/world"
)

// Run is the verb of the action that runs a timeline from its start.
const Run action.Verb = "timeline"

func init() {
	play.Register(play.Plugin{Name: "Timeline", Moves: 2, Start: start})
	action.Register(action.Kind{Verb: Run, Uses: []string{"target"}, Title: "Run the timeline", Words: "of {target}", Check: check, Run: run})
}

type system struct {
	roster   world.Roster
	byEntity map[scene.ID]*playback
	running  []*playback
	move     func(*play.Step)
}

type playback struct {
	*Timeline
	entity  scene.ID
	tracks  []Track
	cues    []string
	length  float64
	steps   int // since it began
	began   int // the level's step
	running bool
}

func start(*play.Level) play.System {
	sys := &system{byEntity: map[scene.ID]*playback{}}
	sys.move = func(s *play.Step) {
		for _, p := range sys.running {
			if p.running {
				p.pose(s, p.nextStep(s.World), true)
			}
		}
	}
	return sys
}

// Plan moves entities ahead of the other systems, so that a player rides on them.
func (sys *system) Plan(f *play.Frame) {
	if len(sys.running) > 0 {
		f.Add(sys.move)
	}
}

func (*system) Handle(*action.Runner, action.Event) {}

func (sys *system) Follow(r *action.Runner) {
	sys.roster.Follow(r.World, Type, func(slot scene.Slot, id scene.ID, data schema.Data) {
		now, _ := data.(*Timeline)
		p := sys.byEntity[id]
		if now == nil {
			p.running = false
			delete(sys.byEntity, id)
			return
		}
		if p == nil {
			p = &playback{Timeline: &Timeline{}, entity: id}
			sys.byEntity[id] = p
		}
		was := p.Playing
		p.Timeline, p.tracks, p.cues, p.length = now, now.Tracks(r.World.Context(slot)), now.CueIDs(), now.Length()
		switch {
		case now.Playing == was:
		case !now.Playing:
			p.running = false
		case p.steps > 0 && !p.ended():
			sys.resume(p)
		default:
			r.Schedule(action.Event{Kind: action.Start, Entity: id}, func() { sys.begin(r, p) })
		}
	})
}

func (sys *system) resume(p *playback) {
	p.running = true
	if !slices.Contains(sys.running, p) {
		sys.running = append(sys.running, p)
	}
}

func (sys *system) begin(r *action.Runner, p *playback) {
	p.steps, p.began = 0, r.Now
	sys.resume(p)
	r.Step.Blame(Type.Name, r.World.Scene.Slot(p.entity))
	for _, t := range p.tracks {
		if t.Err != nil {
			r.Step.Warn("the track of %s: %v", t.Field, t.Err)
		}
	}
	p.pose(r.Step, 0, false)
	p.cue(r, -1, 0)
}

func (sys *system) Advance(r *action.Runner) {
	for _, p := range sys.running {
		if !p.running || p.began == r.Now || p.nextStep(r.World) == p.steps {
			continue
		}
		p.steps++
		p.pose(r.Step, p.steps, false)
		before, now := p.time(p.steps-1), p.time(p.steps)
		if p.loops() && now <= before {
			p.cue(r, before, p.length)
			before = -1
		}
		p.cue(r, before, now)
		p.running = !p.ended()
	}
	sys.running = slices.DeleteFunc(sys.running, func(p *playback) bool { return !p.running })
}

// nextStep stands still while something that it moves is blocked.
func (p *playback) nextStep(w *world.World) int {
	if slices.ContainsFunc(p.tracks, func(t Track) bool { return t.Path.Type == scene.TransformType && w.Blocked(w.Scene.Slot(t.Target)) }) {
		return p.steps
	}
	return p.steps + 1
}

func (p *playback) loops() bool { return p.Loop && p.length > 0 }
func (p *playback) ended() bool { return !p.loops() && play.Duration(p.steps) >= p.length }

func (p *playback) time(steps int) float64 {
	if p.loops() {
		return math.Mod(float64(steps), p.length*(1/play.Seconds)) / (1 / play.Seconds)
	}
	return min(play.Duration(steps), p.length)
}

func (p *playback) pose(s *play.Step, steps int, onlyTransforms bool) {
	for i := range p.tracks {
		t := &p.tracks[i]
		if t.Err == nil && s.World.Scene.Get(t.Target) != nil && (!onlyTransforms || t.Path.Type == scene.TransformType) {
			_ = action.Put(s, s.World.Scene.Slot(t.Target), t.Path, t.At(p.time(steps))) // it fails only once its component is gone
		}
	}
}

// cue runs those that come after one time, and up to another.
func (p *playback) cue(r *action.Runner, after, upTo float64) {
	for _, id := range p.cues {
		if c := p.Cues[id]; c.Time > after && c.Time <= upTo {
			e := action.Event{Kind: action.Cue, Entity: p.entity, Name: fmt.Sprintf("at %g s", c.Time)}
			r.Schedule(e, func() {
				r.Log(e, Type.Name, "", false)
				r.Perform(action.List{Entity: p.entity, Component: Type.Name, Path: "cues." + id + ".do", Actions: c.Do})
			})
		}
	}
}

func check(_ *action.Action, _ scene.Context, target *scene.Entity) error {
	if target.Component(Type) == nil {
		return fmt.Errorf("%s has no Timeline to run", target.Name)
	}
	return nil
}

func run(c *action.Call) error {
	target := c.World.Scene.At(c.Target)
	if err := check(c.Action, scene.Context{}, target); err != nil {
		return err
	}
	playing := Type.Path().Member(Type.Path().Field.Member("playing"))
	if err := action.Put(c.Step, c.Target, playing, playing.Field.Of(true)); err != nil {
		return err
	}
	sys, _ := play.SystemOf[*system](c.Runner.Level)
	if p := sys.byEntity[target.ID]; p != nil && p.Playing {
		c.Runner.Schedule(action.Event{Kind: action.Start, Entity: target.ID}, func() { sys.begin(c.Runner, p) })
	} else if p != nil { // it begins when the change is seen
		p.steps = 0
	}
	return nil
}
