package edit

import (
	"plinth/engine/component"
	"plinth/engine/scene"
)

// Up returns the axis that stands on the scene's working plane: Y, or in a 2D scene Z.
func (d *Document) Up() int {
	if d.World.Is2D() {
		return 2
	}
	return 1
}

// FitDefaults lets the components of an entity from [NewEntity] suit the scene.
func (d *Document) FitDefaults(e *scene.Entity) {
	for _, c := range e.Components {
		if defaulter, ok := c.Data.(component.Defaulter); ok {
			defaulter.SetDefaults(scene.Context{Scene: d.Scene, Entity: e, Assets: d.World.Assets})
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
