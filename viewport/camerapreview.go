package viewport

import (
	"math"

	"plinth/engine/component"
	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/scene"
)

// CameraPreview returns what the selected Camera sees, and the pixel where that picture's top left goes. It is false if there is none to show.
func (v *Viewport) CameraPreview() (view geom.View, corner geom.Vec2, ok bool) {
	s := v.doc.Selection()
	if len(s.Slots) != 1 || v.ShowsGame() || v.id > 1 {
		return view, corner, false
	}
	camera, m := scene.Get[component.Camera](v.doc.Scene.At(s.Active)), v.doc.World.Matrix(s.Active)
	unit := math.Floor(min(20*v.Scale, v.Size[0]/48, v.Size[1]/27))
	if camera == nil || unit < 2 || !m.Within(maxDistance) {
		return view, corner, false
	}
	size, margin := geom.Vec2{16 * unit, 9 * unit}, math.Round(10*v.Scale)
	return v.doc.World.CameraView(s.Active, size), v.Size.Sub(size).Sub(geom.Vec2{margin, margin}), true
}

// framePreview draws a rim round the preview, with the camera's name over it.
func (v *Viewport) framePreview(b *debugdraw.Buffer) {
	view, corner, ok := v.CameraPreview()
	if !ok {
		return
	}
	s, half := Style(selectedColor, 3), view.Size.Mul(0.5/v.Scale)
	s.Screen, corner = true, corner.Mul(1/v.Scale)
	b.Rectangle(corner.Add(half).Vec3(0), geom.Vec3{half[0], 0, 0}, geom.Vec3{0, half[1], 0}, s)
	s.Color, s.Plate, s.Offset = plainColor, true, geom.Vec2{4, -13}
	b.Text(corner.Vec3(0), v.doc.Scene.At(v.doc.Selection().Active).Name, s)
}
