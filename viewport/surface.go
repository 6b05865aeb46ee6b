package viewport

import (
	"cmp"
	"math"

	"plinth/engine/component"
	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/renderable"
	"plinth/engine/scene"
)

// Spot is a place under the cursor.
type Spot struct {
	Point, Normal geom.Vec3  // in the world; Normal is zero in the air
	Slot          scene.Slot // of the geometry there; scene.Root on the working plane and in the air
}

// planeSlack is how near, in metres, geometry must lie to a raised working plane to count as on it.
const planeSlack = 0.12

// Cast returns the geometry at a pixel that accept takes, whatever the working plane.
func (v *Viewport) Cast(pixel geom.Vec2, accept func(scene.Slot) bool) (renderable.Hit, bool) {
	return v.picker().cast(pixel, accept)
}

// Surface returns what lies at a pixel: geometry that accept takes (all, if it
// is nil), or else the working plane, or else the air at the pivot's depth.
// For a tool, a plane that has left the grid covers the geometry behind it.
func (v *Viewport) Surface(pixel geom.Vec2, accept func(scene.Slot) bool) Spot {
	if accept == nil {
		accept = func(scene.Slot) bool { return true }
	}
	view := v.View()
	normal := geom.Axis(v.PlaneAxis())
	point, onPlane := v.OnPlane(pixel, v.Plane, normal)
	if v.Is2D() { // all lies in the plane
		return Spot{Point: point, Normal: normal}
	}
	raised := onPlane && v.tool != nil && normal[1]*v.Plane[1] != 0
	if hit, ok := v.picker().cast(pixel, accept); ok && (!raised || view.Depth(hit.Point) < view.Depth(point) || math.Abs(hit.Point[1]-point[1]) < planeSlack) {
		return Spot{hit.Point, hit.Normal, hit.Slot}
	}
	if onPlane {
		return Spot{Point: point, Normal: normal}
	}
	return Spot{Point: view.Unproject(pixel, v.Camera.Distance)}
}

// PlaneAxis returns the axis that the working plane faces along: Y, but in an orthographic view from the front or a side.
func (v *Viewport) PlaneAxis() int { return new(v.View()).GridAxis() }

// OnPlane returns where a pixel lies on any plane. It is false at the horizon and beyond.
func (v *Viewport) OnPlane(pixel geom.Vec2, through, normal geom.Vec3) (geom.Vec3, bool) {
	view := v.View()
	ray := view.Ray(pixel)
	if along := ray.Dir.Dot(normal); view.Ortho != 0 && along*along > 1e-12 { // it may lie before the near plane
		return ray.At(through.Sub(ray.Origin).Dot(normal) / along), true
	}
	t, ok := ray.Plane(through, normal)
	return ray.At(t), ok && view.Depth(ray.At(t)) < max(100, 20*v.Camera.Distance)
}

// Snapping reports whether to snap now: as the toolbar says, or the opposite while Ctrl is held.
func (v *Viewport) Snapping() bool { return v.snapsWith(v.Gridded()) }

func (v *Viewport) snapsWith(gridded bool) bool {
	return v.Settings.Editing.Snaps(gridded) != (v.in.Mods&input.Ctrl != 0)
}

// Gridded reports whether the tool in hand, or else the active entity, is a [component.Gridded].
func (s *Views) Gridded() bool {
	if s.tool != nil {
		_, gridded := s.tool.(component.Gridded)
		return gridded
	}
	e := s.doc.Scene.At(s.doc.Selection().Active)
	return e != nil && !s.Is2D() && scene.Has[component.Gridded](e)
}

// RayTo returns the line of sight to a hit, from just before it.
func (v *Viewport) RayTo(hit renderable.Hit) geom.Ray { return hitRay(new(v.View()), hit) }

// Snap puts a length on the grid's step while Snapping, and otherwise on a pixel if that is chosen, or a millimetre.
func (v *Viewport) Snap(metres float64) float64 {
	return geom.Snap(metres, cmp.Or(v.steps().Grid, 0.001))
}

// Moved reports whether the mouse has come far enough from a press to be a drag.
func (v *Viewport) Moved(from geom.Vec2) bool { return v.in.Mouse.Sub(from).Len() > 4*v.Scale }

// Style is that of a tool's marks. Width is in points.
func Style(color geom.Color, width float32) debugdraw.Style {
	return debugdraw.Style{Color: color, Width: width}
}

// Label writes a few words beside the cursor, if that is in this view.
func (v *Viewport) Label(b *debugdraw.Buffer, text string) {
	if v != v.withMouse {
		return
	}
	b.Text(v.in.Mouse.Mul(1/v.Scale).Vec3(0), text, debugdraw.Style{Color: plainColor, Screen: true, Plate: true, Offset: geom.Vec2{18, 22}})
}
