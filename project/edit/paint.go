package edit

import (
	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/scene"
)

// Paint gives one entity an image as its Material's texture, or a shader as its shader, and selects it.
func Paint(slot scene.Slot, f asset.File) Op {
	return Op{"Paint with " + asset.Stem(f.Path), func(e *Edit) error {
		e.Select(slot)
		return e.change([]scene.Slot{slot}, func(entity *scene.Entity) error {
			m := component.MaterialType.New().(*component.Material)
			if old := scene.Get[component.Material](entity); old != nil {
				m = component.MaterialType.Clone(old).(*component.Material)
			}
			if f.Kind == asset.ShaderKind {
				m.Shader = f.ID
			} else {
				m.Texture = f.ID
			}
			entity.Set(component.MaterialType, m)
			return nil
		})
	}}
}
