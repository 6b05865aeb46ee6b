package edit

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"plinth/engine/input"
	"plinth/engine/logging"
	"plinth/engine/play"
	"plinth/engine/scene"
	"plinth/project/internal/store"
)

// ErrNotPlaying is the error of what only works during play.
var ErrNotPlaying = errors.New("the level is not running; start it with `play`")

var errPlaying = errors.New("that cannot be done while the level runs; stop it first")

// Play is a level that runs in the editor. Meanwhile the workspace's Current is
// a document of its own, on a fork of the scene, whose edits are the designer's tweaks.
type Play struct {
	Level *play.Level
	Input input.Actions

	workspace *Workspace
	store     *store.Store // holds the running scene, and the shadows
	shadows   []*shadow
	clock     play.Clock
	paused    bool
	visited   []*tweaks // the first is of the scene where it began
}

// Playing returns nil unless a level runs.
func (w *Workspace) Playing() *Play { return w.play }

// StartPlay runs the current scene as it is, unsaved edits included. Setup, if
// it has a Run, changes the running level first, and is no tweak.
func (w *Workspace) StartPlay(setup Op) error {
	if w.play != nil {
		return errors.New("the level is already running")
	}
	if err := w.AwaitAssets(); err != nil { // or things would fall through what is still to come
		return err
	}
	w.review.Drop()
	w.StopPreview()
	p := &Play{workspace: w, store: w.store.Fork(), clock: play.Clock{Scale: w.timeScale}}
	p.Input.Bindings = w.Bindings().WithDefaults()
	err := p.enter(w.Current, setup)
	if err != nil {
		p.store.Discard()
		return err
	}
	w.play = p
	return nil
}

// enter runs a scene from its start, with the tweaks that it has had so far.
func (p *Play) enter(source *Document, setup Op) error {
	w := p.workspace
	w.Current.CancelGesture()
	w.Current.leaveRunning()
	world := source.World.Fork()
	d := &Document{Name: source.Name, Scene: world.Scene, World: world, log: w.log}
	d.stored = p.store.Running(source.stored.Path(), d.Scene, view{d})
	d.running, d.instances = true, source.instances.Fork()
	d.selection.replace(source.Selection())
	d.selection.material = source.selection.material
	i := slices.IndexFunc(p.visited, func(t *tweaks) bool { return t.source == source })
	t := &tweaks{source: source, log: p.store.Log(), base: d.stored.Saved(), byID: map[scene.ID]*tweak{}}
	if i >= 0 {
		t = p.visited[i]
		setup = applyTweaks(t.list(latest))
	}
	if setup.Run != nil {
		if err := d.Do(setup); err != nil {
			p.store.Close(d.stored)
			return err
		}
		d.stored.ForgetHistory()
	}
	if i < 0 {
		p.visited = append(p.visited, t)
	} else {
		d.Select(t.selectedIn(d.Scene)...)
	}
	level := play.Start(world, &p.Input, w.log)
	if p.Level != nil {
		p.Level.Close()
		p.store.Close(w.Current.stored)
	}
	d.tweaks, p.Level, level.Sound.Group = t, level, w.Audio.NewGroup()
	level.Sound.Group.Pause(p.paused)
	w.enter(d)
	p.clock.Stop() // the time that opening the scene took is not made up for
	return nil
}

// Source returns the scene that a running document is a fork of, or else the document itself.
func (d *Document) Source() *Document {
	if d.tweaks != nil {
		return d.tweaks.source
	}
	return d
}

// leaveRunning notes the selection of a running document, to carry it out of play.
func (d *Document) leaveRunning() {
	if t := d.tweaks; t != nil {
		t.selection, t.selected = d.Selection(), make([]scene.ID, 0, len(d.selection.Slots)+1)
		for _, slot := range d.selection.Slots {
			t.selected = append(t.selected, d.Scene.At(slot).ID)
		}
		if len(t.selected) > 0 { // last, so that it is the active one again
			t.selected = append(t.selected, d.Scene.At(d.selection.Active).ID)
		}
	}
}

// StopPlay goes back to the scene where play began, as it was. The tweaks are in the result, until it is applied or dropped.
func (w *Workspace) StopPlay() (*Review, error) {
	p := w.play
	if p == nil {
		return nil, ErrNotPlaying
	}
	w.Current.CancelGesture()
	w.Current.leaveRunning()
	if logging.DebugBuild {
		w.log.Debug(fmt.Sprintf("play of %s ends: %v", w.Current.Name, p.Level.Memory()))
	}
	p.Level.Close()
	w.play, w.review = nil, p.review()
	material := w.Current.EditedMaterial()
	w.enter(p.visited[0].source)
	for _, t := range p.visited {
		t.source.Select(t.selectedIn(t.source.Scene)...)
		if t.selection.Component != nil {
			_ = t.source.SelectHandles(t.selection.Component, t.selection.Handles...) // they may have been added in play
		}
	}
	if material != "" {
		w.Current.EditMaterial(material)
	}
	w.followOtherFiles()
	w.FollowFiles() // what changed on disk has waited
	return w.review, nil
}

// Paused reports whether time stands still.
func (p *Play) Paused() bool { return p.paused }

// Pause stops time and holds the sounds, or lets them go on.
func (p *Play) Pause(paused bool) {
	p.paused = paused
	p.Level.Sound.Group.Pause(paused)
	p.clock.Stop()
}

// TimeScale returns the level's time to real time.
func (w *Workspace) TimeScale() float64 { return w.timeScale }

// SetTimeScale holds for this play and the next.
func (w *Workspace) SetTimeScale(scale float64) {
	if w.timeScale = scale; w.play != nil {
		w.play.clock.Scale = scale
	}
}

// Due returns when the next step is, unless it is paused.
func (p *Play) Due() time.Time { return p.clock.Due() }

// CatchUp runs all but the last of the steps that real time has made due, and reports whether that one is still to run.
func (p *Play) CatchUp(now time.Time) (due bool, err error) {
	if p.paused {
		return false, nil
	}
	steps, level := p.clock.Advance(now), p.Level
	for ; steps > 1; steps-- {
		if err := p.Step(); err != nil || p.Level != level {
			return false, err
		}
	}
	return steps == 1, nil
}

// Step runs one step. If a task fails, play is paused.
func (p *Play) Step() error { return p.StepWhile(func() {}) }

// StepWhile is Step that calls meanwhile as the tasks run. That may read the level's World, and nothing else of it.
func (p *Play) StepWhile(meanwhile func()) (err error) {
	p.Level.Begin()
	defer func() { // whatever becomes of the drawing, the tasks must be waited for
		err = p.Level.Finish()
		if p.Input.EndStep(); err != nil {
			p.Pause(true)
			err = fmt.Errorf("play is paused: %w", err)
		} else if name := p.Level.TakeSwitch(); name != "" {
			if err := p.switchTo(name); err != nil {
				p.workspace.log.Warn("the level cannot switch scenes: " + err.Error())
			}
		}
	}()
	meanwhile()
	return nil
}

func (p *Play) switchTo(name string) error {
	p.workspace.RefreshScenes()
	name, err := p.workspace.findReferred(name)
	if err != nil {
		return err
	}
	return p.workspace.Switch(name)
}

// FindScene says why a running level could not switch from this scene to one of that name, or is nil.
func (d *Document) FindScene(name string) (err error) {
	if w := d.Source().workspace; w != nil {
		_, err = w.findReferred(name)
	}
	return err
}
