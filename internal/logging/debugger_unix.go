//go:build unix && !linux

package logging

import (
	"os"
	"os/signal"
	"syscall"
)

// stopInDebugger sends a signal that the program ignores, and that a debugger stops at.
func stopInDebugger() {
	signal.Ignore(syscall.SIGTRAP)
	_ = syscall.Kill(os.Getpid(), syscall.SIGTRAP) // a process may always signal itself
}
