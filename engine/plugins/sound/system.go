package sound

import (
	"plinth/engine/asset"
	"plinth/engine/geom"
	"plinth/engine/play"
	"plinth/engine/plugins/internal/each"
	"plinth/engine/scene"
	"plinth/engine/world"
)

func init() {
	play.Register(play.Plugin{Name: "AudioSource", Start: func(l *play.Level) play.System {
		sys := &system{level: l}
		play.On(l, func(r request) { sys.requests = append(sys.requests, r) })
		return sys
	}})
}

// system has no tasks: it tells the audio manager what each step has left.
type system struct {
	each.States[state]
	level    *play.Level
	player   *Player `checkpoint:"-"` // nil until it is needed
	missed   bool    // play has gone to another time
	requests []request
}

// state is an AudioSource as the step before left it.
type state struct {
	shown, autoplay, loop bool
	sound                 asset.ID
}

type request struct {
	slot scene.Slot
	play bool // or stop
}

// Play makes an entity's AudioSource play from its beginning after this step, even if it is hidden.
func Play(s *play.Step, slot scene.Slot) { play.Emit(s, request{slot, true}) }

// Stop ends the sound of an entity's AudioSource after this step.
func Stop(s *play.Step, slot scene.Slot) { play.Emit(s, request{slot, false}) }

// PlayerOf returns what plays a level's AudioSources; nil if the level is not heard, or has ended.
func PlayerOf(l *play.Level) *Player {
	sys, ok := play.SystemOf[*system](l)
	if !ok || l.Sound.Group == nil {
		return nil
	}
	if sys.player == nil {
		sys.player = NewPlayer(l.World, l.Sound.Group, func(slot scene.Slot, err error) { l.WarnOf(slot, Type.Name, err) })
	}
	return sys.player
}

func (sys *system) Plan(*play.Frame) { sys.requests = sys.requests[:0] }

func (sys *system) Finish() {
	l, members := sys.level, sys.level.World.Members(Type)
	if l.Quiet {
		return
	}
	if sys.player == nil && (len(members) == 0 || PlayerOf(l) == nil) {
		return
	}
	if l.Sound.Listener != nil {
		l.Sound.Group.Listen(*l.Sound.Listener)
	} else if view, ok := l.View(geom.Vec2{1, 1}); ok {
		l.Sound.Group.Listen(view.Pose)
	}
	sys.Begin(members, l.Steps)
	for i := range sys.Now {
		e := &sys.Now[i]
		source := e.Data.(*AudioSource)
		if sys.missed { // what goes on and on begins again, and the rest counts as heard
			e.State = state{!source.Loop, source.Autoplay, source.Loop, source.Sound}
		}
		sys.watch(e.Slot, source, &e.State)
	}
	sys.missed = false
	for _, r := range sys.requests {
		if r.play {
			sys.player.Play(r.slot)
		} else {
			sys.player.Stop(r.slot)
		}
	}
	sys.player.Follow()
	l.Sound.Group.Step(play.Seconds)
}

// Rewound makes it a [play.Rewinder].
func (sys *system) Rewound() {
	if sys.player != nil {
		sys.player.StopAll()
	}
	sys.Close()
	sys.missed = sys.level.Steps > 0
}

// watch starts and stops a source as its entity and its fields change.
func (sys *system) watch(slot scene.Slot, source *AudioSource, was *state) {
	now := state{sys.level.World.Flags(slot)&world.Hidden == 0, source.Autoplay, source.Loop, source.Sound}
	switch {
	case now == *was:
	case was.shown && !now.shown, was.autoplay && !now.autoplay:
		sys.player.Stop(slot)
	case !now.shown || !now.autoplay:
	case !was.shown, !was.autoplay, now.sound != was.sound, now.loop && !sys.player.Playing(slot):
		sys.player.Play(slot)
	}
	*was = now
}

func (sys *system) Close() {
	if group := sys.level.Sound.Group; group != nil {
		group.Stop()
	}
}
