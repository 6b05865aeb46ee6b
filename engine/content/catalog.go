package content

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"plinth/engine/asset"
)

const (
	// AssetFolder holds a project's assets.
	AssetFolder = "assets"
	// MetaSuffix makes the name of a file's .meta.
	MetaSuffix = ".meta"
)

// Catalog is the files under a project's assets folder at one time, each with the ID that
// it is known by, whatever a file manager has done to it. It does not change, and making it writes nothing.
type Catalog struct {
	Entries  []*Entry // in the order of a walk
	Folders  []string // without the assets folder itself
	Orphans  []string // the paths that have a .meta and no file, sorted
	Warnings []string

	fsys   fs.FS
	byPath map[string]*Entry
	byID   map[asset.ID]*Entry
	left   map[string]asset.ID // the paths that files have been seen to leave
	traced sync.Map            // what Trace has found, by path
}

// Entry is an asset, or another file that one may use.
type Entry struct {
	Path string
	Meta Meta // as it should be, but for a Hash that is empty or out of date
	// MetaOf is the path that Meta was found for: Path, or where the file was before it was
	// moved without its .meta. It is empty if Meta is new, as for a copy.
	MetaOf string
	Moved  bool // it has come to this path without its .meta
	Broken bool // it has a .meta that cannot be read
	// Edited says that the file may have been saved since its Hash was taken.
	Edited bool

	stamp, metaStamp stamp
	stored           Meta   // as the file beside it has it
	digest           Digest // of its content, if that was needed
}

// Kind is empty for a file that is no asset.
func (e *Entry) Kind() asset.Kind { return KindOf(e.Path) }

// ReadCatalog may be given the catalog before, which spares it reading and tells it more of what was moved or copied.
func ReadCatalog(fsys fs.FS, before *Catalog) *Catalog {
	c := &Catalog{fsys: fsys, byPath: map[string]*Entry{}, byID: map[asset.ID]*Entry{}}
	if before == nil {
		before = new(Catalog)
	}
	metas := map[string]stamp{}                                                               // by the path of the file that each is for
	_ = fs.WalkDir(fsys, AssetFolder, func(name string, entry fs.DirEntry, err error) error { // errors become warnings
		switch owner, isMeta := strings.CutSuffix(name, MetaSuffix); {
		case err != nil:
			if !errors.Is(err, fs.ErrNotExist) {
				c.Warnings = append(c.Warnings, err.Error())
			}
		case hidden(entry.Name()) && entry.IsDir():
			return fs.SkipDir
		case hidden(entry.Name()) || name == AssetFolder:
		case entry.IsDir():
			c.Folders = append(c.Folders, name)
		case isMeta:
			metas[owner] = stampOfEntry(fsys, name, entry)
		default:
			e := &Entry{Path: name, stamp: stampOfEntry(fsys, name, entry)}
			c.Entries, c.byPath[name] = append(c.Entries, e), e
		}
		return nil
	})
	for _, e := range c.Entries {
		e.metaStamp = metas[e.Path]
		delete(metas, e.Path)
		c.readMeta(e, before.byPath[e.Path])
	}
	c.Orphans = slices.Sorted(maps.Keys(metas))
	identify(c, before)
	c.recordMoves(before)
	return c
}

func stampOfEntry(fsys fs.FS, name string, entry fs.DirEntry) stamp {
	if info, err := entry.Info(); err == nil && info.Mode().IsRegular() {
		return stamp{info}
	}
	return stampOf(fsys, name)
}

func (c *Catalog) readMeta(e, old *Entry) {
	if old != nil && old.stamp.same(e.stamp) {
		e.digest = old.digest
	}
	if e.metaStamp.info == nil || e.stamp.info == nil {
		return
	}
	e.Edited = e.stamp.info.ModTime().After(e.metaStamp.info.ModTime())
	if old != nil && old.stored.ID != "" && old.metaStamp.same(e.metaStamp) {
		e.stored, e.Edited = old.stored, e.Edited || old.Edited || !old.stamp.same(e.stamp)
		return
	}
	var err error
	if e.stored, err = ReadMeta(c.fsys, e.Path); err != nil {
		e.Broken = true
		if e.Kind() != "" {
			c.Warnings = append(c.Warnings, err.Error())
		}
	}
}

func hidden(name string) bool { return strings.HasPrefix(name, ".") }

// files lists the assets.
func (c *Catalog) files() (files []asset.File) {
	for _, e := range c.Entries {
		if kind := e.Kind(); kind != "" {
			files = append(files, asset.File{ID: e.Meta.ID, Path: e.Path, Kind: kind, Document: DocumentKindOf(kind) != nil})
		}
	}
	return files
}

// Same reports whether nothing has changed between two catalogs.
func (c *Catalog) Same(other *Catalog) bool {
	return slices.Equal(c.Folders, other.Folders) && slices.Equal(c.Orphans, other.Orphans) &&
		slices.EqualFunc(c.Entries, other.Entries, func(a, b *Entry) bool {
			return a.Path == b.Path && a.Meta.ID == b.Meta.ID && a.stamp.same(b.stamp) && a.metaStamp.same(b.metaStamp)
		})
}

// Fingerprint changes whenever a file, its .meta or a file that it may use does. It reads nothing.
func (c *Catalog) Fingerprint(e *Entry) string {
	sum := sha256.New()
	add := func(e *Entry) {
		if e != nil && e.stamp.info != nil {
			_, _ = fmt.Fprintln(sum, e.stamp.info.Size(), e.stamp.info.ModTime().UnixNano(), e.Meta.Settings) // a hash does not fail
		}
	}
	add(e)
	links := e.Meta.Links()
	for _, from := range slices.Sorted(maps.Keys(links)) {
		add(c.byID[links[from]])
	}
	if e.Kind() == asset.ModelKind && (e.Edited || e.Meta.Hash == "" || links == nil && !strings.EqualFold(path.Ext(e.Path), ".glb")) { // its links may not be all
		folder := path.Dir(e.Path) + "/"
		for _, other := range c.Entries {
			if strings.HasPrefix(other.Path, folder) && other.Kind() != asset.ModelKind {
				add(other)
			}
		}
	}
	return hex.EncodeToString(sum.Sum(nil))
}

// At returns the file at a path, or nil.
func (c *Catalog) At(path string) *Entry { return c.byPath[path] }

// WithID returns the file that has an ID, or nil.
func (c *Catalog) WithID(id asset.ID) *Entry { return c.byID[id] }
