//go:build !linux

package native

// dressNext has nothing to do where package dialog sets the title and the folder itself.
func dressNext(Request) {}
