//go:build cgo && !linux

package speaker

func probe() error { return nil }
