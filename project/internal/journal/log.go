package journal

import (
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"plinth/engine/asset"
	"plinth/engine/scene"
)

const (
	// delay is the window of a group commit: the steps of a quick run of edits share one sync.
	delay = 80 * time.Millisecond
	// recheck is how often a log with unsaved edits looks whether its file is still there, or can now be written.
	recheck = 300 * time.Millisecond
)

// Log is a journal of steps. Its methods belong to one goroutine, and leave encoding and writing
// to another. A nil Log takes everything and keeps nothing.
type Log struct {
	folder *Folder
	id     string
	tracks int
	ended  atomic.Bool

	mu    sync.Mutex // guards queue and timer, and keeps the log's file from being named once it has ended
	queue []step
	timer *time.Timer

	writing sync.Mutex // guards writer
	writer  writer
}

type step struct {
	entries []Entry
	paths   func(asset.ID) string
}

// Path returns the log's file, which need not exist yet.
func (l *Log) Path() string {
	if l == nil {
		return ""
	}
	return l.folder.path(l.id + logSuffix)
}

// Begin returns a track for edits that are made on base, or with nil on nothing.
func (l *Log) Begin(base *scene.Snapshot) *Track {
	if l == nil {
		return nil
	}
	l.tracks++
	return &Track{number: l.tracks, base: base, changed: map[scene.ID]*scene.Entity{}}
}

// Begun reports whether the log has a track.
func (l *Log) Begun() bool { return l != nil && l.tracks > 0 }

// Append adds one step, which is recovered whole or not at all. Its cost does not depend on the size of the patches.
// Any goroutine must be able to call paths.
func (l *Log) Append(paths func(asset.ID) string, entries ...Entry) {
	if l == nil || len(entries) == 0 {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.queue) == 0 {
		l.wakeIn(delay)
	}
	l.queue = append(l.queue, step{entries, paths})
}

func (l *Log) wakeIn(d time.Duration) {
	if l.timer == nil {
		l.timer = time.AfterFunc(d, func() { _ = l.flush() }) // it has warned
	} else {
		l.timer.Reset(d)
	}
}

// flush returns once all steps are on disk.
func (l *Log) flush() error {
	l.writing.Lock()
	defer l.writing.Unlock()
	l.mu.Lock()
	steps := l.queue
	l.queue = nil
	l.mu.Unlock()
	if l.ended.Load() {
		return nil
	}
	failedBefore := l.writer.failed
	err := l.writer.write(l, steps)
	if err != nil && !failedBefore && !l.ended.Load() {
		l.folder.warn(fmt.Sprintf("the journal cannot be written, so a crash would lose the unsaved edits: %v", err))
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.queue) == 0 && (err != nil || l.writer.hasUnsaved()) {
		l.wakeIn(recheck)
	}
	return err
}

// Sync returns once all steps, and the records that they were made on, are on disk.
func (l *Log) Sync() error {
	if l == nil {
		return nil
	}
	if err := l.flush(); err != nil {
		return err
	}
	l.writing.Lock()
	defer l.writing.Unlock()
	return l.writer.awaitBases()
}

// End stops the writing for good, without waiting for it. Any goroutine may call it.
func (l *Log) End() {
	if l == nil {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.ended.Store(true)
	if l.timer != nil {
		l.timer.Stop()
	}
}

// Drop removes the log, whose edits have been saved or discarded.
func (l *Log) Drop() {
	if !l.Begun() {
		l.End()
		return
	}
	l.End()
	l.folder.remove(l.id)
	l.folder.ending.Go(func() { // a base may still be on its way
		l.stop()
		l.folder.remove(l.id)
	})
}

func (l *Log) stop() {
	l.writing.Lock()
	defer l.writing.Unlock()
	_ = l.writer.awaitBases() // nothing can be done about it any more
	l.writer.closeFile()
}
