package physics

import (
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/plugins/sprite"
	"plinth/engine/scene"
)

// Presets has an actor, which is a sprite with a body and a light, and a player, which is an actor with a Platformer.
func (*Body2D) Presets() (group string, all []component.Preset) {
	light := scene.Component{Type: component.Light2DType, Data: component.Light2DType.New()}
	body, look := BodyType.New().(*Body2D), sprite.Type.New().(*sprite.Sprite)
	body.Size, body.Gravity, body.FixedRotation = geom.Vec2{0.6, 0.9}, 2, true // which fits a gap of one metre
	look.Size = body.Size
	return "2D", []component.Preset{
		{Title: "Actor", Icon: BodyType.Icon, Data: BodyType.New(), Others: []scene.Component{{Type: sprite.Type, Data: sprite.Type.New()}, light}},
		{Title: "Player", Icon: PlatformerType.Icon, Data: body, Others: []scene.Component{
			{Type: sprite.Type, Data: look}, light, {Type: PlatformerType, Data: PlatformerType.New()},
		}},
	}
}
