package godot

import (
	"maps"
	"math"
	"path"
	"slices"

	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/project/internal/godot/tscn"
)

var bodyClasses = map[string]string{"static": "StaticBody2D", "dynamic": "RigidBody2D", "kinematic": "AnimatableBody2D"}

// gravity is Plinth's in m/s², and godotGravity that of a new Godot project in pixels.
const gravity, godotGravity = 9.81, 980

func (l *level) addBody2D(e *entity) {
	f, ok := e.builtin("Body2D")
	if !ok || f.get("shape").Text() == "tiles" {
		return
	}
	class := bodyClasses[f.get("kind").Text()]
	if e.has("Platformer") {
		class = "CharacterBody2D"
	}
	body := l.becomeBody(e, class)
	if e.has("Platformer") && !e.hidden {
		e.addPart("Marker2D", "Start").Groups = []string{startGroup}
	}
	outline := l.addShape2D(e, f)
	layer, mask := layerBits(f)
	body.Set("collision_layer", layer).Set("collision_mask", mask)
	if class != "CharacterBody2D" {
		body.Set("physics_material_override", physicsMaterial(f))
	}
	switch class {
	case "AnimatableBody2D":
		body.Set("sync_to_physics", tscn.False)
	case "RigidBody2D":
		body.Set("mass", tscn.Real(max(f.number("density")*math.Abs(area(outline)), 0.001))).Set("gravity_scale", tscn.Real(f.number("gravity")*gravity*l.pixels/godotGravity))
		body.Set("linear_damp_mode", tscn.Int(1)).Set("linear_damp", tscn.Real(f.number("damping"))).Set("angular_damp_mode", tscn.Int(1)).Set("angular_damp", tscn.Real(f.number("angularDamping")))
		body.Optional("linear_velocity", tscn.Vector2(l.pixel(f.get("velocity").Vec3())), zero2).Optional("lock_rotation", tscn.Bool(f.on("fixedRotation")), tscn.False)
		body.Optional("freeze", tscn.Bool(e.hidden), tscn.False)
		if f.on("bullet") {
			body.Optional("continuous_cd", tscn.Int(2), tscn.Int(0))
		}
	}
	if f.on("shadows") {
		if area(outline) < 0 {
			slices.Reverse(outline)
		}
		shadow := e.addPart("LightOccluder2D", "Shadow").Set("occluder", l.occluder(outline))
		if l.carriesLight(e) {
			shadow.Optional("occluder_light_mask", tscn.Int(lampOccluder), tscn.Int(plainOccluder))
		}
	}
}

// addShape2D returns the outline in the space of the body's node.
func (l *level) addShape2D(e *entity, f fields) (outline []geom.Vec3) {
	center, size, shape := f.get("center").Vec3(), f.get("size").Vec3(), f.get("shape").Text()
	radius := size[0] / 2 * max(e.stretch.Axes[0].Vec2().Len(), e.stretch.Axes[1].Vec2().Len())
	switch shape {
	case "box":
		outline = corners(geom.Box{Min: size.Mul(-0.5), Max: size.Mul(0.5)})
	case "polygon":
		for i := range f.get("points").Len() {
			outline = append(outline, f.get("points").Index(i).Vec3())
		}
	}
	for i, p := range outline {
		outline[i] = e.stretch.Point(p.Add(center))
	}
	center = e.stretch.Point(center)
	for degrees := 0.0; degrees < 360 && shape == "circle"; degrees += 15 {
		sin, cos := geom.SinCos(degrees)
		outline = append(outline, center.Add(geom.Vec3{cos, sin}.Mul(radius)))
	}
	var n *tscn.Node
	if shape == "polygon" || shape == "box" && math.Abs(e.stretch.Axes[0][1]) > 1e-9 {
		n = e.addPart("CollisionPolygon2D", "Shape")
		n.Set("polygon", l.pixelArray(outline))
	} else {
		o := tscn.New("CircleShape2D").Set("radius", tscn.Real(radius*l.pixels))
		if shape == "box" {
			o = l.rectangle(e.stretch.Vector(size))
		}
		n = e.addPart("CollisionShape2D", "Shape")
		n.Optional("position", tscn.Vector2(l.pixel(center)), zero2).Set("shape", tscn.Inline(o))
	}
	n.Optional("one_way_collision", tscn.Bool(f.on("oneWay")), tscn.False).Optional("disabled", tscn.Bool(e.hidden), tscn.False)
	return outline
}

func (s space) rectangle(size geom.Vec3) *tscn.Object {
	return tscn.New("RectangleShape2D").Set("size", tscn.Vector2(geom.Vec2{math.Abs(size[0]), math.Abs(size[1])}.Mul(s.pixels)))
}

// area is negative for a clockwise outline.
func area(outline []geom.Vec3) (sum float64) {
	for i, p := range outline {
		sum += p.Cross(outline[(i+1)%len(outline)])[2] / 2
	}
	return sum
}

func layerBits(body fields) (layer, mask tscn.Value) {
	hits := 1<<16 - 1
	for i := range body.get("ignores").Len() {
		hits &^= 1 << int(body.get("ignores").Index(i).Number())
	}
	return tscn.Int(1 << int(body.number("layer"))), tscn.Int(hits)
}

func physicsMaterial(body fields) tscn.Value {
	return tscn.Inline(tscn.New("PhysicsMaterial").Set("friction", tscn.Real(body.number("friction"))).Optional("bounce", tscn.Real(body.number("bounce")), zero))
}

// occluder takes an outline that has the solid on its left. Only the far edges cast a shadow, so the solid itself is lit.
func (s space) occluder(outline []geom.Vec3) tscn.Value {
	return tscn.Inline(tscn.New("OccluderPolygon2D").Set("cull_mode", tscn.Int(1)).Set("polygon", s.pixelArray(outline)))
}

// loops joins the edges of a grid's outline. They are sorted, since the order in which they come may differ.
func loops(cells component.Cells) (all [][]geom.Vec3) {
	next := map[geom.Vec2][]geom.Vec2{}
	cells.Outline(func(from, to geom.Vec2, oneWay bool) {
		if !oneWay {
			next[from] = append(next[from], to)
		}
	})
	compare := func(a, b geom.Vec2) int { return slices.Compare(a[:], b[:]) }
	for _, at := range slices.SortedFunc(maps.Keys(next), compare) {
		var loop []geom.Vec3
		for len(next[at]) > 0 {
			loop = append(loop, at.Vec3(0))
			slices.SortFunc(next[at], compare)
			from := at
			at, next[from] = next[from][0], next[from][1:]
		}
		if len(loop) > 2 {
			all = append(all, loop)
		}
	}
	return all
}

// addHinge adds the one kind of Joint2D that Godot has too.
func (l *level) addHinge(e *entity) {
	f, ok := e.builtin("Joint2D")
	if !ok || !l.is2D() || e.role != bodyRole || f.get("kind").Text() != "hinge" {
		return
	}
	n := e.addPart("PinJoint2D", "Hinge")
	n.Set("node_a", tscn.NodePath("..")).Optional("disable_collision", tscn.Bool(!f.on("collide")), tscn.True)
	if other := l.byID[f.get("other").Entity()]; other != nil && other.role == bodyRole {
		n.Set("node_b", tscn.NodePath(path.Join("..", e.pathTo(other))))
		return
	}
	post := attach(n, "StaticBody2D", "Post") // a joint needs two bodies
	post.Set("top_level", tscn.True).Set("position", tscn.Vector2(l.pixel(e.frame.Origin)))
	n.Set("node_b", tscn.NodePath(post.Name))
}
