// Package task runs one frame's work on all cores, in the order that its
// dependencies allow. Once it is warm it allocates nothing. It knows no scene.
package task

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"
)

// ID names a task until its queue has run.
type ID int32

// Task is one piece of work. Many may share a name.
type Task struct {
	Name     string
	Run      func(*Context)
	From, To int // the part of the work that is this task's, for Run to read
}

// Context is what a running task is given. It is valid until the task returns.
type Context struct {
	From, To int
	Arena    *Arena // of the core that the task runs on
}

// Span is when and where a task ran.
type Span struct {
	Name       string
	Core       int
	Start, End time.Duration // since the queue was last reset
}

// Queue belongs to one goroutine. The zero Queue is ready for use.
type Queue struct {
	Cores int // the most that it uses; 0 is all

	nodes   []node
	pending []pendingName
	gates   map[string]ID // for each name that is waited on, the node that follows all its tasks
	cores   []*core
	spans   []Span
	epoch   time.Time

	mu       sync.Mutex
	wake     sync.Cond
	ready    []ID
	taken    int // of ready
	failure  *Failure
	finished int
	workers  sync.WaitGroup
}

type node struct {
	Task
	followers []ID
	waits     int32
	skipped   bool // something that it waits on has failed
}

type pendingName struct {
	task ID
	name string
}

// Add adds a task to the next run.
func (q *Queue) Add(t Task) ID {
	q.nodes = slices.Grow(q.nodes, 1)[:len(q.nodes)+1]
	n := &q.nodes[len(q.nodes)-1]
	*n = node{Task: t, followers: n.followers[:0]}
	return ID(len(q.nodes) - 1)
}

// After makes a task wait for another.
func (q *Queue) After(task, first ID) {
	q.nodes[first].followers = append(q.nodes[first].followers, task)
	q.nodes[task].waits++
}

// AfterAll makes a task wait for all that have a name by the time of the run. There need be none.
func (q *Queue) AfterAll(task ID, name string) {
	q.pending = append(q.pending, pendingName{task, name})
}

func (q *Queue) resolveNames() {
	if q.gates == nil {
		q.gates = map[string]ID{}
	}
	tasks := ID(len(q.nodes))
	for _, p := range q.pending {
		gate, ok := q.gates[p.name]
		if !ok {
			gate = q.Add(Task{})
			q.gates[p.name] = gate
		}
		q.After(p.task, gate)
	}
	for id := range tasks {
		if gate, ok := q.gates[q.nodes[id].Name]; ok {
			q.After(gate, id)
		}
	}
	clear(q.gates)
	q.pending = q.pending[:0]
}

// Start begins the run on the other cores, and leaves the caller's free until it calls Wait.
func (q *Queue) Start() {
	q.resolveNames()
	q.wake.L = &q.mu
	q.ready, q.taken, q.finished, q.failure = slices.Grow(q.ready[:0], len(q.nodes)), 0, 0, nil
	for id := range q.nodes {
		if q.nodes[id].waits == 0 {
			q.ready = append(q.ready, ID(id))
		}
	}
	if q.epoch.IsZero() {
		q.epoch = time.Now()
	}
	for len(q.cores) < q.UsedCores() {
		c := &core{queue: q, number: len(q.cores)}
		c.context.Arena, c.start, q.cores = new(Arena), c.workAside, append(q.cores, c)
	}
	for _, c := range q.cores[1:min(q.UsedCores(), len(q.nodes)+1)] {
		q.workers.Add(1)
		go c.start()
	}
}

// UsedCores returns the number of cores that a run uses.
func (q *Queue) UsedCores() int {
	if q.Cores > 0 {
		return q.Cores
	}
	return runtime.GOMAXPROCS(0)
}

// Wait joins in the work until it is done, and empties the queue. The error is
// a [*Failure] if a task panicked, and otherwise names the tasks of a cycle.
func (q *Queue) Wait() error {
	q.cores[0].work()
	q.workers.Wait()
	var err error
	if q.failure != nil {
		err = q.failure
	} else if q.finished < len(q.nodes) {
		err = q.cycle()
	}
	for i := range q.nodes {
		q.nodes[i].Run = nil // so as not to keep what it refers to
	}
	q.nodes = q.nodes[:0]
	return err
}

// Run is Start and Wait.
func (q *Queue) Run() error {
	q.Start()
	return q.Wait()
}

// cycle walks back from a task that never ran, through others that did not, until it comes round.
func (q *Queue) cycle() error {
	waitsOn, start := map[ID]ID{}, ID(-1)
	for id, n := range slices.Backward(q.nodes) {
		for _, follower := range n.followers {
			if n.waits > 0 {
				waitsOn[follower], start = ID(id), ID(id)
			}
		}
	}
	var walk []ID
	for ; !slices.Contains(walk, start); start = waitsOn[start] {
		walk = append(walk, start)
	}
	var names []string
	for _, id := range walk[slices.Index(walk, start):] {
		if q.nodes[id].Run != nil {
			names = append(names, q.nodes[id].Name)
		}
	}
	return fmt.Errorf("tasks wait for each other in a cycle: %s", strings.Join(append(names, names[0]), " waits for "))
}

// Reset begins a frame: it forgets the spans, and takes back all that the arenas have given.
func (q *Queue) Reset() {
	q.spans, q.epoch = q.spans[:0], time.Now()
	for _, c := range q.cores {
		c.context.Arena.Reset()
	}
}

// Elapsed returns the time since Reset, as spans count it.
func (q *Queue) Elapsed() time.Duration { return time.Since(q.epoch) }

// Spans returns the tasks that have run since Reset. They are valid until the next.
func (q *Queue) Spans() []Span { return q.spans }

// Scratch sums the use of the cores' arenas.
func (q *Queue) Scratch() (u Usage) {
	for _, c := range q.cores {
		one := c.context.Arena.usage()
		u.Used, u.Held = u.Used+one.Used, u.Held+one.Held
	}
	return u
}
