package workspace

import (
	"context"
	"maps"
	"slices"

	"plinth/engine/asset"
	"plinth/engine/content"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/internal/prefab"
	"plinth/internal/reference"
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
func (a *AssetFiles) Uses(name string) ([]Use, error) {
	s := useSearch{name: name, catalog: a.w.Project.Catalog()}
	if isPrefabFile(name) {
		s.prefab, s.prefabs = a.w.Prefabs.Template(prefabIn(name)), a.w.Prefabs.Names()
	}
	var closed []Use
	for _, each := range a.w.Scenes.DocumentNames() {
		if in, d := (Use{File: content.ScenePath(each), Scene: each}), a.w.Opened(each); d != nil {
			s.inScene(in, d.Scene, a.w.Project.Assets.Path)
		} else {
			closed = append(closed, in)
		}
	}
	for _, file := range slices.Sorted(maps.Keys(a.w.Definitions.All().Files)) {
		names := false
		for id, path := range a.w.Definitions.All().Files[file].WithAssets(a.w.Project.Assets).Assets {
			names = names || s.wants(id, path)
		}
		if names {
			s.addFile(file)
		}
	}
	for _, f := range a.w.Project.Assets.Files() {
		wanted := func(id asset.ID) bool { return s.wants(id, a.w.Project.Assets.Path(id)) }
		if f.Document && !liesIn(f.Path, name) && slices.ContainsFunc(content.DocumentUses(a.w.Project.Assets, f.ID), wanted) {
			s.addFile(f.Path)
		}
	}
	err := a.w.wait("Looking for uses", func(ctx context.Context, progress func(int, int)) error {
		for i := 0; i < len(closed) && ctx.Err() == nil; i++ {
			progress(i, len(closed))
			if file, _, err := a.w.Scenes.read(closed[i].Scene); err != nil {
				a.w.log.Warn(err.Error() + "; what it uses is not known")
			} else {
				s.inScene(closed[i], file.Scene, func(id asset.ID) string { return file.Assets[id] })
			}
		}
		return s.inModels(ctx)
	})
	return s.results(a.w.Project.Assets), err
}

type useSearch struct {
	name    string
	catalog *content.Catalog
	found   []candidate

	prefab  *prefab.Template // if that is what is looked for
	prefabs []string
}

type candidate struct {
	Use
	verdict
}

func (s *useSearch) addFile(name string) {
	s.found = append(s.found, candidate{Use{File: name}, verdict{uses: true}})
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

// inScene lists the records that name what is looked for. Seen gives the path that the scene has for an asset.
func (s *useSearch) inScene(in Use, tree *scene.Scene, seen func(asset.ID) string) {
	plain := map[*scene.Component]verdict{} // by the list of components, which many entities share
	for _, slot := range tree.Subtree([]scene.Slot{scene.Root}, scene.Root) {
		e := tree.At(slot).Stored()
		if e == nil { // the prefab is listed, or its instance
			continue
		}
		var list *scene.Component
		if len(e.Components) > 0 && e.Prefab == nil && len(e.Unknown) == 0 {
			list = &e.Components[0]
		}
		v, known := plain[list]
		if !known || list == nil {
			v = s.judge(e, tree.Types(), seen)
			plain[list] = v
		}
		if v.uses || v.typed != nil {
			in.Entity, in.Title = e.ID, merge.Title(tree, slot)
			s.found = append(s.found, candidate{in, v})
		}
	}
}

// verdict is whether a record names what is looked for.
type verdict struct {
	uses  bool
	typed []reference.Ref // the assets that its actions name by text, which only the library's goroutine may look up
}

func (s *useSearch) judge(e *scene.Entity, types *schema.Set, seen func(asset.ID) string) (v verdict) {
	reference.Visit(e, types, func(r reference.Ref) {
		switch {
		case r.Kind == reference.Prefab && s.prefab != nil:
			renamed := e.IsInstance() && s.prefab.Has(e.Prefab.Source) && !slices.Contains(s.prefabs, r.Name)
			v.uses = v.uses || r.Name == s.prefab.Name || renamed
		case r.Kind == reference.Asset && !r.Pinned():
			v.typed = append(v.typed, r)
		case r.Kind == reference.Asset || r.Kind == reference.AnyID:
			v.uses = v.uses || s.wants(asset.ID(r.Name), seen(asset.ID(r.Name)))
		}
	})
	return v
}

// results keeps the candidates that are uses.
func (s *useSearch) results(assets *asset.Library) (uses []Use) {
	wanted := func(r reference.Ref) bool {
		id, err := reference.Names{Assets: assets}.FindAsset(r.Name, r.Field.Wants)
		return err == nil && s.wants(id, "")
	}
	for _, c := range s.found {
		if c.uses || slices.ContainsFunc(c.typed, wanted) {
			uses = append(uses, c.Use)
		}
	}
	return uses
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
			s.addFile(e.Path)
		}
	}
	return ctx.Err()
}
