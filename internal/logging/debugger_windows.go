package logging

import (
	"runtime"
	"syscall"
)

var isDebuggerPresent = syscall.NewLazyDLL("kernel32.dll").NewProc("IsDebuggerPresent")

func stopInDebugger() {
	if present, _, _ := isDebuggerPresent.Call(); present != 0 {
		runtime.Breakpoint()
	}
}
