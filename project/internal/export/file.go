package export

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"plinth/project/internal/disk"
)

// Save writes the file, and makes its folder. If that fails or is cancelled, a file that was there stays as it was.
func (l *Level) Save(ctx context.Context, file string, progress func(done, total int)) error {
	glb, err := l.encode(ctx, progress)
	if err != nil {
		return err
	}
	return Write(file, func(w io.Writer) error {
		_, err := glb.WriteTo(w)
		return cmp.Or(err, ctx.Err())
	})
}

// Write replaces a file outside the project whole, and makes the folders on its way.
func Write(file string, fill disk.Fill) error {
	if target, err := filepath.EvalSymlinks(file); err == nil {
		file = target
	}
	if old, err := os.Stat(file); err == nil && !old.Mode().IsRegular() {
		return fmt.Errorf("cannot write %s: it is there already, and is no ordinary file", file)
	}
	err := os.MkdirAll(filepath.Dir(file), 0o777)
	var folder disk.FS
	if err == nil {
		folder, err = disk.Open(filepath.Dir(file))
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", file, err)
	}
	defer folder.Close() //nolint:errcheck // it holds no data
	return disk.Write(folder, filepath.Base(file), fill)
}
