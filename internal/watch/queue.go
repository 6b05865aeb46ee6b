package watch

import "sync"

// queue holds each path once. Adding never waits for the taker, so the system's events are always drained.
type queue struct {
	grown chan struct{} // is ready after any add

	mu     sync.Mutex
	paths  []string
	queued map[string]bool
}

func newQueue() *queue { return &queue{grown: make(chan struct{}, 1), queued: map[string]bool{}} }

func (q *queue) add(paths ...string) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for _, path := range paths {
		if !q.queued[path] {
			q.queued[path] = true
			q.paths = append(q.paths, path)
		}
	}
	select {
	case q.grown <- struct{}{}:
	default:
	}
}

func (q *queue) take() []string {
	q.mu.Lock()
	defer q.mu.Unlock()
	paths := q.paths
	q.paths = nil
	clear(q.queued)
	return paths
}
