// Package cores shares out numbered jobs among the processor's cores.
package cores

import (
	"iter"
	"runtime"
	"sync"
	"sync/atomic"
)

// Share calls worker once on each core that it needs, and returns when all have.
// Each number below n is yielded to one of them, unless they all stop early.
func Share(n int, worker func(jobs iter.Seq[int])) {
	var next atomic.Int64
	jobs := func(yield func(int) bool) {
		for {
			if i := int(next.Add(1)) - 1; i >= n || !yield(i) {
				return
			}
		}
	}
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), n) {
		workers.Go(func() { worker(jobs) })
	}
	workers.Wait()
}
