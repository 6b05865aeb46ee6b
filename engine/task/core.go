package task

import (
	"fmt"
	"time"

	"plinth/internal/logging"
)

// Failure is a task that panicked. Those that wait for it are not run; all others are.
type Failure struct {
	Task ID // of several, the one that was added first
	name string
	Err  error
}

func (f *Failure) Error() string { return fmt.Sprintf("task %s: %v", f.name, f.Err) }
func (f *Failure) Unwrap() error { return f.Err }

// core is one goroutine's part in a run.
type core struct {
	queue   *Queue
	number  int
	context Context
	start   func() // workAside, bound once so that starting it allocates nothing
}

func (c *core) workAside() {
	defer c.queue.workers.Done()
	c.work()
}

// work runs tasks until none is ready and none is running.
func (c *core) work() {
	q := c.queue
	q.mu.Lock()
	defer q.mu.Unlock()
	for q.finished < len(q.ready) {
		if q.taken == len(q.ready) {
			q.wake.Wait()
			continue
		}
		id := q.ready[q.taken]
		n := &q.nodes[id]
		q.taken++
		if n.Run != nil && !n.skipped {
			q.mu.Unlock()
			span, err := c.run(n)
			q.mu.Lock()
			q.spans, n.skipped = append(q.spans, span), err != nil
			if err != nil && (q.failure == nil || id < q.failure.Task) {
				q.failure = &Failure{id, n.Name, err}
			}
		}
		for _, follower := range n.followers {
			f := &q.nodes[follower]
			f.waits, f.skipped = f.waits-1, f.skipped || n.skipped
			if f.waits == 0 {
				q.ready = append(q.ready, follower)
			}
		}
		q.finished++
		q.wake.Broadcast()
	}
}

func (c *core) run(n *node) (Span, error) {
	span := Span{Name: n.Name, Core: c.number, Start: time.Since(c.queue.epoch)}
	c.context.From, c.context.To = n.From, n.To
	err := logging.Catch(func() error {
		n.Run(&c.context)
		return nil
	})
	span.End = time.Since(c.queue.epoch)
	return span, err
}
