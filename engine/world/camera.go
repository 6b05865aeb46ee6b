package world

import (
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/scene"
)

// Is2D reports whether the scene is marked as 2D.
func (w *World) Is2D() bool { return component.Scene2DOf(w.Scene).Enabled }

// CameraView returns what an entity's Camera sees in a picture of that many pixels.
// In a 2D scene an orthographic one also sees what is behind it, so that it may stand in the plane.
func (w *World) CameraView(slot scene.Slot, size geom.Vec2) geom.View {
	view := scene.Get[component.Camera](w.Scene.At(slot)).View(w.Matrix(slot), size)
	if view.Ortho > 0 && w.Is2D() {
		view.Near = -view.Far
	}
	return view
}
