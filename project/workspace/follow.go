package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"plinth/engine/asset"
	"plinth/engine/content"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/project/edit"
	"plinth/project/internal/document"
	"plinth/project/internal/store"
)

// host is a Workspace as its store sees it.
type host struct{ *Workspace }

func (h host) AssetPaths() document.AssetPaths            { return h.Project.Assets.Paths() }
func (h host) Types() *schema.Set                         { return h.Definitions.All().Types }
func (h host) TakeAssets(paths map[asset.ID]string) error { return h.Assets.take(paths) }

func (h host) Show(stored *store.Document, records *scene.Scene) (*scene.Scene, store.View, error) {
	h.Prefabs.follow(true)
	name := content.SceneName(stored.Path())
	s, err := h.Prefabs.library.Resolve(records, content.PrefabName(name))
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", stored.Path(), err)
	}
	if err := h.Prefabs.loadAssets(); err != nil {
		return nil, nil, err
	}
	m := edit.Manage(name, s, h.Prefabs.library, h.Project.Assets, h.log)
	m.Bind(stored, owner{w: h.Workspace})
	m.World.Variables = &h.Variables.first
	return s, m, nil
}

func (h host) Changed() {
	h.listDocuments()
	if !h.dragging() {
		h.followOtherFiles()
		h.Prefabs.follow(false)
	}
}

// documentOf returns the Document of a scene or a prefab, or else nil.
func documentOf(stored *store.Document) *edit.Document {
	v, _ := stored.View.(edit.Managed)
	return v.Document
}

func (w *Workspace) listDocuments() {
	var all, open []*edit.Document
	for _, stored := range w.store.Documents() {
		d := documentOf(stored)
		if d == nil {
			continue
		}
		d.Name = content.SceneName(stored.Path())
		all = append(all, d)
		if !stored.Deleted() {
			open = append(open, d)
		}
	}
	w.all, w.open = all, open
}

func (w *Workspace) dragging() bool {
	return slices.ContainsFunc(w.all, (*edit.Document).Dragging) || w.Current != nil && w.Current.Dragging()
}

// otherFiles is what project.json and the import settings say, unsaved edits included.
type otherFiles struct {
	project   content.Project
	version   int // the store's, when they were last followed
	settings  int // counts the changes to import settings that have been written
	conflicts conflictSearch
}

func (w *Workspace) followOtherFiles() {
	f := &w.shown
	w.Assets.showDrafts()
	if f.version == w.store.Version() && !w.Definitions.waiting {
		return
	}
	f.version = w.store.Version()
	w.Scenes.Refresh()
	settings := 0
	for _, d := range w.store.Documents() {
		if d.Kind == document.ImportSettings && !d.Unsaved() {
			settings += d.Edits()
		}
		if d.Kind != document.Project {
			continue
		}
		if text, err := d.Text(); err == nil {
			f.project, _ = content.DecodeProject(d.Path(), text) // which is how Text has checked it
		}
	}
	w.Variables.first.Become(f.project.Variables)
	if settings != f.settings {
		f.settings = settings
		w.Refresh()
	}
	w.Definitions.follow()
}

// FollowFiles takes in what other programs have written to the definitions and the files of the open
// documents, except a scene that is in a drag. While there is nothing, it costs one look at each file's date.
func (w *Workspace) FollowFiles() {
	if w.folder.DefinitionsTouched(w.Definitions.onDisk) && w.Definitions.follow() {
		w.log.Info("Reloaded the project's own components, which have changed on disk")
	}
	if len(w.Prefabs.origins) > 0 {
		w.Scenes.Refresh()
		w.Prefabs.follow(true)
	}
	w.store.FollowFiles()
	w.Assets.Follow()
	for _, d := range w.open {
		if storedOf(d).Gone() && d != w.Current && !d.Unsaved() && w.play == nil && w.review == nil {
			w.store.Close(storedOf(d))
			w.Scenes.Refresh()
		}
	}
}

// FollowProject is FollowFiles for the list of scenes too.
func (w *Workspace) FollowProject() {
	_ = w.folder.RefreshInfo() // its document tells what is wrong
	w.Scenes.Refresh()
	w.Playtests.Refresh()
	for name := range w.Scenes.broken {
		if _, _, err := w.Scenes.read(name); err == nil || errors.Is(err, fs.ErrNotExist) {
			delete(w.Scenes.broken, name)
		}
	}
	w.FollowFiles()
}

// FileProblem is what is wrong with the file of an open document.
type FileProblem struct {
	Path string
	// Err says why the file, which another program has changed, cannot be read.
	Err error
	// Comments says that it has some, which a save would drop.
	Comments bool
}

// FileProblems lists those of the open scenes and prefabs, of project.json, and of all else that is unsaved.
func (w *Workspace) FileProblems() (all []FileProblem) {
	for _, d := range w.store.Documents() {
		entities := d.Kind.HasEntities()
		problem := FileProblem{d.Path(), d.ReadError(), d.HasComments() && (entities || d.Unsaved())}
		if !d.Deleted() && (problem.Err != nil || problem.Comments) && (entities || d.Kind == document.Project || d.Unsaved()) {
			all = append(all, problem)
		}
	}
	return all
}
