// Package manual has the Go snippets of the manual, in tests that run them. Those that need a window are in engine/windowtest.
package manual
