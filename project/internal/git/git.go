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
	"strings"
)

// Attributes are the lines of .gitattributes that send a project's files to the drivers.
var Attributes = []string{"*.scene.json merge=plinth diff=plinth", "*.prefab.json merge=plinth diff=plinth"}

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

func checkRepository(ctx context.Context, dir string) error {
	if _, err := run(ctx, dir, "rev-parse", "--show-toplevel"); err != nil {
		return fmt.Errorf("%s is not in a git repository; run `git init` there first (%w)", dir, err)
	}
	return nil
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
	if _, _ = fmt.Sscan(string(out), &size); err != nil || size > limit {
		return nil, cmp.Or(err, fmt.Errorf("the last commit's %s is too large, at %d bytes", name, size))
	}
	return run(ctx, dir, "cat-file", "blob", blob)
}

// program returns this program as a word for git's shell.
func program() (string, error) {
	own, err := os.Executable()
	if err != nil {
		return "", err
	}
	if found, err := exec.LookPath("plinth"); err == nil {
		a, _ := os.Stat(own)
		if b, _ := os.Stat(found); os.SameFile(a, b) {
			own = found // a link there outlives an upgrade
		}
	}
	return "'" + strings.ReplaceAll(filepath.ToSlash(own), "'", `'\''`) + "'", nil
}

// Register puts the drivers in the configuration of the repository that holds dir.
// If there is none and create is set, dir becomes one.
func Register(ctx context.Context, dir string, create bool) error {
	plinth, err := program()
	if err == nil && create && checkRepository(ctx, dir) != nil {
		_, err = run(ctx, dir, "init")
	}
	if err := cmp.Or(err, checkRepository(ctx, dir)); err != nil {
		return err
	}
	for _, setting := range [][2]string{
		{"merge.plinth.name", "Plinth scenes, by entity and field"},
		{"merge.plinth.driver", strings.ReplaceAll(plinth, "%", "%%") + " merge --name=%P %O %A %B"},
		{"diff.plinth.command", plinth + " git-diff --"},
	} {
		if _, err := run(ctx, dir, "config", "--local", setting[0], setting[1]); err != nil {
			return err
		}
	}
	return nil
}

// LacksDrivers reports whether dir is in a repository that would merge a scene
// file as plain text, or with a program that is no longer there. What it ignores, it never merges.
func LacksDrivers(ctx context.Context, dir, sceneFile string) bool {
	attribute, err := run(ctx, dir, "check-attr", "merge", "--", sceneFile)
	if err != nil {
		return false
	}
	if _, err := run(ctx, dir, "check-ignore", "--quiet", "--", sceneFile); err == nil {
		return false
	}
	driver, err := run(ctx, dir, "config", "--get", "merge.plinth.driver")
	if quoted, _, ok := strings.Cut(string(driver), "' merge "); ok && quoted != "" && quoted[0] == '\'' {
		_, err = os.Stat(strings.NewReplacer(`'\''`, "'", "%%", "%").Replace(quoted[1:]))
	}
	return err != nil || !bytes.HasSuffix(bytes.TrimSpace(attribute), []byte(": plinth"))
}
