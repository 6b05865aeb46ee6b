package audio

import (
	"plinth/engine/asset"
	"plinth/engine/geom"
)

// Group is the sounds that share a listener, and pause and stop together: those of one scene.
type Group struct {
	manager  *Manager
	listener listener
	paused   bool
}

// NewGroup returns one whose listener is at the origin and faces -Z. It holds nothing while it is silent.
func (m *Manager) NewGroup() *Group {
	return &Group{manager: m, listener: listener{right: geom.Axis(0)}}
}

// Listen puts the listener where a camera is.
func (g *Group) Listen(pose geom.Affine) {
	g.manager.mu.Lock()
	defer g.manager.mu.Unlock()
	g.listener = listener{pose.Origin, geom.Unit(pose.Axes[0])}
}

// Play begins a sound.
func (g *Group) Play(sound *asset.Sound, s Settings) *Voice {
	m, v := g.manager, &Voice{group: g, sound: sound, settings: s, fresh: true}
	defer m.wakeDevice()
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(m.voices) == cap(m.voices) {
		m.sweep()
	}
	m.voices = append(m.voices, v)
	return v
}

// Pause fades its sounds out and holds them, or lets them go on.
func (g *Group) Pause(paused bool) {
	m := g.manager
	m.mu.Lock()
	resumes := g.paused && !paused && len(m.voices) > 0
	g.paused = paused
	m.mu.Unlock()
	if resumes {
		m.wakeDevice()
	}
}

// Step moves the sounds of a paused group on by that time, unheard. Those of another keep the device's time.
func (g *Group) Step(seconds float64) {
	g.manager.mu.Lock()
	defer g.manager.mu.Unlock()
	if g.paused {
		g.each(func(v *Voice) { v.advance(seconds * float64(Rate)) })
	}
}

// Stop fades all of its sounds out, and lets go of them.
func (g *Group) Stop() {
	g.manager.mu.Lock()
	defer g.manager.mu.Unlock()
	g.each((*Voice).stop)
}

func (g *Group) each(visit func(*Voice)) {
	for _, v := range g.manager.voices {
		if v.group == g && v.sound != nil {
			visit(v)
		}
	}
	g.manager.sweep()
}
