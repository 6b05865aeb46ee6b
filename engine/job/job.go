// Package job runs slow work in the background, where it can be watched and cancelled, and keeps what that derives in a cache.
package job

import (
	"cmp"
	"context"
	"sync/atomic"

	"plinth/internal/logging"
)

// Work is something slow. It touches nothing that belongs to another goroutine, and returns soon after ctx is cancelled.
type Work func(ctx context.Context, progress func(done, total int)) error

// Waiter runs work and returns when it has. A window keeps drawing meanwhile, shows label, and offers to cancel.
type Waiter func(label string, work Work) error

// Block is the Waiter that only runs the work.
func Block(_ string, work Work) error { return work(context.Background(), func(int, int) {}) }

// Job is work on a goroutine of its own. A panic there becomes its error. Any goroutine may use it.
type Job struct {
	cancel      context.CancelFunc
	ended       chan struct{}
	err         error
	done, total atomic.Int64
}

// Pool limits how many jobs work at once. The nil Pool has no limit.
type Pool chan struct{}

// NewPool returns one for so many jobs.
func NewPool(jobs int) Pool { return make(Pool, jobs) }

// Start begins work at once. Wake, unless nil, is called on the job's goroutine when it has ended.
func Start(work Work, wake func()) *Job { return Pool(nil).Start(work, wake) }

// Start is the function of that name, once the pool has room. A job that is cancelled before then does not begin.
func (p Pool) Start(work Work, wake func()) *Job {
	ctx, cancel := context.WithCancel(context.Background())
	j := &Job{cancel: cancel, ended: make(chan struct{})}
	go func() {
		defer cancel()
		j.err = logging.Catch(func() error { return p.run(ctx, work, j.report) })
		close(j.ended)
		if wake != nil {
			wake()
		}
	}()
	return j
}

func (p Pool) run(ctx context.Context, work Work, progress func(done, total int)) error {
	if p != nil {
		select {
		case p <- struct{}{}:
			defer func() { <-p }()
		case <-ctx.Done():
		}
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	return work(ctx, progress)
}

func (j *Job) report(done, total int) {
	j.done.Store(int64(done))
	j.total.Store(int64(total))
}

// Progress returns what the work has last reported.
func (j *Job) Progress() (done, total int) { return int(j.done.Load()), int(j.total.Load()) }

// Cancel asks the work to stop, and does not wait for it.
func (j *Job) Cancel() { j.cancel() }

// Done is closed when the job has ended.
func (j *Job) Done() <-chan struct{} { return j.ended }

// Ended reports whether Wait would return at once.
func (j *Job) Ended() bool {
	select {
	case <-j.ended:
		return true
	default:
		return false
	}
}

// Wait returns the work's error.
func (j *Job) Wait() error {
	<-j.ended
	return j.err
}

// Until returns a Waiter that only runs the work, until ctx is cancelled.
func Until(ctx context.Context) Waiter {
	return func(_ string, work Work) error { return cmp.Or(ctx.Err(), work(ctx, func(int, int) {})) }
}
