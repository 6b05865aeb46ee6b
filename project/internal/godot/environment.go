package godot

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/project/internal/godot/tscn"
)

func setting[T any](s *scene.Scene, t *schema.Type) *T { return s.Setting(t).(*T) }

func (l *level) addSettings(root *entity) {
	var variables []tscn.Entry
	for _, name := range l.Variables.Names() {
		v, _ := l.Variables.Get(name)
		variables = append(variables, tscn.Entry{Key: name, Value: literal(v)})
	}
	if variables != nil {
		root.node.Set("metadata/plinth_variables", tscn.Dictionary(variables...))
	}
	if l.is2D() {
		l.addDarkness(root)
		return
	}
	root.addPart("WorldEnvironment", "Environment").Set("environment", tscn.Inline(l.environment()))
	l.addNavigation(root)
}

// skySeams is how far each kind of sky must turn: Godot has the edge of a panorama toward -Z, and Plinth its middle.
var skySeams = map[string]float64{"panorama": 180, "cube": 0}

var toneMappers = map[string]int{"filmic": 3}

func (l *level) environment() *tscn.Object {
	s, o := l.world.Scene, tscn.New("Environment")
	sky, ambient := setting[component.Sky](s, component.SkyType), setting[component.Ambient](s, component.AmbientType)
	fog, post := setting[component.Fog](s, component.FogType), setting[component.Post](s, component.PostType)
	const fromColor, fromSky = 2, 3
	source, share := fromColor, 0.0
	if material := l.skyMaterial(sky); material != nil {
		o.Set("background_mode", tscn.Int(2)).Set("sky", tscn.Inline(tscn.New("Sky").Set("sky_material", tscn.Inline(material))))
		source, share = fromSky, min(4*ambient.Intensity*ambient.Sky, 1) // Godot shares out a whole, of which the sky gives what it shows
	}
	if seam, turns := skySeams[sky.Kind]; turns {
		o.Optional("sky_rotation", tscn.Vector3(geom.Vec3{0, mgl64.DegToRad(sky.Turn + seam), 0}), zero3)
	}
	o.Set("ambient_light_source", tscn.Int(source)).Set("ambient_light_color", tscn.Color(ambient.Color)).Set("ambient_light_sky_contribution", tscn.Real(share))
	o.Set("ambient_light_energy", tscn.Real(ambient.Intensity*(1-ambient.Sky)/max(1-share, 0.01)))
	o.Optional("tonemap_mode", tscn.Int(toneMappers[post.ToneMapping]), tscn.Int(0)).Optional("tonemap_exposure", tscn.Real(math.Exp2(post.Exposure)), one)
	if ambient.Occlusion > 0 {
		o.Set("ssao_enabled", tscn.True).Set("ssao_radius", tscn.Real(ambient.OcclusionRadius)).Set("ssao_intensity", tscn.Real(ambient.Occlusion))
	}
	if post.Bloom > 0 {
		o.Set("glow_enabled", tscn.True).Set("glow_intensity", tscn.Real(post.Bloom))
	}
	if fog.Enabled {
		o.Set("fog_enabled", tscn.True).Set("fog_light_color", tscn.Color(fog.Color)).Set("fog_density", tscn.Real(fog.Density)).Set("fog_sky_affect", zero)
		if fog.Start > 0 {
			l.note("%s: its fog begins at the camera, since Godot's has no start.", l.title)
		}
	}
	return o
}

// cubeSky is a shader, as Godot has no material for six images.
const cubeSky = `shader_type sky;

uniform sampler2D front : source_color, repeat_disable;
uniform sampler2D back : source_color, repeat_disable;
uniform sampler2D left : source_color, repeat_disable;
uniform sampler2D right : source_color, repeat_disable;
uniform sampler2D up : source_color, repeat_disable;
uniform sampler2D down : source_color, repeat_disable;

vec3 face(sampler2D image, float across, float upward, float depth) {
	return textureLod(image, vec2(across, -upward) / depth * 0.5 + 0.5, 0.0).rgb;
}

void sky() {
	vec3 d = EYEDIR;
	vec3 a = abs(d);
	if (a.y >= a.x && a.y >= a.z) {
		COLOR = d.y > 0.0 ? face(up, d.x, d.z, a.y) : face(down, d.x, -d.z, a.y);
	} else if (a.x >= a.z) {
		COLOR = d.x > 0.0 ? face(right, d.z, d.y, a.x) : face(left, -d.z, d.y, a.x);
	} else {
		COLOR = d.z > 0.0 ? face(back, -d.x, d.y, a.z) : face(front, d.x, d.y, a.z);
	}
}
`

// skyMaterial returns nil for no sky.
func (l *level) skyMaterial(sky *component.Sky) *tscn.Object {
	switch sky.Kind {
	case "gradient":
		o := tscn.New("ProceduralSkyMaterial").Set("sky_top_color", tscn.Color(sky.Top)).Set("sky_horizon_color", tscn.Color(sky.Horizon)).Set("sky_curve", tscn.Real(0.2))
		return o.Set("ground_bottom_color", tscn.Color(sky.Ground)).Set("ground_horizon_color", tscn.Color(sky.Horizon)).Set("ground_curve", tscn.Real(0.05))
	case "panorama":
		return tscn.New("PanoramaSkyMaterial").Set("panorama", l.imageAsset(sky.Image))
	case "cube":
		o := tscn.New("ShaderMaterial").Set("shader", l.text("Shader", "cube_sky.gdshader", cubeSky))
		for i, id := range []asset.ID{sky.Front, sky.Back, sky.Left, sky.Right, sky.Up, sky.Down} {
			o.Set("shader_parameter/"+[]string{"front", "back", "left", "right", "up", "down"}[i], l.imageAsset(id))
		}
		return o
	}
	return nil
}
