//go:build !cgo

package main

import "errors"

func (c *editCommand) Run() error {
	return errors.New("this build has no window, because it was built without cgo; `plinth --help` lists what it can do")
}
