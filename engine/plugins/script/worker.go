package script

import (
	"errors"
	"iter"

	lua "github.com/yuin/gopher-lua"
)

// worker runs one function of a script at a time, on a coroutine of Go's. Unlike Lua's own, that can wait inside a pcall.
type worker struct {
	thread *lua.LState
	resume func() (steps int, ok bool)
	stop   func()
	yield  func(steps int) bool

	of      *instance
	handler string
	args    int // on the thread's stack, above the function
	err     error
}

// finished is what a worker yields in place of the steps to wait.
const finished = 0

func newWorker(state *lua.LState, b *budget) *worker {
	w := new(worker)
	w.thread, _ = state.NewThread()
	w.thread.SetContext(b)
	w.resume, w.stop = iter.Pull(func(yield func(int) bool) {
		w.yield = yield
		for more := true; more; more = yield(finished) {
			w.err = w.thread.PCall(w.args, 0, nil)
		}
	})
	return w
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
