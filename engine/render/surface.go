package render

import (
	"github.com/go-gl/gl/v3.3-core/gl"

	"plinth/engine/asset"
	"plinth/engine/mesh"
	"plinth/engine/renderable"
)

const flushTriangles = 5000

// drawOpaque draws each opaque group that is in view with draw.
func (r *Renderer) drawOpaque(draw func(*group)) {
	gl.Enable(gl.DEPTH_TEST)
	gl.DepthFunc(gl.LEQUAL)
	gl.Disable(gl.BLEND)
	for _, g := range r.seen.opaque {
		before := r.stats.Triangles
		// A software renderer then fills in these triangles on other cores while it sets up the next.
		draw(g)
		if r.software && before/flushTriangles != r.stats.Triangles/flushTriangles {
			gl.Flush()
		}
	}
	r.particles.each(false, draw)
}

// drawGroup is the one draw call of a group, with the current program p.
func (r *Renderer) drawGroup(p *program, g *group) {
	r.setMaterial(p, g)
	gl.FrontFace(gl.CW) // a Target is upside down
	if g.mirrored {
		gl.FrontFace(gl.CCW)
	}
	gl.Enable(gl.CULL_FACE)
	if g.batch.Material.DoubleSided {
		gl.Disable(gl.CULL_FACE)
	}
	if g.batch.Mesh.Mode == mesh.Points {
		gl.PointSize(3)
	}
	r.cut.clipping(p, r.globals, func() { r.drawInstances(p, g) })
	r.stats.Add(Stats{DrawCalls: 1, Objects: len(g.instances), Triangles: len(g.instances) * g.mesh.TriangleCount()})
}

// setMaterial gives a program as much of a group's material as it asks for.
func (r *Renderer) setMaterial(p *program, g *group) {
	m := &g.batch.Material
	if samplers, used := p.uniforms["u_Maps"]; used {
		uniforms := new(struct {
			transforms [5][2][3]float32
			sets       [5]float32
		})
		for i, each := range m.Maps() {
			uniforms.transforms[i], uniforms.sets[i] = each.UVTransform, float32(each.UVSet)
			if int32(i) < samplers.count {
				as := asData
				if asset.HoldsColors(i) {
					as = p.colors
				}
				r.bindTexture(p.units["u_Maps"]+int32(i), each.Texture, as, r.demandOf(g, each))
			}
		}
		gl.UniformMatrix2x3fv(p.uniform("u_UvTransforms"), p.uniforms["u_UvTransforms"].count, false, &uniforms.transforms[0][0][0])
		gl.Uniform1fv(p.uniform("u_UvSets"), p.uniforms["u_UvSets"].count, &uniforms.sets[0])
	}
	if at := p.uniform("u_Cutoff"); at >= 0 {
		gl.Uniform1f(at, m.Cutoff)
	}
	if at := p.uniform("u_Factors"); at >= 0 {
		gl.Uniform4f(at, m.Metallic, m.Roughness, m.NormalScale, m.OcclusionStrength)
	}
	if at := p.uniform("u_Emission"); at >= 0 {
		gl.Uniform3f(at, m.Emission[0], m.Emission[1], m.Emission[2])
	}
}

type option struct {
	on     bool
	define string
}

// macros lists those that a batch needs, so that no pixel pays for what it does not use.
func macros(options ...option) (defines string) {
	for _, each := range options {
		if each.on {
			defines += each.define
		}
	}
	return defines
}

func isUnlit(b *renderable.Batch) bool { return b.Material.Unlit || b.Mesh.Normals == nil }

func (r *Renderer) drawSolid(g *group) {
	b, m := g.batch, &g.batch.Material
	if g.additive {
		gl.BlendFuncSeparate(gl.SRC_ALPHA, gl.ONE, gl.ZERO, gl.ONE)
		defer blend()
	}
	r.drawGroup(r.use("solid", macros(
		g.deformed(), option{m.Texture != nil, "TEXTURE "}, option{m.Texture != nil && m.UVSet == 1, "SECOND_UV "}, option{b.VertexColors, "VERTEX_COLORS "},
		option{isUnlit(b), "UNLIT "}, option{m.DoubleSided && !isUnlit(b), "DOUBLE_SIDED "}, option{m.Alpha == asset.Mask, "MASK "}, option{m.Alpha == asset.Blend, "BLEND "},
		option{r.tinting && m.Texture != nil, "HIGHLIGHT "}, r.cut.macro(),
	)), g)
}

func (r *Renderer) drawWire(g *group) {
	r.drawGroup(r.use("solid", "UNLIT WIRE "+macros(g.deformed(), r.cut.macro())), g)
}

// drawLit draws a group into the G-buffer, or with blend, lights it at once. A project's shader that fails gives way to the built-in one.
func (r *Renderer) drawLit(g *group, assets *asset.Library, blend bool) {
	b, m := g.batch, &g.batch.Material
	secondUV := false
	for _, each := range m.Maps() {
		secondUV = secondUV || each.Texture != nil && each.UVSet == 1
	}
	var p *program
	blended := option{blend, "BLEND " + r.ambientMacros}
	if g.shader != nil {
		cut := r.cut.macro()
		cut.on = cut.on && g.shader.good.Geometry.Path == "" // which would have to pass the distance on
		p = r.useUser(g.shader, macros(blended, g.deformed(), cut), assets, g.inputs[0])
	}
	if p == nil {
		p = r.use("surface", macros(
			option{m.Texture != nil, "TEXTURE "}, option{m.NormalMap.Texture != nil, "NORMAL_MAP "}, option{m.MetalMap.Texture != nil, "METAL_MAP "},
			option{m.EmissionMap.Texture != nil, "EMISSION_MAP "}, option{m.OcclusionMap.Texture != nil, "OCCLUSION_MAP "},
			option{m.NormalMap.Texture != nil && b.Mesh.Tangents != nil, "TANGENTS "}, option{secondUV, "SECOND_UV "}, option{b.VertexColors, "VERTEX_COLORS "},
			option{isUnlit(b), "UNLIT "}, option{m.Alpha == asset.Mask, "MASK "}, blended, g.deformed(), r.cut.macro(),
		))
	}
	if blend && g.additive {
		gl.BlendFuncSeparate(gl.ONE, gl.ONE, gl.ZERO, gl.ONE)
	} else if blend { // the light's alpha marks what is unlit
		keptAlpha := uint32(gl.ZERO)
		if isUnlit(b) {
			keptAlpha = gl.ONE
		}
		gl.BlendFuncSeparate(gl.ONE, gl.ONE_MINUS_SRC_ALPHA, keptAlpha, gl.ONE_MINUS_SRC_ALPHA)
	}
	slack := float32(0)
	if g.mesh != b.Mesh {
		slack = float32(r.Tolerance)
	}
	if g.shader == nil {
		gl.Uniform1f(p.uniform("u_Slack"), slack)
	}
	r.drawGroup(p, g)
}
