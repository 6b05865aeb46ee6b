package shell

import (
	"errors"
	"path/filepath"

	"plinth/editor/internal/native"
	"plinth/editor/internal/settings"
)

// fileDialog asks for paths in the system's dialog, one at a time.
type fileDialog struct {
	platform Platform
	settings *settings.Settings
	answers  chan func() error // to run on the main goroutine
	open     bool
	folder   string // in which the last one ended
}

func newFileDialog(p Platform, prefs *settings.Settings) fileDialog {
	return fileDialog{platform: p, settings: prefs, answers: make(chan func() error, 1)}
}

// withPath calls use with a path, which it first asks for in the system's dialog if none is given.
func (f *fileDialog) withPath(given string, r native.Request, use func(string) error) error {
	if given != "" {
		return use(given)
	}
	if f.open {
		return errors.New("a file dialog is already open")
	}
	f.open, r.Dir = true, f.folder
	if r.Dir == "" && len(f.settings.Recent) > 0 {
		r.Dir = filepath.Dir(f.settings.Recent[0])
	}
	f.platform.Ask(r, func(path string, err error) {
		f.answers <- func() error {
			f.open = false
			if err != nil || path == "" {
				return err
			}
			f.folder = filepath.Dir(path)
			return use(path)
		}
		f.platform.Wake()
	})
	return nil
}
