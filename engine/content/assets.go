package content

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"plinth/engine/asset"
)

// NewLibrary returns a library that loads a project's assets, and tells warn
// what they lack. Give it the result of [ScanAssets].
func NewLibrary(fsys fs.FS, warn func(string)) *asset.Library {
	r := &assetReader{fsys: fsys}
	r.Rescan()
	return asset.Open(r, warn)
}

// ScanAssets lists a project's assets; see [Catalog].
func ScanAssets(fsys fs.FS) (files []asset.File, warnings []string) {
	c := ReadCatalog(fsys, nil)
	return c.Files(), c.Warnings
}

type assetReader struct {
	fsys    fs.FS
	catalog atomic.Pointer[func() *Catalog] // read only once a model's files turn out to have moved
}

func (r *assetReader) Rescan() {
	r.catalog.Store(new(sync.OnceValue(func() *Catalog { return ReadCatalog(r.fsys, nil) })))
}

func (r *assetReader) Read(f asset.File, before asset.Reading) asset.Reading {
	t := newTracer(r.fsys)
	reading := asset.Reading{Changed: t.changed}
	var value any
	switch f.Kind {
	case asset.ModelKind:
		return r.readModel(t, f.Path, before)
	case asset.ImageKind:
		value, reading.Err = ReadTexture(t, f.Path)
	case asset.ShaderKind:
		value, reading.Err = ReadShader(t, f.Path)
	default:
		reading.Err = fmt.Errorf("%s is no asset", f.Path)
	}
	if reading.Err == nil {
		reading.Value = value
	}
	return reading
}

func (r *assetReader) readModel(t *tracer, name string, before asset.Reading) asset.Reading {
	l := newLinked(t, r.fsys, name, func() *Catalog { return (*r.catalog.Load())() })
	file, err := ReadModel(l, name)
	if err == nil && len(file.Warnings) == 0 {
		t.ignoreFolders()
	}
	reading := asset.Reading{Err: err, Changed: func() []string { return append(t.changed(), l.found()...) }}
	if err == nil {
		reading.Err = newDamage(name, file.Warnings, before)
	}
	if reading.Err == nil {
		file.Model.Warnings, reading.Value = file.Warnings, file.Model
	}
	return reading
}

// newDamage makes an error of a warning that a changed texture or MTL has brought, since that may be half written.
func newDamage(name string, warnings []string, before asset.Reading) error {
	old, ok := before.Value.(*asset.Model)
	if !ok || len(warnings) <= len(old.Warnings) {
		return nil
	}
	changed := before.Changed()
	for _, warning := range warnings {
		about := strings.ToLower(strings.TrimPrefix(warning, name))
		names := func(file string) bool {
			return file != name && strings.Contains(about, strings.ToLower(path.Base(file)))
		}
		if !slices.Contains(old.Warnings, warning) && (!slices.Contains(changed, name) || slices.ContainsFunc(changed, names)) {
			return errors.New(warning)
		}
	}
	return nil
}
