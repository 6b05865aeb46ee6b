//go:build !linux

package native

// configureNext has nothing to do where package dialog sets the title and the folder itself.
func configureNext(Request) {}

func dismiss() {}
