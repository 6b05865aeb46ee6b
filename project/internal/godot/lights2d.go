package godot

import (
	"cmp"
	"slices"

	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/engine/world"
	"plinth/project/internal/godot/tscn"
)

// The light masks of occluders: a body that carries a light casts no shadow in the lights that bodies carry.
const plainOccluder, lampOccluder = 1, 2

// addLight2D adds no more than the darkness takes away, so that one light makes nothing brighter than it is.
func (l *level) addLight2D(e *entity) {
	light := scene.Get[component.Light2D](e.Entity)
	if light == nil {
		return
	}
	own, dark := l.world.Matrix(e.slot), darkness(l.world.Scene)
	n := l.addPlaced(e, "PointLight2D", "Light", placed(geom.Vec3{}, geom.Vec3{1 / cmp.Or(own.Axes[0].Len(), 1), 1 / cmp.Or(own.Axes[1].Len(), 1), 1}))
	n.Set("texture", disc(func(level float64) geom.Color {
		c := geom.Color{3: 255}
		for i := range 3 {
			c[i] = uint8(min(float64(light.Color[i])*max(light.Intensity, 1)*level+0.5, 255))
		}
		return c
	}))
	n.Set("color", tscn.Color(geom.Color{255 - dark[0], 255 - dark[1], 255 - dark[2], 255})).Optional("energy", tscn.Real(min(light.Intensity, 1)), one)
	n.Set("texture_scale", tscn.Real(max(2*light.Radius*l.pixels/discSize, 1e-3))).Set("range_z_min", tscn.Int(-maxZ)).Set("range_z_max", tscn.Int(maxZ))
	n.Optional("shadow_enabled", tscn.Bool(light.Shadows), tscn.False)
	if !slices.ContainsFunc(e.line(), func(above *entity) bool { return above.role == bodyRole }) {
		n.Optional("shadow_item_cull_mask", tscn.Int(plainOccluder|lampOccluder), tscn.Int(plainOccluder))
	}
}

func (l *level) carriesLight(e *entity) bool {
	return slices.ContainsFunc(l.world.Members(component.Light2DType), func(m world.Member) bool { return m.Slot == e.slot || l.world.Scene.Under(m.Slot, e.slot) })
}

// darkness returns what white becomes where no light shines.
func darkness(s *scene.Scene) geom.Color {
	flat, dark := component.Scene2DOf(s), geom.Color{3: 255}
	for i := range 3 {
		dark[i] = uint8(255 + flat.Darkness*(float64(flat.DarkColor[i])-255) + 0.5)
	}
	return dark
}

// addDarkness also adds the background, which that leaves alone.
func (l *level) addDarkness(root *entity) {
	layer := root.addPart("CanvasLayer", "Background")
	layer.Set("layer", tscn.Int(-100))
	background := attach(layer, "ColorRect", "Color").Set("anchor_right", one).Set("anchor_bottom", one).Set("mouse_filter", tscn.Int(2))
	background.Set("color", tscn.Color(component.Scene2DOf(l.world.Scene).Background))
	if l.world.First(component.Light2DType) != scene.Root {
		root.addPart("CanvasModulate", "Darkness").Set("color", tscn.Color(darkness(l.world.Scene)))
	}
}
