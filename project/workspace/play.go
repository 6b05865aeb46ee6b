package workspace

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"plinth/engine/action"
	"plinth/engine/content"
	"plinth/engine/play"
	"plinth/engine/replay"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/internal/logging"
	"plinth/project/edit"
	"plinth/project/internal/store"
)

// ErrNotPlaying is the error of what only works during play.
var ErrNotPlaying = errors.New("the level is not running; start it with `play`")

var errRunning = errors.New("the level is already running")

// Play is a level that runs in the editor. Meanwhile the workspace's Current is
// a document of its own, on a fork of the scene, whose edits are the designer's tweaks.
type Play struct {
	*play.Host
	Level   *play.Level // as it is since the last switch
	History *replay.History
	// Recording is the name of the playtest that it becomes when it stops, or empty.
	Recording string
	workspace *Workspace
	sources   []*edit.Document // of each visit that History has
	setup     edit.Op
	start     *content.PlayerStart // where that has put the player, or nil
	store     *store.Store         // holds the running scene, and the shadows
	copies    []*runningCopy
	place     play.Place
	trail     trail
	visited   []*tweaks // the first is of the scene where it began
}

// Playing returns nil unless a level runs.
func (w *Workspace) Playing() *Play { return w.play }

// StartPlay runs the current scene as it is, unsaved edits included. Setup, if
// it has a Run, changes the running level first, and is no tweak.
func (w *Workspace) StartPlay(setup edit.Op) error {
	if w.play != nil {
		return errRunning
	}
	if err := w.Assets.Await(); err != nil { // or things would fall through what is still to come
		return err
	}
	w.review.Drop()
	p := &Play{workspace: w, store: w.store.Fork(), Host: play.NewHost(w.Bindings().WithDefaults(), w.Audio, w.log)}
	p.Clock.Scale, p.Outlines, p.place.OnSwitch = w.timeScale, w.Outlines, p.switchTo
	p.place.OnRestart = func() error { return p.enter(w.Current.Source(), edit.Op{}) }
	p.Game.Variables.Become(w.shown.project.Variables)
	p.Game.Prefab, w.Variables.log = w.Prefabs.Entities, &p.Game.Log
	p.History, p.setup = replay.NewHistory(p.Host), setup
	p.History.Reenter = p.reenter
	err := p.enter(w.Current, setup)
	if err != nil {
		p.store.Discard()
		return err
	}
	w.play = p
	return nil
}

// enter runs a scene from its start, with the tweaks that it has had so far.
func (p *Play) enter(source *edit.Document, setup edit.Op) error {
	w := p.workspace
	w.Current.SetOverlay(nil)
	p.leave()
	m := edit.Managed{Document: source}.Fork()
	d := m.Document
	running := &runner{owner: owner{w: w}}
	m.Bind(p.store.Running(storedOf(source).Path(), d.Scene, m), running)
	i := slices.IndexFunc(p.visited, func(t *tweaks) bool { return t.source == source })
	t := &tweaks{source: source, log: p.store.Log(), base: storedOf(d).Saved(), byID: map[scene.ID]*tweak{}}
	steps := []edit.Op{setup}
	if i >= 0 {
		t = p.visited[i]
		steps = append(steps, applyTweaks(t.list(latest)))
	}
	for _, op := range steps {
		if op.Run == nil {
			continue
		}
		if err := d.Do(op); err != nil {
			p.store.Close(storedOf(d))
			return err
		}
		storedOf(d).ForgetHistory()
	}
	if i < 0 {
		p.visited = append(p.visited, t)
	} else {
		d.Select(t.selectedIn(d.Scene)...)
	}
	p.Run(&p.place, d.World)
	if p.Level != nil {
		p.store.Close(storedOf(w.Current))
	}
	running.tweaks, p.Level = t, p.place.Level()
	p.Level.Editor = m
	if p.sources == nil && setup.Run != nil {
		p.start = startOf(p.Level)
	}
	p.sources = append(p.sources[:p.History.Visits()], source)
	p.History.Enter(p.Level, source.Name)
	w.enter(d)
	return nil
}

