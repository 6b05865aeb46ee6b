package edit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"

	"plinth/engine/audio"
	"plinth/engine/content"
	"plinth/engine/job"
	"plinth/engine/renderable"
	"plinth/internal/prefab"
	"plinth/internal/spelling"
	"plinth/project"
	"plinth/project/internal/folder"
	"plinth/project/internal/store"
)

// Workspace is an open project. Apart from changes to the files under assets/, all that is done to it,
// to its list of scenes too, reaches the disk only when it is saved.
type Workspace struct {
	Project *project.Project
	Current *Document // nil until a scene has been opened
	// Strict refuses edits while the project is read-only. Otherwise only writing is refused.
	Strict bool
	// Discarding makes Close give up the unsaved edits.
	Discarding bool
	// Audio is where play is heard. At first it has no device.
	Audio *audio.Manager
	// Outlines is that of each play's [play.Host].
	Outlines func() bool
	folder   *folder.Folder // Project, with all that writes
	log      *slog.Logger
	wait     job.Waiter
	store    *store.Store
	all      []*Document // the scenes and prefabs that are open, the deleted ones too
	open     []*Document
	onDisk   []string
	broken   map[string]error // the scenes that have failed to open

	play      *Play   // or nil
	review    *Review // or nil
	timeScale float64
	files     otherFiles
	prefabs   prefabs
}

// Open opens a project, and none of its scenes yet. It is read-only if another process has it open.
func Open(path string, log *slog.Logger, wait job.Waiter) (*Workspace, error) {
	w, err := Look(path, log, wait)
	if err == nil {
		_ = w.Claim() // the caller asks again, and says so
	}
	return w, err
}

// Look is Open for reading: it takes no lock, so it never makes the project read-only for another process.
func Look(path string, log *slog.Logger, wait job.Waiter) (*Workspace, error) {
	p, err := folder.Open(path, log)
	if err != nil {
		return nil, err
	}
	return look(p, log, wait)
}

