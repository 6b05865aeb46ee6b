package panel

import (
	"fmt"
	"hash/fnv"
	"image"
	"path"
	"strings"

	"plinth/editor/command"
	"plinth/editor/internal/thumbnail"
	"plinth/editor/internal/ui"
	"plinth/engine/asset"
	"plinth/engine/content"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/engine/world"
	"plinth/internal/prefab"
	"plinth/project/workspace"
)

// The Assets panel shows prefabs as one more kind of asset, in a folder of their own.
var (
	prefabFolder = path.Dir(content.PrefabPrefix)
	prefabKind   = &assetKind{kind: "prefab", tint: prefabColor, hint: "Drag it into the viewport, or click it and press S to stamp it. To change the prefab, right-click it and choose Edit.", placed: true}
)

func prefabNameAt(file string) string {
	return strings.TrimSuffix(content.PrefabName(file), content.PrefabSuffix)
}

func listPrefabs(names []string, wanted func(path string) bool) (items []assetItem) {
	for _, name := range names {
		if file := content.ScenePath(content.PrefabPrefix + name); wanted(file) {
			items = append(items, assetItem{File: asset.File{Path: file, Kind: prefabKind.kind}, assetKind: prefabKind})
		}
	}
	return items
}

// prefabState is what a prefab's thumbnail was made from.
type prefabState struct {
	template *prefab.Template
	assets   int
}

func (a *assetItem) prefabThumbnail(w *workspace.Workspace, cache *thumbnail.Cache) thumbnail.Thumbnail {
	assets := w.Project.Assets
	now := prefabState{w.Prefabs.Template(prefabNameAt(a.Path)), assets.Version()}
	if now.template.Err != nil {
		return thumbnail.Thumbnail{Err: now.template.Err}
	}
	if now != a.prefab {
		submeshes, key, appearance := submeshesOf(now.template, assets), fnv.New64a(), fnv.New64a()
		_, _ = key.Write([]byte(a.Path)) // a hash takes all
		for _, p := range submeshes {
			_, _ = fmt.Fprint(appearance, p.Matrix, p.Mesh.Bounds, len(p.Mesh.Indices), p.Material.Color, p.Material.Texture != nil)
		}
		a.prefab, a.subject = now, thumbnail.Subject{Key: fmt.Sprintf("%016x", key.Sum64()), Fingerprint: fmt.Sprintf("%016x", appearance.Sum64())}
		if submeshes != nil {
			a.subject.Paint = func() (*image.NRGBA, error) { return thumbnail.OfSubmeshes(submeshes), nil }
		}
	}
	if a.subject.Paint == nil {
		return thumbnail.Thumbnail{}
	}
	return cache.Get(a.subject)
}

// submeshesOf returns all of a prefab's geometry that is visible.
func submeshesOf(t *prefab.Template, assets *asset.Library) (submeshes []asset.Submesh) {
	s, _ := scene.Load(nil, t.Entities())
	w := world.New(s, assets)
	for slot := range s.All() {
		for sub, object := range renderable.Of(w).Submeshes(slot) {
			if p := *sub; w.Flags(slot)&world.Hidden == 0 {
				p.Matrix, p.Material = w.Matrix(slot).Mul(&sub.Matrix), new(renderable.Of(w).Material(object))
				submeshes = append(submeshes, p)
			}
		}
	}
	return submeshes
}

// prefabItems fills the rest of a prefab's menu.
func (m *assetMenu) prefabItems(h *Host) {
	name := prefabNameAt(m.path)
	edit := "editprefab " + command.Quote(name)
	h.ItemAs(edit, ui.Item{Title: "Edit", Icon: "prefab"})
	h.ItemAs("askasset uses "+command.Quote(m.path), ui.Item{Title: "Where is this used?", Icon: "search"})
	h.Separator()
	for _, each := range [...][3]string{{"ask renamescene", "Rename…", "rename"}, {"ask duplicatescene", "Duplicate…", "copy"}} {
		if h.MenuItem(ui.Item{Title: each[1], Icon: each[2]}) {
			h.Run(edit)
			h.Run(each[0])
		}
	}
	h.ItemAs("deletescene "+command.Quote(content.PrefabPrefix+name), ui.Item{Title: "Delete", Icon: "delete"})
}
