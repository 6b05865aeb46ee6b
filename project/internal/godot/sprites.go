package godot

import (
	"cmp"
	"math"
	"slices"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/project/internal/godot/tscn"
)

// maxZ is the furthest that a Z index goes from 0.
const maxZ = 4096

// depth is what decides which of two sprites is drawn on top, before their places in the tree do.
type depth struct {
	order int
	z     float64
}

func compareDepths(a, b depth) int {
	return cmp.Or(cmp.Compare(a.order, b.order), cmp.Compare(a.z, b.z))
}

// layering is the depths in a 2D scene, from the back; or none if their orders will do as Z indices.
type layering struct{ ranked []depth }

func (l *level) zIndex(e *entity, order int) tscn.Value {
	if l.flat == nil {
		var all []depth
		for slot := range l.world.Scene.All() {
			if _, sprite := renderable.Of(l.world).Prototype(slot).FirstSprite(); sprite != nil {
				all = append(all, depth{sprite.Order, l.world.Matrix(slot).Origin[2]})
			}
		}
		slices.SortFunc(all, compareDepths)
		all, l.flat = slices.Compact(all), new(layering)
		for i, d := range all {
			if d.order < -maxZ || d.order > maxZ || i > 0 && d.order == all[i-1].order {
				l.flat.ranked = all
			}
		}
	}
	if n := len(l.flat.ranked); n > 0 {
		rank, _ := slices.BinarySearchFunc(l.flat.ranked, depth{order, e.frame.Origin[2]}, compareDepths)
		order = (rank - n/2) * min(n, 2*maxZ) / n
	}
	return tscn.Int(min(max(order, -maxZ), maxZ))
}

// addFlat adds a part that is drawn, which for a backdrop lies under a Parallax2D.
func (l *level) addFlat(e *entity, class, name string, m geom.Affine, order int) *tscn.Node {
	var n *tscn.Node
	if backdrop := scene.Get[component.Parallax](e.Entity); backdrop == nil {
		n = l.addPlaced(e, class, name, m)
	} else {
		own := l.world.Matrix(e.slot)
		n = attach(l.addParallax(e, backdrop, renderable.Of(l.world).Prototype(e.slot).Bounds.Mapped(own)), class, name)
		l.placeBy(n, new(own.Mul(&m)))
		if !backdrop.Darkened {
			n.Set("material", tscn.Inline(tscn.New("CanvasItemMaterial").Set("light_mode", tscn.Int(1))))
		}
	}
	n.Set("z_index", l.zIndex(e, order)).Set("z_as_relative", tscn.False)
	return n
}

// addParallax takes the bounds of what repeats, in the world. Godot counts from the picture's top left, and Plinth from its middle.
func (l *level) addParallax(e *entity, p *component.Parallax, bounds geom.Box) *tscn.Node {
	n, start := e.addPart("Parallax2D", "Parallax"), screen.Mul(0.5).Sub(l.pixel(p.Origin.Vec3(0)))
	var size geom.Vec2
	times := 1.0
	for axis, repeats := range [2]bool{p.RepeatX, p.RepeatY} {
		if repeats && !bounds.Empty() {
			size[axis] = bounds.Size()[axis] * l.pixels
			times = max(times, min(2*math.Ceil((screen[axis]+math.Abs(bounds.Center()[axis])*l.pixels)/max(size[axis], 1))+1, 101))
		}
		start[axis] *= 1 - p.Factor[axis]
	}
	n.Set("top_level", tscn.True).Set("scroll_scale", tscn.Vector2(p.Factor)).Set("scroll_offset", tscn.Vector2(start))
	n.Set("repeat_size", tscn.Vector2(size)).Set("repeat_times", tscn.Int(int(times))).Optional("visible", tscn.Bool(!e.hidden), tscn.True)
	return n
}

