// Package git asks the git program about the repository that a project lies
// in, and registers Plinth's drivers there. It uses only commands that run no
// hook or filter, since opening a project must run nothing from it.
package git

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// ErrNotCommitted is the error for a file that the last commit lacks.
var ErrNotCommitted = errors.New("it is not in the last commit")

func run(ctx context.Context, dir string, args ...string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, "git", append([]string{"-c", "core.fsmonitor=false", "-c", "protocol.allow=never"}, args...)...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "GIT_TERMINAL_PROMPT=0", "GIT_OPTIONAL_LOCKS=0", "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=none")
	out, err := cmd.Output()
	if errors.Is(err, exec.ErrNotFound) {
		return nil, errors.New("git is not installed, or not on the PATH")
	} else if exit, ok := errors.AsType[*exec.ExitError](err); ok && ctx.Err() == nil {
		said, _, _ := strings.Cut(strings.TrimPrefix(string(exit.Stderr), "fatal: "), "\n")
		return nil, fmt.Errorf("git says: %s", cmp.Or(said, exit.Error()))
	}
	return out, cmp.Or(ctx.Err(), err)
}

// InRepository reports whether dir or a folder above it has a .git, whatever git would say of that. It runs no program.
func InRepository(dir string) bool {
	if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil {
		return true
	}
	return dir != filepath.Dir(dir) && InRepository(filepath.Dir(dir))
}

func checkRepository(ctx context.Context, dir string) error {
	_, err := run(ctx, dir, "rev-parse", "--show-toplevel")
	if err != nil && !InRepository(dir) {
		return fmt.Errorf("%s is not in a git repository; run `git init` there first (%w)", dir, err)
	}
	return err
}

// Unmerged lists the files under dir, by slash paths from there, whose merge git has stopped at.
func Unmerged(ctx context.Context, dir string) (paths []string) {
	out, _ := run(ctx, dir, "ls-files", "--unmerged", "-z") // outside a repository there are none
	for line := range strings.SplitSeq(string(out), "\x00") {
		if _, path, ok := strings.Cut(line, "\t"); ok {
			paths = append(paths, path)
		}
	}
	return slices.Compact(paths)
}

// Committed returns a file, named by a slash path from dir, as the last commit has it.
func Committed(ctx context.Context, dir, name string, limit int64) ([]byte, error) {
	if err := checkRepository(ctx, dir); err != nil {
		return nil, err
	}
	id, err := run(ctx, dir, "rev-parse", "--verify", "--quiet", "HEAD:./"+name)
	if err != nil {
		return nil, cmp.Or(ctx.Err(), ErrNotCommitted)
	}
	blob, size := string(bytes.TrimSpace(id)), int64(0)
	out, err := run(ctx, dir, "cat-file", "-s", blob)
	_, _ = fmt.Sscan(string(out), &size)
	if err != nil || size > limit {
		return nil, cmp.Or(err, fmt.Errorf("the last commit's %s is too large, at %d bytes", name, size))
	}
	return run(ctx, dir, "cat-file", "blob", blob)
}
