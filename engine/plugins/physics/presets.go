package physics

import (
	"fmt"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

// Presets has an actor, which is a sprite with a body and a light, and a player, which is an actor with a Platformer.
func (*Body2D) Presets() (group string, all []component.Preset) {
	light := scene.Component{Type: component.Light2DType, Data: component.Light2DType.New()}
	body := BodyType.New().(*Body2D)
	body.Size, body.Gravity, body.FixedRotation = geom.Vec2{0.6, 0.9}, 2, true // which fits a gap of one metre
	platformer := scene.Component{Type: PlatformerType, Data: PlatformerType.New()}
	platformer.Data.(*Platformer).SetDefaults(scene.Context{})
	return "2D", []component.Preset{
		{Title: "Actor", Icon: BodyType.Icon, Data: BodyType.New(), Others: append(spriteOf("1 1"), light)},
		{Title: "Player", Icon: PlatformerType.Icon, Data: body, Others: append(spriteOf(fmt.Sprint(body.Size[0], body.Size[1])), light, platformer)},
	}
}

// spriteOf returns the component that shows images, at that size; or none in a program that lacks it.
func spriteOf(size string) []scene.Component {
	t := component.HolderOf(asset.ImageKind)
	if t == nil {
		return nil
	}
	data := t.New()
	if p, err := schema.ParsePath(t.Name + ".size"); err == nil {
		v, _ := p.Parse(size, nil) // it is two numbers
		_ = p.Set(data, v)
	}
	return []scene.Component{{Type: t, Data: data}}
}
