package lod

import (
	"context"
	"runtime"
	"slices"
	"time"

	"plinth/engine/job"
	"plinth/engine/mesh"
)

// Store makes the levels of each mesh that it is asked about, in the background. It belongs to one goroutine. The zero Store is ready for use.
type Store struct {
	entries map[*mesh.Mesh]*entry
	pending []*entry
	// Small meshes have all cores, and never queue behind large ones, which leave one core alone.
	small, large job.Pool
	version      int
}

type entry struct {
	levels []Level
	job    *job.Job
	quick  bool    // it may be worth waiting for
	made   []Level // the job's until it has ended
}

// Levels returns none until they have been made, and collected.
func (s *Store) Levels(m *mesh.Mesh, cache job.Cache) []Level {
	if m.TriangleCount() < MinTriangles {
		return nil
	}
	e := s.entries[m]
	if e == nil {
		if s.entries == nil {
			cores := runtime.GOMAXPROCS(0)
			s.entries, s.small, s.large = map[*mesh.Mesh]*entry{}, job.NewPool(cores), job.NewPool(max(cores-1, 1))
		}
		e = &entry{quick: m.TriangleCount() < cachedTriangles}
		pool := s.large
		if e.quick {
			pool = s.small
		}
		e.job = pool.Start(func(ctx context.Context, _ func(int, int)) error {
			e.made = Make(ctx, m, cache)
			return nil
		}, nil)
		s.entries[m], s.pending = e, append(s.pending, e)
	}
	return e.levels
}

// Pending counts the meshes whose levels have not been collected.
func (s *Store) Pending() int { return len(s.pending) }

// Collect takes in those that have been made.
func (s *Store) Collect() {
	before := len(s.pending)
	s.pending = slices.DeleteFunc(s.pending, func(e *entry) bool {
		ended := e.job.Ended()
		if ended {
			e.levels = e.made
		}
		return ended
	})
	if before > 0 && len(s.pending) == 0 {
		s.version++
	}
}

// Await waits a while for the levels of small meshes, once for each, and reports whether it has collected any.
func (s *Store) Await(patience time.Duration) bool {
	before, timeout := len(s.pending), time.After(patience)
	for _, e := range s.pending {
		if e.quick && timeout != nil {
			select {
			case <-e.job.Done():
			case <-timeout:
				timeout = nil
			}
		}
		e.quick = false
	}
	s.Collect()
	return len(s.pending) < before
}

// Version changes when the last that were pending have been collected.
func (s *Store) Version() int { return s.version }

// Drop forgets the meshes for which gone is true, and calls free for each of their levels.
func (s *Store) Drop(gone func(*mesh.Mesh) bool, free func(*mesh.Mesh)) {
	for m := range s.entries {
		if gone(m) {
			s.Forget(m, free)
		}
	}
}

// Forget is Drop for one.
func (s *Store) Forget(m *mesh.Mesh, free func(*mesh.Mesh)) {
	if e := s.entries[m]; e != nil {
		e.job.Cancel()
		for _, level := range e.levels {
			level.each(free)
		}
		delete(s.entries, m)
	}
}

// All visits the meshes of all levels.
func (s *Store) All(visit func(*mesh.Mesh)) {
	for _, e := range s.entries {
		for _, level := range e.levels {
			level.each(visit)
		}
	}
}

func (l *Level) each(visit func(*mesh.Mesh)) {
	visit(l.Mesh)
	for _, m := range l.Octants {
		visit(m)
	}
}
