package main

import "runtime/debug"

// version is set by the linker, from scripts/version.sh.
var version string

// versionLine is what --version prints. A plain `go build` gives the commit, where Go has recorded it.
func versionLine() string {
	if version != "" {
		return "plinth " + version
	}
	line := "plinth devel"
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, s := range info.Settings {
			if s.Key == "vcs.revision" {
				line += "+g" + s.Value[:min(len(s.Value), 7)]
			} else if s.Key == "vcs.modified" && s.Value == "true" {
				line += ".dirty"
			}
		}
	}
	return line
}
