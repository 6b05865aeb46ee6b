package sprite

import (
	"cmp"
	"fmt"

	"plinth/engine/component"
	"plinth/engine/plugins/sprite"
	"plinth/engine/scene"
	"plinth/project/edit"
)

// fitSprites gives each selected Sprite the size of its frame, at the scene's pixels to a metre.
func fitSprites() edit.Op {
	return edit.OnSelection("Fit to the image", func(e *edit.Edit) error {
		return e.Change(e.Selection.Slots, func(entity *scene.Entity) error {
			old := scene.Get[sprite.Sprite](entity)
			if old == nil {
				return fmt.Errorf("%s has no Sprite; add one with `attach Sprite`", entity.Name)
			}
			texture, err := e.Assets.Texture(old.Image)
			if texture == nil || err != nil {
				return cmp.Or(err, fmt.Errorf("the Sprite of %s has no image to fit", entity.Name))
			}
			s := *old
			s.Size = s.NaturalSize(texture, component.Scene2DOf(e.Scene).Pixels)
			entity.Set(sprite.Type, &s)
			return nil
		})
	})
}
