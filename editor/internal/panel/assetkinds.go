package panel

import (
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"path"
	"slices"
	"sync"

	"plinth/editor/internal/thumbnail"
	"plinth/editor/internal/ui"
	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/content"
	"plinth/engine/geom"
	"plinth/engine/mesh"
	"plinth/engine/scene"
	"plinth/project"
	"plinth/project/edit"
	"plinth/project/workspace"
)

// assetKind is how the Assets panel shows one kind of asset.
type assetKind struct {
	kind   asset.Kind
	tint   geom.Color
	hint   string
	placed bool // it is a piece, which tools can stamp and scatter
	// paint makes its thumbnail on another goroutine. Without it, the icon shows.
	paint func(asset.Reader, asset.File) (*image.NRGBA, error)
}

// assetKinds is in the order in which the panel lists them: those of plugins come last.
var assetKinds = sync.OnceValue(func() []assetKind {
	all := slices.Clone(builtinKinds)
	for _, k := range content.AssetKinds() {
		if !slices.ContainsFunc(all, func(known assetKind) bool { return known.kind == k.Kind }) {
			all = append(all, assetKind{kind: k.Kind, tint: ui.AccentColor, hint: k.Help})
		}
	}
	return all
})

// icon has the kind's name, unless that is registered with another.
func (k *assetKind) icon() string {
	for _, registered := range content.AssetKinds() {
		if registered.Kind == k.kind && registered.Icon != "" {
			return registered.Icon
		}
	}
	return string(k.kind)
}

var builtinKinds = []assetKind{
	{asset.ModelKind, iconColor("model"), "Drag it into the viewport, or click it and press S to stamp it.", true, paintLoaded},
	{asset.MaterialKind, geom.RGB(0xf0b36a), "Drag it onto an object; with Shift, onto one face of a shape. Double-click to edit it.", false, nil},
	{asset.ImageKind, geom.RGB(0x6fd6b8), "Drag it onto an object, or a field of the inspector. In a 2D scene it becomes a sprite.", false, paintLoaded},
	{asset.SoundKind, geom.RGB(0xf28fb4), "Double-click to listen. Drag it into the viewport, or onto a field of the inspector.", false, paintLoaded},
	{asset.ShaderKind, geom.RGB(0xc79bff), "Drag it onto an object, or a field of the inspector.", false, nil},
}

// isPiece reports whether it can be placed in the current scene.
func (k *assetKind) isPiece(h *Host) bool {
	return k.placed || k.kind == asset.ImageKind && h.Doc().World.Is2D()
}

func paintLoaded(reader asset.Reader, f asset.File) (*image.NRGBA, error) {
	reading := reader.Read(f, asset.Reading{})
	return thumbnail.Of(reading.Value), reading.Err
}

// assetItem is one asset in the panel.
type assetItem struct {
	asset.File
	*assetKind
	subject thumbnail.Subject // zero until it is first in view
	prefab  prefabState
	doubled bool // the last press on it was the second of a double click
}

// listAssets returns those whose paths are wanted.
func listAssets(p *project.Project, wanted func(path string) bool) (items []assetItem) {
	for i := range assetKinds() {
		for _, f := range p.Assets.Files() {
			if f.Kind == assetKinds()[i].kind && wanted(f.Path) {
				items = append(items, assetItem{File: f, assetKind: &assetKinds()[i]})
			}
		}
	}
	return items
}

func (a *assetItem) label() string {
	if a.assetKind == prefabKind {
		return prefabNameAt(a.Path)
	} else if a.placed || a.Document {
		return asset.Stem(a.Path)
	}
	return path.Base(a.Path)
}

func (a *assetItem) thumbnail(w *workspace.Workspace, cache *thumbnail.Cache) thumbnail.Thumbnail {
	if a.assetKind == prefabKind {
		return a.prefabThumbnail(w, cache)
	} else if a.Kind == asset.MaterialKind {
		return a.materialThumbnail(w.Project.Assets, cache)
	}
	p := w.Project
	e := p.Catalog().At(a.Path)
	if a.paint == nil || e == nil {
		return thumbnail.Thumbnail{}
	}
	if a.subject.Key == "" {
		reader, f, paint := p.Assets.Reader(), a.File, a.paint
		a.subject = thumbnail.Subject{Key: string(f.ID), Fingerprint: p.Catalog().Fingerprint(e), Paint: func() (*image.NRGBA, error) { return paint(reader, f) }}
	}
	return cache.Get(a.subject)
}

// materialThumbnail shows it on a cube, with the changes that are not saved.
func (a *assetItem) materialThumbnail(assets *asset.Library, cache *thumbnail.Cache) thumbnail.Thumbnail {
	if now := (prefabState{assets: assets.Version()}); now != a.prefab {
		m, err := component.LoadShared(assets, a.ID)
		if err != nil {
			return thumbnail.Thumbnail{Err: err}
		}
		material := m.Over(asset.Plain(m.Color), assets)
		piece := asset.Submesh{Surface: asset.Surface{Mesh: mesh.Primitive("cube"), Material: &material}, Matrix: geom.Identity()}
		sum := crc32.ChecksumIEEE(fmt.Append(nil, m.Color, m.Tiling, m.Emission, m.Glow, m.Unlit, m.TextureAlpha))
		if material.Texture != nil {
			sum = crc32.Update(sum, crc32.IEEETable, []byte(material.Texture.Image.Digest))
		}
		paint := func() (*image.NRGBA, error) { return thumbnail.OfSubmeshes([]asset.Submesh{piece}), nil }
		a.prefab, a.subject = now, thumbnail.Subject{Key: string(a.ID), Fingerprint: fmt.Sprintf("%016x", sum), Paint: paint}
	}
	return cache.Get(a.subject)
}

// assetPayload is an asset, or a folder, which has no Kind, in the middle of a drag.
type assetPayload struct {
	asset.File
	made *scene.Entity
	err  error
}

// entity returns the one new entity that the drag places. Until it is dropped, its model may be a placeholder.
func (c *assetPayload) entity(w *workspace.Workspace, dropped bool) (*scene.Entity, error) {
	if c.Kind == "" {
		return nil, errors.New("a folder cannot be placed; drag one of its models")
	}
	if c.Kind == prefabKind.kind {
		if c.made == nil && c.err == nil {
			c.made, c.err = w.Prefabs.NewInstance(prefabNameAt(c.Path), "")
		}
		return c.made, c.err
	}
	if c.Kind != asset.ModelKind && (c.Kind != asset.ImageKind || w.Current.World.Is2D()) && component.HolderOf(c.Kind) != nil {
		if c.made == nil && c.err == nil {
			c.made, c.err = w.Assets.NewHolder(c.ID, "")
		}
		return c.made, c.err
	}
	if dropped {
		if err := w.Assets.Load(c.ID); err != nil {
			return nil, err
		} else if _, err := w.Project.Assets.Model(c.ID); err != nil {
			return nil, err
		}
	}
	if c.made == nil && c.err == nil {
		c.made, c.err = edit.NewModel(w.Project.Assets, c.ID, "")
	}
	return c.made, c.err
}

// opener returns the command that a double click on such an asset runs, or "".
func opener(kind asset.Kind) string {
	for _, registered := range content.AssetKinds() {
		if registered.Kind == kind {
			return registered.Open
		}
	}
	return ""
}
