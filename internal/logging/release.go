//go:build !debug

package logging

// DebugBuild is true in builds with the tag debug. There, records of level Debug
// are logged too, and logging an error stops in an attached debugger.
const DebugBuild = false
