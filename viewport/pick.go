package viewport

import (
	"math"
	"slices"

	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/mesh"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/engine/world"
	"plinth/internal/onscreen"
	"plinth/project/edit"
)

// Sizes on screen, in points.
const (
	iconRadius   = 13
	dotRadius    = 4 // that stands for an icon far away
	handleRadius = 8
	lineReach    = 4
)

// maxUnder is the most entities that a right click lists.
const maxUnder = 16

// picker finds what lies at the pixels of one view.
type picker struct {
	doc  *edit.Document
	view geom.View
	cut  renderable.Cutaway
}

func (v *Viewport) picker() *picker { return &picker{v.doc, v.View(), v.Cut()} }

// cast returns the nearest surface at a pixel, between the view's clipping planes.
func (p *picker) cast(pixel geom.Vec2, accept func(scene.Slot) bool) (renderable.Hit, bool) {
	ray, limit := p.ray(pixel)
	if limit <= 0 {
		return renderable.Hit{}, false
	}
	return renderable.Of(p.doc.World).Raycast(ray, limit, accept)
}

// ray returns the part of a pixel's ray that shows.
func (p *picker) ray(pixel geom.Vec2) (r geom.Ray, limit float64) {
	r = p.view.Ray(pixel)
	return p.cut.Clip(r, (p.view.Far-p.view.Near)/r.Dir.Dot(p.view.Forward()))
}

// frustum is what shows in a rectangle. The cutaway takes the place of its far plane.
func (p *picker) frustum(a, b geom.Vec2) geom.Frustum {
	f := p.view.Frustum(a, b)
	if p.cut.On {
		f[5] = geom.Plane{Normal: geom.Vec3{0, -1, 0}, Offset: p.cut.Level()}
	}
	return f
}

// sectionAt returns the entity whose cut face shows at a pixel, or the Root.
func (p *picker) sectionAt(pixel geom.Vec2, accept func(scene.Slot) bool) scene.Slot {
	if ray, limit := p.ray(pixel); limit > 0 && ray != p.view.Ray(pixel) {
		return renderable.Of(p.doc.World).Enclosing(ray.Origin, accept)
	}
	return scene.Root
}

func (p *picker) around(pixel geom.Vec2, points float64) geom.Frustum {
	half := geom.Vec2{points, points}.Mul(p.view.Scale)
	return p.frustum(pixel.Sub(half), pixel.Add(half))
}

// entityAt returns what shows at a pixel: what is anchored to the screen, or else an icon, or else a surface or a preview, or else lines or points. It is scene.Root if nothing does.
func (p *picker) entityAt(pixel geom.Vec2, accept func(scene.Slot) bool) (found scene.Slot) {
	view, w := p.view, p.doc.World
	for _, item := range slices.Backward(p.onScreen()) {
		if accept(item.Slot) && item.Covers(w, pixel) {
			return item.Slot
		}
	}
	f, nearest := p.around(pixel, iconRadius), iconRadius*p.view.Scale
	renderable.Of(w).Markers(&f, func(slot scene.Slot) bool {
		if at, _ := view.Project(w.Matrix(slot).Origin); at.Sub(pixel).Len() <= min(nearest, (p.iconRadius(slot)+2)*view.Scale) && hasIcon(p.doc, slot) && accept(slot) && !p.behindWall(slot, accept) {
			found, nearest = slot, at.Sub(pixel).Len()
		}
		return true
	})
	if found == scene.Root {
		found = p.sectionAt(pixel, accept)
	}
	if found != scene.Root {
		return found
	}
	if hit, ok := p.cast(pixel, accept); ok {
		found, view.Far = hit.Slot, view.Depth(hit.Point)
	}
	near := &picker{p.doc, view, p.cut} // as far as the surface
	ray, limit := near.ray(pixel)
	if slot := renderable.ProxiesOf(w).Pick(ray, limit, accept); slot != scene.Root {
		return slot
	}
	f = near.around(pixel, lineReach)
	renderable.Of(w).Touching(&f, func(o *renderable.Object) bool {
		return renderable.Of(w).Batches()[o.Batch].Mesh.Mode != mesh.Triangles && accept(o.Slot)
	},
		func(slot scene.Slot) { found = slot })
	return found
}

