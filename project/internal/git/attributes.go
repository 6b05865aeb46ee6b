package git

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Attributes follow a pattern in .gitattributes, to send its files to the drivers.
const Attributes = "merge=plinth diff=plinth"

// Routes reports whether git sends all of these files, by slash paths from dir, to the merge driver.
func Routes(ctx context.Context, dir string, files []string) bool {
	out, err := run(ctx, dir, append([]string{"check-attr", "-z", "merge", "--"}, files...)...)
	return err == nil && strings.Count(string(out), "\x00merge\x00plinth\x00") == len(files)
}

// Tracks reports whether dir is in a repository that does not ignore a file.
func Tracks(ctx context.Context, dir, file string) bool {
	if checkRepository(ctx, dir) != nil {
		return false
	}
	_, err := run(ctx, dir, "check-ignore", "--quiet", "--", file)
	return err != nil
}

// RouteInClone sends the files that match the patterns of a .gitattributes in dir to the drivers, in this clone alone.
func RouteInClone(ctx context.Context, dir string, patterns []string) error {
	out, err := run(ctx, dir, "rev-parse", "--show-prefix", "--git-path", "info/attributes")
	if err != nil {
		return err
	}
	prefix, file, _ := strings.Cut(strings.TrimSuffix(string(out), "\n"), "\n")
	if !filepath.IsAbs(file) {
		file = filepath.Join(dir, file)
	}
	old, err := os.ReadFile(file)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	// The line is a quoted string first, and then a pattern.
	prefix = strings.NewReplacer(`\`, `\\\\`, `"`, `\"`, `*`, `\\*`, `?`, `\\?`, `[`, `\\[`).Replace(prefix)
	var lines string
	for _, pattern := range patterns {
		below, anchored := strings.CutPrefix(pattern, "/")
		if !anchored {
			below = "**/" + below
		}
		if line := `"/` + prefix + below + `" ` + Attributes + "\n"; !strings.Contains(string(old), line) {
			lines += line
		}
	}
	if lines == "" {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
		return err
	}
	f, err := os.OpenFile(file, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return err
	}
	_, err = f.WriteString("\n" + lines)
	return errors.Join(err, f.Close())
}
