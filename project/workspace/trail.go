package workspace

import (
	"plinth/engine/play"
	"plinth/engine/replay"
)

// trail is a prediction, with the state that it was made from.
type trail struct {
	replay.Trail
	of trailKey
}

type trailKey struct {
	level                           *play.Level
	now, end, world, values, assets int
}

// Rewound reports whether the level is paused with input still to come.
func (p *Play) Rewound() bool { return p.Paused() && p.History.Now() < p.History.End() }

// Trail returns what that input would do now, for as long as more says. It is worked out again only when something has changed.
func (p *Play) Trail(more func(steps int) bool) *replay.Trail {
	key := func() trailKey {
		w := p.Level.World
		return trailKey{p.Level, p.History.Now(), p.History.End(), w.Version(), w.Variables.Version(), w.Assets.Version()}
	}
	if p.trail.of != key() {
		p.trail.Trail = p.History.Predict(more)
		p.trail.of = key()
	}
	return &p.trail.Trail
}
