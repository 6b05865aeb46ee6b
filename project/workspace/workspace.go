// Package workspace is a project while it is being worked on: its open documents, its scenes, prefabs, definitions and asset
// files, saving, and play mode. What is done to one scene is package edit's.
package workspace

import (
	"log/slog"
	"slices"

	"plinth/engine/audio"
	"plinth/engine/content"
	"plinth/engine/job"
	"plinth/internal/prefab"
	"plinth/project"
	"plinth/project/edit"
	"plinth/project/internal/folder"
	"plinth/project/internal/store"
)

// Workspace is an open project. Apart from changes to the files under assets/, all that is done to it,
// to its list of scenes too, reaches the disk only when it is saved.
type Workspace struct {
	Project *project.Project
	Current *edit.Document // nil until a scene has been opened

	Scenes      *Scenes
	Prefabs     *Prefabs
	Assets      *AssetFiles
	Definitions *Definitions
	Variables   *Variables
	Playtests   *Playtests
	Mirror      *Mirror

	// Strict refuses edits while the project is read-only. Otherwise only writing is refused.
	Strict bool
	// Discarding makes Close give up the unsaved edits.
	Discarding bool
	// Audio is where play is heard. At first it has no device.
	Audio *audio.Manager
	// Outlines is that of each play's [play.Host].
	Outlines  func() bool
	folder    *folder.Folder // Project, with all that writes
	log       *slog.Logger
	wait      job.Waiter
	store     *store.Store
	all       []*edit.Document // the scenes and prefabs that are open, the deleted ones too
	open      []*edit.Document
	play      *Play   // or nil
	review    *Review // or nil
	timeScale float64
	shown     otherFiles
}

// Open opens a project, and none of its scenes yet. It is read-only if another process has it open.
func Open(path string, log *slog.Logger, wait job.Waiter) (*Workspace, error) {
	w, err := OpenReadOnly(path, log, wait)
	if err == nil {
		_ = w.Claim() // the caller asks again, and says so
	}
	return w, err
}

// OpenReadOnly is Open for reading: it takes no lock, so it never makes the project read-only for another process.
func OpenReadOnly(path string, log *slog.Logger, wait job.Waiter) (*Workspace, error) {
	p, err := folder.Open(path, log)
	if err != nil {
		return nil, err
	}
	return openReadOnly(p, log, wait)
}

func openReadOnly(p *folder.Folder, log *slog.Logger, wait job.Waiter) (_ *Workspace, err error) {
	w := &Workspace{Project: (*project.Project)(p), folder: p, Audio: audio.New(nil, log), log: log, wait: wait, timeScale: 1}
	w.store = store.New(p, host{w}, log)
	w.Scenes, w.Assets = &Scenes{w: w, broken: map[string]error{}, madeFrom: map[*edit.Document]*edit.Document{}}, &AssetFiles{w: w}
	w.Prefabs = &Prefabs{w: w, origins: map[string]prefabOrigin{}}
	w.Prefabs.library = prefab.NewLibrary(w.Prefabs.read, w.Prefabs.Names)
	w.Variables = &Variables{w: w, setters: map[string]setters{}}
	w.Playtests, w.Mirror = &Playtests{w: w}, &Mirror{w: w}
	w.Definitions = &Definitions{w: w, all: new(content.Definitions), onDisk: p.ReadDefinitions()}
	if w.Scenes.onDisk, err = p.SceneNames(); err == nil {
		_, err = w.store.Open(content.ProjectPath)
	}
	if err != nil {
		p.Close()
		return nil, err
	}
	return w, nil
}

// Claim says why the project is read-only, after trying once more for its lock; or is nil.
func (w *Workspace) Claim() error { return w.store.Claim() }

// ReadOnly reports whether another process had the project's lock when that was last tried.
func (w *Workspace) ReadOnly() bool { return w.store.ReadOnly() }

func (w *Workspace) mayEdit() error {
	if !w.Strict {
		return nil
	}
	return w.Claim()
}

// mayArrange says why the project's scenes and settings cannot be changed now, or is nil.
func (w *Workspace) mayArrange() error {
	if w.play != nil {
		return edit.ErrPlaying
	}
	return w.mayEdit()
}

// Close lets go of the project. Unsaved edits that have not been discarded are left to be recovered.
func (w *Workspace) Close() {
	if w.play != nil {
		w.play.End(&w.play.place)
	}
	w.Playtests.dropTrial()
	w.Mirror.Wait()
	if w.Discarding {
		w.dropTweaks()
		w.store.Discard()
	}
	w.Project.Close()
}

// RecoverFromPanic brings each open scene back to its last whole transaction, after a panic.
func (w *Workspace) RecoverFromPanic() {
	documents := w.open
	if w.play != nil {
		w.play.Pause(true)
		documents = append(slices.Clip(documents), w.Current)
	}
	for _, d := range documents {
		edit.Managed{Document: d}.Recover(w.Prefabs.library)
	}
}

// Documents returns the open scenes, in the order in which they were opened.
func (w *Workspace) Documents() []*edit.Document { return w.open }

// Opened returns a scene if it has been opened, or nil.
func (w *Workspace) Opened(name string) *edit.Document {
	for _, d := range w.open {
		if d.Name == name {
			return d
		}
	}
	return nil
}

// Switch makes a scene the current one. The scene that is left stays as it is. During play the scene begins to run.
func (w *Workspace) Switch(name string) error {
	w.Scenes.Refresh()
	d, err := w.Scenes.open(name)
	if err == nil && w.play != nil {
		return w.play.History.Command(func() error { return w.play.enter(d, edit.Op{}) })
	} else if err == nil {
		w.enter(d)
	}
	return err
}

func (w *Workspace) enter(d *edit.Document) {
	if w.Current != nil {
		w.Current.SetOverlay(nil)
	}
	w.Current = d
}

// Wait runs slow work as the workspace does its own.
func (w *Workspace) Wait(label string, work job.Work) error { return w.wait(label, work) }
