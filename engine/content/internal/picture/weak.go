package picture

import (
	"runtime"
	"sync"
	"weak"
)

// weakTable forgets a value once nothing else holds it. It is safe for concurrent use.
type weakTable[K comparable, V any] struct {
	mu     sync.Mutex
	values map[K]weak.Pointer[V]
}

func (t *weakTable[K, V]) get(key K) *V {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.values[key].Value()
}

// keep returns the value under key, which is fresh if there was none.
func (t *weakTable[K, V]) keep(key K, fresh *V) *V {
	t.mu.Lock()
	defer t.mu.Unlock()
	if old := t.values[key].Value(); old != nil {
		return old
	}
	if t.values == nil {
		t.values = map[K]weak.Pointer[V]{}
	}
	t.values[key] = weak.Make(fresh)
	runtime.AddCleanup(fresh, t.forget, key)
	return fresh
}

func (t *weakTable[K, V]) forget(key K) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.values[key].Value() == nil {
		delete(t.values, key)
	}
}
