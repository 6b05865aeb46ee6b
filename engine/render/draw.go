package render

import (
	"github.com/go-gl/gl/v3.3-core/gl"

	"plinth/engine/component"
	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/renderable"
)

// Draw draws the scene, its post-process, the grid, the scene's debug buffer and the global one, in that order.
func (r *Renderer) Draw(t *Target, p Picture) Stats {
	return r.Compose(t, p.View.Size, p.View.Scale, []Layer{{Picture: p}}, nil)
}

// Compose draws layers on black, each as Draw would, in a picture of that many
// pixels, and pixels to a point. Over all of it go the Screen primitives of overlay, unless that is nil.
func (r *Renderer) Compose(t *Target, size geom.Vec2, scale float64, layers []Layer, overlay *debugdraw.Buffer) (total Stats) {
	if r.Timing && r.timer.begin() {
		defer r.timer.end()
	}
	r.Collect()
	for i := range layers {
		delete(r.streaming.wanted, layers[i].ViewID)
	}
	t.begin(int32(size[0]), int32(size[1]))
	gl.Disable(gl.SCISSOR_TEST)
	if len(layers) == 0 || !layers[0].covers(size) {
		wipe(geom.RGB(0))
	}
	for i := range layers {
		total.Add(r.drawLayer(t, &layers[i]))
	}
	gl.Disable(gl.SCISSOR_TEST)
	if overlay != nil {
		view := geom.View{Pose: geom.Identity(), FOV: 60, Near: 1, Far: 2, Size: size, Scale: scale}
		gl.Viewport(0, 0, int32(size[0]), int32(size[1]))
		r.setCamera(&view, true)
		r.drawDebug(&view, 0, overlay)
	}
	t.end()
	r.stream()
	r.checkErrors()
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

func blend() {
	gl.Enable(gl.BLEND)
	gl.BlendFuncSeparate(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE)
	gl.DepthMask(false)
}

func (r *Renderer) drawLayer(t *Target, l *Layer) Stats {
	p := &l.Picture
	enter := func() {
		x, y, width, height := int32(l.Corner[0]), int32(l.Corner[1]), int32(p.View.Size[0]), int32(p.View.Size[1])
		t.bind()
		gl.Viewport(x, y, width, height)
		gl.Scissor(x, y, width, height)
		gl.Enable(gl.SCISSOR_TEST)
	}
	for _, m := range renderable.Of(p.World).Retired() {
		r.freeMesh(m)
		r.levels.Forget(m, r.freeMesh)
	}
	r.stats, r.cache, r.tinting = Stats{}, p.World.Assets.Cache, p.Tinted != nil
	r.streaming.begin(p)
	switch flat := component.Scene2DOf(p.World.Scene); {
	case flat.Enabled:
		r.draw2D(*l, flat, enter)
	case p.Shading == renderable.SolidShading || p.Shading == renderable.WireShading || p.Shading == "":
		enter()
		r.drawForward(p)
	default:
		r.drawDeferred(l, enter)
		r.drawSections(p)
		r.drawGrid(p)
	}
	r.drawOnScreen(p)
	if !p.Bare {
		r.drawDebug(&p.View, p.ViewID, &p.World.Debug, debugdraw.Global)
	}
	return r.stats
}

// draw2D has the grid on top, where sprites do not hide it.
func (r *Renderer) draw2D(l Layer, setting *component.Scene2D, enter func()) {
	grid, lit := l.Grid, l.Shading == renderable.LitShading
	l.Grid = 0
	if lit && l.Background[3] > 0 {
		l.Background = setting.Background
		l.Background[3] = 255
	}
	enter()
	r.drawForward(&l.Picture)
	if lit {
		r.drawDarkness(&l, setting, enter)
	}
	l.Grid = grid
	gl.Disable(gl.DEPTH_TEST)
	r.drawGrid(&l.Picture)
}

func (r *Renderer) drawForward(p *Picture) {
	wipe(p.Background)
	r.setCamera(&p.View, true)
	r.gather(p, false)
	draw := r.drawSolid
	if p.Shading == renderable.WireShading {
		draw = r.drawWire
		gl.PolygonMode(gl.FRONT_AND_BACK, gl.LINE)
		defer gl.PolygonMode(gl.FRONT_AND_BACK, gl.FILL)
	}
	r.drawOpaque(draw)
	r.drawCreases()
	r.drawSections(p)
	r.drawGrid(p)
	r.drawBlended(p, draw, false)
}
