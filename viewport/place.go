package viewport

import (
	"fmt"
	"math"
	"path"
	"slices"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/project/edit"
)

// Placer puts new entities, and materials, where the mouse is in one view.
type Placer struct{ viewport *Viewport }

// Placer returns that of the view.
func (v *Viewport) Placer() Placer { return Placer{v} }

// Preview shows a new entity on the surface under the mouse, until Drop or Cancel.
// Call it after Update, in every frame of the drag.
func (p Placer) Preview(e *scene.Entity) error {
	if !p.viewport.placing.Open() {
		p.viewport.placing = p.viewport.doc.Begin()
	}
	p.viewport.painted = paintTarget{}
	position := geom.RoundVec(p.landing(e, p.viewport.in.Mouse))
	if shown := p.viewport.doc.Scene.Get(e.ID); shown != nil && shown.Transform.Position == position {
		return nil
	}
	return p.viewport.placing.Update(edit.Numbered(edit.Add(e, position)))
}

// PreviewPaint is like Preview for a material, an image or a shader, which goes on the object
// under the mouse. With Shift, a material goes on one face of a shape.
func (p Placer) PreviewPaint(f asset.File) error {
	view := p.viewport.View()
	hit, ok := p.viewport.picker().cast(p.viewport.in.Mouse, unlocked(p.viewport.doc))
	if !ok {
		p.Cancel()
		return fmt.Errorf("drop %s on an object, or on a field in the inspector", path.Base(f.Path))
	}
	target := paintTarget{slot: hit.Slot}
	if faced, ok := p.viewport.doc.Scene.At(hit.Slot).Component(hit.Item.Component).(component.Faced); ok && f.Kind == asset.MaterialKind && p.viewport.in.Mods&input.Shift != 0 {
		into, _ := p.viewport.doc.World.Matrix(hit.Slot).Inverse() // a shape that is squashed flat has no face to meet
		ray := hitRay(&view, hit)
		target.face = faced.FaceAt(p.viewport.doc.Scene.At(hit.Slot), geom.Ray{Origin: into.Point(ray.Origin), Dir: into.Vector(ray.Dir)})
	}
	if !p.viewport.placing.Open() {
		p.viewport.placing = p.viewport.doc.Begin()
	} else if p.viewport.painted == target {
		return nil
	}
	p.viewport.painted = target
	if target.face != "" {
		return p.viewport.placing.Update(edit.PaintFace([]scene.Slot{hit.Slot}, f, target.face))
	}
	return p.viewport.placing.Update(edit.Paint([]scene.Slot{hit.Slot}, f))
}

// hitRay begins just before a hit, so that it meets no face that has been carved or cut away.
func hitRay(view *geom.View, hit renderable.Hit) geom.Ray {
	toward := view.Toward(hit.Point)
	return geom.Ray{Origin: hit.Point.Sub(toward.Mul(0.01)), Dir: toward}
}

// paintTarget is what PreviewPaint shows.
type paintTarget struct {
	slot scene.Slot
	face string // or all
}

// Drop keeps what Preview shows, as one undo step.
func (p Placer) Drop() { p.viewport.placing.End() }

// Cancel takes away what Preview shows.
func (p Placer) Cancel() { p.viewport.placing.Cancel() }

// Place returns the op that adds a new entity on the surface at a pixel.
func (p Placer) Place(e *scene.Entity, pixel geom.Vec2) edit.Op {
	return edit.Add(e, p.landing(e, pixel))
}

// landing returns where an entity's origin goes so that it rests on the surface at a pixel.
func (p Placer) landing(e *scene.Entity, pixel geom.Vec2) geom.Vec3 {
	spot, snapping := p.viewport.Surface(pixel, allBut(p.viewport.doc, e.ID)), p.viewport.snapsWith(scene.Has[component.Gridded](e))
	at, own := p.LandOn(spot, e, snapping), e.Transform.Matrix()
	own.Origin = geom.Vec3{}
	// A model that was made far from its origin would land far from the mouse. With snapping it may be a wall at the edge of its cell.
	if bounds := new(edit.BoundsOf(p.viewport.doc, e)).Mapped(&own); !snapping && !p.viewport.Is2D() && !bounds.Empty() && spot.Normal[1] > 0.5 {
		if middle := bounds.Center(); bounds.Distance(geom.Vec3{0, middle[1], 0}) > 0.5 {
			return geom.RoundVec(at.Sub(geom.Vec3{middle[0], 0, middle[2]}))
		}
	}
	return at
}

func generates(c scene.Component) bool {
	_, ok := c.Data.(component.Generator)
	return ok
}

