package render

import (
	"cmp"

	"github.com/go-gl/gl/v3.3-core/gl"

	"plinth/engine/geom"
	"plinth/engine/mesh"
	"plinth/engine/renderable"
	"plinth/internal/brep"
)

var sectionFill, sectionInk = geom.RGB(0x14171d), geom.RGB(0x8d97a8)

// sectionsKept is for how many pictures a section outlives its last use, since several views take turns.
const sectionsKept = 8

// cutPass clips a picture at its cutaway, and fills what that cuts through.
type cutPass struct {
	instancing[sectionKey]
	on       bool
	level    float64
	sections map[sectionKey]*section
	pictures int
}

type sectionKey struct {
	of    *mesh.Mesh
	plane geom.Plane // in its space
}

type section struct {
	fill, outline *mesh.Mesh
	used          int // in that picture
}

func (c *cutPass) begin(p *Picture) {
	c.reset()
	c.on, c.level = p.Cutaway.On, p.Cutaway.Level()
}

func (c *cutPass) macro() option { return option{c.on, "CUTAWAY "} }

// add takes an object that reaches above the cut, and reports whether any of it shows.
func (c *cutPass) add(o *renderable.Object, box *geom.Box, b *renderable.Batch, instance *surfaceInstance) bool {
	if box.Min[1] >= c.level {
		return false
	}
	if b.Mesh.Mode == mesh.Triangles && o.Sprite() == nil && len(o.Skinning()) == 0 {
		up := o.Rows[1]
		plane := geom.Plane{Normal: geom.RoundVec(geom.Wide([3]float32(up[:3]))), Offset: geom.Snap(float64(up[3])-c.level, 1e-5)}
		c.instancing.add(sectionKey{cmp.Or(b.Mesh.Hull, b.Mesh), plane}, instance)
	}
	return true
}

// clipping runs draws with the current program p, which clips if it was compiled with the macro.
func (c *cutPass) clipping(p *program, g *globals, draws func()) {
	if at := p.uniform("plinth_cutaway"); at >= 0 {
		gl.Uniform1f(at, float32(c.level-float64(g.origin[1])))
		gl.Enable(gl.CLIP_DISTANCE0)
		defer gl.Disable(gl.CLIP_DISTANCE0)
	}
	draws()
}

func (r *Renderer) drawSections(p *Picture) {
	c := &r.cut
	c.pictures++
	for _, key := range c.keys {
		if c.sections == nil {
			c.sections = map[sectionKey]*section{}
		}
		if c.sections[key] == nil {
			fill, outline := brep.Section(key.of, key.plane)
			c.sections[key] = &section{fill: fill, outline: outline}
		}
		c.sections[key].used = c.pictures
	}
	for key, s := range c.sections {
		if c.pictures-s.used > sectionsKept {
			r.freeMesh(s.fill)
			r.freeMesh(s.outline)
			delete(c.sections, key)
		}
	}
	if len(c.keys) == 0 {
		return
	}
	gl.Enable(gl.DEPTH_TEST)
	gl.DepthMask(true)
	gl.Disable(gl.BLEND)
	gl.Disable(gl.CULL_FACE)
	program := r.useInk(sectionInk, 3)
	for i, key := range c.keys {
		draw(&r.batcher, program, c.sections[key].outline, c.instances[i])
	}
	program = r.useInk(sectionFill, 0.5)
	for i, key := range c.keys {
		if p.Shading != renderable.WireShading {
			draw(&r.batcher, program, c.sections[key].fill, c.instances[i])
		}
	}
}
