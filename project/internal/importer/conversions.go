package importer

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing/fstest"

	"plinth/engine/content"
	"plinth/project/internal/convert"
	"plinth/project/internal/disk"
)

// Conversions is the converted models that a project is about to get.
type Conversions struct {
	// Made has the converter of each source that has been converted, and Failed why one has not. Both go by the system's own paths.
	Made   map[string]string
	Failed map[string]error

	files map[string][]byte // by their paths in the project
}

// Convert converts those of some models, by the system's own paths, that need it and that the project has no conversion of.
// It writes nothing there, and fails only if it is cancelled.
func Convert(ctx context.Context, project fs.FS, sources []string, progress func(done, total int)) (*Conversions, error) {
	c := &Conversions{Made: map[string]string{}, Failed: map[string]error{}, files: map[string][]byte{}}
	var needed, places []string
	for _, source := range sources {
		fsys, name := c.over(os.DirFS(filepath.Dir(source)), project), filepath.Base(source)
		if !content.AlwaysConverted(name) && !content.HasDraco(fsys, name) {
			continue
		}
		if place, exists, err := content.Conversion(fsys, name); err == nil && !exists { // reading it reports an error
			needed, places = append(needed, source), append(places, place)
		}
	}
	if needed == nil {
		return c, ctx.Err()
	}
	folder, err := os.MkdirTemp("", "plinth-convert")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder) //nolint:errcheck // the system clears what is left
	progress(0, len(needed))
	results, err := convert.Files(ctx, needed, folder, progress)
	if err != nil {
		return nil, err
	}
	for i, r := range results {
		var data []byte
		if r.Err == nil {
			data, r.Err = os.ReadFile(r.File)
		}
		if r.Err != nil {
			c.Failed[needed[i]] = fmt.Errorf("%s: %w", needed[i], r.Err)
		} else {
			c.Made[needed[i]], c.files[places[i]] = r.With, data
		}
	}
	return c, nil
}

// Stage gives a commit the converted files.
func (c *Conversions) Stage(commit *disk.Commit) error {
	for _, name := range slices.Sorted(maps.Keys(c.files)) {
		if _, err := commit.Write(name, 0, "", disk.Bytes(c.files[name])); err != nil {
			return err
		}
	}
	return nil
}

// over returns files among which the converted models are these, and the project's.
func (c *Conversions) over(files, project fs.FS) fs.FS { return withConversions{files, project, c} }

type withConversions struct {
	fs.FS
	project fs.FS
	made    *Conversions
}

func (w withConversions) holder(name string) fs.FS {
	switch data, made := w.made.files[name]; {
	case made:
		return fstest.MapFS{name: {Data: data}}
	case content.IsConversion(name):
		return w.project
	}
	return w.FS
}

func (w withConversions) Open(name string) (fs.File, error)     { return w.holder(name).Open(name) }
func (w withConversions) Stat(name string) (fs.FileInfo, error) { return fs.Stat(w.holder(name), name) }
