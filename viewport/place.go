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
	"plinth/engine/world"
	"plinth/project/edit"
)

// Preview shows a new entity on the surface under the mouse, until Drop or Cancel.
// Call it after Update, in every frame of the drag.
func (v *Viewport) Preview(e *scene.Entity) error {
	if !v.placing.Open() {
		v.placing = v.doc.Begin()
	}
	v.painted = paintTarget{}
	position := geom.RoundVec(v.landing(e, v.in.Mouse))
	if shown := v.doc.Scene.Get(e.ID); shown != nil && shown.Transform.Position == position {
		return nil
	}
	return v.placing.Update(edit.Add(e, position))
}

// PreviewPaint is like Preview for a material, an image or a shader, which goes on the object
// under the mouse. With Shift, a material goes on one face of a shape.
func (v *Viewport) PreviewPaint(f asset.File) error {
	view := v.View()
	hit, ok := v.cast(&view, v.in.Mouse, v.clickable)
	if !ok {
		v.EndPreview()
		return fmt.Errorf("drop %s on an object, or on a field in the inspector", path.Base(f.Path))
	}
	target := paintTarget{slot: hit.Slot}
	if faced, ok := v.doc.Scene.At(hit.Slot).Component(hit.Item.Component).(component.Faced); ok && f.Kind == asset.MaterialKind && v.in.Mods&input.Shift != 0 {
		into, _ := v.doc.World.Matrix(hit.Slot).Inverse() // a shape that is squashed flat has no face to meet
		ray := view.Ray(v.in.Mouse)
		target.face = faced.FaceAt(geom.Ray{Origin: into.Point(ray.Origin), Dir: into.Vector(ray.Dir)})
	}
	if !v.placing.Open() {
		v.placing = v.doc.Begin()
	} else if v.painted == target {
		return nil
	}
	if v.painted = target; target.face != "" {
		return v.placing.Update(edit.PaintFace([]scene.Slot{hit.Slot}, f, target.face))
	}
	return v.placing.Update(edit.Paint([]scene.Slot{hit.Slot}, f))
}

// paintTarget is what PreviewPaint shows.
type paintTarget struct {
	slot scene.Slot
	face string // or all
}

// Drop keeps what Preview shows, as one undo step.
func (v *Viewport) Drop() { v.placing.End() }

// EndPreview takes away what Preview shows.
func (v *Viewport) EndPreview() { v.placing.Cancel() }

// Place adds a new entity on the surface at a pixel.
func (v *Viewport) Place(e *scene.Entity, pixel geom.Vec2) error {
	return v.doc.Do(edit.Add(e, v.landing(e, pixel)))
}

// landing returns where an entity's origin goes so that it rests on the surface at a pixel.
func (v *Viewport) landing(e *scene.Entity, pixel geom.Vec2) geom.Vec3 {
	return v.LandOn(v.Surface(pixel, v.allBut(e.ID)), e, v.snapping())
}

func generates(c scene.Component) bool {
	_, ok := c.Data.(component.Generator)
	return ok
}

// landFlat puts the bottom left of an entity, and not its origin, on the grid or a pixel, so that it lines up with tiles.
func (v *Viewport) landFlat(at geom.Vec3, e *scene.Entity, snapping bool) geom.Vec3 {
	step, own, corner := 0.001, e.Transform.Matrix(), geom.Vec3{}
	if ui := &v.doc.World.System.UI; snapping {
		step = ui.Grid
	} else if ui.SnapTo == world.SnapToPixels {
		step = 1 / component.Scene2DOf(v.doc.Scene).Pixels
	}
	own.Origin = geom.Vec3{}
	if bounds := new(v.doc.BoundsOf(e)).Mapped(&own); !bounds.Empty() {
		corner = bounds.Min
	} else if slices.ContainsFunc(e.Components, generates) { // such as a map that has no tiles yet
		step = v.doc.World.System.UI.Grid
	}
	return geom.Vec3{geom.Snap(at[0]+corner[0], step) - corner[0], geom.Snap(at[1]+corner[1], step) - corner[1], v.Plane[2]}
}

// LandOn returns where the origin of a new entity goes so that it rests on a spot.
func (v *Viewport) LandOn(spot Spot, e *scene.Entity, snapping bool) geom.Vec3 {
	if component.IsOnScreen(e) {
		return geom.Vec3{}
	} else if v.Flat() {
		return v.landFlat(spot.Point, e, snapping)
	}
	at, outward := v.foothold(spot, snapping, v.allBut(e.ID))
	if outward == (geom.Vec3{}) {
		return at
	}
	return at.Add(outward.Mul(v.Clearance(e, outward)))
}

// foothold returns the point of a surface that a thing stands on, and the way out of the surface; none in the air.
// The thing is not tilted, so the surface counts as facing along the world's axis that is nearest: a bevel in a floor is still floor.
func (v *Viewport) foothold(spot Spot, snapping bool, accept func(scene.Slot) bool) (at, outward geom.Vec3) {
	point, normal := spot.Point, spot.Normal
	if spot.Slot == scene.Root && normal[1] == 0 { // nothing rests on an upright plane
		normal = geom.Vec3{}
	}
	up, grid := 1, v.doc.World.System.UI.Grid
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
	if at[up] = point[up]; snapping && math.Abs(normal[up]) < 0.9999 { // on a slope, the grid's point has another height
		ray := geom.Ray{Origin: at.Add(outward.Mul(1.5 * grid)), Dir: outward.Mul(-1)}
		if hit, ok := renderable.Of(v.doc.World).Raycast(ray, 3*grid, accept); ok {
			at[up] = hit.Point[up]
		}
	}
	// A kit's floor is a little thicker than the grid line that its walls stand on.
	if at[up] = geom.Snap(at[up], 1e-6); snapping && math.Abs(geom.Snap(at[up], grid)-at[up]) <= 0.06 {
		at[up] = geom.Snap(at[up], grid)
	}
	return at, outward
}

// Clearance is how far an entity's origin must stand off a surface.
func (v *Viewport) Clearance(e *scene.Entity, normal geom.Vec3) float64 {
	if e.Component(component.LightType) != nil || e.Component(component.CameraType) != nil {
		return 0.3 + 1.4*max(normal[1], 0) // at eye level over a floor, and just off a wall
	}
	own := e.Transform.Matrix()
	own.Origin = geom.Vec3{}
	return standoff(new(v.doc.BoundsOf(e)).Mapped(&own), normal)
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

// allBut accepts all but one entity and, if that is a prefab instance, its parts.
func (v *Viewport) allBut(id scene.ID) func(scene.Slot) bool {
	return func(slot scene.Slot) bool {
		e := v.doc.Scene.At(slot)
		return e.ID != id && (!e.Inner() || e.Prefab.Instance != id)
	}
}
