// Package licences holds the terms of the work of others that Plinth is linked with, on any system, so that each game can carry them.
package licences

import _ "embed"

// Text is written by `make licences`.
//
//go:embed licences.txt
var Text string
