package journal

import (
	"io"
	"sync/atomic"

	"plinth/engine/asset"
	"plinth/engine/content"
	"plinth/engine/scene"
)

// Track is one document in a log, for as long as the same records count as saved.
type Track struct {
	number int
	base   *scene.Snapshot // nil if it is empty

	// The rest belongs to the writer. With it the log can be written again whole.
	state    State
	changed  map[scene.ID]*scene.Entity // in their stored form; nil is removed
	baseDone atomic.Bool                // the base is on disk, or is being written
}

// Entry is what one step did to one document. Nothing in it may change once it is handed over.
type Entry struct {
	*Track
	State
	Patch scene.Patch
	Undo  bool // the patch was reverted
	// Last ends the track, whose edits have been saved, given up, or put in another.
	Last bool
}

// changes visits the records that an entry has stored, or with nil removed.
func (e *Entry) changes(visit func(scene.ID, *scene.Entity)) {
	for _, c := range e.Patch {
		before, after := c.Before.Stored(), c.After.Stored()
		if e.Undo {
			before, after = after, before
		}
		if after != nil && after != before {
			visit(after.ID, after)
		} else if after != before {
			visit(before.ID, nil)
		}
	}
}

// all visits what the track has been given so far.
func (t *Track) all(visit func(scene.ID, *scene.Entity)) {
	for id, e := range t.changed {
		visit(id, e)
	}
}

func (t *Track) take(e *Entry) {
	t.state = e.State
	e.changes(func(id scene.ID, record *scene.Entity) { t.changed[id] = record })
}

func (t *Track) write(w io.Writer, s State, more bool, changes func(func(scene.ID, *scene.Entity)), paths func(asset.ID) string) error {
	h := header{Track: t.number, State: s, More: more}
	if t.base != nil {
		h.Base = t.number
	}
	var records content.Records
	changes(func(id scene.ID, e *scene.Entity) {
		switch {
		case id == scene.SettingsID:
			h.Settings, records.Settings = true, e
		case e == nil:
			h.Removed = append(h.Removed, id.String())
		default:
			records.Entities = append(records.Entities, e)
		}
	})
	return writeRecord(w, h, &records, paths)
}
