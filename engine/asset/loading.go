package asset

import (
	"context"
	"runtime"
	"slices"
	"time"

	"plinth/engine/job"
)

// placeholderDelay is how long assets are waited for, all together, before placeholders stand in for them.
const placeholderDelay = 40 * time.Millisecond

// loading is the assets that other goroutines are reading.
type loading struct {
	wake     func() // nil unless they load in the background
	waiting  int    // calls of Waiting
	pending  []*entry
	cores    job.Pool
	deadline time.Time // of the patience; zero until it is tried
	changed  map[ID]Kind
}

func newLoading() loading {
	return loading{cores: job.NewPool(runtime.GOMAXPROCS(0)), changed: map[ID]Kind{}}
}

// load is the reading of one asset.
type load struct {
	*job.Job
	result   Reading
	outdated bool // the files may have changed since it began
}

// InBackground makes the library answer with a placeholder when an asset is slow to load.
// Any goroutine may then call wake, to say that there is something for [Library.Changes].
func (l *Library) InBackground(wake func()) { l.wake = wake }

// Waiting runs body with a library that waits for each asset which it is the first to ask for.
func (l *Library) Waiting(body func() error) error {
	l.waiting++
	defer func() { l.waiting-- }()
	return body()
}

// Pending counts the assets that are being read, or are yet to be taken in.
func (l *Library) Pending() int { return len(l.pending) }

func (l *Library) start(e *entry) {
	j, f, before, pool := new(load), e.file, e.good, l.cores
	if len(l.pending) == 0 {
		l.deadline = time.Time{}
	}
	if f.Kind == ShaderKind || f.Document { // which are waited for, so they must not queue
		pool = nil
	}
	j.Job = pool.Start(func(context.Context, func(int, int)) error {
		j.result = l.reader.Read(f, before)
		return nil
	}, l.wake)
	e.job, l.pending = j, append(l.pending, e)
}

func (l *Library) abandon(e *entry) {
	if e.job != nil {
		e.job.Cancel()
		e.job, l.pending = nil, slices.DeleteFunc(l.pending, func(other *entry) bool { return other == e })
	}
}

// waitBriefly takes an asset in if it comes before the patience is used up.
func (l *Library) waitBriefly(e *entry) {
	if l.deadline.IsZero() {
		l.deadline = time.Now().Add(placeholderDelay)
	}
	select {
	case <-e.job.Done():
		l.finish(e)
	case <-time.After(time.Until(l.deadline)):
	}
}

// finish waits for an entry's job, and takes its result in.
func (l *Library) finish(e *entry) {
	j, before := e.job, e.last.Err
	if err := j.Wait(); err != nil {
		j.result.Err = err
	}
	l.abandon(e)
	e.last = j.result
	switch err := e.last.Err; {
	case err == nil:
		e.good = e.last
		for id, path := range e.good.Seen {
			l.Remember(id, path)
		}
		if model, ok := e.good.Value.(*Model); ok {
			for _, warning := range model.Warnings {
				l.warn(warning)
			}
		}
	case before != nil && before.Error() == err.Error():
	case e.good.Value != nil:
		l.warn(err.Error() + "; the version before stays in use")
	case e.given:
		l.warn(err.Error())
	}
	if e.given && (e.last.Err == nil || e.good.Value == nil) {
		l.changed[e.id] = e.kind
	} else if e.given {
		l.version++
	}
	if j.outdated {
		l.review(e)
	}
}

// Changes takes in what has been read, and returns the assets that are no longer what was
// given out. Whatever holds one of them should ask for it again.
func (l *Library) Changes() map[ID]Kind {
	for _, e := range slices.Clone(l.pending) {
		if e.job.Ended() {
			l.finish(e)
		}
	}
	if len(l.changed) == 0 {
		return nil
	}
	changed := l.changed
	for kind, shelf := range l.byKind {
		for id, e := range shelf {
			if e.hasPlaceholder() && changed[e.file.ID] == kind {
				changed[id] = kind
			}
		}
	}
	l.changed, l.version = map[ID]Kind{}, l.version+1
	return changed
}
