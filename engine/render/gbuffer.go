package render

import (
	"slices"

	"github.com/go-gl/gl/v3.3-core/gl"
)

// keptSizes is how many G-buffers are kept: for the viewport, a camera's preview and a second window.
const keptSizes = 3

// gbuffer is the textures of a lit picture of one size.
type gbuffer struct {
	width, height int32
	textures      [7]uint32
	framebuffers  [4]uint32
	occlusion     [2]canvas
	bloom         [bloomLevels]canvas
	depth         uint32 // the renderbuffer that is tested against, since a texture may not be read while it is
}

// The textures after the four of a surface.
const (
	depthTexture = 4 + iota
	lightTexture
	toneTexture
)

// The framebuffers.
const (
	geometryPass = iota
	depthCopy
	lightPass
	tonePass
)

// gbufferFor returns one of that size, with its textures bound to the global samplers.
func (r *Renderer) gbufferFor(width, height int32) *gbuffer {
	i := slices.IndexFunc(r.gbuffers, func(g *gbuffer) bool { return g.width == width && g.height == height })
	if i < 0 {
		if len(r.gbuffers) == keptSizes {
			r.gbuffers[0].free()
			r.gbuffers = slices.Delete(r.gbuffers, 0, 1)
		}
		i, r.gbuffers = len(r.gbuffers), append(r.gbuffers, newGBuffer(width, height))
	}
	g := r.gbuffers[i]
	r.gbuffers = append(slices.Delete(r.gbuffers, i, i+1), g)
	for i, texture := range g.textures[:depthTexture+1] {
		bindUnit(albedoUnit+int32(i), gl.TEXTURE_2D, texture)
	}
	return g
}

func newGBuffer(width, height int32) *gbuffer {
	g := &gbuffer{width: width, height: height}
	for i, format := range [...]int32{gl.RGBA8, gl.RGB10_A2, gl.RGBA8, gl.R11F_G11F_B10F, gl.DEPTH_COMPONENT24, gl.RGBA16F, gl.RGBA8} {
		filter, channels := int32(gl.NEAREST), uint32(gl.RGBA)
		switch i {
		case lightTexture, toneTexture:
			filter = gl.LINEAR
		case depthTexture:
			channels = gl.DEPTH_COMPONENT
		}
		g.textures[i] = newTexture(filter, filter)
		gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE)
		gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE)
		gl.TexImage2D(gl.TEXTURE_2D, 0, format, width, height, 0, channels, gl.FLOAT, nil)
	}
	gl.GenRenderbuffers(1, &g.depth)
	gl.BindRenderbuffer(gl.RENDERBUFFER, g.depth)
	gl.RenderbufferStorage(gl.RENDERBUFFER, gl.DEPTH_COMPONENT24, width, height)
	gl.GenFramebuffers(int32(len(g.framebuffers)), &g.framebuffers[0])
	for pass, colors := range [...][]uint32{g.textures[:depthTexture], nil, {g.textures[lightTexture]}, {g.textures[toneTexture]}} {
		gl.BindFramebuffer(gl.FRAMEBUFFER, g.framebuffers[pass])
		drawn := [4]uint32{gl.NONE}
		for i, texture := range colors {
			drawn[i] = gl.COLOR_ATTACHMENT0 + uint32(i)
			gl.FramebufferTexture2D(gl.FRAMEBUFFER, drawn[i], gl.TEXTURE_2D, texture, 0)
		}
		gl.DrawBuffers(int32(max(len(colors), 1)), &drawn[0])
		gl.ReadBuffer(drawn[0])
		switch pass {
		case geometryPass, lightPass:
			gl.FramebufferRenderbuffer(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.RENDERBUFFER, g.depth)
		case depthCopy:
			gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, g.textures[depthTexture], 0)
		}
	}
	return g
}

func (g *gbuffer) bind(pass int) {
	gl.BindFramebuffer(gl.FRAMEBUFFER, g.framebuffers[pass])
	gl.Viewport(0, 0, g.width, g.height)
}

func (g *gbuffer) copyDepth() {
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, g.framebuffers[geometryPass])
	gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, g.framebuffers[depthCopy])
	gl.BlitFramebuffer(0, 0, g.width, g.height, 0, 0, g.width, g.height, gl.DEPTH_BUFFER_BIT, gl.NEAREST)
}

func (g *gbuffer) free() {
	for _, c := range slices.Concat(g.occlusion[:], g.bloom[:]) {
		c.free()
	}
	gl.DeleteTextures(int32(len(g.textures)), &g.textures[0])
	gl.DeleteFramebuffers(int32(len(g.framebuffers)), &g.framebuffers[0])
	gl.DeleteRenderbuffers(1, &g.depth)
}
