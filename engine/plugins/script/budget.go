package script

import (
	"context"
	"fmt"
	"reflect"
	"runtime/metrics"
	"time"

	lua "github.com/yuin/gopher-lua"
)

// Limits on all of a level's scripts together.
const (
	maxInstructions = 5_000_000 // in one step
	maxMemory       = 64 << 20  // bytes that they hold
	maxTextBytes    = 256 << 10 // of one string
	maxListLength   = 1 << 18
	// maxDuration stops a loop of slow instructions, such as comparisons of long texts, which the count would let run on.
	maxDuration = 600 * time.Millisecond
	// pollEvery is the instructions from one look at the clock to the next, and looksFirst those looks that never end a step.
	pollEvery, looksFirst = 256, 4
)

// An index past this goes into a table's hash part, and so does not fill all that lies before it.
func init() { lua.MaxArrayIndex = maxListLength }

// budget is the context of all Lua threads, which ask it whether they are Done before each instruction.
type budget struct {
	context.Context
	held func() int // counts the bytes that the scripts hold

	spent, polls int
	began        time.Time // zero until the first poll of a step
	charged      int       // bytes, or a guess at them, since the heap was looked at
	allocated    uint64    // by the process, when what the scripts hold was last counted
	stored       int       // bytes that scripts have added to components
	err          error
	full         bool // err is of memory
}

var closed = func() chan struct{} {
	c := make(chan struct{})
	close(c)
	return c
}()

func (b *budget) reset() { b.spent, b.polls, b.began, b.err, b.full = 0, 0, time.Time{}, nil, false }

func (b *budget) Err() error { return b.err }

func (b *budget) Done() <-chan struct{} {
	b.spent++
	if b.spent%pollEvery == 0 {
		b.charge(pollEvery * 512)
		b.poll()
	}
	if b.err != nil {
		return closed
	}
	return nil
}

func (b *budget) poll() {
	b.polls++
	if b.began.IsZero() {
		b.began = time.Now()
	}
	if b.err == nil && (b.spent > maxInstructions || b.polls > looksFirst && time.Since(b.began) > maxDuration) {
		b.err = fmt.Errorf("it runs too long: the limit is %d instructions in one step; a loop that never ends needs a wait() in it", maxInstructions)
	}
}

// excuse runs what may be slow through no fault of the script, as loading a prefab is.
func (b *budget) excuse(run func()) {
	from := time.Now()
	run()
	if !b.began.IsZero() {
		b.began = b.began.Add(time.Since(from))
	}
}

// charge tells of memory that may have been taken. What the scripts hold is counted only once the process has really allocated much.
func (b *budget) charge(bytes int) {
	b.charged += bytes
	if b.charged < maxMemory/8 || b.err != nil {
		return
	}
	b.charged = 0
	sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(sample)
	if now := sample[0].Value.Uint64(); now-b.allocated > maxMemory/2 {
		b.allocated = now
		if b.held()+b.stored > maxMemory {
			b.err, b.full = fmt.Errorf("scripts hold more than the limit of %d MB of memory", maxMemory>>20), true
		}
	}
}

// store tells that a value of a component grows or shrinks. Small ones do not count, since spawning has a limit of its own.
func (b *budget) store(before, after int) {
	const small = 128
	b.stored = max(b.stored+max(after, small)-max(before, small), 0)
	b.charge(after)
}

// sizeOf returns the bytes that Lua values hold, or any number past a limit. The library cannot tell, so it goes by reflection.
func sizeOf(roots []lua.LValue, limit int) (bytes int) {
	seen := map[uintptr]bool{}
	own, code := reflect.TypeFor[lua.LTable]().PkgPath(), reflect.TypeFor[lua.FunctionProto]()
	todo := []reflect.Value{reflect.ValueOf(roots)}
	first := func(v reflect.Value) bool {
		known := seen[v.Pointer()]
		seen[v.Pointer()] = true
		return !known
	}
	var add func(v reflect.Value)
	add = func(v reflect.Value) {
		switch v.Kind() {
		case reflect.Interface:
			add(v.Elem())
		case reflect.Float64:
			bytes += 8
		case reflect.String:
			if v.Len() < 64 || first(v) {
				bytes += 16 + v.Len()
			}
		case reflect.Pointer:
			if t := v.Type().Elem(); !v.IsNil() && t.PkgPath() == own && t != code && first(v) {
				bytes += int(t.Size())
				todo = append(todo, v.Elem())
			}
		case reflect.Slice:
			bytes += v.Cap() * int(v.Type().Elem().Size())
			todo = append(todo, v)
		case reflect.Map:
			bytes += (v.Len() + 8) * 48
			todo = append(todo, v)
		case reflect.Struct, reflect.Array:
			todo = append(todo, v)
		default:
		}
	}
	for len(todo) > 0 && bytes <= limit {
		v := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		switch v.Kind() {
		case reflect.Struct:
			for i := range v.NumField() {
				add(v.Field(i))
			}
		case reflect.Map:
			for entry := v.MapRange(); entry.Next(); {
				add(entry.Key())
				add(entry.Value())
			}
		default:
			for i := range v.Len() {
				add(v.Index(i))
			}
		}
	}
	return bytes
}
