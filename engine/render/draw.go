package render

import (
	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"plinth/engine/debugdraw"
	"plinth/engine/geom"
)

// Draw draws the scene, the grid, the scene's debug buffer and the global one, in that order.
func (r *Renderer) Draw(t *Target, p Picture) Stats {
	return r.Compose(t, p.View.Size, p.View.Scale, []Layer{{Picture: p}}, nil)
}

// Compose draws layers on black, each as Draw would, in a picture of that many
// pixels, and pixels to a point. Over all of it go the Screen primitives of overlay, unless that is nil.
func (r *Renderer) Compose(t *Target, size geom.Vec2, scale float64, layers []Layer, overlay *debugdraw.Buffer) (total Stats) {
	if r.Timing && r.timer.begin() {
		defer r.timer.end()
	}
	t.begin(int32(size[0]), int32(size[1]))
	gl.Disable(gl.SCISSOR_TEST)
	if len(layers) == 0 || !layers[0].covers(size) {
		wipe(geom.RGB(0))
	}
	gl.Enable(gl.SCISSOR_TEST)
	for i := range layers {
		total.Add(r.drawLayer(&layers[i]))
	}
	if gl.Disable(gl.SCISSOR_TEST); overlay != nil {
		view := geom.View{Pose: geom.Identity(), FOV: 60, Near: 1, Far: 2, Size: size, Scale: scale}
		gl.Viewport(0, 0, int32(size[0]), int32(size[1]))
		r.look(&view)
		r.drawDebug(&view, 0, overlay)
	}
	t.end()
	return total
}

func (l *Layer) covers(size geom.Vec2) bool {
	return l.Corner == geom.Vec2{} && l.View.Size == size && l.Background[3] > 0
}

// wipe clears the depth, and the colour unless it has no alpha.
func wipe(c geom.Color) {
	buffers := uint32(gl.DEPTH_BUFFER_BIT)
	if c[3] > 0 {
		buffers |= gl.COLOR_BUFFER_BIT
	}
	gl.DepthMask(true)
	gl.ClearColor(float32(c[0])/255, float32(c[1])/255, float32(c[2])/255, 1)
	gl.Clear(buffers)
}

// look sets the camera. Positions are taken relative to it, so that far from the origin they do not shake.
func (r *Renderer) look(view *geom.View) {
	origin := geom.Narrow(view.Pose.Origin)
	r.setGlobals(globals{
		viewProjection: narrow(view, geom.Wide(origin)), origin: origin,
		back: geom.Narrow(view.Pose.Axes[2]), size: [2]float32{float32(view.Size[0]), float32(view.Size[1])},
	})
}

func blend() {
	gl.Enable(gl.BLEND)
	gl.BlendFuncSeparate(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE)
	gl.DepthMask(false)
}

func (r *Renderer) drawLayer(l *Layer) Stats {
	p := &l.Picture
	x, y, width, height := int32(l.Corner[0]), int32(l.Corner[1]), int32(p.View.Size[0]), int32(p.View.Size[1])
	gl.Viewport(x, y, width, height)
	gl.Scissor(x, y, width, height)
	wipe(p.Background)
	r.look(&p.View)
	r.solid.gather(p)
	gl.Enable(gl.DEPTH_TEST)
	gl.DepthFunc(gl.LEQUAL)
	gl.Disable(gl.BLEND)
	r.drawOpaque(p.World)

	if blend(); p.Grid > 0 && !p.Game {
		r.drawGrid(&p.View, p.Grid, geom.Wide(r.globals.origin))
	}
	r.drawBlended(p.World)
	r.drawDebug(&p.View, p.ViewID, &p.World.Debug, debugdraw.Global)
	return r.solid.stats
}

// narrow returns the view's matrix, upside down as a Target is.
func narrow(view *geom.View, origin geom.Vec3) (m mgl32.Mat4) {
	for i, x := range view.Clip(origin) {
		if m[i] = float32(x); i%4 == 1 {
			m[i] = -m[i]
		}
	}
	return m
}