func look(p *folder.Folder, log *slog.Logger, wait job.Waiter) (_ *Workspace, err error) {
	w := &Workspace{Project: (*project.Project)(p), folder: p, Audio: audio.New(nil, log), log: log, wait: wait, broken: map[string]error{}, timeScale: 1}
	w.store = store.New(p, host{w}, log)
	w.prefabs = prefabs{Library: prefab.NewLibrary(w.readPrefab, w.Prefabs), origins: map[string]prefabOrigin{}}
	w.files = otherFiles{definitions: new(content.Definitions), definitionsOnDisk: p.ReadDefinitions()}
	if w.onDisk, err = p.SceneNames(); err == nil {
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
	if w == nil || !w.Strict {
		return nil
	}
	return w.Claim()
}

// mayArrange says why the project's scenes and settings cannot be changed now, or is nil.
func (w *Workspace) mayArrange() error {
	if w.play != nil {
		return errPlaying
	}
	return w.mayEdit()
}

// Close lets go of the project. Unsaved edits that have not been discarded are left to be recovered.
func (w *Workspace) Close() {
	if w.play != nil {
		w.play.End(&w.play.place)
	}
	if w.Discarding {
		w.dropTweaks()
		w.store.Discard()
	}
	w.Project.Close()
}

// Mend brings each open scene back to its last whole transaction, after a panic.
func (w *Workspace) Mend() {
	documents := w.open
	if w.play != nil {
		w.play.Pause(true)
		documents = append(slices.Clip(documents), w.Current)
	}
	for _, d := range documents {
		g := d.gesture
		if d.gesture = nil; g != nil {
			g.edit.Rollback()
		}
		// Whatever follows the scene may have been cut off halfway. The edits are made safe first, as the rest may panic again.
		changes := d.stored.Repair()
		d.World.Reload()
		d.instances = w.prefabs.Track(d.Scene, d.Prefab())
		d.selection.follow(d, true)
		if d.changes.follow(changes); g != nil {
			d.selection.replace(g.edit.Selection)
			g.edit.batch.Cancel()
		}
	}
}

// Broken says why scenes have failed to open, by name.
func (w *Workspace) Broken() map[string]error { return w.broken }

// Documents returns the open scenes, in the order in which they were opened.
func (w *Workspace) Documents() []*Document { return w.open }

// Opened returns a scene if it has been opened, or nil.
func (w *Workspace) Opened(name string) *Document {
	for _, d := range w.open {
		if d.Name == name {
			return d
		}
	}
	return nil
}

// RefreshScenes looks for scenes that other programs have added or removed.
func (w *Workspace) RefreshScenes() {
	if names, err := w.folder.SceneNames(); err == nil {
		w.onDisk = names
	}
}

// Scenes lists the project's scenes as they will be once it is saved, sorted.
func (w *Workspace) Scenes() []string {
	return slices.DeleteFunc(w.DocumentNames(), func(name string) bool { return content.PrefabName(name) != "" })
}

// DocumentNames is Scenes with the prefabs, whose names have their prefix.
func (w *Workspace) DocumentNames() []string {
	names := slices.Clone(w.onDisk)
	for _, d := range w.all {
		file := content.SceneName(d.stored.File())
		names = slices.DeleteFunc(names, func(name string) bool { return name == file })
	}
	for _, d := range w.open {
		names = append(names, d.Name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// StartScene returns the scene that the project opens with, or "" if it has no scene.
func (w *Workspace) StartScene() string {
	if name, err := w.find(w.WantedStartScene()); err == nil {
		return name
	}
	return append(w.Scenes(), "")[0]
}

// WantedStartScene returns the start scene as project.json will name it, whether or not there is such a scene; or what that has been renamed to.
func (w *Workspace) WantedStartScene() string {
	wanted := w.files.project.StartScene
	if wanted == "" {
		return ""
	}
	found, _ := w.findReferred(wanted)
	return cmp.Or(found, wanted)
}

// find returns the spelling of a scene's name, or of a prefab's with its prefix.
func (w *Workspace) find(name string) (string, error) {
	names, kind, command := w.Scenes(), "scene", "newscene"
	bare, isPrefab := strings.CutPrefix(name, content.PrefabPrefix)
	prefix := name[:len(name)-len(bare)]
	if isPrefab {
		names, kind, command = w.Prefabs(), "prefab", "prefab"
	}
	if slices.Contains(names, bare) || w.Opened(name) != nil {
		return name, nil
	}
	if i := slices.IndexFunc(names, func(n string) bool { return spelling.Same(n, bare) }); i >= 0 {
		return prefix + names[i], nil
	}
	if len(names) == 0 {
		return "", fmt.Errorf("there is no %s %q; make one with `%s`", kind, bare, command)
	}
	return "", fmt.Errorf("there is no %s %q; did you mean %q?", kind, bare, spelling.Nearest(bare, names))
}

// Switch makes a scene the current one. The scene that is left stays as it is. During play the scene begins to run.
func (w *Workspace) Switch(name string) error {
	w.RefreshScenes()
	d, err := w.document(name)
	if err == nil && w.play != nil {
		return w.play.enter(d, Op{})
	} else if err == nil {
		w.enter(d)
	}
	return err
}

func (w *Workspace) enter(d *Document) {
	if w.Current != nil {
		w.Current.CancelGesture()
	}
	w.Current = d
}

// document opens a scene if it is not open.
func (w *Workspace) document(name string) (*Document, error) {
	name, err := w.find(name)
	if err != nil {
		return nil, err
	}
	if d := w.Opened(name); d != nil {
		return d, nil
	}
	d, err := w.load(name)
	if err == nil {
		delete(w.broken, name)
	} else if !errors.Is(err, context.Canceled) {
		w.broken[name] = err
	}
	return d, err
}

func (w *Workspace) load(name string) (*Document, error) {
	w.Project.Assets.Request(w.folder.PeekAssets(name)) // they load while the rest is read
	stored, err := w.store.Open(content.ScenePath(name))
	if err != nil {
		return nil, err
	}
	d := documentOf(stored)
	var troubles []string
	for _, err := range renderable.Of(d.World).Troubles() {
		troubles = append(troubles, fmt.Sprintf("scene %s: %v", name, err))
	}
	for _, err := range d.instances.Troubles() {
		troubles = append(troubles, fmt.Sprintf("scene %s: %v", name, err))
	}
	slices.Sort(troubles)
	for _, trouble := range slices.Compact(troubles) {
		w.log.Warn(trouble)
	}
	return d, nil
}

// Wait runs slow work as the workspace does its own.
func (w *Workspace) Wait(label string, work job.Work) error { return w.wait(label, work) }
