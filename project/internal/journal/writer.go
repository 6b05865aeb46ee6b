package journal

import (
	"errors"
	"io"
	"slices"
	"sync"
	"sync/atomic"

	"plinth/engine/asset"
	"plinth/engine/content"
	"plinth/project/internal/disk"
)

// slack is the bytes by which a log may outgrow four times its first step before it is written again.
const slack = 32 << 20

var errEnded = errors.New("the log has ended")

// writer is the half of a [Log] that touches the disk.
type writer struct {
	file   disk.File // nil if the log has to be written again whole
	limit  int64
	failed bool
	tracks []*Track // that have not ended
	paths  func(asset.ID) string

	bases       sync.WaitGroup
	baseFailure atomic.Pointer[error]
}

func (w *writer) hasUnsaved() bool {
	return slices.ContainsFunc(w.tracks, func(t *Track) bool { return !t.state.Clean })
}

func (w *writer) write(l *Log, steps []step) error {
	ended := w.take(steps)
	if len(steps) == 0 && w.paths == nil {
		return nil
	}
	var err error
	if w.file == nil || w.append(l, steps) != nil || !w.inPlace(l) {
		err = w.rewrite(l)
	}
	w.failed = err != nil
	if err != nil {
		return err
	}
	for _, t := range w.tracks {
		if t.base != nil && !t.baseDone.Swap(true) {
			paths := w.paths
			w.bases.Go(func() { w.writeBase(l, t, paths) }) // later steps need not wait for it
		}
	}
	for _, t := range ended {
		_ = l.folder.fsys.Remove(l.folder.basePath(l.id, t.number)) // it goes with the log at the latest
	}
	return nil
}

// take brings the tracks up to date, and returns those that have ended.
func (w *writer) take(steps []step) (ended []*Track) {
	for _, s := range steps {
		w.paths = s.paths
		for i := range s.entries {
			e := &s.entries[i]
			if !slices.Contains(w.tracks, e.Track) {
				w.tracks = append(w.tracks, e.Track)
			}
			e.Clean = e.Clean || e.Last
			e.take(e)
			if e.Last {
				w.tracks, ended = slices.DeleteFunc(w.tracks, func(t *Track) bool { return t == e.Track }), append(ended, e.Track)
			}
		}
	}
	return ended
}

func (w *writer) append(l *Log, steps []step) error {
	for _, s := range steps {
		for i, e := range s.entries {
			if err := e.write(untilEnded{w.file, l}, e.State, i < len(s.entries)-1, e.changes, s.paths); err != nil {
				return err
			}
		}
	}
	if len(steps) == 0 {
		return nil
	}
	return w.file.Sync()
}

// inPlace is false if the file has grown too long, or has been deleted, as by git clean.
func (w *writer) inPlace(l *Log) bool {
	info, err := l.folder.fsys.Stat(l.Path())
	if err != nil {
		w.forgetBases()
	}
	return err == nil && info.Size() <= w.limit
}

func (w *writer) forgetBases() {
	for _, t := range w.tracks {
		t.baseDone.Store(false)
	}
}

// rewrite replaces the log by one step that holds all that is unsaved.
func (w *writer) rewrite(l *Log) (err error) {
	if w.failed {
		w.forgetBases()
	}
	w.closeFile()
	fsys := guarded{l.folder.fsys, l}
	if l.ended.Load() {
		return errEnded
	}
	if err := l.folder.prepare(); err != nil {
		return err
	}
	if err := disk.Write(fsys, l.Path(), func(to io.Writer) error {
		for i, t := range w.tracks {
			if err := t.write(untilEnded{to, l}, t.state, i < len(w.tracks)-1, t.all, w.paths); err != nil {
				return err
			}
		}
		return nil
	}); err != nil {
		return err
	}
	info, err := fsys.Stat(l.Path())
	if err != nil {
		return err
	}
	w.limit = 4*info.Size() + slack
	w.file, err = fsys.Append(l.Path())
	return err
}

// writeBase may fail without much harm: the edits are then recovered as whole entities over the file's.
func (w *writer) writeBase(l *Log, t *Track, paths func(asset.ID) string) {
	err := disk.Write(guarded{l.folder.fsys, l}, l.folder.basePath(l.id, t.number), func(to io.Writer) error {
		return writeRecord(untilEnded{to, l}, header{Track: t.number}, content.RecordsOf(*t.base), paths)
	})
	if err != nil {
		w.baseFailure.Store(&err)
	}
}

// awaitBases has them all written again with the next step if one has failed.
func (w *writer) awaitBases() error {
	w.bases.Wait()
	if err := w.baseFailure.Swap(nil); err != nil {
		w.forgetBases()
		return *err
	}
	return nil
}

func (w *writer) closeFile() {
	if w.file != nil {
		_ = w.file.Close() // it has been synced, or has already failed
		w.file = nil
	}
}

// untilEnded gives up a long record when its log ends.
type untilEnded struct {
	io.Writer
	log *Log
}

func (w untilEnded) Write(text []byte) (int, error) {
	if w.log.ended.Load() {
		return 0, errEnded
	}
	return w.Writer.Write(text)
}

// guarded names no file once its log has ended, so that a log which a save has retired cannot come back.
type guarded struct {
	disk.FS
	log *Log
}

func (g guarded) Rename(from, to string) error {
	g.log.mu.Lock()
	defer g.log.mu.Unlock()
	if g.log.ended.Load() {
		return errEnded
	}
	return g.FS.Rename(from, to)
}
