package render

import (
	"math"

	"github.com/go-gl/gl/v3.3-core/gl"

	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/renderable"
	"plinth/engine/scene"
)

// lightMap is the sum of a picture's 2D lights. It only grows, and a picture takes its corner.
type lightMap struct {
	width, height                 int32
	texture, stencil, framebuffer uint32

	plain  []glowInstance // the lights that nothing shadows
	edges  []renderable.Edge
	shades []shadeInstance
	marks  int32 // the stencil's values that have been used since it was cleared
}

type glowInstance struct {
	Place [4]float32
	Glow  [3]float32
}

type shadeInstance struct{ Ends [4]float32 }

// begin binds it, empty.
func (m *lightMap) begin(width, height int32) {
	if width > m.width || height > m.height {
		m.free()
		m.width, m.height = max(width, m.width), max(height, m.height)
		m.texture = newTexture(gl.NEAREST, gl.NEAREST)
		gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, m.width, m.height, 0, gl.RGBA, gl.UNSIGNED_BYTE, nil)
		var stencil, framebuffer uint32
		gl.GenRenderbuffers(1, &stencil)
		gl.BindRenderbuffer(gl.RENDERBUFFER, stencil)
		gl.RenderbufferStorage(gl.RENDERBUFFER, gl.DEPTH24_STENCIL8, m.width, m.height)
		gl.GenFramebuffers(1, &framebuffer)
		gl.BindFramebuffer(gl.FRAMEBUFFER, framebuffer)
		gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, m.texture, 0)
		gl.FramebufferRenderbuffer(gl.FRAMEBUFFER, gl.DEPTH_STENCIL_ATTACHMENT, gl.RENDERBUFFER, stencil)
		m.stencil, m.framebuffer = stencil, framebuffer
	}
	gl.BindFramebuffer(gl.FRAMEBUFFER, m.framebuffer)
	gl.Viewport(0, 0, width, height)
	gl.Scissor(0, 0, width, height)
	gl.ClearColor(0, 0, 0, 0)
	gl.Clear(gl.COLOR_BUFFER_BIT | gl.STENCIL_BUFFER_BIT)
	m.plain, m.marks = m.plain[:0], 0
}

func (m *lightMap) free() {
	texture, stencil, framebuffer := m.texture, m.stencil, m.framebuffer
	gl.DeleteTextures(1, &texture)
	gl.DeleteRenderbuffers(1, &stencil)
	gl.DeleteFramebuffers(1, &framebuffer)
}

// drawDarkness darkens a 2D picture, but for where its lights shine. Enter binds the target.
func (r *Renderer) drawDarkness(l *Layer, setting *component.Scene2D, enter func()) {
	p, m, lights := &l.Picture, &r.lightMap, l.World.Members(component.Light2DType)
	if len(lights) == 0 || setting.Darkness == 0 {
		return
	}
	m.begin(int32(p.View.Size[0]), int32(p.View.Size[1]))
	gl.Disable(gl.DEPTH_TEST)
	gl.Disable(gl.CULL_FACE)
	gl.Enable(gl.BLEND)
	r.spareUnlit(p)
	gl.BlendFunc(gl.ONE, gl.ONE)
	f := p.View.Frustum(geom.Vec2{}, p.View.Size)
	for _, member := range lights {
		light, at := member.Data.(*component.Light2D), p.World.Matrix(member.Slot).Origin
		reach := geom.Box{Min: at.Sub(geom.Vec3{light.Radius, light.Radius}), Max: at.Add(geom.Vec3{light.Radius, light.Radius})}
		if p.World.Flags(member.Slot)&p.unseen() == 0 && light.Intensity > 0 && light.Radius > 0 && f.MayTouch(reach) {
			r.addGlow(p, member.Slot, light, &reach)
		}
	}
	gl.Scissor(0, 0, m.width, m.height)
	draw(&r.batcher, r.use("glow", ""), quadMesh, m.plain)

	enter()
	program, dark := r.use("darkness", ""), channels(setting.DarkColor, setting.Darkness)
	left := float32(1 - setting.Darkness)
	gl.Uniform3f(program.uniform("u_Dark"), left+dark[0], left+dark[1], left+dark[2])
	gl.Uniform2f(program.uniform("u_Corner"), float32(l.Corner[0]), float32(l.Corner[1]))
	gl.BindTexture(gl.TEXTURE_2D, m.texture)
	gl.BlendFuncSeparate(gl.DST_COLOR, gl.ZERO, gl.ZERO, gl.ONE)
	r.cover(program)
}

