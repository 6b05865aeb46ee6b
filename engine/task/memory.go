package task

import "reflect"

// Usage is how much of something is in use, and how much is held for it.
type Usage struct{ Used, Held int }

// Arena gives out scratch memory, and takes all of it back at once. It belongs to one goroutine at a time. The zero Arena is empty.
type Arena struct{ slabs map[reflect.Type]anySlab }

type anySlab interface {
	reset()
	bytes() Usage
}

// slab is an arena's memory for one type, so that the garbage collector knows where its pointers are.
type slab[T any] struct {
	memory []T
	next   int
	wanted int // since the last reset, in memory and in what it has outgrown
}

// Scratch returns n zero values that are valid until the arena is reset.
func Scratch[T any](a *Arena, n int) []T {
	s, ok := a.slabs[reflect.TypeFor[T]()].(*slab[T])
	if !ok {
		s = new(slab[T])
		if a.slabs == nil {
			a.slabs = map[reflect.Type]anySlab{}
		}
		a.slabs[reflect.TypeFor[T]()] = s
	}
	s.wanted += n
	if s.next+n > len(s.memory) {
		s.memory, s.next = make([]T, 2*s.wanted), 0
	}
	s.next += n
	return s.memory[s.next-n : s.next : s.next]
}

func (s *slab[T]) reset() {
	clear(s.memory[:s.next])
	s.next, s.wanted = 0, 0
}

func (s *slab[T]) bytes() Usage {
	size := int(reflect.TypeFor[T]().Size())
	return Usage{s.wanted * size, len(s.memory) * size}
}

// Reset takes back all that has been given out, and keeps the memory.
func (a *Arena) Reset() {
	for _, s := range a.slabs {
		s.reset()
	}
}

// usage is in bytes.
func (a *Arena) usage() (u Usage) {
	for _, s := range a.slabs {
		one := s.bytes()
		u.Used, u.Held = u.Used+one.Used, u.Held+one.Held
	}
	return u
}

// Pool keeps short-lived objects for reuse. Unlike a sync.Pool it never lets go
// of them, can be counted, and belongs to one goroutine. The zero Pool is empty.
type Pool[T any] struct {
	free []*T
	made int
}

// Get returns an object as it was put back, or a zero one.
func (p *Pool[T]) Get() *T {
	if last := len(p.free) - 1; last >= 0 {
		object := p.free[last]
		p.free = p.free[:last]
		return object
	}
	p.made++
	return new(T)
}

// Put takes back an object that Get gave.
func (p *Pool[T]) Put(object *T) { p.free = append(p.free, object) }

// Usage is in objects.
func (p *Pool[T]) Usage() Usage { return Usage{p.made - len(p.free), p.made} }
