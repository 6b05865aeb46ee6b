package render

import (
	"github.com/go-gl/gl/v3.3-core/gl"

	"plinth/engine/component"
)

// bloomLevels are each half as wide as the one before, from a quarter of the picture on.
const bloomLevels = 5

// canvas is a texture that a pass draws into. It is made when it is first needed.
type canvas struct {
	texture, framebuffer uint32
	width, height        int32
}

// bind makes it the target, at a part of a G-buffer's size.
func (c *canvas) bind(g *gbuffer, divisor, format, filter int32) {
	if c.texture == 0 {
		c.width, c.height = (g.width+divisor-1)/divisor, (g.height+divisor-1)/divisor
		gl.ActiveTexture(gl.TEXTURE0 + spareUnit)
		c.texture = newTexture(filter, filter)
		gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE)
		gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE)
		gl.TexImage2D(gl.TEXTURE_2D, 0, format, c.width, c.height, 0, gl.RGBA, gl.FLOAT, nil)
		gl.ActiveTexture(gl.TEXTURE0)
		var framebuffer uint32
		gl.GenFramebuffers(1, &framebuffer)
		gl.BindFramebuffer(gl.FRAMEBUFFER, framebuffer)
		gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, c.texture, 0)
		c.framebuffer = framebuffer
	}
	gl.BindFramebuffer(gl.FRAMEBUFFER, c.framebuffer)
	gl.Viewport(0, 0, c.width, c.height)
}

func (c *canvas) free() {
	texture, framebuffer := c.texture, c.framebuffer
	gl.DeleteTextures(1, &texture)
	gl.DeleteFramebuffers(1, &framebuffer)
}

// drawOcclusion returns a texture of half the size, with how open each surface is, and its depth.
func (r *Renderer) drawOcclusion(g *gbuffer, ambient *component.Ambient) uint32 {
	g.occlusion[0].bind(g, 2, gl.RG32F, gl.NEAREST)
	program := r.use("occlusion", "")
	gl.Uniform2f(program.uniform("u_Occlusion"), float32(ambient.Occlusion), float32(ambient.OcclusionRadius))
	r.cover(program)
	program = r.use("occlusionblur", "")
	for from := range int32(2) {
		g.occlusion[1-from].bind(g, 2, gl.RG32F, gl.NEAREST)
		gl.BindTexture(gl.TEXTURE_2D, g.occlusion[from].texture)
		gl.Uniform2i(program.uniform("u_Axis"), 1-from, from)
		r.cover(program)
	}
	return g.occlusion[0].texture
}

// drawBloom returns a small texture with what is brighter than white, spread out.
func (r *Renderer) drawBloom(g *gbuffer, exposure float32) uint32 {
	pass := func(level int, from uint32, p *program) {
		to := &g.bloom[level]
		to.bind(g, 4<<level, gl.R11F_G11F_B10F, gl.LINEAR)
		gl.BindTexture(gl.TEXTURE_2D, from)
		gl.Uniform2f(p.uniform("u_Size"), float32(to.width), float32(to.height))
		r.cover(p)
	}
	bright := r.use("bloom", "BRIGHT")
	gl.Uniform1f(bright.uniform("u_Exposure"), exposure)
	pass(0, g.textures[lightTexture], bright)
	spread := r.use("bloom", "")
	for level := 1; level < bloomLevels; level++ {
		pass(level, g.bloom[level-1].texture, spread)
	}
	gl.Enable(gl.BLEND)
	gl.BlendFunc(gl.ONE, gl.ONE)
	spread = r.use("bloom", "UP")
	for level := bloomLevels - 2; level >= 0; level-- {
		pass(level, g.bloom[level+1].texture, spread)
	}
	gl.Disable(gl.BLEND)
	return g.bloom[0].texture
}
