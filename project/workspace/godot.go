package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"plinth/engine/asset"
	"plinth/engine/content"
	"plinth/engine/job"
	"plinth/engine/scene"
	"plinth/project/internal/godot"
)

// ExportToGodot writes all scenes and prefabs, with their unsaved edits, into the Godot 4 project at dir, which it makes if there is none.
// It returns a line that says what it has done, and then one for each thing that has not arrived as it is in Plinth.
func (w *Workspace) ExportToGodot(dir string) (report []string, err error) {
	w.Scenes.Refresh()
	w.Prefabs.follow(true)
	if err := cmp.Or(w.CheckExportFolder(dir), w.Assets.loadAll()); err != nil {
		return nil, err
	}
	p := godot.Project{
		Name: w.shown.project.Name, StartScene: w.Scenes.Start(), Scenes: w.Scenes.Names(), Prefabs: w.Prefabs.Names(), Files: w.Project.Files(), Assets: w.Project.Assets,
		Library: w.Prefabs.library, Types: w.Definitions.All().Types, Variables: &w.Variables.first, Load: w.loadForExport, Wait: w.wait,
	}
	var r *godot.Report
	if err := w.Project.Assets.Waiting(func() (err error) {
		r, err = godot.Export(p, dir)
		return err
	}); err != nil {
		return nil, err
	}
	if w.play == nil {
		w.Assets.release()
	}
	for _, warning := range r.Warnings {
		w.log.Warn(warning)
	}
	return append([]string{fmt.Sprintf("Exported to Godot in %s. Files written: %d, unchanged: %d, removed: %d.", dir, r.Written, r.Unchanged, r.Removed)}, r.Notes...), nil
}

// loadForExport returns a scene of the caller's own, with its assets loaded, unless an export would differ from what it stores.
func (w *Workspace) loadForExport(name string) (*scene.Scene, error) {
	s, err := w.Scenes.resolved(name)
	if err != nil {
		return nil, err
	}
	used := map[asset.ID]bool{}
	addNamedAssets(used, s)
	if err := cmp.Or(w.Assets.Load(slices.Collect(maps.Keys(used))...), w.Assets.loadAll()); err != nil {
		return nil, err
	}
	return s, checkExport(w, name, s, w.Prefabs.library.Track(s, content.PrefabName(name)))
}

// mirrorFile is this user's own. It holds the folder of the Godot project that each save is exported to.
const mirrorFile = "godot-folder.txt"

// Mirror keeps a Godot project up to date with what is saved.
type Mirror struct {
	w    *Workspace
	dir  *string  // nil until it is read
	last *job.Job // or nil
}

// Folder returns the Godot project's, or "" if there is none.
func (m *Mirror) Folder() string {
	if m.dir == nil {
		text, _ := m.w.Project.ReadUserFile(mirrorFile) // there need be none
		m.dir = new(strings.TrimRight(string(text), "\r\n"))
	}
	return *m.dir
}

// SetFolder takes one that has been exported to, or "" for none.
func (m *Mirror) SetFolder(dir string) (err error) {
	if dir != "" {
		dir, err = filepath.Abs(dir)
	}
	if err = cmp.Or(err, m.w.Claim()); err != nil {
		return err
	}
	m.dir = &dir
	return m.w.Project.WriteUserFile(mirrorFile, []byte(dir+"\n"))
}

// update exports what is on disk in the background, in place of any export that is still under way.
func (m *Mirror) update() {
	dir, source, log, before := m.Folder(), m.w.Project.Dir, m.w.log, m.last
	if dir == "" {
		return
	} else if before != nil {
		before.Cancel()
	}
	m.last = job.Start(func(ctx context.Context, _ func(int, int)) error {
		if before != nil {
			<-before.Done()
		}
		switch report, err := exportSaved(ctx, source, dir, log); {
		case err == nil:
			log.Info(report[0])
		case !errors.Is(err, context.Canceled):
			log.Error("Saved, but not exported to Godot: " + err.Error())
		}
		return nil
	}, nil)
}

// Wait returns once the last save has been exported.
func (m *Mirror) Wait() {
	if m.last != nil {
		<-m.last.Done()
	}
}

func exportSaved(ctx context.Context, source, dir string, log *slog.Logger) ([]string, error) {
	if !godot.Exported(dir) {
		return nil, fmt.Errorf("%s no longer holds the export; choose File > Export to Godot on each save again", dir)
	}
	w, err := OpenReadOnly(source, log, job.Until(ctx))
	if err != nil {
		return nil, err
	}
	defer w.Close()
	return w.ExportToGodot(dir)
}