func (l *level) addSprite(e *entity) {
	f, ok := e.builtin("Sprite")
	sub, sprite := renderable.Of(l.world).Prototype(e.slot).FirstSprite()
	if sprite == nil && renderable.Of(l.world).HasGeometry(e.slot) {
		l.note("%s: its meshes are left out, since a 2D scene in Godot has none.", l.title)
	}
	if !ok || sprite == nil {
		return
	}
	color, texture := tscn.Color(f.get("color").Color()), sub.Material.Texture
	box := sub.Mesh.Bounds.Mapped(&sub.Matrix)
	if texture == nil {
		l.addFlat(e, "Polygon2D", "Sprite", geom.Identity(), sprite.Order).Set("color", color).Set("polygon", l.pixelArray(corners(box)))
		return
	}
	size, class := region(texture, sprite.Regions[0])[2:], "Sprite2D"
	scale := geom.Vec3{box.Size()[0] * l.pixels / size[0], box.Size()[1] * l.pixels / size[1], 1}
	if math.Abs(scale[0]-1)+math.Abs(scale[1]-1) < 1e-5 {
		scale = geom.Vec3{1, 1, 1}
	}
	if len(sprite.Regions) > 1 {
		class = "AnimatedSprite2D"
	}
	n, middle := l.addFlat(e, class, "Sprite", placed(geom.Vec3{}, scale), sprite.Order), l.pixel(box.Center())
	n.Optional("offset", tscn.Vector2(geom.Vec2{middle[0] / cmp.Or(scale[0], 1), middle[1] / cmp.Or(scale[1], 1)}), zero2)
	n.Optional("self_modulate", color, white).Set("texture_filter", filter(sprite.Sharp))
	n.Optional("flip_h", tscn.Bool(f.on("flipX")), tscn.False).Optional("flip_v", tscn.Bool(f.on("flipY")), tscn.False)
	if len(sprite.Regions) > 1 {
		n.Set("sprite_frames", l.frames(f, texture, sprite))
		if f.on("playing") && !e.has("Platformer") {
			n.Optional("autoplay", tscn.String("default"), tscn.String(""))
		}
		return
	}
	n.Set("texture", l.texture(texture))
	if sprite.Regions[0] != component.WholeRegion {
		n.Optional("region_enabled", tscn.True, tscn.False).Set("region_rect", tscn.Numbers("Rect2", region(texture, sprite.Regions[0])...))
	}
}

// region returns the left, top, width and height in pixels.
func region(t *asset.Texture, r component.Region) []float64 {
	x, y := float64(t.Image.Size.X), float64(t.Image.Size.Y)
	pixels := []float64{float64(r.Corner[0]) * x, float64(r.Corner[1]) * y, float64(r.Size[0]) * x, float64(r.Size[1]) * y}
	for i, p := range pixels {
		pixels[i] = geom.Snap(p, 1e-3)
	}
	return pixels
}

// corners returns those of a box in the XY plane, counter-clockwise.
func corners(b geom.Box) []geom.Vec3 {
	return []geom.Vec3{{b.Min[0], b.Min[1]}, {b.Max[0], b.Min[1]}, {b.Max[0], b.Max[1]}, {b.Min[0], b.Max[1]}}
}

func (l *level) frames(f fields, texture *asset.Texture, sprite *component.Sprite) tscn.Value {
	var frames []tscn.Value
	rate, seconds := f.number("rate"), []float64(nil)
	if texture := f.get("image").Asset(); texture != "" {
		if t, _ := l.Assets.Texture(texture); t != nil && t.Flipbook != nil {
			rate = 1
			for _, frame := range t.Flipbook.Frames(f.get("animation").Text()) {
				seconds = append(seconds, t.Flipbook.Seconds[frame])
			}
		}
	}
	for i, r := range sprite.Regions {
		duration := 1.0
		if i < len(seconds) {
			duration = seconds[i]
		}
		picture := tscn.New("AtlasTexture").Set("atlas", l.texture(texture)).Set("region", tscn.Numbers("Rect2", region(texture, r)...)).Set("filter_clip", tscn.True)
		frames = append(frames, tscn.Dictionary(tscn.Entry{Key: "duration", Value: tscn.Real(duration)}, tscn.Entry{Key: "texture", Value: tscn.Inline(picture)}))
	}
	return tscn.Inline(tscn.New("SpriteFrames").Set("animations", tscn.Array(tscn.Dictionary(
		tscn.Entry{Key: "frames", Value: tscn.Array(frames...)}, tscn.Entry{Key: "loop", Value: tscn.Bool(f.on("loop"))},
		tscn.Entry{Key: "name", Value: tscn.Name("default")}, tscn.Entry{Key: "speed", Value: tscn.Real(rate)}))))
}
