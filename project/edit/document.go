// Package edit is a project while it is being worked on: its open scenes, each
// with a history and a selection, and the operations that change them. Every
// change to a scene is an [Op] that a [Document] carries out as one undo step.
package edit

import (
	"log/slog"

	"plinth/engine/asset"
	"plinth/engine/scene"
	"plinth/engine/world"
	"plinth/project"
)

// Document is an open scene. Its World has always caught up with its Scene,
// except while an Op runs.
type Document struct {
	Name  string
	Scene *scene.Scene
	World *world.World

	log       *slog.Logger
	selection selection
	history   history
	gesture   *Gesture

	file    string // the scene's name on disk; empty if it has none yet
	stamp   project.Stamp
	saved   scene.Snapshot
	unsaved scene.Set // the records that differ from saved
}

// NewDocument opens a scene that has no file.
func NewDocument(name string, s *scene.Scene, assets *asset.Library, log *slog.Logger) *Document {
	s.Changes()
	return &Document{
		Name: name, Scene: s, World: world.New(s, assets), log: log,
		saved: s.Snapshot(), history: history{budget: historyBudget},
	}
}

// Unsaved reports whether saving would change the project's files.
func (d *Document) Unsaved() bool { return d.unsaved.Len() > 0 || d.Name != d.file }

// Version changes whenever the scene, what is concealed or the selection does.
func (d *Document) Version() [2]int { return [2]int{d.World.Version(), d.selection.version} }

// sync hands the scene's latest changes to all that follows it.
func (d *Document) sync() {
	changes := d.Scene.Changes()
	if len(changes) == 0 {
		return
	}
	d.World.Follow(changes)
	reshaped := false
	for _, c := range changes {
		d.unsaved.Put(c.Slot, !c.After.Equal(d.saved.At(c.Slot)))
		reshaped = reshaped || c.Before != nil && (c.After == nil || c.After.Parent != c.Before.Parent || c.After.Order != c.Before.Order)
	}
	d.selection.follow(d, reshaped)
}
