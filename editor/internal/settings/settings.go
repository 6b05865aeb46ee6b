// Package settings is what the editor remembers for one user: across projects,
// and within each. None of it is part of a level.
package settings

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"plinth/editor/internal/keymap"
	"plinth/internal/textfile"
	"plinth/viewport"
)

const maxRecent = 8

// Settings is settings.json in the user's configuration folder.
type Settings struct {
	Version int               `json:"version"`
	Recent  []string          `json:"recent"` // project folders, the latest first
	Layout  Layout            `json:"layout"`
	Keys    keymap.Map        `json:"keys"`
	Scale   float64           `json:"scale,omitzero"`  // 0 is the system's
	Smooth  *bool             `json:"smooth,omitzero"` // nil is on, unless the CPU draws
	Overlay *viewport.Overlay `json:"overlay,omitzero"`
	Unknown jsontext.Value    `json:",embed"` //nolint:staticcheck // it does not know this option

	path    string
	written []byte
}

// Layout is the panels round the viewport.
type Layout struct {
	Tree      Panel  `json:"tree"`
	Inspector Panel  `json:"inspector"`
	Bottom    Panel  `json:"bottom"`
	Tab       string `json:"tab"`                // of the bottom panel
	AssetList bool   `json:"assetList,omitzero"` // rows in place of tiles
}

// Panel is one of them.
type Panel struct {
	Size   float64 `json:"size"` // points
	Hidden bool    `json:"hidden"`
}

// DefaultLayout leaves a viewport of at least 1050 by 600 in a window of 1600 by 900.
func DefaultLayout() Layout {
	return Layout{Tree: Panel{Size: 232}, Inspector: Panel{Size: 304}, Bottom: Panel{Size: 160}, Tab: "assets"}
}

// Path returns where this user's settings are, or "" if there is no such place.
func Path() string {
	dir, err := os.UserConfigDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "plinth", "settings.json")
}

// Load always returns settings that can be used. If the file cannot be read, they are the defaults, and are never saved over it.
func Load(path string) (*Settings, error) {
	defaults := func() *Settings { return &Settings{Version: 1, Layout: DefaultLayout(), Keys: keymap.Map{}} }
	s := defaults()
	data, err := os.ReadFile(path)
	if err == nil {
		err = decode(data, s)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return defaults(), fmt.Errorf("the settings in %s are not used: %w", path, err)
	}
	if s.Keys == nil {
		s.Keys = keymap.Map{}
	}
	s.path, s.written = path, encode(s)
	return s, nil
}

// Save writes the settings if they have changed.
func (s *Settings) Save() error {
	data := encode(s)
	if s.path == "" || bytes.Equal(data, s.written) {
		return nil
	}
	s.written = data
	temporary := fmt.Sprintf("%s.%d.tmp", s.path, os.Getpid())
	if err := errors.Join(os.MkdirAll(filepath.Dir(s.path), 0o777), os.WriteFile(temporary, data, 0o666)); err != nil {
		return fmt.Errorf("cannot save the settings: %w", err)
	}
	return os.Rename(temporary, s.path)
}

// Opened puts a project first among the recent ones.
func (s *Settings) Opened(dir string) {
	s.Forget(dir)
	s.Recent = append([]string{dir}, s.Recent[:min(len(s.Recent), maxRecent-1)]...)
}

// Forget takes a project off the recent ones.
func (s *Settings) Forget(dir string) {
	s.Recent = slices.DeleteFunc(slices.Clone(s.Recent), func(other string) bool { return other == dir })
}

func decode[T Settings | Project](data []byte, into *T) error {
	return json.Unmarshal(textfile.UTF8(data), into, jsontext.AllowInvalidUTF8(true))
}

func encode[T Settings | Project](from *T) []byte {
	data, err := json.Marshal(from, json.Deterministic(true), jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true))
	if err != nil {
		panic(err) // only NaN could cause it, and nothing here is ever NaN
	}
	return append(data, '\n')
}
