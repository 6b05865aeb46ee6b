package export

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"plinth/project/internal/disk"
)

// Save writes the file, and makes its folder. If that fails or is cancelled, a file that was there stays as it was.
func (l *Level) Save(ctx context.Context, file string, progress func(done, total int)) error {
	if target, err := filepath.EvalSymlinks(file); err == nil {
		file = target
	}
	if old, err := os.Stat(file); err == nil && !old.Mode().IsRegular() {
		return fmt.Errorf("cannot write %s: it is there already, and is no ordinary file", file)
	}
	glb, err := l.encode(ctx, progress)
	if err != nil {
		return err
	}
	err = os.MkdirAll(filepath.Dir(file), 0o777)
	var folder *os.Root
	if err == nil {
		folder, err = os.OpenRoot(filepath.Dir(file))
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", file, err)
	}
	defer folder.Close() //nolint:errcheck // it holds no data
	return disk.Replace(folder, filepath.Base(file), func(w io.Writer) error {
		_, err := glb.WriteTo(w)
		return err
	}, func(fs.FileInfo) error { return ctx.Err() })
}
