//go:build cgo

package engine

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/alecthomas/kong"

	"plinth/internal/bundle"
	"plinth/internal/licences"
)

// PlayIfBuilt returns at once, unless this program is a game that the editor has built. Then it plays that, by the command line, and exits.
func PlayIfBuilt() {
	program, err := os.Executable()
	if err != nil {
		return
	}
	project, err := bundle.Open(program)
	if errors.Is(err, bundle.ErrNone) {
		return
	} else if err == nil {
		err = playBuilt(project)
	}
	if err != nil {
		fmt.Fprintf(os.Stderr, "%s: %v\n", filepath.Base(program), err)
		os.Exit(1)
	}
	os.Exit(0)
}

type gameFlags struct {
	Scene    string `placeholder:"NAME" help:"The scene to begin in."`
	Frames   *int   `placeholder:"N" help:"End after this many frames."`
	Licences bool   `aliases:"licenses" help:"Print the licences of the work of others that it contains."`
}

// Validate is for kong.
func (f *gameFlags) Validate() error {
	if f.Frames != nil && *f.Frames < 1 {
		return errors.New("--frames must be 1 or more")
	}
	return nil
}

func playBuilt(project fs.FS) error {
	var flags gameFlags
	kong.Parse(&flags, kong.Description("A game made with Plinth."), kong.Exit(func(status int) { os.Exit(min(status, 2)) }))
	if flags.Licences {
		_, err := fmt.Print(licences.Text)
		return err
	}
	var app App
	if err := app.Start(Config{Project: project, Scene: flags.Scene}); err != nil {
		return err
	}
	defer app.Stop()
	return app.Run(Loop{Frames: *cmp.Or(flags.Frames, new(0)), Commands: os.Stdin})
}
