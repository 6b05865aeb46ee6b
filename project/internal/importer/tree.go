package importer

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"plinth/engine/content"
)

// tree is the project as it will be after the import. It ignores letter case and Unicode form,
// as some of the file systems that the project is cloned to will.
type tree struct {
	disk      fs.FS
	dir       string
	assetsDir string // which may not exist yet
	root      entry
	trial     []func() // undoes what has been put since the last keep
}

// entry is a file or a folder, on disk or planned.
type entry struct {
	path     string      // in the project, as it is or will be spelled
	kind     fs.FileMode // the type bits
	planned  bool
	from     string              // where a file's bytes are now, if not at path: it is planned, or a pointer
	digest   content.Digest      // zero until it is needed
	children map[string][]*entry // by folded name; nil until listed
}

func newTree(disk fs.FS, dir string) (*tree, error) {
	t := &tree{disk: disk, dir: dir, assetsDir: filepath.Join(dir, assetsFolder), root: entry{path: ".", kind: fs.ModeDir}}
	assets := &entry{path: assetsFolder, kind: fs.ModeDir}
	t.root.children = map[string][]*entry{assetsFolder: {assets}}
	if info, err := fs.Lstat(disk, assetsFolder); err == nil && !info.IsDir() {
		return nil, fmt.Errorf("%s is a file or a link; make it a folder", t.assetsDir)
	}
	if _, err := fs.ReadDir(disk, assetsFolder); errors.Is(err, fs.ErrNotExist) {
		assets.planned = true
	} else if err != nil {
		return nil, fmt.Errorf("cannot open the project: %w", err)
	}
	return t, nil
}

// child prefers the exact spelling, where a folder has several.
func (t *tree) child(folder *entry, name string) *entry {
	if folder.children == nil {
		folder.children = map[string][]*entry{}
		if folder.kind.IsDir() && !folder.planned {
			listed, err := fs.ReadDir(t.disk, folder.path)
			if err != nil {
				folder.kind = fs.ModeIrregular // nothing can be put in it
			}
			for _, item := range listed {
				e := &entry{path: path.Join(folder.path, item.Name()), kind: item.Type()}
				folder.children[fold(item.Name())] = append(folder.children[fold(item.Name())], e)
			}
		}
	}
	alike := folder.children[fold(name)]
	if len(alike) == 0 {
		return nil
	}
	return alike[max(0, slices.IndexFunc(alike, func(e *entry) bool { return path.Base(e.path) == name }))]
}

func (t *tree) find(name string) *entry {
	e := &t.root
	for part := range strings.SplitSeq(name, "/") {
		e = t.child(e, part)
		if e == nil {
			return nil
		}
	}
	return e
}

// put returns the entry that holds f at name, planning one if the name is free.
// It returns nil if something else is in the way.
func (t *tree) put(ctx context.Context, name string, f file) *entry {
	folder := &t.root
	for part := range strings.SplitSeq(path.Dir(name), "/") {
		next := t.child(folder, part)
		if !folder.kind.IsDir() {
			return nil
		}
		if next == nil {
			next = t.add(folder, part, entry{kind: fs.ModeDir})
		}
		folder = next
	}
	base := path.Base(name)
	switch e := t.child(folder, base); {
	case !folder.kind.IsDir():
		return nil
	case e != nil:
		if !t.digest(ctx, e).Same(f.digest) {
			return nil
		}
		if e.digest.Pointer() && !f.digest.Pointer() {
			e.from = f.from
		}
		return e
	case !t.metaAllows(folder, base, f.digest):
		return nil
	}
	return t.add(folder, base, entry{from: f.from, digest: f.digest})
}

// digest is zero, and so the same as no other, for what cannot be read.
func (t *tree) digest(ctx context.Context, e *entry) content.Digest {
	if e.digest == (content.Digest{}) && e.kind.IsRegular() {
		f, _ := hashFile(ctx, e.path, filepath.Join(t.dir, filepath.FromSlash(e.path)))
		e.digest = f.digest
	}
	return e.digest
}

// metaAllows keeps a new file from taking over the ID of a deleted one, unless
// it is that file come back.
func (t *tree) metaAllows(folder *entry, base string, digest content.Digest) bool {
	if t.child(folder, base+metaSuffix) == nil {
		return true
	}
	meta, err := content.ReadMeta(t.disk, path.Join(folder.path, base))
	return err == nil && digest.Matches(meta.Hash)
}

func (t *tree) add(folder *entry, name string, e entry) *entry {
	e.path, e.planned = path.Join(folder.path, name), true
	folder.children[fold(name)] = []*entry{&e}
	t.trial = append(t.trial, func() { delete(folder.children, fold(name)) })
	return &e
}

func (t *tree) keep() { t.trial = nil }

func (t *tree) revert() {
	for _, undo := range t.trial {
		undo()
	}
	t.trial = nil
}

// Open serves the files under the assets folder, so that models can be read
// before they are copied.
func (t *tree) Open(name string) (fs.File, error) {
	switch e := t.find(name); {
	case e == nil || !e.kind.IsRegular():
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	case e.from != "":
		return os.Open(e.from)
	default:
		return t.disk.Open(e.path)
	}
}
