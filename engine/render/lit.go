package render

import (
	"math"
	"strings"

	"github.com/go-gl/gl/v3.3-core/gl"

	"plinth/engine/component"
	"plinth/engine/renderable"
)

// drawDeferred draws a lit picture, or one channel of its G-buffer, and puts it in the target with its depth. Enter binds that.
func (r *Renderer) drawDeferred(l *Layer, enter func()) {
	p, lit := &l.Picture, l.Shading == renderable.LitShading
	gl.Disable(gl.SCISSOR_TEST)
	r.gather(p, true)
	if lit {
		r.gatherLights(p)
		r.drawShadows(p)
	}
	post := *p.World.Scene.Setting(component.PostType).(*component.Post)
	post.Exposure += r.setEnvironment(p)
	r.setCamera(&p.View, true)
	g := r.gbufferFor(int32(p.View.Size[0]), int32(p.View.Size[1]))
	g.bind(geometryPass)
	gl.DepthMask(true)
	gl.Clear(gl.DEPTH_BUFFER_BIT)
	opaque := func(each *group) { r.drawLit(each, p.World.Assets, false) }
	r.drawOpaque(opaque)
	if !lit { // they have no other way to show
		r.drawBlended(p, opaque, false)
	}
	g.copyDepth()

	gl.DepthMask(false)
	gl.Disable(gl.DEPTH_TEST)
	gl.Disable(gl.CULL_FACE)
	if lit {
		r.drawAmbient(p, g)
		r.drawLights(p)
		gl.DepthFunc(gl.LEQUAL)
		r.drawBlended(p, func(each *group) { r.drawLit(each, p.World.Assets, true) }, true)
	} else {
		g.bind(lightPass)
		r.drawChannel(p)
		post = component.Post{}
	}
	r.postProcess(l, g, &post, enter)
}

func (r *Renderer) drawAmbient(p *Picture, g *gbuffer) {
	ambient := p.World.Scene.Setting(component.AmbientType).(*component.Ambient)
	occludes := ambient.Occlusion > 0 && ambient.OcclusionRadius > 0
	if occludes {
		gl.BindTexture(gl.TEXTURE_2D, r.drawOcclusion(g, ambient))
	}
	g.bind(lightPass)
	r.cover(r.use("ambient", r.ambientMacros+macros(option{occludes, "OCCLUSION "})))
}

func (r *Renderer) drawChannel(p *Picture) {
	program, near, far := r.use("channel", strings.ToUpper(string(p.Shading))), math.Inf(1), math.Inf(-1)
	for extent, i := renderable.Of(p.World).Extent(), 0; i < 8; i++ {
		depth := p.View.Depth(extent.Corner(i))
		near, far = min(near, max(depth, p.View.Near)), max(far, depth)
	}
	gl.Uniform2f(program.uniform("u_Depths"), float32(near), float32(max(far, near+1e-3)))
	gl.Uniform3f(program.uniform("u_Background"), float32(p.Background[0])/255, float32(p.Background[1])/255, float32(p.Background[2])/255)
	r.cover(program)
}

func (r *Renderer) postProcess(l *Layer, g *gbuffer, post *component.Post, enter func()) {
	gl.Disable(gl.BLEND)
	gl.Disable(gl.CULL_FACE)
	exposure, bloom := float32(math.Exp2(post.Exposure)), uint32(0)
	if post.Bloom > 0 {
		bloom = r.drawBloom(g, exposure)
	}
	gl.Enable(gl.DEPTH_TEST) // without which no depth is written
	gl.DepthFunc(gl.ALWAYS)
	gl.DepthMask(true)
	pass := func(p *program, picture int, last bool) {
		corner, seeThrough := [2]float32{}, float32(0)
		g.bind(tonePass)
		if last {
			enter()
			corner = [2]float32{float32(l.Corner[0]), float32(l.Corner[1])}
			if l.Background[3] == 0 {
				seeThrough = 1
				gl.Clear(gl.DEPTH_BUFFER_BIT)
			}
		}
		gl.Uniform2f(p.uniform("u_Corner"), corner[0], corner[1])
		gl.Uniform1f(p.uniform("u_SeeThrough"), seeThrough)
		bindUnit(p.units["u_Picture"], gl.TEXTURE_2D, g.textures[picture])
		r.cover(p)
	}
	tone := r.use("tone", macros(option{bloom != 0, "BLOOM "})+strings.ToUpper(post.ToneMapping))
	gl.Uniform1f(tone.uniform("u_Exposure"), exposure)
	if bloom != 0 {
		gl.Uniform1f(tone.uniform("u_Strength"), float32(post.Bloom/bloomLevels))
		bindUnit(tone.units["u_Bloom"], gl.TEXTURE_2D, bloom)
	}
	pass(tone, lightTexture, !post.AntiAliasing)
	if post.AntiAliasing {
		pass(r.use("smooth", ""), toneTexture, true)
	}
	gl.DepthFunc(gl.LEQUAL)
}
