package folder

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"

	"plinth/engine/content"
	"plinth/project/internal/disk"
)

const (
	keptVersions   = 10
	versionsFolder = userFolder + "/versions/"
	trashFolder    = userFolder + "/trash/"
	timeName       = "20060102-150405.000000"
)

var sceneSuffix = path.Base(content.ScenePath(""))

// Version is a scene's file that a save has replaced or removed.
type Version struct {
	Scene string
	Time  time.Time // when it was saved, or for one in the trash, deleted
	path  string
}

func now() string { return time.Now().UTC().Format(timeName) }

// keepVersion adds a scene's file, which is about to go, to the versions of a scene.
func (p *Folder) keepVersion(file, scene string) error {
	from, to := content.ScenePath(file), versionsFolder+scene+"/"+now()+sceneSuffix
	info, err := p.root.Lstat(from)
	if err != nil {
		return err
	}
	if err := cmp.Or(makeUserFolder(p.root), p.root.MkdirAll(path.Dir(to), 0o777)); err != nil {
		return err
	}
	if !info.Mode().IsRegular() || p.root.Link(from, to) != nil { // a link costs nothing, but not every file system has them
		if err := p.copyFile(from, to); err != nil {
			return err
		}
		_ = p.root.Chtimes(to, info.ModTime(), info.ModTime()) // it only labels the version
	}
	for i, old := range p.Versions(scene) {
		if i >= keptVersions {
			_ = p.root.Remove(old.path) // the next save tries again
		}
	}
	return nil
}

func (p *Folder) copyFile(from, to string) error {
	f, err := p.root.Open(from)
	if err != nil {
		return err
	}
	defer f.Close() //nolint:errcheck // only read
	return disk.Stream(p.root, to, func(w io.Writer) error {
		_, err := io.Copy(w, f)
		return err
	})
}

// Versions lists what a scene's file held before its last few saves, the latest first.
func (p *Folder) Versions(scene string) (versions []Version) {
	entries, _ := fs.ReadDir(p.root.FS(), versionsFolder+scene) // a scene that was never saved over has none
	for _, entry := range slices.Backward(entries) {
		if info, err := entry.Info(); err == nil && strings.HasSuffix(entry.Name(), sceneSuffix) {
			versions = append(versions, Version{scene, info.ModTime(), versionsFolder + scene + "/" + entry.Name()})
		}
	}
	return versions
}

// Trash lists the deleted scenes, the latest first.
func (p *Folder) Trash() (deleted []Version) {
	paths, _ := fs.Glob(p.root.FS(), trashFolder+"*/*"+sceneSuffix) // the pattern is sound
	prefabs, _ := fs.Glob(p.root.FS(), trashFolder+"*/"+content.PrefabPrefix+"*"+sceneSuffix)
	for _, file := range slices.Backward(slices.Sorted(slices.Values(append(paths, prefabs...)))) {
		folder, name, _ := strings.Cut(strings.TrimPrefix(file, trashFolder), "/")
		if when, err := time.Parse(timeName, folder); err == nil {
			deleted = append(deleted, Version{strings.TrimSuffix(name, sceneSuffix), when.Local(), file})
		}
	}
	return deleted
}

// ReadVersion may run on another goroutine.
func (p *Folder) ReadVersion(v Version) (*content.SceneFile, error) {
	data, err := content.ReadText(p.root.FS(), v.path)
	if err != nil {
		return nil, err
	}
	return content.DecodeProjectScene(p.types.Load(), v.path, data)
}

// TrashScene moves a scene's file, if there is one, into the user's trash. PutBack moves it back, unless another has taken its name.
func (p *Folder) TrashScene(name string) (putBack func() error, err error) {
	from, folder := content.ScenePath(name), trashFolder+now()
	if p.lacks(from) {
		return func() error { return nil }, nil
	}
	to := folder + "/" + name + sceneSuffix
	if err = p.Claim(); err == nil {
		err = cmp.Or(makeUserFolder(p.root), p.root.MkdirAll(path.Dir(to), 0o777))
	}
	if err == nil {
		err = p.root.Rename(from, to)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot move %s to the trash: %w", from, err)
	}
	return func() error {
		if !p.lacks(from) {
			return fmt.Errorf("%s is taken, so the file that was there stays in the trash", from)
		}
		return p.root.Rename(to, from)
	}, nil
}

func (p *Folder) lacks(file string) bool {
	_, err := p.root.Lstat(file)
	return errors.Is(err, fs.ErrNotExist)
}

// RetireScene removes the file of a scene that has been saved under another name, and makes it a version of that.
func (p *Folder) RetireScene(old, successor string) error {
	_ = p.root.Rename(versionsFolder+old, versionsFolder+successor) // it may have none, or the successor some of its own
	if err := p.keepVersion(old, successor); err != nil {
		_, err = p.TrashScene(old)
		return err
	}
	return p.root.Remove(content.ScenePath(old))
}
