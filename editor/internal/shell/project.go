package shell

import (
	"slices"

	"plinth/editor/internal/panel"
	"plinth/editor/internal/settings"
	"plinth/editor/internal/thumbnail"
	"plinth/engine/geom"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/project/edit"
	"plinth/project/workspace"
	"plinth/viewport"
)

// openProject is what the window keeps beside a workspace.
type openProject struct {
	state  *settings.Project
	scenes map[*edit.Document]*openScene

	outside   outside
	later     bool   // the user has put off the offer to recover
	lastScene string // to go back to from a prefab

	imports    []*backgroundImport
	previewing bool // a sound, in the last frame
}

type openScene struct {
	views *viewport.Views
	tree  *panel.Tree
}

// OpenProject opens a project in place of the present one, whatever is unsaved there.
// Without a scene's name it goes to the start scene, or with resume to the one
// that this user left.
func (s *Shell) OpenProject(path, sceneName string, resume bool) error {
	w, err := workspace.Open(path, s.Session.Log, s.wait)
	if err != nil {
		return err
	}
	state := settings.LoadProject(w.Project)
	w.Project.WillBeDrawn()
	if resume { // otherwise a script follows, which would wait anyway
		w.Project.Assets.InBackground(s.platform.Wake)
	}
	if sceneName != "" {
		err = w.Switch(sceneName)
	} else if resume && slices.Contains(w.Scenes.Names(), state.Scene) {
		s.openAny(w, state.Scene)
	} else {
		s.openAny(w, w.Scenes.Start())
	}
	if err != nil {
		w.Close()
		return err
	}
	s.closeProject()
	s.Session.Workspace, s.project = w, &openProject{state: state, scenes: map[*edit.Document]*openScene{}}
	w.Strict, w.Audio = true, s.Session.Audio
	w.Outlines = func() bool { return s.Session.Settings.Overlay.Shown && s.Session.Settings.Overlay.Physics }
	*s.assets = panel.Assets{Thumbnails: thumbnail.NewCache(w.Project, s.platform.Wake), List: &s.Settings.Layout.AssetList}
	w.Project.Assets.InBackground(s.platform.Wake)
	s.Session.Opened()
	s.watch()
	s.restoreTools(state.Tools)
	s.Settings.Opened(w.Project.Dir)
	s.saveSettings()
	return nil
}

// restoreTools takes how the user left the toolbar, or nil.
func (s *Shell) restoreTools(left *settings.Tools) {
	s.Session.Settings = viewport.DefaultSettings()
	s.Panes.reset()
	shadings := &s.Panes.All[0].Shadings
	if editing := &s.Session.Settings.Editing; left != nil {
		left.Tool, left.Tool2D = editing.Tool, editing.Tool2D // every project opens with the usual gizmo
		*editing = left.Editing
		if slices.Contains(renderable.Shadings(), left.Shading) {
			shadings.Editor = left.Shading
		}
	}
	if s.platform.Software() { // where lit frames are too slow to force on a player
		shadings.Game = ""
	}
	if s.Settings.Overlay != nil {
		s.Session.Settings.Overlay = *s.Settings.Overlay
	}
}

// openAny opens the first scene, or if that is broken, a new one: the project must open all the same.
func (s *Shell) openAny(w *workspace.Workspace, first string) {
	if first != "" {
		err := w.Switch(first)
		if err == nil {
			return
		}
		s.Session.Log.Error(err.Error())
	}
	for _, name := range w.Scenes.Names() {
		if name != first && w.Switch(name) == nil {
			return
		}
	}
	_ = w.Scenes.New(w.Scenes.FreeName("main")) // the name is free and plain
}

func (s *Shell) current() *openScene { return s.sceneOf(s.Doc()) }

// sceneOf returns what goes with a scene, and makes it when the scene is first shown.
func (s *Shell) sceneOf(doc *edit.Document) *openScene {
	if open := s.project.scenes[doc]; open != nil {
		return open
	}
	if doc.Source() != doc {
		source := s.sceneOf(doc.Source())
		s.project.scenes[doc] = &openScene{source.views.For(doc), source.tree.For(doc)}
		return s.project.scenes[doc]
	}
	size := s.Panes.All[0].Size
	if size[1] == 0 {
		size = geom.Vec2{1050, 600}
	}
	open := &openScene{viewport.NewViews(doc, &s.Session.Settings), panel.NewTree(doc)}
	first := open.views.Add(size, max(s.Scale, 0.5), &s.Panes.All[0].Shadings)
	left := s.project.state.Scenes[doc.Name]
	if left.Camera.Valid() {
		first.Camera = left.Camera
	} else if doc.Prefab() != "" {
		first.Frame()
	}
	if doc.Prefab() != "" && doc.Scene.Len() > 0 {
		doc.Scene.Outline().SetOpen(doc.Scene.FirstChild(scene.Root), true)
	}
	var hidden []scene.Slot
	for _, text := range left.Hidden {
		if id, err := schema.ParseEntityID(text); err == nil && id != scene.SettingsID && doc.Scene.Get(id) != nil {
			hidden = append(hidden, doc.Scene.Slot(id))
		}
	}
	doc.World.Conceal(hidden, true)
	left.RestoreLayers(doc.World)
	s.project.scenes[doc] = open
	return open
}

func (s *Shell) rememberScene(doc *edit.Document) {
	left := settings.Scene{Camera: s.project.scenes[doc].views.All()[0].Camera}
	if doc.World.Concealed().Len() > 0 {
		for slot, e := range doc.Scene.All() {
			if doc.World.Concealed().Has(slot) {
				left.Hidden = append(left.Hidden, e.ID.String())
			}
		}
	}
	left.RecordLayers(doc.World)
	s.project.state.Scenes[doc.Name] = left
}

// closeProject writes down how this user leaves the project, and lets go of it.
func (s *Shell) closeProject() {
	if s.project == nil {
		return
	}
	w, state := s.Session.Workspace, s.project.state
	if j := s.project.importing(); j != nil {
		j.Cancel()
	}
	s.Chosen = panel.AssetSelection{}
	s.arrange.Close()
	s.arrange = panel.Arrange{}
	s.saveSettings()
	for doc := range s.project.scenes {
		if doc.Source() == doc {
			s.rememberScene(doc)
		}
	}
	state.Scene, state.Tools = w.Current.Name, &settings.Tools{Editing: s.Session.Settings.Editing, Shading: s.Panes.All[0].Shadings.Editor}
	if err := state.Save(w.Project); err != nil {
		s.Session.Log.Warn(err.Error())
	}
	s.Session.SetAudition(nil)
	s.assets.Thumbnails.Close()
	w.Close()
	*s.problems, *s.changes, s.game = panel.Problems{}, panel.Changes{}, gameView{part: s.game.part}
	s.Session.Workspace, s.project, s.dialog, s.Dragged, s.inspector = nil, nil, nil, nil, panel.Inspector{}
}

// forgetClosed lets go of the scenes that have been closed.
func (s *Shell) forgetClosed() {
	for doc := range s.project.scenes {
		if doc.Source() == doc && !slices.Contains(s.Session.Workspace.Documents(), doc) {
			s.rememberScene(doc)
			delete(s.project.scenes, doc)
			s.closed++
		}
	}
}

// Closed counts the scenes that have been.
func (s *Shell) Closed() int { return s.closed }
