package godot

import (
	"math"
	"slices"

	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/engine/variable"
	"plinth/project/internal/godot/tscn"
)

func (l *level) addCamera(e *entity) {
	c := scene.Get[component.Camera](e.Entity)
	if c == nil {
		return
	}
	n, first := l.addPlaced(e, l.class("Camera"), "Camera", geom.Identity()), l.world.First(component.CameraType) == e.slot
	if l.is2D() {
		height := c.Size
		if c.Projection == component.Perspective {
			height = max(2*math.Abs(e.frame.Origin[2])*math.Tan(c.FOV*math.Pi/360), 1e-3)
		}
		zoom := screen[1] / (height * l.pixels)
		n.Set("zoom", tscn.Vector2(geom.Vec2{zoom, zoom})).Set("ignore_rotation", tscn.False).Optional("enabled", tscn.Bool(first), tscn.True)
		return
	}
	view := c.View(new(geom.Identity()), geom.Vec2{})
	if view.Ortho > 0 {
		n.Optional("projection", tscn.Int(1), tscn.Int(0)).Set("size", tscn.Real(view.Ortho))
	} else {
		n.Set("fov", tscn.Real(view.FOV))
	}
	n.Set("near", tscn.Real(max(view.Near, 1e-3))).Set("far", tscn.Real(max(view.Far, 0.01))).Optional("current", tscn.Bool(first), tscn.False)
}

func (l *level) addPath(e *entity) {
	p := scene.Get[component.Path](e.Entity)
	if p == nil {
		return
	}
	line := slices.Compact(slices.Clone(p.Line()))
	curve := tscn.New(l.class("Curve"))
	var data []tscn.Entry // each point follows its two handles
	var points []geom.Vec3
	var numbers []float64
	for _, point := range line {
		points, numbers = append(points, geom.Vec3{}, geom.Vec3{}, point), append(numbers, 0, 0, 0, 0, 0, 0, point[0], point[1], point[2])
	}
	if l.is2D() {
		data = []tscn.Entry{{Key: "points", Value: l.pixelArray(points)}}
	} else {
		data = []tscn.Entry{{Key: "points", Value: tscn.Numbers("PackedVector3Array", numbers...)}, {Key: "tilts", Value: tscn.Numbers("PackedFloat32Array", make([]float64, len(line))...)}}
	}
	curve.Set("_data", tscn.Dictionary(data...)).Set("point_count", tscn.Int(len(line)))
	l.addPlaced(e, l.class("Path"), "Path", geom.Identity()).Set("curve", tscn.Inline(curve))
}

func (l *level) addSound(e *entity) {
	source, ok := e.builtin("AudioSource")
	if !ok {
		return
	}
	decibels := max(20*math.Log10(source.number("volume")), -80)
	var n *tscn.Node
	switch {
	case !source.on("spatial"):
		n = e.addPart("AudioStreamPlayer", "Sound")
	case l.is2D():
		n = l.addPlaced(e, "AudioStreamPlayer2D", "Sound", geom.Identity())
		n.Set("max_distance", tscn.Real(source.number("range")*l.pixels))
	default:
		n = l.addPlaced(e, "AudioStreamPlayer3D", "Sound", geom.Identity())
		n.Set("unit_size", tscn.Real(source.number("near"))).Set("max_distance", tscn.Real(source.number("range"))).Set("max_db", tscn.Real(decibels))
		n.Set("attenuation_filter_cutoff_hz", tscn.Real(20500)) // which is none
		if source.get("falloff").Text() == "linear" {
			n.Optional("attenuation_model", tscn.Int(3), tscn.Int(0)) // what is left is the even fade over its range
		}
	}
	n.Set("stream", l.sound(source.get("sound").Asset(), source.on("loop"))).Optional("volume_db", tscn.Real(decibels), zero)
	n.Optional("pitch_scale", tscn.Real(source.number("pitch")), one).Optional("autoplay", tscn.Bool(source.on("autoplay") && !e.hidden), tscn.False)
}

// addOnScreen adds a Text or an Image.
func (l *level) addOnScreen(e *entity) {
	image, text := scene.Get[component.Image](e.Entity), scene.Get[component.Text](e.Entity)
	if image == nil && text == nil {
		return
	}
	layer := e.addPart("CanvasLayer", "Screen")
	layer.Optional("visible", tscn.Bool(!e.hidden), tscn.True)
	at := e.Transform.Position
	if e.parent != nil {
		at = e.parent.frame.Point(at)
	}
	if image != nil && image.Image == "" {
		anchor(attach(layer, "ColorRect", "Image"), image.Anchor, at, image.Size).Set("color", tscn.Color(image.Color))
	} else if image != nil {
		n := anchor(attach(layer, "TextureRect", "Image"), image.Anchor, at, image.Size)
		n.Set("texture", l.imageAsset(image.Image)).Set("expand_mode", tscn.Int(1)).Set("self_modulate", tscn.Color(image.Color)).Set("texture_filter", filter(image.Filter == "sharp"))
	}
	if text != nil {
		n := anchor(attach(layer, "Label", "Text"), text.Anchor, at, geom.Vec2{text.Width})
		n.Set("text", tscn.String(variable.Fill(text.Text, l.world.Scope(e.slot).Get))).Set("horizontal_alignment", tscn.Int(slices.Index([]string{"left", "center", "right"}, text.Align)))
		n.Set("theme_override_font_sizes/font_size", tscn.Int(int(text.Size+0.5))).Set("theme_override_colors/font_color", tscn.Color(text.Color))
		n.Set("theme_override_colors/font_shadow_color", tscn.Color(text.Shadow))
		if text.Width > 0 {
			n.Optional("autowrap_mode", tscn.Int(3), tscn.Int(0))
		}
	}
}

// anchor places a Control, which grows away from its anchor if it needs more room.
func anchor(n *tscn.Node, to component.Anchor, at geom.Vec3, size geom.Vec2) *tscn.Node {
	part, offset := to.Place(), geom.Vec2{at[0], -at[1]}
	part[1] = 1 - part[1]
	for axis, sides := range [2][3]string{{"left", "right", "horizontal"}, {"top", "bottom", "vertical"}} {
		n.Set("anchor_"+sides[0], tscn.Real(part[axis])).Set("anchor_"+sides[1], tscn.Real(part[axis]))
		n.Set("offset_"+sides[0], tscn.Real(offset[axis]-part[axis]*size[axis])).Set("offset_"+sides[1], tscn.Real(offset[axis]+(1-part[axis])*size[axis]))
		n.Set("grow_"+sides[2], tscn.Int([]int{1, 2, 0}[int(2*part[axis])]))
	}
	n.Set("mouse_filter", tscn.Int(2)) // clicks go through
	return n
}

// filter returns a CanvasItem's.
func filter(sharp bool) tscn.Value {
	if sharp {
		return tscn.Int(1)
	}
	return tscn.Int(2)
}
