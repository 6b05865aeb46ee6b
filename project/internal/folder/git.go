package folder

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"plinth/engine/content"
	"plinth/engine/scene"
	"plinth/project/internal/disk"
	"plinth/project/internal/git"
)

const (
	attributesFile = ".gitattributes"
	maxCommitted   = 1 << 30 // bytes
)

var anyScene = content.ScenePath("any")

// SetupGit makes the project's repository merge and compare scenes with this program.
// If it is in none and create is set, its folder becomes one.
func (p *Folder) SetupGit(ctx context.Context, create bool) error {
	if err := git.Register(ctx, p.Dir, create); err != nil {
		return err
	}
	if err := errors.Join(addLines(p.root, attributesFile, git.Attributes...), addLines(p.root, ".gitignore", userFolder+"/")); err != nil {
		return err
	}
	if git.LacksDrivers(ctx, p.Dir, anyScene) {
		return fmt.Errorf("git still does not send scenes to the driver; remove the line of a %s, or of .git/info/attributes, that overrides %q", attributesFile, git.Attributes[0])
	}
	p.lacksGit.Store(false)
	return nil
}

// addLines appends those of the lines that a file lacks.
func addLines(root *os.Root, name string, lines ...string) error {
	data, err := root.ReadFile(name)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	text, newline := string(data), "\n"
	if strings.Contains(text, "\r\n") {
		newline = "\r\n"
	}
	had := strings.FieldsFunc(strings.TrimPrefix(text, "\ufeff"), func(r rune) bool { return r == '\r' || r == '\n' })
	for _, line := range lines {
		if slices.Contains(had, line) {
			continue
		}
		if text != "" && !strings.HasSuffix(text, "\n") {
			text += newline
		}
		text += line + newline
	}
	if text == string(data) {
		return nil
	}
	return disk.Write(root, name, []byte(text))
}

// CheckGit asks git, on a goroutine of its own, for what LacksGitSetup reports, and calls changed there if that has changed.
func (p *Folder) CheckGit(changed func()) {
	go func(dir string) {
		if lacks := git.LacksDrivers(context.Background(), dir, anyScene); p.lacksGit.Swap(lacks) != lacks {
			changed()
		}
	}(p.Dir)
}

// LacksGitSetup reports whether CheckGit has found the project in a repository that SetupGit has not been run in.
func (p *Folder) LacksGitSetup() bool { return p.lacksGit.Load() }

// ReadCommitted reads a scene as the last commit has it; empty if that lacks it. It may run on another goroutine.
func (p *Folder) ReadCommitted(ctx context.Context, name string) (*content.SceneFile, error) {
	data, err := git.Committed(ctx, p.Dir, content.ScenePath(name), maxCommitted)
	if errors.Is(err, git.ErrNotCommitted) {
		return &content.SceneFile{Scene: scene.New()}, nil
	} else if err != nil {
		return nil, err
	}
	return content.DecodeProjectScene(p.types.Load(), "the last commit's "+content.ScenePath(name), data)
}
