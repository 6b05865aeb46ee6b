package godot

import (
	"math"

	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/project/internal/godot/tscn"
)

// rampSteps is how many pieces a gradient or a curve is cut into.
const rampSteps = 16

// ramp returns a Gradient of the colours from 0 to 1.
func ramp(at func(float64) geom.Color) tscn.Value {
	var offsets, colors []float64
	for i := range rampSteps + 1 {
		offsets = append(offsets, float64(i)/rampSteps)
		for _, channel := range at(offsets[i]) {
			colors = append(colors, float64(channel)/255)
		}
	}
	return tscn.Inline(tscn.New("Gradient").Set("offsets", tscn.Numbers("PackedFloat32Array", offsets...)).Set("colors", tscn.Numbers("PackedColorArray", colors...)))
}

// discSize is the width of a disc's texture in pixels.
const discSize = 256

// disc returns a texture whose colour goes by how bright a soft dot is there, from 1 in its middle to 0 at its edge.
func disc(color func(level float64) geom.Color) tscn.Value {
	o := tscn.New("GradientTexture2D").Set("gradient", ramp(func(x float64) geom.Color { return color((1 - x*x) * (1 - x*x)) }))
	o.Set("width", tscn.Int(discSize)).Set("height", tscn.Int(discSize)).Set("fill", tscn.Int(1))
	return tscn.Inline(o.Set("fill_from", tscn.Vector2(geom.Vec2{0.5, 0.5})).Set("fill_to", tscn.Vector2(geom.Vec2{1, 0.5})))
}

// addEmitter carries the steady stream of an Emitter, as squares. The rest of it is data.
func (l *level) addEmitter(e *entity) {
	f, ok := e.builtin("Emitter")
	if !ok {
		return
	}
	emitter, _ := scene.Find[renderable.Emitter](e.Entity)
	style, least := emitter.ParticleStyle(), 1-f.number("variation")
	if style.Model != "" || style.Material != "" || f.get("bursts").Len() > 0 || f.get("behavior").Text() != "" {
		l.asData["the bursts, meshes, materials and behaviours of an Emitter"] = true
	}
	n, alive := l.addPlaced(e, "CPUParticles3D", "Particles", geom.Identity()), min(f.number("rate")*f.number("lifetime"), f.number("max"), 100_000)
	n.Set("emitting", tscn.Bool(f.on("emitting") && alive > 0)).Set("amount", tscn.Int(max(int(alive+0.5), 1))).Set("lifetime", tscn.Real(max(f.number("lifetime"), 0.01)))
	n.Set("lifetime_randomness", tscn.Real(1-least)).Set("local_coords", tscn.Bool(style.Local)).Set("cast_shadow", tscn.Int(0))
	if f.on("prewarm") {
		n.Optional("preprocess", tscn.Real(min(f.number("lifetime"), 60)), zero)
	}
	extent := map[string]geom.Vec3{"box": f.get("extent").Vec3().Mul(0.5), "disc": geom.Vec3{1, 0, 1}.Mul(f.number("radius") * math.Sqrt(math.Pi) / 2)}
	if shape := f.get("shape").Text(); shape == "sphere" {
		n.Set("emission_shape", tscn.Int(1)).Set("emission_sphere_radius", tscn.Real(f.number("radius")))
	} else {
		n.Set("emission_shape", tscn.Int(3)).Set("emission_box_extents", tscn.Vector3(extent[shape]))
	}
	n.Set("direction", tscn.Vector3(geom.Vec3{0, math.Copysign(1, f.number("speed")), 0})).Set("spread", tscn.Real(f.number("spread"))).Set("gravity", tscn.Vector3(f.get("gravity").Vec3()))
	n.Set("initial_velocity_max", tscn.Real(math.Abs(f.number("speed")))).Set("initial_velocity_min", tscn.Real(math.Abs(f.number("speed"))*least))
	n.Set("scale_amount_min", tscn.Real(least)).Set("scale_amount_curve", curve(style.Sizes)).Set("color_ramp", ramp(style.Colors.At))
	n.Set("mesh", tscn.Inline(tscn.New("QuadMesh").Set("size", tscn.Vector2(geom.Vec2{1, 1}.Mul(f.number("size")))).Set("material", l.particleMaterial(&style))))
}

func curve(c component.Curve) tscn.Value {
	var points []tscn.Value
	highest := 1.0
	for i := range rampSteps + 1 {
		x := float64(i) / rampSteps
		points, highest = append(points, tscn.Vector2(geom.Vec2{x, c.At(x)}), zero, zero, tscn.Int(0), tscn.Int(0)), max(highest, c.At(x))
	}
	return tscn.Inline(tscn.New("Curve").Set("_limits", tscn.Array(zero, tscn.Real(highest), zero, one)).Set("_data", tscn.Array(points...)))
}

func (l *level) particleMaterial(style *renderable.ParticleStyle) tscn.Value {
	texture := disc(geom.RGB(0xffffff).Fade)
	if style.Image != "" {
		texture = l.imageAsset(style.Image)
	}
	o := tscn.New("StandardMaterial3D").Set("transparency", tscn.Int(1)).Set("shading_mode", tscn.Int(0)).Set("albedo_texture", texture)
	o.Set("vertex_color_use_as_albedo", tscn.True).Set("vertex_color_is_srgb", tscn.True).Set("billboard_mode", tscn.Int(3)).Set("billboard_keep_scale", tscn.True)
	if style.Additive {
		o.Set("blend_mode", tscn.Int(1))
	}
	return tscn.Inline(o)
}
