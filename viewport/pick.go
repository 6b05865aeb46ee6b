package viewport

import (
	"slices"

	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/mesh"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/engine/world"
)

// Sizes on screen, in points.
const (
	iconRadius   = 13
	handleRadius = 8
	lineReach    = 4
)

// maxUnder is the most entities that a right click lists.
const maxUnder = 16

func (v *Viewport) clickable(slot scene.Slot) bool { return v.doc.World.Flags(slot)&world.Locked == 0 }

// cast returns the nearest surface at a pixel, between the view's clipping planes.
func (v *Viewport) cast(view *geom.View, pixel geom.Vec2, accept func(scene.Slot) bool) (renderable.Hit, bool) {
	ray := view.Ray(pixel)
	return renderable.Of(v.doc.World).Raycast(ray, (view.Far-view.Near)/ray.Dir.Dot(view.Forward()), accept)
}

func (v *Viewport) around(view *geom.View, pixel geom.Vec2, points float64) geom.Frustum {
	half := geom.Vec2{points, points}.Mul(v.Scale)
	return view.Frustum(pixel.Sub(half), pixel.Add(half))
}

// hasIcon is false for an entity whose descendants show for it.
func (v *Viewport) hasIcon(slot scene.Slot) bool {
	e := v.doc.Scene.At(slot)
	bare := !slices.ContainsFunc(e.Components, func(c scene.Component) bool { return c.Type != component.GroupType && c.Type != component.LayerType })
	return !renderable.Of(v.doc.World).HasGeometry(slot) && (!bare || v.doc.Scene.ChildCount(slot) == 0)
}

// at returns what shows at a pixel: what is anchored to the screen, or else an icon, or else a surface or a preview, or else lines or points. It is scene.Root if nothing does.
func (v *Viewport) at(pixel geom.Vec2, accept func(scene.Slot) bool) (found scene.Slot) {
	view, w := v.View(), v.doc.World
	for _, item := range slices.Backward(v.onScreen()) {
		if accept(item.Slot) && item.Covers(w, pixel) {
			return item.Slot
		}
	}
	f, nearest := v.around(&view, pixel, iconRadius), iconRadius*v.Scale
	renderable.Of(w).Markers(&f, func(slot scene.Slot) bool {
		if p, _ := view.Project(w.Matrix(slot).Origin); p.Sub(pixel).Len() <= nearest && v.hasIcon(slot) && accept(slot) {
			found, nearest = slot, p.Sub(pixel).Len()
		}
		return true
	})
	if found != scene.Root {
		return found
	}
	if hit, ok := v.cast(&view, pixel, accept); ok {
		found, view.Far = hit.Slot, view.Depth(hit.Point)
	}
	ray := view.Ray(pixel)
	if slot := renderable.ProxiesOf(w).Pick(ray, (view.Far-view.Near)/ray.Dir.Dot(view.Forward()), accept); slot != scene.Root {
		return slot
	}
	f = v.around(&view, pixel, lineReach)
	renderable.Of(w).Touching(&f, func(o *renderable.Object) bool {
		return renderable.Of(w).Batches()[o.Batch].Mesh.Mode != mesh.Triangles && accept(o.Slot)
	},
		func(slot scene.Slot) { found = slot })
	return found
}

// under lists all that lies at a pixel, locked things too, nearest first.
func (v *Viewport) under(pixel geom.Vec2) (slots []scene.Slot) {
	for len(slots) < maxUnder {
		slot := v.at(pixel, func(slot scene.Slot) bool { return !slices.Contains(slots, slot) })
		if slot == scene.Root {
			break
		}
		slots = append(slots, slot)
	}
	return slots
}

// levels appends the groups and prefab instances that hold an entity, outermost first, and then the entity.
func (v *Viewport) levels(to []scene.Slot, slot scene.Slot) []scene.Slot {
	to = append(to, slot)
	for above := v.doc.Scene.Parent(slot); above != scene.Root; above = v.doc.Scene.Parent(above) {
		if e := v.doc.Scene.At(above); e.IsInstance() || e.Component(component.GroupType) != nil {
			to = append(to, above)
		}
	}
	slices.Reverse(to)
	return to
}

// handle is one object of a component that has several.
type handle struct {
	item scene.Item
	at   geom.Vec3
}

// handles lists those of the one selected entity.
func (v *Viewport) handles() (all []handle) {
	s := v.doc.Selection()
	if len(s.Slots) != 1 || v.doc.World.Flags(s.Active) != 0 {
		return nil
	}
	c := v.doc.World.Context(s.Active)
	for _, each := range c.Entity.Components {
		if handled, ok := each.Data.(scene.Handled); ok {
			for object := range handled.Handles(c) {
				if item := (scene.Item{Entity: c.Entity.ID, Component: each.Type, Object: object}); handled.CanEdit(c, object) {
					all = append(all, handle{item, v.doc.Pose(item).Origin})
				}
			}
		}
	}
	return all
}

func (v *Viewport) handleAt(pixel geom.Vec2) (found scene.Item, ok bool) {
	view, nearest := v.View(), handleRadius*v.Scale
	for _, h := range v.handles() {
		if p, visible := view.Project(h.at); visible && p.Sub(pixel).Len() <= nearest {
			found, nearest, ok = h.item, p.Sub(pixel).Len(), true
		}
	}
	return found, ok
}
