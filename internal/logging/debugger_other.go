//go:build !unix && !windows

package logging

func stopInDebugger() {}