// channels returns a colour's red, green and blue as they are stored, times a factor.
func channels(c geom.Color, factor float64) [3]float32 {
	return geom.Narrow(geom.Vec3{float64(c[0]), float64(c[1]), float64(c[2])}.Mul(factor / 255))
}

// addGlow marks a light's shadows in the stencil with a value of its own, so that they keep out no other light.
func (r *Renderer) addGlow(p *Picture, slot scene.Slot, light *component.Light2D, reach *geom.Box) {
	m, at := &r.lightMap, p.World.Matrix(slot).Origin
	glow := glowInstance{with(at.Sub(geom.Wide(r.globals.origin)), light.Radius), channels(light.Color, light.Intensity)}
	m.edges, m.shades = m.edges[:0], m.shades[:0]
	if light.Shadows {
		m.edges = renderable.ShadowEdges(p.World, m.edges, slot, p.Game)
	}
	for _, e := range m.edges {
		// Only the edges that face away cast, which leaves the body itself in the light.
		if from, to := e.From.Sub(at.Vec2()), e.To.Sub(at.Vec2()); from[0]*to[1] > from[1]*to[0] {
			m.shades = append(m.shades, shadeInstance{pair(from, to)})
		}
	}
	if len(m.shades) == 0 {
		m.plain = append(m.plain, glow)
		return
	}
	if m.marks == math.MaxUint8 {
		gl.Scissor(0, 0, m.width, m.height)
		gl.Clear(gl.STENCIL_BUFFER_BIT)
		m.marks = 0
	}
	m.marks++
	scissorRound(&p.View, reach)
	gl.Enable(gl.STENCIL_TEST)
	gl.StencilFunc(gl.ALWAYS, m.marks, math.MaxUint8)
	gl.StencilOp(gl.KEEP, gl.KEEP, gl.REPLACE)
	gl.ColorMask(false, false, false, false)
	shade := r.use("shade", "")
	gl.Uniform3f(shade.uniform("u_Light"), glow.Place[0], glow.Place[1], glow.Place[2])
	draw(&r.batcher, shade, quadMesh, m.shades)

	gl.ColorMask(true, true, true, true)
	gl.StencilFunc(gl.NOTEQUAL, m.marks, math.MaxUint8)
	gl.StencilOp(gl.KEEP, gl.KEEP, gl.KEEP)
	draw(&r.batcher, r.use("glow", ""), quadMesh, []glowInstance{glow})
	gl.Disable(gl.STENCIL_TEST)
}

// scissorRound keeps drawing to the pixels that a box in the XY plane may cover.
func scissorRound(view *geom.View, b *geom.Box) {
	pixels, whole := geom.EmptyBox(), geom.Box{Max: view.Size.Vec3(0)}
	for i := range 4 {
		pixel, visible := view.Project(b.Corner(i))
		pixels.Add(pixel.Vec3(0))
		if !visible {
			pixels.Join(whole)
		}
	}
	var low, high [2]int32
	for i, size := range view.Size {
		low[i], high[i] = int32(min(max(pixels.Min[i], 0), size)), int32(min(max(pixels.Max[i]+1, 0), size))
	}
	gl.Scissor(low[0], low[1], high[0]-low[0], high[1]-low[1])
}
