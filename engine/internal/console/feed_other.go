//go:build !unix

package console

func allowBackground() {}
