package content

import (
	"io/fs"
	"maps"
	"strings"

	"plinth/engine/asset"
	"plinth/internal/spelling"
)

func (c *Catalog) recordMoves(before *Catalog) {
	c.left = map[string]asset.ID{}
	maps.Copy(c.left, before.left)
	for _, old := range before.Entries {
		if c.byPath[old.Path] == nil {
			c.left[old.Path] = old.Meta.ID
		}
	}
}

// Trace returns the ID of the file that has been moved away from a path, or has it in another letter case or Unicode form; or "".
func (c *Catalog) Trace(old string) asset.ID {
	if id := c.left[old]; old == "" || c.byID[id] != nil {
		return id
	} else if id, known := c.traced.Load(old); known {
		return id.(asset.ID)
	}
	var id asset.ID
	for _, e := range c.Entries {
		if e.MetaOf == old || e.Meta.madeFor(old) {
			id = e.Meta.ID
		} else if id == "" && spelling.Same(e.Path, old) {
			id = e.Meta.ID
		}
	}
	c.traced.Store(old, id)
	return id
}

// madeFor reports whether the ID was made for that path.
func (m Meta) madeFor(path string) bool {
	return m.ID == AssetID(path, m.Hash) || m.ID == AssetID(path, "")
}

// withMovedMetas is a project's files, in which each has the .meta that it was moved away from.
type withMovedMetas struct {
	fsys    fs.FS
	catalog func() *Catalog
}

func (r withMovedMetas) Open(name string) (fs.File, error)     { return r.fsys.Open(r.place(name)) }
func (r withMovedMetas) Stat(name string) (fs.FileInfo, error) { return fs.Stat(r.fsys, r.place(name)) }

func (r withMovedMetas) place(name string) string {
	if owner, isMeta := strings.CutSuffix(name, MetaSuffix); isMeta {
		if e := r.catalog().At(owner); e != nil && e.MetaOf != "" {
			return e.MetaOf + MetaSuffix
		}
	}
	return name
}