// land2D puts the bottom left of an entity, and not its origin, on the grid or a pixel, so that it lines up with tiles.
func (p Placer) land2D(at geom.Vec3, e *scene.Entity, snapping bool) geom.Vec3 {
	step, own, corner := 0.001, e.Transform.Matrix(), geom.Vec3{}
	if ui := &p.viewport.Settings.Editing; snapping {
		step = ui.Grid
	} else if ui.SnapTo == SnapToPixels {
		step = 1 / component.Scene2DOf(p.viewport.doc.Scene).Pixels
	}
	own.Origin = geom.Vec3{}
	if bounds := new(edit.BoundsOf(p.viewport.doc, e)).Mapped(&own); !bounds.Empty() {
		corner = bounds.Min
	} else if slices.ContainsFunc(e.Components, generates) { // such as a map that has no tiles yet
		step = p.viewport.Settings.Editing.Grid
	}
	return geom.Vec3{geom.Snap(at[0]+corner[0], step) - corner[0], geom.Snap(at[1]+corner[1], step) - corner[1], p.viewport.Plane[2]}
}

// LandOn returns where the origin of a new entity goes so that it rests on a spot.
func (p Placer) LandOn(spot Spot, e *scene.Entity, snapping bool) geom.Vec3 {
	if component.IsOnScreen(e) {
		return geom.Vec3{}
	} else if p.viewport.Is2D() {
		return p.land2D(spot.Point, e, snapping)
	}
	at, outward := p.restingPoint(spot, snapping, allBut(p.viewport.doc, e.ID))
	if outward == (geom.Vec3{}) {
		return at
	}
	return at.Add(outward.Mul(p.Clearance(e, outward)))
}

// restingPoint returns the point of a surface that a thing stands on, and the way out of the surface; none in the air.
// The thing is not tilted, so the surface counts as facing along the world's axis that is nearest: a bevel in a floor is still floor.
func (p Placer) restingPoint(spot Spot, snapping bool, accept func(scene.Slot) bool) (at, outward geom.Vec3) {
	point, normal := spot.Point, spot.Normal
	if spot.Slot == scene.Root && normal[1] == 0 { // nothing rests on an upright plane
		normal = geom.Vec3{}
	}
	up, grid := 1, p.viewport.Settings.Editing.Grid
	for _, side := range [2]int{0, 2} {
		if math.Abs(normal[side]) > max(1.5*math.Abs(normal[1]), math.Abs(normal[up])) {
			up = side
		}
	}
	at = point
	for i := range at {
		if !snapping {
			at[i] = geom.Snap(point[i], 0.001)
		} else if i != up || normal[i] == 0 {
			at[i] = geom.Snap(point[i], grid)
		}
	}
	if normal[up] == 0 {
		return at, outward
	}
	outward = geom.Axis(up).Mul(math.Copysign(1, normal[up]))
	at[up] = point[up]
	if snapping && math.Abs(normal[up]) < 0.9999 { // on a slope, the grid's point has another height
		ray := geom.Ray{Origin: at.Add(outward.Mul(1.5 * grid)), Dir: outward.Mul(-1)}
		if hit, ok := renderable.Of(p.viewport.doc.World).Raycast(ray, 3*grid, accept); ok {
			at[up] = hit.Point[up]
		}
	}
	// A kit's floor is a little thicker than the grid line that its walls stand on.
	at[up] = geom.Snap(at[up], 1e-6)
	if snapping && math.Abs(geom.Snap(at[up], grid)-at[up]) <= 0.06 {
		at[up] = geom.Snap(at[up], grid)
	}
	return at, outward
}

// Clearance is how far an entity's origin must stand off a surface.
func (p Placer) Clearance(e *scene.Entity, normal geom.Vec3) float64 {
	if e.Component(component.LightType) != nil || e.Component(component.CameraType) != nil {
		return 0.3 + 1.4*max(normal[1], 0) // at eye level over a floor, and just off a wall
	}
	own := e.Transform.Matrix()
	own.Origin = geom.Vec3{}
	off := standoff(new(edit.BoundsOf(p.viewport.doc, e)).Mapped(&own), normal)
	if e.IsInstance() && normal[1] > 0 { // one that hovers, as a key does, was made to
		return max(off, 0)
	}
	return off
}

// standoff is Clearance for a box round an origin.
func standoff(bounds geom.Box, normal geom.Vec3) float64 {
	lowest := math.Inf(1)
	if bounds.Empty() {
		return 0
	}
	for i := range 8 {
		lowest = min(lowest, bounds.Corner(i).Dot(normal))
	}
	// Kit pieces such as floors are made to sink a little below their origin.
	if size := bounds.Size(); math.Abs(lowest) <= 0.06*max(size[0], size[1], size[2]) {
		return 0
	}
	return geom.Snap(-lowest, 1e-6)
}
