package folder

import (
	"io/fs"
	"slices"
	"strings"
	"time"

	"plinth/engine/content"
)

const trashFolder = userFolder + "/trash/"

// Trash is a folder for what one deletion removes. It is made when something goes there.
type Trash string

// NewTrash returns one that no other deletion has.
func NewTrash() Trash { return Trash(trashFolder + now()) }

// Place returns where a file or a folder of the project lies in it.
func (t Trash) Place(file string) string {
	if name := content.SceneName(file); name != "" {
		file = name + sceneSuffix
	}
	return string(t) + "/" + file
}

// InTrash reports whether a path is in any Trash.
func InTrash(path string) bool { return strings.HasPrefix(path, trashFolder) }

// DeletedScenes lists the scenes and prefabs in the trash, the latest first.
func (p *Folder) DeletedScenes() (deleted []Version) {
	paths, _ := fs.Glob(p.disk, trashFolder+"*/*"+sceneSuffix) // the pattern is sound
	prefabs, _ := fs.Glob(p.disk, trashFolder+"*/"+content.PrefabPrefix+"*"+sceneSuffix)
	for _, file := range slices.Backward(slices.Sorted(slices.Values(append(paths, prefabs...)))) {
		folder, name, _ := strings.Cut(strings.TrimPrefix(file, trashFolder), "/")
		name = strings.TrimSuffix(name, sceneSuffix)
		if when, err := time.Parse(timeName, folder); err == nil {
			deleted = append(deleted, Version{content.ScenePath(name), name, when.Local(), file})
		}
	}
	return deleted
}
