// Package plugins links in every built-in plugin. A plugin is one folder here,
// with its components and its system; `go generate` lists the folders in all.go.
package plugins

//go:generate go run ./internal/list

import (
	_ "plinth/engine/rules"    // which every level has, as it does the plugins
	_ "plinth/engine/timeline" // likewise
)
