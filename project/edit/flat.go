package edit

import (
	"cmp"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/plugins/sprite"
	"plinth/engine/scene"
)

// Up returns the axis that stands on the scene's working plane: Y, or in a 2D scene Z.
func (d *Document) Up() int {
	if d.World.Is2D() {
		return 2
	}
	return 1
}

// NewSprite returns an entity that shows a whole image at the scene's pixels to a metre, named for its file if name is empty.
func (w *Workspace) NewSprite(id asset.ID, name string) (*scene.Entity, error) {
	if err := w.LoadModels(id); err != nil {
		return nil, err
	}
	texture, err := w.Project.Assets.Texture(id)
	if err != nil {
		return nil, err
	}
	e, s := scene.NewEntity(cmp.Or(name, asset.Stem(w.Project.Assets.Path(id)))), sprite.Type.New().(*sprite.Sprite)
	s.Image, s.Size = id, s.NaturalSize(texture, component.Scene2DOf(w.Current.Scene).Pixels)
	e.Set(sprite.Type, s)
	return e, nil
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
