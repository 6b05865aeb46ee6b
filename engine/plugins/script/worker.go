package script

import (
	"errors"
	"reflect"
	"runtime"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"plinth/engine/play"
)

// worker runs one function of a script. All that it is in the middle of lies in Lua's own threads, so that a checkpoint has it.
// Those cannot wait inside the library's pcall, so each pcall gets one more.
type worker struct {
	threads []*lua.LState // the innermost last
	first   []lua.LValue  // the function and its arguments, until it has begun
	of      *instance
	handler string
	err     error
}

// What a thread has yielded for, if not to wait for some steps.
const (
	finished = 0
	calling  = -1
)

// maxNested is the most calls of pcall within each other that can wait.
const maxNested = 32

// runtimeSource gives the loop of each thread, and pcall and xpcall. Values pass from one thread to another through give and take.
const runtimeSource = `
local give, take, canWait, plainCall, finished, calling = ...
local function call(f, ...) return f(...) end
local function serve()
	while true do give(finished, true, call(take())) end
end
local function pcall(...)
	if not canWait() then return plainCall(...) end
	give(calling, ...)
	return take()
end
local function handle(handler, ok, ...)
	if ok then return true, ... end
	return false, (handler(...))
end
return serve, pcall, function(f, handler) return handle(handler, pcall(f)) end`

// The library's numbers lie in pages that are only ever appended to.
func init() {
	play.RegisterOpaque(func(t reflect.Type) bool {
		return t == reflect.TypeFor[lua.FunctionProto]() || t == reflect.TypeFor[Program]() || t.String() == "lua.allocator"
	})
}

// scheduler resumes workers.
type scheduler struct {
	state   *lua.LState
	budget  *budget
	serve   *lua.LFunction
	idle    []*lua.LState
	values  []lua.LValue // on their way to another thread
	yielded int
	nested  int // the threads of the worker that runs
}

func (s *scheduler) open(l *lua.LState, b *budget) {
	s.state, s.budget = l, b
	base := l.G.Global
	give := func(l *lua.LState) int {
		s.yielded, s.values = l.CheckInt(1), s.values[:0]
		for i := 2; i <= l.GetTop(); i++ {
			s.values = append(s.values, l.Get(i))
		}
		return l.Yield()
	}
	take := func(l *lua.LState) int {
		defer clear(s.values)
		return push(l, s.values...)
	}
	mayNest := func(l *lua.LState) int { return push(l, lua.LBool(canWait() && s.nested < maxNested)) }
	source, _ := l.Load(strings.NewReader(runtimeSource), "pcall") // it is valid
	push(l, source, l.NewFunction(give), l.NewFunction(take), l.NewFunction(mayNest), base.RawGetString("pcall"), lua.LNumber(finished), lua.LNumber(calling))
	l.Call(6, 3)
	s.serve = l.Get(-3).(*lua.LFunction)
	base.RawSetString("pcall", l.Get(-2))
	base.RawSetString("xpcall", l.Get(-1))
	l.Pop(3)
}

// canWait reports whether the running thread can yield. It cannot within what the library calls from Go: a metamethod, an
// iterator, or the function given to sort or gsub. The library does not check that, and only Go's stack tells.
func canWait() bool {
	var callers [8]uintptr
	frames := runtime.CallersFrames(callers[:runtime.Callers(3, callers[:])])
	for {
		frame, more := frames.Next()
		if threaded := strings.HasSuffix(frame.Function, ".threadRun"); threaded || !more || strings.HasSuffix(frame.Function, ".callR") {
			return threaded
		}
	}
}

// wait is the result of a function that makes its thread wait for some steps.
func (s *scheduler) wait(l *lua.LState, steps int) int {
	s.yielded = steps
	return l.Yield()
}

func (s *scheduler) nest(w *worker) {
	if len(s.idle) == 0 {
		thread, _ := s.state.NewThread()
		thread.SetContext(s.budget)
		s.idle = append(s.idle, thread)
	}
	w.threads, s.idle = append(w.threads, s.idle[len(s.idle)-1]), s.idle[:len(s.idle)-1]
}

// resume lets a worker go on, and returns the steps that it then waits for, or finished.
func (s *scheduler) resume(w *worker) int {
	if w.first != nil {
		s.values, w.first = append(s.values[:0], w.first...), nil
		s.nest(w)
	}
	for len(w.threads) > 0 {
		s.nested = len(w.threads)
		thread := w.threads[s.nested-1]
		_, err, _ := s.state.Resume(thread, s.serve)
		raised, failed := errors.AsType[*lua.ApiError](err)
		switch {
		case failed:
			s.values, w.err = append(s.values[:0], lua.LFalse, raised.Object), err
		case s.yielded == calling:
			s.nest(w)
			continue
		case s.yielded != finished:
			w.err = nil
			return s.yielded
		default:
			w.err = nil
			if len(s.idle) < 16 {
				s.idle = append(s.idle, thread)
			}
		}
		w.threads = w.threads[:len(w.threads)-1]
	}
	clear(s.values)
	return finished
}

// message is the error without its stack.
func message(err error) string {
	if raised, ok := errors.AsType[*lua.ApiError](err); ok {
		if lua.LVCanConvToString(raised.Object) {
			return raised.Object.String()
		}
		return "it raised a " + raised.Object.Type().String() + " as an error"
	}
	return err.Error()
}
