package folder

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"slices"
	"time"

	"plinth/engine/asset"
	"plinth/engine/content"
	"plinth/project/internal/disk"
)

// Catalog returns the files under assets/, as the last scan saw them.
func (p *Folder) Catalog() *content.Catalog { return p.source.Catalog() }

// ScanAssets reads the list of assets again, and reports whether any file has changed.
func (p *Folder) ScanAssets() bool { return p.source.Scan() }

// FollowMoves writes a .meta beside each file that has been moved without its own; call ScanAssets afterwards.
func (p *Folder) FollowMoves() (moved bool, err error) {
	for _, e := range p.Catalog().Entries {
		if e.Moved && !e.Broken {
			moved, err = true, errors.Join(err, p.writeMeta(e, e.Meta))
		}
	}
	return moved, err
}

func (p *Folder) writeMeta(e *content.Entry, meta content.Meta) error {
	name := e.Path + content.MetaSuffix
	old, _ := p.disk.Stat(name) // there may be none
	if err := disk.CheckWritable(name, old); err != nil {
		return err
	}
	err := disk.Write(p.disk, name, disk.Bytes(meta.Encode()))
	if err == nil && e.MetaOf != "" && e.MetaOf != e.Path {
		err = p.disk.Remove(e.MetaOf + content.MetaSuffix)
	}
	return err
}

// UpdateMetas brings the .meta files up to date: each asset gets its own ID and its present hash, and each model that is
// new, has changed or is taken by relink, the IDs of the files that it uses. A .meta without a file, which nothing
// names, goes to the trash. It may run on another goroutine; call ScanAssets afterwards.
func (p *Folder) UpdateMetas(ctx context.Context, relink func(*content.Entry) bool, progress func(done, total int)) error {
	t := metaUpdater{Folder: p, catalog: p.Catalog(), metas: map[*content.Entry]content.Meta{}}
	for i, e := range t.catalog.Entries {
		progress(i, len(t.catalog.Entries))
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if e.Kind() != "" || e.MetaOf != "" || e.Meta.Hash != "" {
			t.review(e, relink != nil && relink(e))
		}
	}
	var failures []error
	for e, meta := range t.metas {
		if meta != e.Meta || e.MetaOf != e.Path {
			failures = append(failures, p.writeMeta(e, meta))
		} else if e.Edited {
			_ = p.disk.SetTime(e.Path+content.MetaSuffix, time.Now()) // it only spares hashing the file again
		}
	}
	return errors.Join(append(failures, t.sweep())...)
}

// metaUpdater works out every .meta before any is written, since reading a model goes by those that are there.
type metaUpdater struct {
	*Folder
	catalog *content.Catalog
	metas   map[*content.Entry]content.Meta
}

func (t *metaUpdater) review(e *content.Entry, relink bool) {
	fresh := e.MetaOf == "" || e.Meta.Hash == ""
	if _, done := t.metas[e]; done || e.Broken || !relink && !fresh && !e.Edited && e.MetaOf == e.Path {
		return
	}
	meta := e.Meta
	hash, err := content.HashFile(t.disk, e.Path)
	if err != nil { // loading it says why
		return
	}
	if e.Kind() == asset.ModelKind && (relink || fresh || hash != meta.Hash) {
		meta = meta.WithLinks(t.links(e))
	}
	meta.Hash = hash
	t.metas[e] = meta
}

func (t *metaUpdater) links(model *content.Entry) content.Links {
	places, whole := t.catalog.ModelFiles(model.Path)
	links := content.Links{}
	if !whole {
		maps.Copy(links, model.Meta.Links())
	}
	for from, place := range places {
		if used := t.catalog.At(place); used != nil && !used.Broken && used.Kind() != asset.ModelKind {
			links[from] = used.Meta.ID
			t.review(used, false)
		}
	}
	return links
}

// sweep keeps the .meta of a file that is missed, so that it is known again wherever it turns up.
func (t *metaUpdater) sweep() error {
	if len(t.catalog.Orphans) == 0 {
		return nil
	}
	wanted := t.catalog.PathsInScenes()
	for _, e := range t.catalog.Entries {
		for from, id := range e.Meta.Links() {
			wanted[id] = from
		}
	}
	var strays []string
	for _, owner := range t.catalog.Orphans {
		meta, err := content.ReadMeta(t.disk, owner)
		_, missed := wanted[meta.ID]
		adopted := slices.ContainsFunc(t.catalog.Entries, func(e *content.Entry) bool { return e.MetaOf == owner })
		if err == nil && !adopted && t.lacks(owner) && (!missed || t.catalog.WithID(meta.ID) != nil) {
			strays = append(strays, owner+content.MetaSuffix)
		}
	}
	if strays == nil {
		return nil
	}
	trash := NewTrash()
	return t.Commit(func(c *disk.Commit) (err error) {
		for _, name := range strays {
			err = errors.Join(err, c.Move(name, trash.Place(name), 0))
		}
		return err
	}, nil)
}

// Files is the project's folder, for reading on any goroutine.
func (p *Folder) Files() fs.FS { return files{p} }
