//go:build cgo

// Command editor is Plinth's editor with the fountain plugin in it. Give it a project's folder.
package main

import (
	"flag"
	"fmt"
	"os"

	"plinth/editor"
)

func main() {
	flag.Parse()
	if err := editor.Run(editor.Options{Project: flag.Arg(0)}); err != nil {
		fmt.Fprintln(os.Stderr, "editor:", err)
		os.Exit(1)
	}
}
