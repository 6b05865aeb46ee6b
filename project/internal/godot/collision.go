package godot

import (
	"math"
	"slices"

	"plinth/engine/collision"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/mesh"
	"plinth/engine/navigation"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/project/internal/godot/tscn"
)

// startGroup has the marker of where the player starts.
const startGroup = "player_start"

// addActor makes a body of what walks or is pushed, and a marker of the player.
func (l *level) addActor(e *entity) {
	walks, _ := scene.Find[navigation.Navigator](e.Entity)
	switch {
	case scene.Has[component.Character](e.Entity):
		if marker := l.becomeBody(e, "Marker3D"); !e.hidden {
			marker.Groups = []string{startGroup}
		}
	case walks != nil:
		size := walks.NavigationSize()
		l.becomeBody(e, "CharacterBody3D").Set("floor_max_angle", tscn.Real(size.MaxSlope*math.Pi/180))
		capsule := tscn.New("CapsuleShape3D").Set("radius", tscn.Real(size.Radius)).Set("height", tscn.Real(max(size.Height, 2*size.Radius)))
		l.addBodyShape(e, capsule, geom.Vec3{0, size.Height / 2})
		e.addPart("NavigationAgent3D", "Agent").Set("radius", tscn.Real(size.Radius)).Set("height", tscn.Real(size.Height))
	case e.has("Pushable"):
		body := l.becomeBody(e, "RigidBody3D")
		pushable, _ := e.builtin("Pushable")
		body.Set("lock_rotation", tscn.True).Set("gravity_scale", tscn.Real(pushable.number("gravity")/9.8)).Optional("freeze", tscn.Bool(e.hidden), tscn.False)
		into, _ := e.frame.Inverse() // it is rigid
		if box := collision.Of(l.worldOf(e)).SubtreeBounds(e.slot, &into); !box.Empty() {
			l.addBodyShape(e, boxShape(box.Size()), box.Center())
		}
	default:
		return
	}
	e.inActor = true
}

func (l *level) addBodyShape(e *entity, shape *tscn.Object, at geom.Vec3) {
	n := e.addPart("CollisionShape3D", "Shape")
	l.placeBy(n, new(moved(at)))
	n.Set("shape", tscn.Inline(shape)).Optional("disabled", tscn.Bool(e.hidden), tscn.False)
}

// thinnest is the least size of a box in metres: Jolt has no flat ones.
const thinnest = 1e-3

func boxShape(size geom.Vec3) *tscn.Object {
	return tscn.New("BoxShape3D").Set("size", tscn.Vector3(geom.Vec3{max(size[0], thinnest), max(size[1], thinnest), max(size[2], thinnest)}))
}

// bodyClass is for what no physics moves. Only an animatable body carries what stands on it.
func (e *entity) bodyClass() string {
	if e.moves {
		return "AnimatableBody3D"
	}
	return "StaticBody3D"
}

func fillBody(body *tscn.Node, shape tscn.Value, off bool) *tscn.Node {
	if body.Type == "AnimatableBody3D" {
		body.Set("sync_to_physics", tscn.False) // with that it would not follow its parent
	}
	n := attach(body, "CollisionShape3D", "Shape")
	n.Set("shape", shape).Optional("disabled", tscn.Bool(off), tscn.False)
	return n
}

