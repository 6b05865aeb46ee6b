package viewport

import (
	"fmt"
	"math"

	"plinth/engine/component"
	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/input"
)

// effectiveCamera returns the camera that the picture is taken with.
func (v *Viewport) effectiveCamera() *Camera {
	if !v.Is2D() {
		return &v.Camera
	}
	return &Camera{Pivot: v.Camera.Pivot, Distance: v.Camera.Distance, Ortho: true}
}

// frame fits a box into the picture.
func (v *Viewport) frame(b geom.Box) {
	c := v.effectiveCamera()
	c.frame(b, v.Size[0]/v.Size[1])
	v.Camera.Pivot, v.Camera.Distance = c.Pivot, c.Distance
}

// magnification returns the pixels on screen to a pixel of a 2D scene.
func (v *Viewport) magnification() float64 {
	return 1 / (new(v.effectiveCamera().view(v.Size, v.Scale, geom.EmptyBox())).PixelAt(0) * component.Scene2DOf(v.doc.Scene).Pixels)
}

// Magnify zooms a 2D scene about the middle, as far as the camera can.
func (v *Viewport) Magnify(to float64) { v.Camera.zoom(v.Camera.Pivot, v.magnification()/to) }

func (v *Viewport) drawZoom(b *debugdraw.Buffer) {
	text := fmt.Sprintf("2D   %g%%", math.Round(1000*v.magnification())/10)
	b.Text(geom.Vec3{v.Size[0]/v.Scale - cubeInset, 20}, text, debugdraw.Style{Color: plainColor.Fade(0.78), Screen: true, Center: true, Plate: true})
}

// beginPan2D pans with any button but the left, or with Alt. It is nil if none went down.
func (v *Viewport) beginPan2D() drag {
	for _, button := range [3]input.Button{input.Right, input.Middle, input.Left} {
		if v.in.Pressed[button] && (button != input.Left || v.in.Mods&input.Alt != 0) {
			return v.beginPan(button)
		}
	}
	return nil
}
