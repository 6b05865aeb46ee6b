package edit

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"plinth/engine/play"
	"plinth/engine/scene"
	"plinth/internal/logging"
	"plinth/project/internal/store"
)

// ErrNotPlaying is the error of what only works during play.
var ErrNotPlaying = errors.New("the level is not running; start it with `play`")

var errPlaying = errors.New("that cannot be done while the level runs; stop it first")

// Play is a level that runs in the editor. Meanwhile the workspace's Current is
// a document of its own, on a fork of the scene, whose edits are the designer's tweaks.
type Play struct {
	*play.Host
	Level     *play.Level // as it is since the last switch
	workspace *Workspace
	store     *store.Store // holds the running scene, and the shadows
	shadows   []*shadow
	place     play.Place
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
	p := &Play{workspace: w, store: w.store.Fork(), Host: play.NewHost(w.Bindings().WithDefaults(), w.Audio, w.log)}
	p.Clock.Scale, p.Outlines, p.place.OnSwitch = w.timeScale, w.Outlines, p.switchTo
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
	d.selection.asset = source.selection.asset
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
	p.Run(&p.place, world)
	if p.Level != nil {
		p.store.Close(w.Current.stored)
	}
	d.tweaks, p.Level = t, p.place.Level()
	p.Level.Editor = view{d}
	w.enter(d)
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
	p.End(&p.place)
	w.play, w.review = nil, p.review()
	edited := w.Current.EditedAsset()
	w.enter(p.visited[0].source)
	for _, t := range p.visited {
		t.source.Select(t.selectedIn(t.source.Scene)...)
		if t.selection.Component != nil {
			_ = t.source.SelectHandles(t.selection.Component, t.selection.Handles...) // they may have been added in play
		}
	}
	if edited != "" {
		w.Current.EditAsset(edited)
	}
	w.followOtherFiles()
	w.FollowFiles() // what changed on disk has waited
	return w.review, nil
}

// TimeScale returns the level's time to real time.
func (w *Workspace) TimeScale() float64 { return w.timeScale }

// SetTimeScale holds for this play and the next.
func (w *Workspace) SetTimeScale(scale float64) {
	if w.timeScale = scale; w.play != nil {
		w.play.Clock.Scale = scale
	}
}

// CatchUp is [play.Host.CatchUp] whose error says that play is paused.
func (p *Play) CatchUp(now time.Time) (due bool, err error) {
	due, err = p.Host.CatchUp(now, nil)
	return due, explainPause(err)
}

// Step is [play.Host.Step] whose error says so too.
func (p *Play) Step(meanwhile func()) error { return explainPause(p.Host.Step(meanwhile)) }

func explainPause(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("play is paused: %w", err)
}

// Destroying makes it a [play.Editor]. A drag of anything else goes on.
func (v view) Destroying(top scene.Slot) {
	under := func(slot scene.Slot) bool { return v.Scene.At(slot) == nil || v.Scene.Under(slot, top) }
	if slices.ContainsFunc(v.selection.Slots, under) || slices.ContainsFunc(v.Scene.Open().Begun(), func(c scene.Change) bool { return under(c.Slot) }) {
		v.CancelGesture()
	}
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
