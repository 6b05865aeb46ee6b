package edit

import (
	"cmp"
	"fmt"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/content"
	"plinth/engine/scene"
)

// Up returns the axis that stands on the scene's working plane: Y, or in a 2D scene Z.
func (d *Document) Up() int {
	if d.World.Is2D() {
		return 2
	}
	return 1
}

// NewHolder returns an entity with the component that holds an asset: a sprite for an image, or an AudioSource for a sound.
// It is named for the file if name is empty.
func (w *Workspace) NewHolder(id asset.ID, name string) (*scene.Entity, error) {
	assets := w.Project.Assets
	f, _ := assets.File(id)
	t := component.HolderOf(cmp.Or(f.Kind, content.KindOf(assets.Path(id))))
	if t == nil {
		return nil, fmt.Errorf("%s cannot be placed", assets.Path(id))
	}
	if f.Kind == asset.ImageKind { // whose size it takes
		if err := w.LoadModels(id); err != nil {
			return nil, err
		}
	}
	e, holder := scene.NewEntity(cmp.Or(name, asset.Stem(assets.Path(id)))), t.New().(component.AssetHolder)
	field, _ := holder.Asset()
	*field = id
	e.Set(t, holder)
	return e, holder.FitAsset(scene.Context{Scene: w.Current.Scene, Entity: e, Assets: assets})
}

// Suit lets the components of an entity from [NewEntity] suit the scene.
func (d *Document) Suit(e *scene.Entity) {
	for _, c := range e.Components {
		if suiter, ok := c.Data.(component.Suiter); ok {
			suiter.Suit(scene.Context{Scene: d.Scene, Entity: e, Assets: d.World.Assets})
		}
	}
}

// blankLike returns an empty scene, which is 2D in the same way if s is.
func blankLike(s *scene.Scene) *scene.Scene {
	flat := component.Scene2DOf(s)
	if !flat.Enabled {
		return scene.New()
	}
	settings := scene.New().At(scene.Root).Copy()
	settings.Set(component.Scene2DType, flat)
	blank, _ := scene.Load(settings, nil) // it has no entity that could stray
	return blank
}
