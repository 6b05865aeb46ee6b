//go:build !nodebugdraw

package debugdraw

// Enabled is false in builds with the tag nodebugdraw.
const Enabled = true
