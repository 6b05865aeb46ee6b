// Package build makes a game in one file: a copy of a plinth program, with what a project uses at its end. It reads the
// project as it is saved, so any goroutine may build while the editor goes on.
package build

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"strings"

	"plinth/engine/job"
	"plinth/internal/bundle"
	"plinth/internal/licences"
	"plinth/project/check"
	"plinth/project/internal/disk"
	"plinth/project/internal/export"
	"plinth/project/workspace"
)

// Options says what to build.
type Options struct {
	Project   string // its folder, or its project.json
	Out       string
	With      string // the program to copy; by default, the one that runs
	AllAssets bool
}

// Built tells of a game that has been written.
type Built struct {
	File, System     string
	Bytes            int64
	Assets, OfAssets int
}

func (b Built) String() string {
	return fmt.Sprintf("Built %s for %s: %.1f MB, with %d of the project's %d assets.", b.File, b.System, float64(b.Bytes)/1e6, b.Assets, b.OfAssets)
}

// Game writes it whole, or leaves an earlier file as it is. It refuses a project that has an error.
func Game(ctx context.Context, o Options, log *slog.Logger, progress func(done, total int)) (Built, error) {
	player, err := readPlayer(o.With, log)
	if err != nil {
		return Built{}, err
	}
	built := Built{File: o.Out, System: player.system + "/" + player.processor}
	if player.system == "windows" && !strings.EqualFold(filepath.Ext(o.Out), ".exe") {
		built.File += ".exe"
	}
	w, err := workspace.OpenReadOnly(o.Project, slog.New(slog.DiscardHandler), job.Until(ctx)) // what would be logged, the check lists
	if err != nil {
		return built, err
	}
	defer w.Close()
	if err := cmp.Or(player.mayReplace(o.Out, built.File), w.CheckExportFolder(filepath.Dir(built.File)), w.CheckExportFiles([]string{built.File})); err != nil {
		return built, err
	} else if err := refuseErrors(ctx, w); err != nil {
		return built, err
	}
	c, err := collect(ctx, w.Project.Files(), w.Scenes.DocumentNames(), o.AllAssets)
	if err != nil {
		return built, err
	}
	built.Assets, built.OfAssets = c.used, len(c.assets.Files())
	c.files["THIRD-PARTY-LICENCES.txt"] = disk.Bytes([]byte(licences.Text))
	files, done := map[string]func(io.Writer) error{}, 0
	for name, fill := range c.files {
		files[name] = func(w io.Writer) error {
			done++
			progress(done, len(files))
			return cmp.Or(ctx.Err(), fill(w))
		}
	}
	if err := export.Write(built.File, func(to io.Writer) error { return bundle.Write(to, player.program, files) }); err != nil {
		return built, err
	}
	info, err := os.Stat(built.File)
	if err != nil {
		return built, err
	}
	built.Bytes = info.Size()
	return built, os.Chmod(built.File, info.Mode()|info.Mode()&0o444>>2) // who may read it may run it
}

// maxErrors is how many a refusal lists.
const maxErrors = 10

func refuseErrors(ctx context.Context, w *workspace.Workspace) error {
	var lines []string
	if err := check.All(ctx, w, func(p check.Problem) {
		if p.Error {
			lines = append(lines, p.Line(w.Current))
		}
	}); err != nil || lines == nil {
		return err
	}
	if more := len(lines) - maxErrors; more > 0 {
		lines = append(lines[:maxErrors], fmt.Sprintf("and %d more", more))
	}
	return fmt.Errorf("the game is not built, since the project fails `plinth check`; fix its errors in Problems\n%s", strings.Join(lines, "\n"))
}
