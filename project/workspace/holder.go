package workspace

import (
	"cmp"
	"fmt"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/content"
	"plinth/engine/scene"
)

// NewHolder returns an entity with the component that holds an asset: a sprite for an image, or an AudioSource for a sound.
// It is named for the file if name is empty.
func (a *AssetFiles) NewHolder(id asset.ID, name string) (*scene.Entity, error) {
	assets := a.w.Project.Assets
	f, _ := assets.File(id)
	t := component.HolderOf(cmp.Or(f.Kind, content.KindOf(assets.Path(id))))
	if t == nil {
		return nil, fmt.Errorf("%s cannot be placed", assets.Path(id))
	}
	if f.Kind == asset.ImageKind { // whose size it takes
		if err := a.Load(id); err != nil {
			return nil, err
		}
	}
	e, holder := scene.NewEntity(cmp.Or(name, asset.Stem(assets.Path(id)))), t.New().(component.AssetHolder)
	field, _ := holder.Asset()
	*field = id
	e.Set(t, holder)
	return e, holder.FitAsset(scene.Context{Scene: a.w.Current.Scene, Entity: e, Assets: assets})
}
