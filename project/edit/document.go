// Package edit is the operations on an open scene, which has a history and a selection. Every change to a
// scene is an [Op] that a [Document] carries out as one undo step. It touches no files: see package workspace.
package edit

import (
	"errors"
	"log/slog"

	"plinth/engine/asset"
	"plinth/engine/content"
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
	overlay   Overlay
	overlaid  *scene.Tx // while that shows
	refusal   *scene.Refusal
	preview   preview
	copies    []copyPair // the latest duplicates, oldest first
	unpinned  unpinned

	instances *prefab.Instances
	owner     Owner
	changes   *Changes  // or nil
	source    *Document // nil unless it is a running level
}

// NewDocument opens a scene that belongs to no project.
func NewDocument(name string, s *scene.Scene, assets *asset.Library, log *slog.Logger) *Document {
	m := Manage(name, s, prefab.NoPrefabs(), assets, log)
	m.Bind(store.Alone(content.ScenePath(name), s, m, log), Unowned{})
	return m.Document
}

// Unsaved reports whether saving would change the scene's file.
func (d *Document) Unsaved() bool { return d.Source().stored.Unsaved() }

// Encode returns the text of the scene's file.
func (d *Document) Encode() []byte {
	d.HideOverlay()
	records := content.RecordsOf(d.Scene.Snapshot())
	return content.EncodeScene(records.Settings, records.Entities, d.World.Assets.Path)
}

// Version changes whenever the scene, what is concealed or the selection does.
func (d *Document) Version() [2]int { return [2]int{d.World.Version(), d.selection.version} }

// Source returns the scene that a running document is a fork of, or else the document itself.
func (d *Document) Source() *Document {
	if d.source != nil {
		return d.source
	}
	return d
}

// Running reports whether it is a running level.
func (d *Document) Running() bool { return d.source != nil }

// ErrPlaying is the error of what only works outside play.
var ErrPlaying = errors.New("that cannot be done while the level runs; stop it first")
