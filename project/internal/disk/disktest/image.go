package disktest

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// node is a file or a folder, as it is and as it was when it was last synced.
type node struct {
	content, durableContent string
	entries, durableEntries map[string]*node // nil for a file
	tied                    []*node          // the folders at the other end of its renames, which are never half durable
}

func newFolder() *node { return &node{entries: map[string]*node{}, durableEntries: map[string]*node{}} }

func load(fsys fs.FS, dir string) (*node, error) {
	folder := newFolder()
	entries, err := fs.ReadDir(fsys, dir)
	for i := 0; i < len(entries) && err == nil; i++ {
		name := entries[i].Name()
		if entries[i].IsDir() {
			folder.entries[name], err = load(fsys, path.Join(dir, name))
			continue
		}
		var data []byte
		data, err = fs.ReadFile(fsys, path.Join(dir, name))
		folder.entries[name] = &node{content: string(data), durableContent: string(data)}
	}
	folder.sync()
	return folder, err
}

func (n *node) sync() {
	tied := n.tied
	n.durableEntries, n.tied = maps.Clone(n.entries), nil
	for _, other := range tied {
		if slices.Contains(other.tied, n) {
			other.sync()
		}
	}
}

func (f *FS) find(name string) *node {
	if name == "." {
		return f.root
	}
	return f.find(path.Dir(name)).entries[path.Base(name)]
}

func (f *FS) put(name string, n *node) { f.find(path.Dir(name)).entries[path.Base(name)] = n }

// loss is what a crash costs of all that has not been synced.
type loss int

const (
	nothingLost loss = iota // as when a process is killed
	contentLost             // the names have reached the disk, and the content has not
	allLost
)

func (n *node) addTo(image Image, name string, lost loss) {
	content, entries := n.content, n.entries
	if lost >= contentLost {
		content = n.durableContent
	}
	if lost == allLost {
		entries = n.durableEntries
	}
	if n.entries == nil {
		image[name] = content
		return
	}
	image[name+"/"] = ""
	for base, child := range entries {
		child.addTo(image, path.Join(name, base), lost)
	}
}

// Image is the content of each file in a folder, by path. The paths of folders end in a slash.
type Image map[string]string

func (image Image) key() string {
	sum := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(image)) {
		_, _ = fmt.Fprintln(sum, name, len(image[name]), image[name]) // a hash does not fail
	}
	return string(sum.Sum(nil))
}

// Restore writes the image into an empty folder.
func (image Image) Restore(dir string) error {
	for _, name := range slices.Sorted(maps.Keys(image)) {
		var err error
		if strings.HasSuffix(name, "/") {
			err = os.MkdirAll(filepath.Join(dir, name), 0o777)
		} else {
			err = os.WriteFile(filepath.Join(dir, name), []byte(image[name]), 0o666)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Visible reads a folder, without the hidden files and folders at its top.
func Visible(dir string) (Image, error) {
	root, err := load(os.DirFS(dir), ".")
	if err != nil {
		return nil, err
	}
	image := Image{}
	for name, child := range root.entries {
		if !strings.HasPrefix(name, ".") {
			child.addTo(image, name, nothingLost)
		}
	}
	return image, nil
}
