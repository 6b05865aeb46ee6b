package play

import (
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"plinth/engine/audio"
	"plinth/engine/input"
	"plinth/engine/variable"
	"plinth/engine/world"
)

// Host runs levels in step with each other and with real time. A game and the editor's play mode both use one.
type Host struct {
	Input input.Actions // which all levels read
	// Audio is where the levels that are started from now on are heard.
	Audio *audio.Manager
	Clock Clock
	Game  Game
	// Outlines, unless nil, gives [Level.Outlines] for each step.
	Outlines func() bool
	Quiet    bool     // gives [Level.Quiet]
	Observer Observer // or nil

	log     *slog.Logger
	places  []*Place
	paused  bool
	failure error
	starts  int // counts the levels that have been started
}

// Observer is told of each of a Host's steps.
type Observer interface {
	BeforeStep()
	// AfterStep comes before any switch of scenes.
	AfterStep()
}

// NewHost returns one with no level, whose clock goes with real time.
func NewHost(bindings input.Bindings, sound *audio.Manager, log *slog.Logger) *Host {
	return &Host{Input: input.Actions{Bindings: bindings}, Audio: sound, Clock: Clock{Scale: 1}, Game: Game{Variables: new(variable.Table)}, log: log}
}

// Place is where a level runs. A switch puts another in the same place.
type Place struct {
	Paused bool // it takes no steps, while the others do
	// Title, unless empty, begins the errors of its steps.
	Title string
	// OnSwitch is called after a step in which a task has asked for another scene.
	OnSwitch func(name string) error
	// OnRestart, unless nil, is called after a step in which a task has asked for the same scene again.
	OnRestart func() error

	level    *Level
	stepping bool
}

// Level is valid until the next switch, and nil before and after the place is in use.
func (p *Place) Level() *Level { return p.level }

// Run starts a world in a place, and ends the level that was there. If a plugin panics as it starts, that one runs on.
func (h *Host) Run(p *Place, w *world.World) {
	w.Variables = h.Game.Variables
	level := Start(w, &h.Input, h.log)
	level.Game = &h.Game
	level.Sound.Group = h.Audio.NewGroup()
	level.Sound.Group.Pause(h.paused || p.Paused)
	if p.level == nil {
		h.places = append(h.places, p)
	} else {
		p.level.Close()
	}
	p.level = level
	h.starts++
	h.Clock.Stop() // the time that loading took is not made up for
}

// End ends the level in a place, if there is one.
func (h *Host) End(p *Place) {
	if i := slices.Index(h.places, p); i >= 0 {
		p.level.Close()
		p.level, h.places = nil, slices.Delete(h.places, i, i+1)
	}
}

// Pause stops the clock and holds the sounds, which then move on only with Step; or lets them go on.
func (h *Host) Pause(paused bool) {
	h.paused, h.failure = paused, nil
	h.Clock.Stop()
	h.holdSounds()
}

func (h *Host) holdSounds() {
	for _, p := range h.places {
		p.level.Sound.Group.Pause(h.paused || p.Paused)
	}
}

// Paused reports whether time stands still, by Pause or because a task has panicked.
func (h *Host) Paused() bool { return h.paused }

// Failure says why it is paused, if not by choice.
func (h *Host) Failure() error { return h.failure }

// CatchUp runs all but the last of the steps that real time has made due, and reports whether that one is
// still to run, as it can while a frame is drawn. Before, unless nil, is called before each of the others.
func (h *Host) CatchUp(now time.Time, before func()) (due bool, err error) {
	if h.paused {
		return false, nil
	}
	steps, starts := h.Clock.Advance(now), h.starts
	for ; steps > 1; steps-- {
		if before != nil {
			before()
		}
		if err := h.Step(nil); err != nil || h.paused || h.starts != starts {
			return false, err
		}
	}
	return steps == 1, nil
}

// Step runs one step of each place that is not paused, and then makes the switches that their tasks asked for.
// Meanwhile, unless nil, is called while the tasks run: it may read the worlds, as to draw them, and must change
// nothing of the host's. The error is of a task that panicked, which pauses the host.
func (h *Host) Step(meanwhile func()) (err error) {
	if h.Observer != nil {
		h.Observer.BeforeStep()
	}
	h.holdSounds()
	for _, p := range h.places {
		p.level.Quiet = h.Quiet
		p.stepping, p.level.Outlines = !p.Paused, h.Outlines != nil && h.Outlines()
		if p.stepping {
			p.level.Begin()
		}
	}
	defer func() { err = h.finish() }() // whatever becomes of the drawing, the tasks must be waited for
	if meanwhile != nil {
		meanwhile()
	}
	return nil
}

func (h *Host) finish() (failed error) {
	for _, p := range h.places {
		if !p.stepping {
			continue
		}
		err := p.level.Finish()
		if err != nil && p.Title != "" {
			err = fmt.Errorf("%s: %w", p.Title, err)
		}
		failed = errors.Join(failed, err)
	}
	h.Input.EndStep()
	if h.Observer != nil {
		h.Observer.AfterStep()
	}
	for _, p := range h.places {
		if err := p.changeScene(); err != nil {
			h.log.Warn("the level cannot switch scenes: " + err.Error())
		}
	}
	return h.Fail(failed)
}

// Fail pauses for that reason, unless it is nil, and returns it.
func (h *Host) Fail(reason error) error {
	if reason != nil {
		h.Pause(true)
		h.failure = reason
	}
	return reason
}

func (p *Place) changeScene() error {
	again := p.level.again
	p.level.again = false
	if name := p.level.TakeSwitch(); name != "" {
		return p.OnSwitch(name)
	}
	if again && p.OnRestart != nil {
		return p.OnRestart()
	}
	return nil
}
