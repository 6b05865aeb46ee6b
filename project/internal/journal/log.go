package journal

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"plinth/engine/content"
	"plinth/engine/scene"
	"plinth/project/internal/disk"
)

const (
	// delay lets the frame that shows an edit go first, and gathers quick edits under one sync.
	delay = 80 * time.Millisecond
	// frame is how long after an edit the writer of a huge record leaves all cores to the drawing.
	frame = 40 * time.Millisecond
	// slack is the bytes by which a log may outgrow four times its first record before it is begun again.
	slack = 32 << 20
	// huge is the most entities that are encoded beside others; more wait their turn, so as to take only one core.
	huge = 4096
)

// Log is the journal of one scene. Its methods belong to one goroutine, and
// leave encoding and writing to another.
type Log struct {
	folder *Folder
	id     string
	base   int // counts the scenes that it has been begun on
	stale  atomic.Bool
	ended  atomic.Bool

	mu     sync.Mutex
	queue  []job
	edited time.Time // when the last job came

	writing     sync.Mutex // guards what follows
	file        *os.File
	size, limit int64
	failure     error
	hasBase     int
	bases       sync.WaitGroup
	baseFailure atomic.Pointer[error] // why the last base could not be written
}

type job struct {
	Edit
	base int
	on   *scene.Snapshot // if set, the log begins again with this edit
}

// Begin starts the log again, with one edit that holds all that differs from a scene. Moved says that this is another scene than before.
func (l *Log) Begin(on scene.Snapshot, moved bool, e Edit) {
	if moved || l.base == 0 {
		l.base++
	}
	l.stale.Store(false)
	l.push(job{e, l.base, &on})
}

// Append adds a transaction.
func (l *Log) Append(e Edit) { l.push(job{e, l.base, nil}) }

// Stale reports whether the log should be begun again, because it has grown long or could not be written.
func (l *Log) Stale() bool { return l.stale.Load() }

func (l *Log) push(j job) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.queue) == 0 {
		time.AfterFunc(delay, func() { _ = l.flush(&pace{log: l}) }) // it has warned
	}
	if j.on != nil {
		l.queue = nil
	}
	l.queue, l.edited = append(l.queue, j), time.Now()
}

// Flush returns once all that the log was given is on disk.
func (l *Log) Flush() error { return l.flush(&pace{log: l, hurried: true}) }

func (l *Log) flush(p *pace) error {
	l.writing.Lock()
	defer l.writing.Unlock()
	l.mu.Lock()
	jobs := l.queue
	l.queue = nil
	l.mu.Unlock()
	if len(jobs) == 0 || l.ended.Load() {
		return l.failure
	}
	err := l.write(jobs, p)
	if err != nil && l.failure == nil && !l.ended.Load() {
		l.folder.warn(fmt.Sprintf("the journal cannot be written, so a crash would lose the unsaved edits of %s: %v", jobs[0].Name, err))
	}
	if l.failure = err; err != nil {
		l.closeFile() // it may end in a torn record
	}
	if err != nil || l.size > l.limit {
		l.stale.Store(true)
	}
	return err
}

// Sync is Flush that also waits for the scene that the edits were made on. A nil Log is ignored.
func (l *Log) Sync() error {
	if l == nil {
		return nil
	}
	if err := l.Flush(); err != nil {
		return err
	}
	l.writing.Lock()
	defer l.writing.Unlock()
	l.bases.Wait()
	if err := l.baseFailure.Load(); err != nil {
		return *err
	}
	return nil
}

func (l *Log) write(jobs []job, p *pace) error {
	for _, j := range jobs {
		var err error
		switch {
		case j.on != nil:
			err = l.restart(j, p)
		case l.file == nil:
			return l.failure
		default:
			err = l.encode(l.file, j, p)
		}
		if err != nil {
			return err
		}
	}
	if info, err := l.file.Stat(); err == nil {
		l.size = info.Size()
	}
	if len(jobs) == 1 && jobs[0].on != nil {
		return nil
	}
	return l.file.Sync()
}

