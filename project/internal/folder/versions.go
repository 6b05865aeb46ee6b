package folder

import (
	"io/fs"
	"path"
	"runtime"
	"slices"
	"strings"
	"time"

	"plinth/engine/content"
	"plinth/project/internal/disk"
)

const (
	keptVersions   = 10
	versionsFolder = userFolder + "/versions/"
	// otherVersions holds those of the files that are no scenes, by path.
	otherVersions = userFolder + "/file-versions/"
	timeName      = "20060102-150405.000000"
)

var sceneSuffix = path.Base(content.ScenePath(""))

// Version is a document's file that a save has replaced or removed.
type Version struct {
	File  string    // the document's path
	Scene string    // its name, if it is a scene or a prefab
	Time  time.Time // when it was saved, or for one in the trash, deleted
	Kept  string    // the path at which it lies now
}

// now names the present moment, and returns only once that has passed, so that no two names are alike however coarse the clock is.
func now() string {
	name := time.Now().UTC().Format(timeName)
	for time.Now().UTC().Format(timeName) == name {
		runtime.Gosched()
	}
	return name
}

// versionsOf returns the folder that has a document's versions, and how their names end.
func versionsOf(file string) (dir, suffix string) {
	if name := content.SceneName(file); name != "" {
		return versionsFolder + name, sceneSuffix
	}
	return otherVersions + file, ".json"
}

// NewVersion returns the path at which to keep what a document's file holds now.
func NewVersion(file string) string {
	dir, suffix := versionsOf(file)
	return dir + "/" + now() + suffix
}

// Versions lists what a document's file held before its last few saves, the latest first.
func (p *Folder) Versions(file string) (versions []Version) {
	dir, suffix := versionsOf(file)
	entries, _ := p.disk.ReadDir(dir) // a file that was never saved over has none
	for _, entry := range slices.Backward(entries) {
		if info, err := entry.Info(); err == nil && strings.HasSuffix(entry.Name(), suffix) && !entry.IsDir() {
			versions = append(versions, Version{file, content.SceneName(file), info.ModTime(), dir + "/" + entry.Name()})
		}
	}
	return versions
}

// VersionedFiles lists the files that have versions and are no scenes or prefabs, sorted.
func (p *Folder) VersionedFiles() (files []string) {
	_ = fs.WalkDir(p.disk, path.Clean(otherVersions), func(name string, entry fs.DirEntry, err error) error { // there may be none
		if err == nil && !entry.IsDir() {
			files = append(files, strings.TrimPrefix(path.Dir(name), otherVersions))
		}
		return nil
	})
	slices.Sort(files)
	return slices.Compact(files)
}

// TrimVersions removes all but the last few.
func (p *Folder) TrimVersions(file string) {
	versions := p.Versions(file)
	for _, old := range versions[min(keptVersions, len(versions)):] {
		_ = p.disk.Remove(old.Kept) // the next save tries again
	}
}

// MoveVersions hands the versions of documents that have been renamed, by old path, to their new paths. Two may swap.
func (p *Folder) MoveVersions(renamed map[string]string) {
	var versions []Version
	for old := range renamed {
		versions = append(versions, p.Versions(old)...)
	}
	for _, v := range versions {
		dir, _ := versionsOf(renamed[v.File])
		if disk.MakeFolder(p.disk, dir) == nil {
			_ = p.disk.Rename(v.Kept, dir+"/"+path.Base(v.Kept)) // or it stays under the old name
		}
	}
}