// behindWall reports whether an entity's origin is hidden by those that accept takes. One that is selected never is,
// nor one just inside something, as a light is in its lamp.
func (p *picker) behindWall(slot scene.Slot, accept func(scene.Slot) bool) bool {
	const inside = 0.75 // metres
	w := p.doc.World
	pixel, inFront := p.view.Project(w.Matrix(slot).Origin)
	if !inFront || w.Is2D() || p.doc.Selected(slot) {
		return false
	}
	for _, aside := range [3]geom.Vec2{{}, {-8, 3}, {5, -7}} { // or it would blink as bars pass before it
		ray, _ := p.ray(pixel.Add(aside.Mul(p.view.Scale)))
		if !renderable.Of(w).Blocks(ray, w.Matrix(slot).Origin.Sub(ray.Origin).Len()-inside, func(other scene.Slot) bool { return other != slot && accept(other) }) {
			return false
		}
	}
	return true
}

func anything(scene.Slot) bool { return true }

// iconRadius is that of a dot where an icon would cover more than a room does; and for a bare 2D body, of which a level has dozens.
func (p *picker) iconRadius(slot scene.Slot) float64 {
	const room = 6 // metres
	w := p.doc.World
	if e := w.Scene.At(slot); len(e.Components) == 1 && scene.Has[component.PlanarBody](e) && !p.doc.Selected(slot) {
		return dotRadius
	}
	if 2*iconRadius*p.view.Scale*p.view.PixelAt(p.view.Depth(w.Matrix(slot).Origin)) < room || p.doc.Selected(slot) {
		return iconRadius
	}
	if light := scene.Get[component.Light](w.Scene.At(slot)); light != nil && light.Kind == component.Sun {
		return iconRadius
	}
	return dotRadius
}

// entitiesAt lists all that lies at a pixel, locked things too, nearest first.
func (p *picker) entitiesAt(pixel geom.Vec2) (slots []scene.Slot) {
	for len(slots) < maxUnder {
		slot := p.entityAt(pixel, func(slot scene.Slot) bool { return !slices.Contains(slots, slot) })
		if slot == scene.Root {
			break
		}
		slots = append(slots, slot)
	}
	return slots
}

// handle is one object of a component that has several.
type handle struct {
	item scene.Item
	at   geom.Vec3
}

// handleAt is elementAt while faces, edges or vertices are selected.
func (p *picker) handleAt(pixel geom.Vec2) (found scene.Item, ok bool) {
	if surface, editing := selectedSurface(p.doc); editing {
		return p.elementAt(&surface, pixel)
	}
	view, nearest := p.view, handleRadius*p.view.Scale
	for _, h := range handlesOf(p.doc) {
		if p, visible := view.Project(h.at); visible && p.Sub(pixel).Len() <= nearest {
			found, nearest, ok = h.item, p.Sub(pixel).Len(), true
		}
	}
	return found, ok
}

func clickable(doc *edit.Document, slot scene.Slot) bool {
	return doc.World.Flags(slot)&world.Locked == 0
}

// hasIcon is false for an entity whose descendants show for it.
func hasIcon(doc *edit.Document, slot scene.Slot) bool {
	e := doc.Scene.At(slot)
	bare := !slices.ContainsFunc(e.Components, func(c scene.Component) bool { return c.Type != component.GroupType && c.Type != component.LayerType })
	return !renderable.Of(doc.World).HasGeometry(slot) && (!bare || doc.Scene.ChildCount(slot) == 0)
}