func (l *Log) encode(w io.Writer, j job, p *pace) error {
	if len(j.Patch) > huge {
		l.folder.heavy.Lock()
		defer l.folder.heavy.Unlock()
	}
	return j.writeTo(p.writer(w, len(j.Patch)), j.base)
}

func (l *Log) restart(j job, p *pace) (err error) {
	l.closeFile()
	root, name := l.folder.root, l.folder.path(l.id+logSuffix)
	if err := l.folder.prepare(); err != nil {
		return err
	}
	if err := disk.Replace(root, name, func(w io.Writer) error { return l.encode(w, j, p) }, func(fs.FileInfo) error { return l.live() }); err != nil {
		return err
	}
	if l.file, err = root.OpenFile(name, os.O_WRONLY|os.O_APPEND, 0); err != nil {
		return err
	}
	info, err := l.file.Stat()
	if err != nil {
		return err
	}
	if l.limit = 4*info.Size() + slack; l.baseFailure.Swap(nil) != nil || l.hasBase != j.base {
		old := l.hasBase
		l.hasBase = j.base
		l.bases.Go(func() { l.writeBase(j, old) }) // later edits need not wait for it
	}
	return nil
}

func (l *Log) writeBase(j job, old int) {
	if j.on.Slots() > huge {
		l.folder.heavy.Lock()
		defer l.folder.heavy.Unlock()
	}
	if l.ended.Load() {
		return
	}
	_ = l.folder.root.Remove(l.folder.basePath(l.id, old))
	// Without it the edits are still recovered, as whole entities over the file's.
	if err := disk.Stream(l.folder.root, l.folder.basePath(l.id, j.base), func(w io.Writer) error {
		return writeRecord((&pace{log: l}).writer(w, j.on.Slots()), header{Base: j.base}, content.RecordsOf(*j.on), j.Paths)
	}); err != nil {
		l.baseFailure.Store(&err)
	}
}

func (l *Log) live() error {
	if l.ended.Load() {
		return errors.New("the log has been dropped")
	}
	return nil
}

func (l *Log) closeFile() {
	if l.file != nil {
		_ = l.file.Close() // it has been synced, or has already failed
		l.file = nil
	}
}

// Saving notes that a file with this stamp is about to take the log's place.
// If the process dies between the two, what the log holds is older than that file. Any goroutine may call it, and a nil Log is ignored.
func (l *Log) Saving(stamp disk.Stamp) {
	// The log may yet be written, so its folder has to be made. Without the note, edits that are saved are offered again.
	if l != nil && l.folder.prepare() == nil && l.folder.root.MkdirAll(l.folder.dir, 0o777) == nil {
		_ = l.folder.root.WriteFile(l.folder.path(l.id+savedSuffix), []byte(stamp.String()), 0o666)
	}
}

// NotSaved takes back Saving, whose note would otherwise cover later edits too. A nil Log is ignored.
func (l *Log) NotSaved() {
	if l != nil {
		_ = l.folder.root.Remove(l.folder.path(l.id + savedSuffix)) // most saves fail before there is one
	}
}

// Drop removes the log, whose edits have been saved or discarded. A nil Log is ignored.
func (l *Log) Drop() {
	if l == nil {
		return
	}
	l.ended.Store(true)
	_ = l.folder.root.Remove(l.folder.path(l.id + logSuffix)) // at once; the rest when the writer has stopped
	l.folder.ending.Go(func() {
		l.stop()
		l.folder.remove(l.id)
	})
	l.folder.own = slices.DeleteFunc(l.folder.own, func(other *Log) bool { return other == l })
}

func (l *Log) stop() {
	l.writing.Lock()
	defer l.writing.Unlock()
	l.bases.Wait()
	l.closeFile()
}
