package physics

import (
	"slices"

	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/plugins/physics/internal/form"
	"plinth/engine/plugins/physics/internal/space"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/engine/world"
)

func init() {
	renderable.RegisterShadows(func(w *world.World) renderable.Shadows {
		return &shadows{
			world: w, feed: world.Watch(w, "Shadows"), space: space.New(geom.Vec2{}),
			casters: map[scene.Slot]*caster{}, lights: map[scene.Slot]*space.Body{},
		}
	})
}

// shadows mirrors a world's bodies in a space that is never stepped, where each light is a round sensor.
// It shares nothing with the simulation, so it serves while a scene is edited, and while a step's tasks run.
type shadows struct {
	world   *world.World
	feed    *world.Feed
	space   *space.Space
	casters map[scene.Slot]*caster
	lights  map[scene.Slot]*space.Body // that have been asked for
	changed []scene.Slot
}

// caster is one body; or of tiles, one for each edge, so that a light finds only the near ones and a brush changes few.
type caster struct {
	key   bodyKey
	pose  form.Pose
	parts []*space.Body
}

func (sh *shadows) Edges(to []renderable.Edge, light scene.Slot, game bool) []renderable.Edge {
	sh.catchUp()
	sensor := sh.sensorOf(light)
	sh.space.Sense()
	if sensor == nil {
		return to
	}
	w, middle := sh.world, sensor.Pose().At
	for _, b := range sensor.Overlapping() {
		pose := b.Pose()
		if (game || w.Flags(b.Slot)&world.Concealed == 0) && !w.Scene.Under(light, b.Slot) && !b.Form.Contains(pose.Local(middle)) {
			b.Form.Sides(pose, func(p, q geom.Vec2) { to = append(to, renderable.Edge{From: p, To: q}) })
		}
	}
	return to
}

// catchUp removes before it adds, since a removal costs Box2D as much as all that has been added before it.
func (sh *shadows) catchUp() {
	sh.changed = sh.changed[:0]
	sh.feed.Drain(func(slot scene.Slot) {
		e := sh.world.Scene.At(slot)
		if sensor := sh.lights[slot]; sensor != nil && (e == nil || e.Component(component.Light2DType) == nil) {
			sensor.Remove()
			delete(sh.lights, slot)
		}
		if present(sh.world, slot, e) && scene.Get[Body2D](e).Shadows {
			sh.changed = append(sh.changed, slot)
		} else if c := sh.casters[slot]; c != nil {
			sh.reshape(slot, c, nil)
			delete(sh.casters, slot)
		}
	})
	for _, slot := range sh.changed {
		sh.mirror(slot)
	}
}

func (sh *shadows) mirror(slot scene.Slot) {
	e, c := sh.world.Scene.At(slot), sh.casters[slot]
	if c == nil {
		c = new(caster)
		sh.casters[slot] = c
	}
	r, pose := bodyKeyOf(scene.Get[Body2D](e), cellsOf(sh.world, e), sh.world.Matrix(slot))
	if !pose.Valid() {
		sh.reshape(slot, c, nil)
		c.key = bodyKey{}
		return
	}
	moved := pose != c.pose
	c.pose = pose
	if !r.like(c.key) {
		shape, _ := r.form() // why there is none is among the problems
		c.key = r
		sh.reshape(slot, c, shape)
	}
	for _, part := range c.parts {
		if moved && part.Pose() != pose {
			part.Put(pose)
		}
	}
}

// reshape gives a caster another form, or none, and keeps the edges of tiles that are as they were.
func (sh *shadows) reshape(slot scene.Slot, c *caster, shape *form.Fixture) {
	var missing map[form.Edge]bool
	if shape != nil && shape.Edges != nil {
		missing = make(map[form.Edge]bool, len(shape.Edges))
		for _, edge := range shape.Edges {
			missing[edge] = true
		}
	}
	c.parts = slices.DeleteFunc(c.parts, func(part *space.Body) bool {
		if edges := part.Form.Edges; edges != nil && missing[edges[0]] {
			delete(missing, edges[0])
			return false
		}
		part.Remove()
		return true
	})
	add := func(part *form.Fixture) {
		c.parts = append(c.parts, sh.space.Add(space.Spec{Slot: slot, Form: part}, c.pose))
	}
	if missing != nil {
		for _, edge := range shape.Edges {
			if missing[edge] {
				add(&form.Fixture{Edges: []form.Edge{edge}})
			}
		}
	} else if shape != nil {
		add(shape)
	}
}

// sensorOf brings that of a light up to date. It is nil for one in which nothing casts a shadow.
func (sh *shadows) sensorOf(slot scene.Slot) *space.Body {
	e, sensor := sh.world.Scene.At(slot), sh.lights[slot]
	if e == nil {
		return nil
	}
	light, pose := scene.Get[component.Light2D](e), form.Pose{At: sh.world.Matrix(slot).Origin.Vec2()}
	wanted := light != nil && light.Shadows && light.Radius > 0 && pose.Valid()
	if sensor != nil && (!wanted || sensor.Form.Radius != light.Radius) {
		sensor.Remove()
		delete(sh.lights, slot)
		sensor = nil
	}
	if sensor == nil && wanted {
		sensor = sh.space.Add(space.Spec{Slot: slot, Kind: space.Sensor, Form: &form.Fixture{Radius: light.Radius}}, pose)
		sh.lights[slot] = sensor
	} else if sensor != nil && sensor.Pose() != pose {
		sensor.Put(pose)
	}
	return sensor
}
