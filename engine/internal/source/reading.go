package source

import (
	"fmt"
	"io/fs"
	"maps"
	"slices"
)

const maxWarnings = 100

// Reading is what is learned of one model besides the model itself.
type Reading struct {
	Finder
	Warnings []string          // each begins with the model's name
	Damaged  map[string]string // the warning of each file that is missing or cannot be read whole, by the name that the model gives it
	files    map[string]bool
	warned   map[string]bool
}

// NewReading begins on a model.
func NewReading(fsys fs.FS, model string) *Reading {
	return &Reading{Finder: Finder{FS: fsys, Model: model}, Damaged: map[string]string{}, files: map[string]bool{}, warned: map[string]bool{}}
}

// Uses records a file that the model needs.
func (r *Reading) Uses(name string) {
	if name != r.Model {
		r.files[name] = true
	}
}

// Files lists the other files that the model uses, sorted.
func (r *Reading) Files() []string { return slices.Sorted(maps.Keys(r.files)) }

// Warn records a message once, and no more messages than a person would read.
func (r *Reading) Warn(format string, args ...any) {
	if len(r.Warnings) > maxWarnings {
		return
	}
	message := r.Model + ": " + fmt.Sprintf(format, args...)
	if r.warned[message] {
		return
	}
	r.warned[message] = true
	if len(r.Warnings) == maxWarnings {
		message = r.Model + ": further warnings are left out"
	}
	r.Warnings = append(r.Warnings, message)
}

// WarnOfDamage is Warn for a file that is missing or cannot be read whole.
func (r *Reading) WarnOfDamage(file, format string, args ...any) {
	before := len(r.Warnings)
	r.Warn(format, args...)
	if len(r.Warnings) > before {
		r.Damaged[file] = r.Warnings[before]
	}
}
