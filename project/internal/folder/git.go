package folder

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"plinth/engine/content"
	"plinth/engine/schema"
	"plinth/project/internal/disk"
	"plinth/project/internal/document"
	"plinth/project/internal/git"
)

const (
	attributesFile = ".gitattributes"
	maxCommitted   = 1 << 30 // bytes
)

// attributes returns the lines of a project's .gitattributes that send its documents to the drivers.
func attributes() (lines []string) {
	for _, pattern := range documentPatterns() {
		lines = append(lines, pattern+" "+git.Attributes)
	}
	return lines
}

// documentPatterns begins with those of scenes and prefabs.
func documentPatterns() []string {
	patterns := []string{document.Scene.Pattern, document.Prefab.Pattern}
	for _, kind := range document.Kinds() {
		if !slices.Contains(patterns, kind.Pattern) {
			patterns = append(patterns, kind.Pattern)
		}
	}
	return patterns
}

// sampleDocuments has a path of each kind.
func sampleDocuments() (paths []string) {
	for _, pattern := range documentPatterns() {
		paths = append(paths, strings.TrimPrefix(strings.Replace(pattern, "*", "any", 1), "/"))
	}
	return paths
}

// SetupGit makes the project's repository merge and compare its documents with this program.
// If it is in none and create is set, its folder becomes one.
func (p *Folder) SetupGit(ctx context.Context, create bool) error {
	if err := git.Register(ctx, p.Dir, create); err != nil {
		return err
	}
	if err := errors.Join(addLines(p.disk, attributesFile, attributes()...), addLines(p.disk, ".gitignore", userFolder+"/")); err != nil {
		return err
	}
	if !git.Routes(ctx, p.Dir, sampleDocuments()) {
		return fmt.Errorf("git still does not send the project's files to the driver; remove the line of a %s, or of .git/info/attributes, that overrides %q", attributesFile, git.Attributes)
	}
	p.git.Store(nil)
	return nil
}

// UpdateGit brings a clone in which an earlier Plinth was set up to what SetupGit does now. It changes no file that git tracks.
func (p *Folder) UpdateGit(ctx context.Context) error { return updateGit(ctx, p.Dir) }

func updateGit(ctx context.Context, dir string) error {
	if !git.InRepository(dir) {
		return nil
	}
	driver := git.DriverOf(ctx, dir)
	if driver == nil {
		return nil
	}
	if driver.Outdated {
		if err := git.Register(ctx, dir, false); err != nil {
			return err
		}
	}
	samples := sampleDocuments()
	if git.Routes(ctx, dir, samples) || !git.Routes(ctx, dir, samples[:1]) { // not even scenes: that is the user's own choice
		return nil
	}
	return git.RouteInClone(ctx, dir, documentPatterns())
}

// addLines appends those of the lines that a file lacks.
func addLines(root disk.FS, name string, lines ...string) error {
	data, err := fs.ReadFile(root, name)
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
	return disk.Write(root, name, disk.Bytes([]byte(text)))
}

// GitState is what is wrong with the repository that a project lies in.
type GitState struct {
	LacksSetup bool // it would merge documents as plain text, or with a program that is no longer there
	// Unmerged is the documents that git has given up on since that program has gone. They may hold only one side.
	Unmerged []string
}

// AskGit runs git, unless the project is in no repository.
func (p *Folder) AskGit(ctx context.Context) GitState { return askGit(ctx, p.Dir) }

func askGit(ctx context.Context, dir string) (state GitState) {
	if !git.InRepository(dir) || !git.Tracks(ctx, dir, content.ScenePath("any")) {
		return state
	}
	driver := git.DriverOf(ctx, dir)
	state.LacksSetup = driver == nil || driver.Gone || !git.Routes(ctx, dir, sampleDocuments())
	if driver != nil && driver.Gone {
		state.Unmerged = slices.DeleteFunc(git.Unmerged(ctx, dir), func(path string) bool { return document.KindOf(path) == nil })
	}
	return state
}

// CheckGit is UpdateGit and then AskGit, on a goroutine of its own. It calls changed there if what [Folder.Git] returns has changed.
func (p *Folder) CheckGit(changed func()) {
	go func(dir string) {
		_ = updateGit(context.Background(), dir) // then the set-up is found lacking
		before, state := p.Git(), askGit(context.Background(), dir)
		p.git.Store(&state)
		if before.LacksSetup != state.LacksSetup || !slices.Equal(before.Unmerged, state.Unmerged) {
			changed()
		}
	}(p.Dir)
}

// Git returns what CheckGit has last found.
func (p *Folder) Git() GitState { return *cmp.Or(p.git.Load(), new(GitState)) }

// ReadCommitted reads a scene as the last commit has it, or returns nil if that lacks it. It may run on another goroutine.
func (p *Folder) ReadCommitted(ctx context.Context, name string, types *schema.Set) (*content.SceneFile, error) {
	data, err := git.Committed(ctx, p.Dir, content.ScenePath(name), maxCommitted)
	if errors.Is(err, git.ErrNotCommitted) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return content.DecodeProjectScene(types, "the last commit's "+content.ScenePath(name), data)
}
