// Package edit is a project while it is being worked on: its open scenes, each
// with a history and a selection, and the operations that change them. Every
// change to a scene is an [Op] that a [Document] carries out as one undo step.
package edit

import (
	"log/slog"

	"plinth/engine/asset"
	"plinth/engine/content"
	"plinth/engine/prefab"
	"plinth/engine/scene"
	"plinth/engine/world"
	"plinth/project/internal/folder"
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
	preview   preview
	copies    []copyPair // the latest duplicates, oldest first

	instances *prefab.Instances
	// epoch changes when something other than its own history may have changed the records, as a prefab does.
	epoch int
	edits int // changes with each edit

	workspace *Workspace // nil if it belongs to none
	journal   journalState
	changes   *Changes // or nil
	tweaks    *tweaks  // nil unless it is a running level
	running   bool     // it is one, or is about to be

	file     string // the scene's name on disk; empty if it has none yet
	stamp    folder.Stamp
	seen     folder.Stamp // the file when it was last looked at, readable or not
	trouble  error        // why that could not be read
	gone     bool         // another program has removed the file
	comments bool         // the file has some
	saved    scene.Snapshot
	unsaved  scene.Set // the records that differ from saved
}

// NewDocument opens a scene that belongs to no project.
func NewDocument(name string, s *scene.Scene, assets *asset.Library, log *slog.Logger) *Document {
	return newDocument(name, s, prefab.NoPrefabs(), assets, log)
}

// newDocument takes a scene that prefabs has resolved.
func newDocument(name string, s *scene.Scene, prefabs *prefab.Library, assets *asset.Library, log *slog.Logger) *Document {
	s.Changes()
	d := &Document{
		Name: name, Scene: s, World: world.New(s, assets), log: log, instances: prefabs.Track(s, content.PrefabName(name)),
		saved: s.Snapshot(), history: history{budget: historyBudget},
	}
	d.World.ShowPreviews()
	return d
}

// Unsaved reports whether saving would change the project's files.
func (d *Document) Unsaved() bool {
	d = d.Source()
	return d.unsaved.Len() > 0 || d.Name != d.file
}

// HasComments reports whether the scene's file has comments, which a save would drop.
func (d *Document) HasComments() bool { return d.comments }

// Trouble says why the scene's file, which another program has changed, cannot be read; or is nil.
func (d *Document) Trouble() error { return d.trouble }

// Version changes whenever the scene, what is concealed or the selection does.
func (d *Document) Version() [2]int { return [2]int{d.World.Version(), d.selection.version} }

// countUnsaved compares every record with the saved one.
func (d *Document) countUnsaved() {
	d.unsaved = scene.Set{}
	for slot := range scene.Slot(d.Scene.Slots()) {
		d.unsaved.Put(slot, !d.Scene.At(slot).SameStored(d.saved.At(slot)))
	}
}

// sync hands the scene's latest changes to all that follows it.
func (d *Document) sync() {
	changes := d.Scene.Changes()
	if len(changes) == 0 {
		return
	}
	d.World.Follow(changes)
	d.instances.Follow(changes)
	reshaped := false
	for _, c := range changes {
		d.unsaved.Put(c.Slot, !c.After.SameStored(d.saved.At(c.Slot)))
		reshaped = reshaped || c.Before != nil && (c.After == nil || c.After.Parent != c.Before.Parent || c.After.Order != c.Before.Order)
	}
	d.selection.follow(d, reshaped)
	d.changes.follow(changes)
}
