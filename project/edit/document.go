// Package edit is a project while it is being worked on: its open scenes, each
// with a history and a selection, and the operations that change them. Every
// change to a scene is an [Op] that a [Document] carries out as one undo step.
package edit

import (
	"log/slog"
	"slices"

	"plinth/engine/asset"
	"plinth/engine/content"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/engine/world"
	"plinth/internal/prefab"
	"plinth/project/internal/store"
)

// Document is an open scene. Its World has always caught up with its Scene,
// except while an Op runs.
type Document struct {
	Name  string
	Scene *scene.Scene
	World *world.World

	log       *slog.Logger
	selection selection
	stored    *store.Document
	gesture   *Gesture
	preview   preview
	copies    []copyPair // the latest duplicates, oldest first
	unpinned  unpinned

	instances *prefab.Instances
	workspace *Workspace // nil if it belongs to none
	madeFrom  *Document  // the scene that was current when it was made, or nil
	changes   *Changes   // or nil
	tweaks    *tweaks    // nil unless it is a running level
	running   bool       // it is one, or is about to be

}

// NewDocument opens a scene that belongs to no project.
func NewDocument(name string, s *scene.Scene, assets *asset.Library, log *slog.Logger) *Document {
	d := newDocument(name, s, prefab.NoPrefabs(), assets, log)
	d.stored = store.Alone(content.ScenePath(name), s, view{d}, log)
	return d
}

// newDocument takes a scene that prefabs has resolved.
func newDocument(name string, s *scene.Scene, prefabs *prefab.Library, assets *asset.Library, log *slog.Logger) *Document {
	s.Changes()
	d := &Document{Name: name, Scene: s, World: world.New(s, assets), log: log, instances: prefabs.Track(s, content.PrefabName(name))}
	renderable.ShowProxies(d.World)
	return d
}

// Unsaved reports whether saving would change the scene's file.
func (d *Document) Unsaved() bool { return d.Source().stored.Unsaved() }

// Encode returns the text of the scene's file.
func (d *Document) Encode() []byte {
	records := content.RecordsOf(d.Scene.Snapshot())
	return content.EncodeScene(records.Settings, records.Entities, d.World.Assets.Path)
}

// Version changes whenever the scene, what is concealed or the selection does.
func (d *Document) Version() [2]int { return [2]int{d.World.Version(), d.selection.version} }

// view is a Document as the store sees it.
type view struct{ *Document }

func (v view) Interrupt() {
	v.CancelGesture()
	v.World.WriteBack()
}

func (v view) Resolve(stored *scene.Scene) (*scene.Scene, error) {
	return v.instances.Library.Resolve(stored, v.Prefab())
}

func (v view) Replay(tx *scene.Tx, patch scene.Patch, undo bool) error {
	return v.instances.Replay(tx, patch, undo)
}

func (v view) Follow(changes scene.Patch) {
	v.World.Follow(changes)
	v.instances.Follow(changes)
	v.unpinned.follow(changes, v.Scene.Types())
	reshaped := slices.ContainsFunc(changes, func(c scene.Change) bool {
		return c.Before != nil && (c.After == nil || c.After.Parent != c.Before.Parent || c.After.Order != c.Before.Order)
	})
	v.selection.follow(v.Document, reshaped)
	v.changes.follow(changes)
}