func (l *level) addCollision(e *entity) {
	drawn := renderable.Of(l.worldOf(e))
	shaper, t := scene.Find[collision.Shaper](e.Entity)
	if e.inActor || t == nil && drawn.Rig(e.slot) != nil {
		return
	}
	geometry, asMesh, box := drawn.Prototype(e.slot), true, geom.EmptyBox()
	if t != nil {
		asMesh, box = shaper.CollisionShape(geometry.Bounds)
	}
	var pieces []renderable.Placed
	if asMesh {
		pieces = slices.DeleteFunc(drawn.AppendPlaced(nil, geometry, nil), func(p renderable.Placed) bool { return p.Mesh.Mode != mesh.Triangles })
		if len(pieces) == 1 && pieces[0].Mesh == mesh.Primitive("cube") && pieces[0].Matrix == geom.Identity() {
			box = pieces[0].Mesh.Bounds
		}
	} else if !box.Empty() {
		pieces = []renderable.Placed{{Mesh: mesh.Primitive("cube"), Matrix: placed(box.Center(), box.Size())}}
	}
	if len(pieces) == 0 {
		return
	}
	body, off := e.addPart(e.bodyClass(), "Body"), e.hidden && t == nil
	own := geom.Affine{Axes: l.world.Matrix(e.slot).Axes}
	switch undo, solid := own.Inverse(); {
	case solid && isSheared(&own): // physics takes no shear, so that goes into the faces
		l.placeBy(body, &undo)
		fillBody(body, l.store("shapes", "", faceShape(pieces, &own)), off)
	case !box.Empty():
		l.placeBy(fillBody(body, tscn.Inline(boxShape(box.Size())), off), new(moved(box.Center())))
	default:
		fillBody(body, cached(l.shapes, geometry, func() tscn.Value {
			name := l.modelName(e, pieces[0].Mesh)
			if shown := scene.Get[component.Model](e.Entity); name != "" && shown.Part != "" {
				name += "/" + fileName(shown.Part)
			}
			return l.store("shapes", name, faceShape(pieces, new(geom.Identity())))
		}), off)
	}
}

func isSheared(m *geom.Affine) bool {
	x, y, z := geom.Unit(m.Axes[0]), geom.Unit(m.Axes[1]), geom.Unit(m.Axes[2])
	return math.Abs(x.Dot(y))+math.Abs(y.Dot(z))+math.Abs(z.Dot(x)) > 1e-6
}

// addRiggedCollision gives a part of a rig its own, at rest.
func (l *level) addRiggedCollision(e *entity, parent *tscn.Node, part []surface, m geom.Affine) {
	var pieces []renderable.Placed
	for _, s := range part {
		if s.Mesh.Mode == mesh.Triangles {
			pieces = append(pieces, renderable.Placed{Mesh: s.Mesh, Matrix: m})
		}
	}
	if pieces != nil && !e.inActor && !scene.Has[collision.Shaper](e.Entity) {
		fillBody(attach(parent, "AnimatableBody3D", "Body"), l.store("shapes", "", faceShape(pieces, new(geom.Identity()))), e.hidden)
	}
}

func faceShape(pieces []renderable.Placed, by *geom.Affine) *tscn.Object {
	var numbers []float64
	for _, p := range pieces {
		m := by.Mul(&p.Matrix)
		for first := 0; first < len(p.Mesh.Indices); first += 3 {
			a, b, c := m.Point(p.Mesh.Corner(first)), m.Point(p.Mesh.Corner(first+1)), m.Point(p.Mesh.Corner(first+2))
			if mesh.FaceNormal(a, b, c) != (geom.Vec3{}) {
				numbers = append(append(append(numbers, c[:]...), b[:]...), a[:]...)
			}
		}
	}
	return tscn.New("ConcavePolygonShape3D").Set("data", tscn.Numbers("PackedVector3Array", numbers...)).Set("backface_collision", tscn.True)
}

func (l *level) addTrigger(e *entity) {
	sensor, t := scene.Find[component.Sensor](e.Entity)
	if t == nil {
		return
	}
	box, _ := sensor.Sensed()
	if body, t := scene.Find[component.PlanarBody](e.Entity); t != nil && l.is2D() && !scene.Has[component.Tiled](e.Entity) {
		box = new(body.Footprint()).Grown(0.02) // it is set off by a touch
	}
	area, off := l.addPlaced(e, l.class("Area"), "Trigger", geom.Identity()), e.hidden
	if trigger, ok := e.builtin("Trigger"); ok {
		off = off || !trigger.on("enabled")
	}
	area.Optional("monitoring", tscn.Bool(!off), tscn.True)
	n, shape := attach(area, l.class("CollisionShape"), "Shape"), boxShape(box.Size())
	if l.is2D() {
		shape = l.rectangle(box.Size())
	}
	l.placeBy(n, new(moved(box.Center())))
	n.Set("shape", tscn.Inline(shape))
}
