package render

import (
	"github.com/go-gl/gl/v3.3-core/gl"

	"plinth/engine/debugdraw"
	"plinth/engine/geom"
)

// Mark copies a Bare picture that has been kept, and draws the debug buffers over the copy. It draws none of the scene.
// What they have that is occluded goes by the depths of scene.
func (r *Renderer) Mark(t, kept, scene *Target, p *Picture) {
	t.begin(kept.made[0], kept.made[1])
	t.Paste(kept, geom.Vec2{})
	r.gatherDebug(&p.View, p.ViewID, &p.World.Debug, debugdraw.Global)
	t.bind()
	if width, height := t.made[0], t.made[1]; r.debug.occluded {
		gl.BindFramebuffer(gl.READ_FRAMEBUFFER, scene.framebuffers[min(scene.made[2], 1)])
		gl.BlitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.DEPTH_BUFFER_BIT, gl.NEAREST)
		t.bind()
	}
	r.setCamera(&p.View, true)
	r.drawGathered()
	t.end()
	r.checkErrors()
}

// Paste copies another picture over this one, which has been drawn, with its top left at a pixel.
func (t *Target) Paste(from *Target, corner geom.Vec2) {
	x, y, width, height := int32(corner[0]), int32(corner[1]), from.made[0], from.made[1]
	gl.Disable(gl.SCISSOR_TEST)
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, from.framebuffers[0])
	gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, t.framebuffers[0])
	gl.BlitFramebuffer(0, 0, width, height, x, y, x+width, y+height, gl.COLOR_BUFFER_BIT, gl.NEAREST)
	gl.BindFramebuffer(gl.FRAMEBUFFER, 0)
}
