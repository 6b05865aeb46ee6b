package task

import (
	"errors"
	"math/rand/v2"
	"strings"
	"sync/atomic"
	"testing"
)

func TestEveryTaskRunsOnceAndAfterWhatItWaitsFor(t *testing.T) {
	names := []string{"a", "b", "c", "d"}
	for seed := range uint64(50) {
		random, q := rand.New(rand.NewPCG(seed, 1)), Queue{Cores: 1 + int(seed%5)}
		var clock atomic.Int64
		began, ended, first := make([]int64, 40), make([]int64, 40), make([][]int, 40)
		for i := range began {
			id := q.Add(Task{Name: names[i/10], From: i, Run: func(c *Context) {
				began[c.From] += clock.Add(1)
				ended[c.From] += clock.Add(1)
			}})
			if other := random.IntN(i + 1); other < i {
				q.After(id, ID(other))
				first[i] = append(first[i], other)
			}
			if group := random.IntN(4); group < i/10 {
				q.AfterAll(id, names[group])
				for other := range 10 {
					first[i] = append(first[i], 10*group+other)
				}
			}
			q.AfterAll(id, "nobody")
		}
		if err := q.Run(); err != nil || clock.Load() != 80 || len(q.Spans()) != 40 {
			t.Fatalf("seed %d: %v after %d ticks and %d spans", seed, err, clock.Load(), len(q.Spans()))
		}
		for i, others := range first {
			for _, other := range others {
				if ended[other] > began[i] {
					t.Fatalf("seed %d: task %d began before %d ended", seed, i, other)
				}
			}
		}
	}
}

func TestANameMeansTasksThatAreAddedLaterToo(t *testing.T) {
	q, order := Queue{Cores: 1}, ""
	q.AfterAll(q.Add(Task{Name: "Skin", Run: func(*Context) { order += "s" }}), "Animate")
	for range 2 {
		q.Add(Task{Name: "Animate", Run: func(*Context) { order += "a" }})
	}
	if err := q.Run(); err != nil || order != "aas" {
		t.Errorf("the order is %s (%v)", order, err)
	}
}

func TestACycleIsAnErrorThatNamesOnlyItsTasks(t *testing.T) {
	var q Queue
	for _, pair := range [][2]string{{"Behind", "Hen"}, {"Hen", "Egg"}, {"Egg", "Hen"}, {"Free", "nobody"}} {
		q.AfterAll(q.Add(Task{Name: pair[0], Run: func(*Context) {}}), pair[1])
	}
	err := q.Run()
	if err == nil || !strings.Contains(err.Error(), "Hen waits for Egg") || strings.Contains(err.Error(), "Behind") || strings.Contains(err.Error(), "Free") {
		t.Errorf("got %v", err)
	}
	if err := q.Run(); err != nil {
		t.Errorf("the next run gives %v", err)
	}
}

func TestAPanicSkipsOnlyWhatWaitsForIt(t *testing.T) {
	var q Queue
	var ran [2]bool
	q.Add(Task{Name: "Faulty", Run: func(*Context) { panic("out of order") }})
	q.AfterAll(q.Add(Task{Name: "Next", Run: func(*Context) { ran[0] = true }}), "Faulty")
	q.Add(Task{Name: "Other", Run: func(*Context) { ran[1] = true }})
	failure, ok := errors.AsType[*Failure](q.Run())
	if !ok || failure.name != "Faulty" || !strings.Contains(failure.Error(), "out of order") || ran != [2]bool{false, true} {
		t.Errorf("got %v, and %v ran", failure, ran)
	}
}

func TestAnArenaGivesZeroedMemoryAndNeedsNoMoreOnceWarm(t *testing.T) {
	var a Arena
	frame := func() {
		a.Reset()
		for n := range 20 {
			numbers := Scratch[int64](&a, n)
			for i := range numbers {
				numbers[i]++
				if numbers[i] != 1 {
					t.Fatal("memory was given out twice, or not cleared")
				}
			}
		}
	}
	frame()
	frame()
	if n := testing.AllocsPerRun(5, frame); n != 0 || a.usage().Used != 8*19*20/2 {
		t.Errorf("%v allocations, and %+v", n, a.usage())
	}
}

func TestAPoolCountsAndReusesItsObjects(t *testing.T) {
	var p Pool[int]
	first, _ := p.Get(), p.Get()
	p.Put(first)
	if p.Usage() != (Usage{Used: 1, Held: 2}) || p.Get() != first {
		t.Errorf("got %+v", p.Usage())
	}
}