// selectionLevels appends the groups and prefab instances that hold an entity, outermost first, and then the entity.
func selectionLevels(doc *edit.Document, to []scene.Slot, slot scene.Slot) []scene.Slot {
	to = append(to, slot)
	for above := doc.Scene.Parent(slot); above != scene.Root; above = doc.Scene.Parent(above) {
		if e := doc.Scene.At(above); e.IsInstance() || e.Component(component.GroupType) != nil {
			to = append(to, above)
		}
	}
	slices.Reverse(to)
	return to
}

// allBut accepts all but one entity and, if that is a prefab instance, its parts.
func allBut(doc *edit.Document, id scene.ID) func(scene.Slot) bool {
	return func(slot scene.Slot) bool {
		e := doc.Scene.At(slot)
		return e.ID != id && (!e.Inner() || e.Prefab.Instance != id)
	}
}

func unlocked(doc *edit.Document) func(scene.Slot) bool {
	return func(slot scene.Slot) bool { return clickable(doc, slot) }
}

// handlesOf lists those of the one selected entity that show as dots.
func handlesOf(doc *edit.Document) (all []handle) {
	s := doc.Selection()
	if len(s.Slots) != 1 || doc.World.Flags(s.Active) != 0 {
		return nil
	}
	if _, editing := selectedSurface(doc); editing {
		return nil
	}
	c := doc.World.Context(s.Active)
	for _, each := range c.Entity.Components {
		_, polygonal := each.Data.(scene.Polygonal)
		if handled, ok := each.Data.(scene.Handled); ok && !polygonal {
			for object := range handled.Handles(c) {
				if item := (scene.Item{Entity: c.Entity.ID, Component: each.Type, Object: object}); handled.CanEdit(c, object) {
					all = append(all, handle{item, doc.Pose(item).Origin})
				}
			}
		}
	}
	return all
}

func (p *picker) onScreen() []onscreen.Item {
	return onscreen.Items(p.doc.World, &p.view, world.Hidden|world.Concealed)
}

// selectedOnScreen returns nil unless all of the selection's tops are anchored to the screen. The active one is first.
func (p *picker) selectedOnScreen() (chosen []onscreen.Item) {
	tops := p.doc.Tops()
	if len(tops) > maxMarks {
		return nil
	}
	for _, item := range p.onScreen() {
		if item.Slot == p.doc.Selection().Active {
			chosen = slices.Insert(chosen, 0, item)
		} else if slices.Contains(tops, item.Slot) {
			chosen = append(chosen, item)
		}
	}
	for _, top := range tops {
		if !slices.ContainsFunc(chosen, func(item onscreen.Item) bool { return item.Slot == top }) {
			return nil
		}
	}
	return chosen
}

// maxVertices is the most that one search reads of an entity or a selection.
const maxVertices = 300000

// nearestVertex returns the vertex of some entities that shows nearest to a pixel; of two in line, the nearer.
func (p *picker) nearestVertex(mouse geom.Vec2, slots []scene.Slot) (found geom.Vec3, ok bool) {
	view, w, best, budget := p.view, p.doc.World, math.Inf(1), maxVertices
	offer := func(at geom.Vec3) {
		pixel, visible := view.Project(at)
		depth := view.Depth(at)
		// Depth counts for a little, so that what is behind loses to what is nearly in line with it.
		if score := pixel.Sub(mouse).Len() + 60*p.view.Scale*math.Log(max(depth, 1e-9)); visible && score < best {
			found, best, ok = at, score, true
		}
	}
	for _, slot := range slots[:min(len(slots), maxVertices/100)] {
		if !renderable.Of(w).HasGeometry(slot) {
			if hasIcon(p.doc, slot) {
				offer(w.Matrix(slot).Origin)
			}
			continue
		}
		renderable.Of(w).Meshes(p.doc.Scene.At(slot), func(shape *mesh.Mesh, within *geom.Affine) {
			m := w.Matrix(slot).Mul(within)
			for _, p := range shape.Positions[:min(len(shape.Positions), budget)] {
				offer(m.Point(geom.Wide(p)))
			}
			budget = max(budget-len(shape.Positions), 0)
		})
	}
	return found, ok
}
