package edit

import (
	"context"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"plinth/engine/asset"
	"plinth/engine/content"
	"plinth/engine/prefab"
	"plinth/engine/scene"
	"plinth/project/internal/merge"
)

// Use is an entity or a file that names an asset.
type Use struct {
	File   string // of a scene, a prefab, a model or a definition
	Scene  string // its name, if that is a scene or a prefab
	Entity scene.ID
	Title  string // the entity's path; empty if it is the file itself that uses the asset
}

func (u Use) String() string {
	if u.Title == "" {
		return u.File
	}
	return u.File + ": " + u.Title
}

// Uses lists what names the file at a path, or any in a folder: in all scenes as they are now, open
// or not, in prefabs, in definitions and in models that lie elsewhere. It reads the files that are not open.
func (w *Workspace) Uses(name string) ([]Use, error) {
	s := useSearch{name: name, catalog: w.Project.Catalog(), files: w.Project.Files()}
	if isPrefabFile(name) {
		s.prefab, s.prefabs = w.Prefab(prefabIn(name)), w.Prefabs()
	}
	var closed []Use
	for _, each := range w.DocumentNames() {
		if in, d := (Use{File: content.ScenePath(each), Scene: each}), w.Opened(each); d != nil {
			s.inScene(in, d.Scene, w.Project.Assets.Path)
		} else {
			closed = append(closed, in)
		}
	}
	for _, file := range slices.Sorted(maps.Keys(w.Definitions().Files)) {
		c := w.Definitions().Files[file]
		preview, _ := w.Project.Assets.Locate(c.Model, asset.ModelKind) // there may be none
		names := c.Model != "" && s.wants(preview, "")
		for id, path := range c.Assets {
			names = names || s.wants(id, path)
		}
		if names {
			s.found = append(s.found, Use{File: file})
		}
	}
	for _, f := range w.Project.Assets.Files() {
		if f.Kind == asset.MaterialKind && !liesIn(f.Path, name) {
			m, _ := w.Project.Assets.Material(f.ID) // one that is damaged uses nothing
			if m != nil && slices.ContainsFunc(m.Uses(), func(id asset.ID) bool { return id != "" && s.wants(id, w.Project.Assets.Path(id)) }) {
				s.found = append(s.found, Use{File: f.Path})
			}
		}
	}
	types := w.Definitions().Types
	err := w.wait("Looking for uses", func(ctx context.Context, progress func(int, int)) error {
		for i := 0; i < len(closed) && ctx.Err() == nil; i++ {
			progress(i, len(closed))
			if file, err := s.read(closed[i].File); err != nil {
				w.log.Warn(err.Error() + "; what it uses is not known")
			} else {
				file.Scene.Define(types)
				s.inScene(closed[i], file.Scene, func(id asset.ID) string { return file.Assets[id] })
			}
		}
		return s.inModels(ctx)
	})
	return s.found, err
}

type useSearch struct {
	name    string
	catalog *content.Catalog
	files   fs.FS
	found   []Use

	prefab  *prefab.Template // if that is what is looked for
	prefabs []string
}

// wants goes by where an asset was last seen if no file has its ID, as the library does.
func (s *useSearch) wants(id asset.ID, seen string) bool {
	for _, e := range []*content.Entry{s.catalog.WithID(id), s.catalog.At(seen)} {
		if e != nil {
			return liesIn(e.Path, s.name)
		}
	}
	e := s.catalog.WithID(s.catalog.Trace(seen))
	return e != nil && liesIn(e.Path, s.name)
}

func (s *useSearch) read(name string) (*content.SceneFile, error) {
	data, err := content.ReadText(s.files, name)
	if err != nil {
		return nil, err
	}
	return content.DecodeScene(name, data)
}

func (s *useSearch) inScene(in Use, tree *scene.Scene, seen func(asset.ID) string) {
	for _, slot := range append([]scene.Slot{scene.Root}, tree.Subtree(nil, scene.Root)...) {
		e, names := tree.At(slot).Stored(), false
		if e == nil { // the prefab is listed, or its instance
			continue
		}
		for i := 0; e.Prefab != nil && i < len(e.Prefab.Overrides); i++ {
			for text := range strings.SplitSeq(e.Prefab.Overrides[i].JSON, `"`) {
				names = names || len(text) == 16 && s.wants(asset.ID(text), seen(asset.ID(text)))
			}
		}
		names = names || e.IsInstance() && s.prefab != nil && (e.Prefab.Name == s.prefab.Name || s.prefab.Has(e.Prefab.Source) && !slices.Contains(s.prefabs, e.Prefab.Name))
		for _, c := range e.Components {
			c.Type.Assets(c.Data, func(id asset.ID) { names = names || s.wants(id, seen(id)) })
		}
		if names {
			in.Entity, in.Title = e.ID, merge.Title(tree, slot)
			s.found = append(s.found, in)
		}
	}
}

// inModels reads those whose .meta may not tell all of their files.
func (s *useSearch) inModels(ctx context.Context) error {
	if e := s.catalog.At(s.name); e != nil && e.Kind() != "" && e.Kind() != asset.ImageKind {
		return ctx.Err()
	}
	for _, e := range s.catalog.Entries {
		if e.Kind() != asset.ModelKind || liesIn(e.Path, s.name) || ctx.Err() != nil {
			continue
		}
		links, names := e.Meta.Links(), false
		if links == nil || untidy(e) {
			places, _ := s.catalog.ModelFiles(e.Path)
			for _, place := range places {
				names = names || liesIn(place, s.name)
			}
		} else {
			for _, id := range links {
				names = names || s.wants(id, "")
			}
		}
		if names {
			s.found = append(s.found, Use{File: e.Path})
		}
	}
	return ctx.Err()
}
