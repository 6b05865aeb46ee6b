package edit

import (
	"fmt"
	"log/slog"
	"slices"

	"plinth/engine/asset"
	"plinth/engine/content"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/engine/world"
	"plinth/internal/prefab"
	"plinth/project/internal/merge"
	"plinth/project/internal/store"
)

// Managed is a Document as its Owner and the store see it.
type Managed struct{ *Document }

// Interrupt implements [store.View].
func (v Managed) Interrupt() {
	v.CancelGesture()
	v.World.WriteBack()
}

// Resolve implements [store.View].
func (v Managed) Resolve(stored *scene.Scene) (*scene.Scene, error) {
	return v.instances.Library.Resolve(stored, v.Prefab())
}

// Replay implements [store.View].
func (v Managed) Replay(tx *scene.Tx, patch scene.Patch, undo bool) error {
	return v.instances.Replay(tx, patch, undo)
}

// Follow implements [store.View] and [play.Editor].
func (v Managed) Follow(changes scene.Patch) {
	v.World.Follow(changes)
	v.instances.Follow(changes)
	v.unpinned.follow(changes, v.Scene.Types())
	reshaped := slices.ContainsFunc(changes, func(c scene.Change) bool {
		return c.Before != nil && (c.After == nil || c.After.Parent != c.Before.Parent || c.After.Order != c.Before.Order)
	})
	v.selection.follow(v.Document, reshaped)
	v.changes.follow(changes)
}

// Destroying makes it a [play.Editor]. A drag of anything else goes on.
func (v Managed) Destroying(top scene.Slot) {
	under := func(slot scene.Slot) bool { return v.Scene.At(slot) == nil || v.Scene.Under(slot, top) }
	if slices.ContainsFunc(v.selection.Slots, under) || slices.ContainsFunc(v.Scene.Open().Begun(), func(c scene.Change) bool { return under(c.Slot) }) {
		v.CancelGesture()
	}
}

// Manage opens a scene that prefabs has resolved. It must be bound before it is used.
func Manage(name string, s *scene.Scene, prefabs *prefab.Library, assets *asset.Library, log *slog.Logger) Managed {
	s.Changes()
	d := &Document{Name: name, Scene: s, World: world.New(s, assets), log: log, instances: prefabs.Track(s, content.PrefabName(name))}
	renderable.ShowProxies(d.World)
	return Managed{d}
}

// Fork returns a document to run, with the same selection. It must be bound before it is used.
func (v Managed) Fork() Managed {
	w := v.World.Fork()
	d := &Document{Name: v.Name, Scene: w.Scene, World: w, log: v.log, source: v.Document, instances: v.instances.Fork()}
	d.selection.replace(v.Selection())
	d.selection.asset = v.selection.asset
	return Managed{d}
}

// Bind gives the document its place in a store, and its owner.
func (v Managed) Bind(stored *store.Document, owner Owner) { v.stored, v.owner = stored, owner }

// Stored returns that place.
func (v Managed) Stored() *store.Document { return v.stored }

// Owner returns that owner.
func (v Managed) Owner() Owner { return v.owner }

// Recover brings the document back to its last whole transaction, after a panic.
func (v Managed) Recover(prefabs *prefab.Library) {
	if v.overlaid != nil {
		v.overlaid.Rollback()
	}
	v.overlay, v.overlaid = nil, nil
	g := v.gesture
	v.gesture = nil
	if g != nil {
		g.edit.Rollback()
	}
	// Whatever follows the scene may have been cut off halfway. The edits are made safe first, as the rest may panic again.
	changes := v.stored.Repair()
	v.World.Reload()
	v.instances = prefabs.Track(v.Scene, v.Prefab())
	v.selection.follow(v.Document, true)
	v.changes.follow(changes)
	if g != nil {
		v.selection.replace(g.edit.Selection)
		g.edit.batch.Cancel()
	}
}

// Retype moves all the records that the document holds to other types. That is no edit: their files would read the same.
func (v Managed) Retype(r *scene.Retyper) {
	selection := v.Selection()
	v.selection.replace(Selection{Slots: selection.Slots, Active: selection.Active})
	v.stored.Retype(r)
	v.selection.replace(v.retyped(selection))
	v.selection.follow(v.Document, false)
	if v.changes != nil {
		v.CompareWith(v.changes.Committed)
	}
}

// RefreshInstances is no edit: what the scene's file would hold stays the same.
func (v Managed) RefreshInstances(all bool) {
	v.instances.Within = v.Prefab() // it may have been renamed
	if v.overlaid != nil {
		v.HideOverlay()
		defer v.ShowOverlay()
	}
	tx := v.Scene.Begin()
	if err := v.instances.Refresh(tx, all); err != nil {
		tx.Rollback()
		v.log.Warn(fmt.Sprintf("the instances in %s do not follow their prefabs: %v", v.Name, err))
	} else if len(tx.Commit()) > 0 {
		v.stored.Outdate()
	}
	v.stored.Sync()
}

// CompareWith keeps the Changes from a scene as the last commit has it.
func (v Managed) CompareWith(committed *scene.Scene) {
	committed.Define(v.Scene.Types())
	v.changes = &Changes{Committed: committed, doc: v.Document, differing: map[scene.ID]struct{}{}}
	for _, id := range merge.Differing(committed, v.Scene) {
		v.changes.differing[id] = struct{}{}
	}
}

// Duplicate returns a copy of the whole scene in its stored form.
func (v Managed) Duplicate() *scene.Scene {
	v.HideOverlay()
	if v.Prefab() != "" {
		return prefab.Duplicate(v.Scene)
	}
	records := content.RecordsOf(v.Scene.Snapshot())
	s, _ := scene.Load(content.WithFormerNames(records.Settings, nil), records.Entities) // what was a valid scene has no strays
	return s
}

// LinkNames returns the paths by which people read the IDs in the scene's values.
func (v Managed) LinkNames() merge.Names { return merge.NamesIn(v.World.Assets.Path, v.Scene) }
