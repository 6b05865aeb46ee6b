package physics

import (
	"fmt"
	"slices"

	"plinth/engine/collision"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/plugins/physics"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/engine/world"
	"plinth/project/check"
	"plinth/project/edit"
)

// A body of the 2D physics meets only others, so it falls through a 3D floor.
func init() {
	check.Register(func(d *edit.Document, report func(check.Problem)) func(scene.Slot, *scene.Entity) {
		return func(slot scene.Slot, e *scene.Entity) {
			body := scene.Get[physics.Body2D](e)
			if body == nil || body.Kind != physics.Dynamic || body.Gravity <= 0 || d.World.Is2D() {
				return
			}
			if floor := floorWithoutBody(d.World, slot); floor != scene.Root {
				text := fmt.Sprintf("its Body2D will fall through %s, since it meets only other Body2Ds", d.Scene.At(floor).Name)
				report(offer3D(check.Problem{Text: text}, slot, e))
			}
		}
	})
}

// floorWithoutBody returns what lies below an entity in 3D, unless a Body2D may bear that; or else Root.
func floorWithoutBody(w *world.World, slot scene.Slot) scene.Slot {
	const far = 1000
	at := w.Matrix(slot).Origin
	bears := func(m world.Member) bool {
		body, own := m.Data.(*physics.Body2D), renderable.Of(w).BoundsOf(w.Scene.At(m.Slot))
		own.Add(body.Center.Sub(body.Size.Mul(0.5)).Vec3(0))
		own.Add(body.Center.Add(body.Size.Mul(0.5)).Vec3(0))
		bounds := own.Mapped(w.Matrix(m.Slot))
		return body.Kind != physics.Dynamic && (body.Shape == physics.Polygon || bounds.Min[1] < at[1] && bounds.Min[0] <= at[0] && at[0] <= bounds.Max[0])
	}
	if slices.ContainsFunc(w.Members(physics.BodyType), bears) {
		return scene.Root
	}
	floor, _, _ := collision.Of(w).Raycast(geom.Ray{Origin: at.Add(geom.Vec3{0, 0.01, 0}), Dir: geom.Vec3{0, -1, 0}}, far, func(each scene.Slot) bool {
		return !w.Scene.Under(each, slot) && w.Scene.At(each).Component(physics.BodyType) == nil
	})
	return floor
}

func offer3D(p check.Problem, slot scene.Slot, e *scene.Entity) check.Problem {
	types := schema.Implementing[component.Prop]()
	if e.Component(physics.PlatformerType) != nil {
		types = schema.Implementing[component.Character]()
	}
	for _, t := range types {
		p.Text += "; in 3D, use a " + t.Name
		p.Fixes = append(p.Fixes, check.Change("Make it a "+t.Name, slot, func(e *scene.Entity) {
			e.Remove(physics.BodyType)
			e.Remove(physics.PlatformerType)
			e.Set(t, t.New())
		}))
	}
	return p
}
