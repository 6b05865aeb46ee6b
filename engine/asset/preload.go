package asset

import (
	"context"
	"slices"

	"plinth/engine/job"
)

// Request begins to load those of the assets that are not loaded yet, on all cores.
func (l *Library) Request(ids []ID) {
	for _, id := range ids {
		if f, exists := l.File(id); exists {
			l.entry(f.ID, f.Kind)
		}
	}
}

// Preload is Request that waits for them. If that fails, as when it is
// cancelled, only a library that loads in the background goes on with them.
func (l *Library) Preload(ids []ID, wait job.Waiter) error {
	var wanted []*entry
	for _, id := range ids {
		if f, exists := l.File(id); exists {
			if e, _ := l.entry(f.ID, f.Kind); e.job != nil {
				wanted = append(wanted, e)
			}
		}
	}
	return l.await(wanted, wait)
}

// WaitAll waits until nothing is pending.
func (l *Library) WaitAll(wait job.Waiter) error {
	for len(l.pending) > 0 {
		if err := l.await(slices.Clone(l.pending), wait); err != nil {
			return err
		}
	}
	return nil
}

// WaitBriefly is WaitAll, but in the background and outside [Library.Waiting] it waits only for a moment.
func (l *Library) WaitBriefly(wait job.Waiter) error {
	if l.wake == nil || l.waiting > 0 {
		return l.WaitAll(wait)
	}
	for _, e := range slices.Clone(l.pending) {
		l.waitBriefly(e)
	}
	return nil
}

func (l *Library) await(entries []*entry, wait job.Waiter) error {
	if len(entries) == 0 {
		return nil
	}
	jobs := make([]*load, len(entries))
	for i, e := range entries {
		jobs[i] = e.job
	}
	err := wait("Loading assets", func(ctx context.Context, progress func(done, total int)) error {
		for i, j := range jobs {
			progress(i, len(jobs))
			select {
			case <-j.Done():
			case <-ctx.Done():
			}
		}
		return ctx.Err()
	})
	for i, e := range entries {
		switch {
		case e.job != jobs[i]:
		case err == nil:
			l.finish(e)
		case l.wake == nil && !e.loaded():
			l.drop(e)
		}
	}
	return err
}
