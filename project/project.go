// Package project is a project's folder on disk, as a plugin or a tool sees it: creating and
// opening it, and what can be read there. Scenes and assets are changed through package edit.
package project

import (
	"context"
	"embed"
	"io/fs"
	"log/slog"
	"os"

	"plinth/engine/content"
	"plinth/project/internal/folder"
)

//go:embed sample
var sample embed.FS

// Create makes a project with one empty scene, "main", in a new or empty folder.
func Create(dir string) error { return folder.Create(dir) }

// CreateSample makes a copy of the sample project in a new or empty folder.
func CreateSample(dir string) error {
	files, err := fs.Sub(sample, "sample")
	if err != nil {
		return err
	}
	return folder.CreateFrom(dir, files)
}

// Project is an open project. Dir is its absolute path, Info what its project.json says, and Assets its library.
type Project folder.Folder

func (p *Project) folder() *folder.Folder { return (*folder.Folder)(p) }

// Open opens a project by its folder or its project.json. It takes no lock.
func Open(path string, log *slog.Logger) (*Project, error) {
	f, err := folder.Open(path, log)
	return (*Project)(f), err
}

// OpenRoot fails as Open does, but only opens the folder, which is all that the engine needs.
func OpenRoot(path string) (*os.Root, error) { return folder.OpenRoot(path) }

// Close lets go of the folder. It saves nothing.
func (p *Project) Close() { p.folder().Close() }

// Files is the project's folder, for reading on any goroutine.
func (p *Project) Files() fs.FS { return p.folder().Files() }

// Catalog returns the files under assets/, as the last scan saw them.
func (p *Project) Catalog() *content.Catalog { return p.folder().Catalog() }

// Watch calls changed, on a goroutine of its own, with the slash paths of the files
// that have changed in the project, until it is closed. Hidden files and folders do not count.
func (p *Project) Watch(changed func(paths []string)) error { return p.folder().Watch(changed) }

// Version is a file that a save has replaced or removed.
type Version = folder.Version

// Trash lists the deleted scenes, the latest first.
func (p *Project) Trash() []Version { return p.folder().DeletedScenes() }

// ReadUserFile reads one of this user's own files in the project.
func (p *Project) ReadUserFile(name string) ([]byte, error) { return p.folder().ReadUserFile(name) }

// WriteUserFile writes one of this user's own files, where git does not see it. In a read-only project it does nothing.
func (p *Project) WriteUserFile(name string, data []byte) error {
	return p.folder().WriteUserFile(name, data)
}

// SetupGit makes the project's repository merge and compare its files with this program.
// If it is in none and create is set, its folder becomes one.
func (p *Project) SetupGit(ctx context.Context, create bool) error {
	return p.folder().SetupGit(ctx, create)
}

// UpdateGit brings a clone in which an earlier Plinth was set up to what SetupGit does now. It changes no file that git tracks.
func (p *Project) UpdateGit(ctx context.Context) error { return p.folder().UpdateGit(ctx) }

// GitState is what is wrong with the repository that a project lies in.
type GitState = folder.GitState

// AskGit runs git, unless the project is in no repository.
func (p *Project) AskGit(ctx context.Context) GitState { return p.folder().AskGit(ctx) }

// CheckGit is UpdateGit and then AskGit, on a goroutine of its own. It calls changed there if what Git returns has changed.
func (p *Project) CheckGit(changed func()) { p.folder().CheckGit(changed) }

// Git returns what CheckGit has last found.
func (p *Project) Git() GitState { return p.folder().Git() }

// WillBeDrawn makes it decode images as it loads them, so that no frame has to.
func (p *Project) WillBeDrawn() { p.folder().WillBeDrawn() }
