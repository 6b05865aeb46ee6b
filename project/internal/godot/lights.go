package godot

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/project/internal/godot/tscn"
)

var lightClasses = map[component.LightKind]string{component.Sun: "DirectionalLight3D", component.PointLight: "OmniLight3D", component.SpotLight: "SpotLight3D"}

// lampEnergy, times the range, makes Godot's 1/distance as bright as Plinth's lamp over the middle of its range.
const lampEnergy = 0.17

func (l *level) addLight(e *entity) {
	light := scene.Get[component.Light](e.Entity)
	if light == nil {
		return
	}
	n, energy := l.addPlaced(e, lightClasses[light.Kind], "Light", geom.Identity()), light.Intensity
	switch light.Kind {
	case component.Sun:
		n.Set("directional_shadow_max_distance", tscn.Real(light.ShadowDistance)).Set("sky_mode", tscn.Int(1)) // it draws no disc
	case component.PointLight:
		energy *= lampEnergy * light.Range
		n.Set("omni_range", tscn.Real(light.Range))
	case component.SpotLight:
		energy *= lampEnergy * light.Range
		outer := min(max(light.Angle, 0.01), 89.9)
		rim := (1 - math.Cos(mgl64.DegToRad(min(light.InnerAngle, outer)+outer)/2)) / (1 - math.Cos(mgl64.DegToRad(outer)))
		n.Set("spot_range", tscn.Real(light.Range)).Set("spot_angle", tscn.Real(outer))
		n.Set("spot_angle_attenuation", tscn.Real(max(-math.Log2(rim), 0.02))) // so that it has halved midway between the two angles
	}
	n.Optional("light_color", tscn.Color(light.Color), white).Optional("light_energy", tscn.Real(energy), one).Optional("shadow_enabled", tscn.Bool(light.Shadows), tscn.False)
	n.Optional("shadow_opacity", tscn.Real(light.ShadowStrength), one).Optional("shadow_blur", tscn.Real(light.ShadowSoftness), one)
	if scene.Get[component.Model](e.Entity) != nil {
		n.Optional("shadow_caster_mask", tscn.Int(math.MaxUint32&^lampLayer), tscn.Int(math.MaxUint32))
	}
	if light.Shader != "" {
		l.note("The shader %s is left out; its lights are plain ones.", l.Assets.Path(light.Shader))
	}
}

// addVolume carries its ambient light. Its fog and exposure are data.
func (l *level) addVolume(e *entity) {
	if v := scene.Get[component.Volume](e.Entity); v != nil && v.Ambient {
		box := new(v.Bounds()).Grown(v.Blend)
		n := l.addPlaced(e, "ReflectionProbe", "Volume", moved(v.Center))
		n.Set("size", tscn.Vector3(box.Size())).Set("blend_distance", tscn.Real(v.Blend)).Set("interior", tscn.True)
		n.Set("ambient_mode", tscn.Int(2)).Set("ambient_color", tscn.Color(v.Color)).Set("ambient_color_energy", tscn.Real(v.Intensity))
	}
}