func (p *Play) reenter(visit int) error {
	if visit == 0 {
		return p.enter(p.sources[0], p.setup)
	}
	return p.enter(p.sources[visit], edit.Op{})
}

// Seek is [replay.History.Seek], after which a drag is over.
func (p *Play) Seek(step int) error {
	p.workspace.Current.CancelGesture()
	return p.History.Seek(step)
}

// StopPlay goes back to the scene where play began, as it was. The tweaks are in the result, until it is applied or dropped.
func (w *Workspace) StopPlay() (*Review, error) {
	p := w.play
	if p == nil {
		return nil, ErrNotPlaying
	}
	w.Current.CancelGesture()
	p.leave()
	if logging.DebugBuild {
		w.log.Debug(fmt.Sprintf("play of %s ends: %v", w.Current.Name, p.Level.Memory()))
	}
	w.Playtests.last = p.recording()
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
	if p.Recording != "" {
		if err := w.Playtests.Keep(p.Recording); err != nil {
			w.log.Error("the recording has not been kept: " + err.Error())
		}
	}
	return w.review, nil
}

// TimeScale returns the level's time to real time.
func (w *Workspace) TimeScale() float64 { return w.timeScale }

// SetTimeScale holds for this play and the next.
func (w *Workspace) SetTimeScale(scale float64) {
	w.timeScale = scale
	if w.play != nil {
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

// Send gives entities a message, which they answer at once. An error pauses play.
func (p *Play) Send(to []scene.ID, message string) error {
	p.workspace.Current.CancelGesture()
	return p.History.Command(func() error {
		for _, id := range to {
			action.Send(p.Level, id, message)
		}
		return explainPause(p.Fail(p.Level.React()))
	})
}

func explainPause(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("play is paused: %w", err)
}

func (p *Play) switchTo(name string) error {
	p.workspace.Scenes.Refresh()
	name, err := p.workspace.Scenes.findReferred(name)
	if err != nil {
		return err
	}
	d, err := p.workspace.Scenes.open(name)
	if err != nil {
		return err
	}
	return p.enter(d, edit.Op{})
}

// leave records the selection of the running document, to carry it out of play.
func (p *Play) leave() {
	d := p.workspace.Current
	if t := tweaksOf(d); t != nil {
		t.selection, t.selected = d.Selection(), make([]scene.ID, 0, len(d.Selection().Slots)+1)
		for _, slot := range d.Selection().Slots {
			t.selected = append(t.selected, d.Scene.At(slot).ID)
		}
		if len(t.selected) > 0 { // last, so that it is the active one again
			t.selected = append(t.selected, d.Scene.At(d.Selection().Active).ID)
		}
	}
}

// runner owns a running document, whose edits are tweaks. They can be made in a read-only project too.
type runner struct {
	owner
	tweaks *tweaks // nil while it is being set up
}

func tweaksOf(d *edit.Document) *tweaks {
	if r, ok := (edit.Managed{Document: d}).Owner().(*runner); ok {
		return r.tweaks
	}
	return nil
}

func (*runner) MayEdit() error                { return nil }
func (r *runner) Undo(d *edit.Document) error { return r.Unowned.Undo(d) }
func (r *runner) Redo(d *edit.Document) error { return r.Unowned.Redo(d) }

func (r *runner) Record(e *edit.Edit, step store.Step, named []schema.Path) {
	if patch := step.Patch; r.tweaks != nil && len(patch) > 0 {
		tweak := &tweakStep{e.Document(), r.tweaks, patch, r.tweaks.derive(e.Document(), patch, named)}
		r.tweaks.take(tweak.derived, false)
		e.Batch().Add(tweak)
		step.Patch, step.Bytes = nil, step.Bytes+store.Weigh(patch)+store.Weigh(tweak.derived)
	}
	r.Unowned.Record(e, step, named)
}
