package content

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync/atomic"

	"plinth/engine/asset"
	"plinth/engine/job"
	"plinth/internal/spelling"
)

// Assets is a library that loads from a project's files. It belongs to one goroutine.
type Assets struct {
	*asset.Library
	reader *assetReader
	warn   func(string)
}

// OpenAssets lists a project's assets, and tells warn what is wrong with them. It loads none yet.
func OpenAssets(fsys fs.FS, warn func(string)) *Assets {
	r := &assetReader{fsys: fsys}
	r.catalog.Store(new(Catalog))
	a := &Assets{Library: asset.Open(r, warn), reader: r, warn: warn}
	a.Cache = job.Cache{Files: fsys}
	a.Scan()
	return a
}

// WillBeDrawn makes it decode images as it loads them, so that no frame has to.
func (a *Assets) WillBeDrawn() { a.reader.drawn.Store(true) }

// Catalog returns the files as they were last seen.
func (a *Assets) Catalog() *Catalog { return a.reader.catalog.Load() }

// Scan looks at the files again, and begins to reload the assets that have changed. It reports whether any file has.
func (a *Assets) Scan() bool { return a.Take(ReadCatalog(a.reader.fsys, a.Catalog())) }

// Take is Scan with a catalog that has been read already.
func (a *Assets) Take(c *Catalog) bool {
	before := a.reader.catalog.Swap(c)
	for _, warning := range c.Warnings {
		if !slices.Contains(before.Warnings, warning) {
			a.warn(warning)
		}
	}
	if c.Same(before) {
		return false
	}
	a.SetFiles(c.files())
	return true
}

type assetReader struct {
	fsys    fs.FS
	catalog atomic.Pointer[Catalog]
	drawn   atomic.Bool
}

func (r *assetReader) Trace(path string) asset.ID { return r.catalog.Load().Trace(path) }

func (r *assetReader) files() fs.FS { return withMovedMetas{r.fsys, r.catalog.Load} }

func (r *assetReader) Read(f asset.File, before asset.Reading) asset.Reading {
	t := newTracer(r.files())
	if f.Kind == asset.ModelKind {
		return r.readModel(t, f.Path, before)
	}
	kind := assetKindOf(f.Kind)
	if kind == nil {
		return asset.Reading{Err: fmt.Errorf("%s is no asset", f.Path), Changed: t.changed}
	}
	value, err := kind.read(t, f.Path, job.Cache{Files: r.fsys})
	if err == nil && r.drawn.Load() {
		err = prepareImages(f.Path, value, job.Cache{Files: r.fsys})
	}
	if err != nil {
		return asset.Reading{Err: err, Changed: t.changed}
	}
	if file, ok := value.(*DocumentFile); ok {
		seen := map[asset.ID]string{}
		file.kind.Type.Assets(file.Data, func(id asset.ID) { seen[id] = file.Assets[id] })
		return asset.Reading{Value: file.Data, Seen: seen, Changed: t.changed}
	}
	return asset.Reading{Value: value, Changed: t.changed}
}

func (r *assetReader) readModel(t *dependencyRecorder, name string, before asset.Reading) asset.Reading {
	l := newLinked(t, r.files(), name, r.catalog.Load)
	file, err := loadModel(l, name, job.Cache{Files: r.fsys})
	if err == nil && r.drawn.Load() {
		err = prepareImages(name, file, job.Cache{Files: r.fsys})
	}
	if err == nil && len(file.Warnings) == 0 {
		t.ignoreFolders()
	}
	reading := asset.Reading{Err: err, Changed: func() []string { return append(t.changed(), l.found()...) }}
	if err == nil {
		reading.Err = newDamage(name, file, before)
	}
	if reading.Err == nil {
		file.Model.BuildTrees()
		file.Model.Warnings, reading.Value = file.Warnings, file.Model
	}
	return reading
}

// newDamage makes an error of a warning that a changed texture or MTL has brought, or of an OBJ cut short, since those may be half written.
func newDamage(name string, now *ModelFile, before asset.Reading) error {
	old, ok := before.Value.(*asset.Model)
	if !ok || len(now.Warnings) <= len(old.Warnings) {
		return nil
	}
	changed := before.Changed()
	suspect := now.Warnings
	if slices.Contains(changed, name) { // its author may mean the other warnings
		suspect = nil
		for _, file := range slices.Sorted(maps.Keys(now.Model.Damaged)) {
			base := path.Base(strings.ReplaceAll(file, `\`, "/"))
			if slices.ContainsFunc(changed, func(other string) bool { return spelling.Same(path.Base(other), base) }) {
				suspect = append(suspect, now.Model.Damaged[file])
			}
		}
	}
	for _, warning := range suspect {
		if !slices.Contains(old.Warnings, warning) {
			return errors.New(warning)
		}
	}
	return nil
}
