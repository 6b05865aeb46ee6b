//go:build nodebugdraw

package debugdraw

const enabled = false
