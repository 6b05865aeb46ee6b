package logging

import (
	"fmt"
	"path"
	"runtime"
	"runtime/debug"
	"strings"
)

// Panic is a panic that [Catch] has turned into an error.
type Panic struct {
	cause string
	place string // the file and line
	Stack []byte
}

func (p *Panic) Error() string { return fmt.Sprintf("panic: %s (%s)", p.cause, p.place) }

// Catch returns the error of run, or a [*Panic] if it panics.
func Catch(run func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = &Panic{fmt.Sprint(cause), panicPlace(), debug.Stack()}
		}
	}()
	return run()
}

// panicPlace finds the first frame outside the runtime, below the deferred function that calls it.
func panicPlace() string {
	callers := make([]uintptr, 32)
	frames := runtime.CallersFrames(callers[:runtime.Callers(3, callers)])
	for {
		if frame, more := frames.Next(); !more || !strings.HasPrefix(frame.Function, "runtime.") {
			return fmt.Sprint(path.Base(frame.File), ":", frame.Line)
		}
	}
}
