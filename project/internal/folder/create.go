package folder

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"plinth/engine/component"
	"plinth/engine/content"
	"plinth/engine/scene"
	"plinth/project/internal/disk"
)

// Create makes a project with one empty scene, "main", in a new or empty folder.
func Create(dir string) error {
	return create(dir, content.Project{StartScene: "main"}, func(root disk.FS) error {
		return disk.Write(root, content.ScenePath("main"), disk.Bytes(content.EncodeScene(component.NewLevel().At(scene.Root), nil, nil)))
	})
}

// CreateFrom makes a copy of a project in a new or empty folder.
func CreateFrom(dir string, files fs.FS) error {
	info, err := content.ReadProject(files)
	if err != nil {
		return err
	}
	return create(dir, info, func(root disk.FS) error { return copyFiles(root, files) })
}

// CopyTo copies the project as it is on disk, without its version history, to a new or empty folder.
func (p *Folder) CopyTo(dir string) error {
	if target, err := filepath.Abs(dir); err == nil {
		if inside, err := filepath.Rel(p.Dir, target); err == nil && filepath.IsLocal(inside) {
			return fmt.Errorf("%s lies inside the project; choose a folder outside it", dir)
		}
	}
	return create(dir, p.Info, func(root disk.FS) error { return copyFiles(root, p.disk) })
}

// create writes project.json last, and takes back all that it wrote if a step fails.
func create(dir string, info content.Project, fill func(disk.FS) error) (err error) {
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	before, err := os.ReadDir(dir)
	existed, had := err == nil, map[string]bool{}
	if !existed && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for _, entry := range before {
		switch name := entry.Name(); {
		case name == content.ProjectPath:
			return fmt.Errorf("%s is already a project; open it, or choose another folder", dir)
		case name[0] != '.' && !strings.HasPrefix(name, "README") && !strings.HasPrefix(name, "LICENSE"):
			err = fmt.Errorf("%s is not empty; choose a new or an empty folder", dir)
		}
		had[entry.Name()] = true
	}
	if existed && err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	root, err := disk.Open(dir)
	if err != nil {
		return err
	}
	defer func() {
		_ = root.Close()
		if err != nil {
			takeBack(dir, had, existed)
		}
	}()
	if err := fill(root); err != nil {
		return err
	}
	if err := errors.Join(addLines(root, ".gitignore", userFolder+"/"), addLines(root, attributesFile, attributes()...)); err != nil {
		return err
	}
	info.Name = filepath.Base(absolute)
	return disk.Write(root, content.ProjectPath, disk.Bytes(info.Encode()))
}

// takeBack does what it can: the error that led here is the one to tell.
func takeBack(dir string, had map[string]bool, existed bool) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if !had[entry.Name()] {
			_ = os.RemoveAll(filepath.Join(dir, entry.Name()))
		}
	}
	if !existed {
		_ = os.Remove(dir)
	}
}

// copyFiles copies all but project.json, and replaces nothing.
func copyFiles(to disk.FS, from fs.FS) error {
	return fs.WalkDir(from, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && (name == ".git" || name == userFolder):
			return fs.SkipDir
		case entry.IsDir() || name == content.ProjectPath || name == ".git":
			return nil
		}
		if _, err := to.Lstat(name); err == nil {
			return nil
		}
		return disk.Write(to, name, disk.Copy(from, name))
	})
}
