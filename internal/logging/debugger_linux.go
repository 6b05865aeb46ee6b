package logging

import (
	"bytes"
	"os"
	"os/signal"
	"runtime"
	"syscall"
)

// stopInDebugger sends a signal that the program ignores. A breakpoint instruction would end it under a tracer that is no debugger.
func stopInDebugger() {
	if status, err := os.ReadFile("/proc/self/status"); err != nil || bytes.Contains(status, []byte("\nTracerPid:\t0\n")) {
		return
	}
	signal.Ignore(syscall.SIGTRAP)
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	_ = syscall.Tgkill(os.Getpid(), syscall.Gettid(), syscall.SIGTRAP) // to this thread, so that the debugger shows its stack
}
