package render

import (
	"cmp"
	"slices"

	"github.com/go-gl/gl/v3.3-core/gl"

	"plinth/engine/asset"
	"plinth/engine/geom"
	"plinth/engine/mesh"
	"plinth/engine/world"
)

var selectedTint = geom.Color{0xff, 0xa1, 0x33, 0x70}

const flushTriangles = 5000

type solidInstance struct {
	Row0, Row1, Row2 [4]float32
	Tint, Highlight  geom.Color
}

// solidPass sorts what is in view into lists: two for each batch, of which the second is mirrored.
type solidPass struct {
	lists   [][]solidInstance
	used    []int32 // the lists that are not empty, in the order of their nearest object
	blended []blendedInstance
	run     []solidInstance
	stats   Stats
}

type blendedInstance struct {
	solidInstance
	list  int32
	depth float64
}

func (s *solidPass) gather(p *Picture) {
	for _, list := range s.used {
		s.lists[list] = s.lists[list][:0]
	}
	batches := p.World.Batches()
	for len(s.lists) < 2*len(batches) {
		s.lists = append(s.lists, nil)
	}
	s.used, s.blended, s.stats = s.used[:0], s.blended[:0], Stats{}
	f := p.View.Frustum(geom.Vec2{}, p.View.Size)
	visit := func(o *world.Object) bool {
		instance, list := solidInstance{Row0: o.Rows[0], Row1: o.Rows[1], Row2: o.Rows[2], Tint: o.Color}, 2*o.Batch
		if o.Mirrored {
			list++
		}
		if p.Tinted != nil && p.Tinted.Has(o.Slot) {
			instance.Highlight = selectedTint
		}
		if batch := &batches[o.Batch]; batch.Material.Alpha == asset.Blend {
			s.blended = append(s.blended, blendedInstance{instance, list, p.View.Depth(middle(o, batch.Mesh))})
			return true
		}
		if len(s.lists[list]) == 0 {
			s.used = append(s.used, list)
		}
		s.lists[list] = append(s.lists[list], instance)
		return true
	}
	if p.Game {
		p.World.VisibleInGame(&f, visit)
	} else {
		p.World.Visible(&f, visit)
		p.World.Previews(&f, visit)
	}
}

func middle(o *world.Object, m *mesh.Mesh) (p geom.Vec3) {
	for i, row := range o.Rows {
		p[i] = geom.Wide([3]float32(row[:3])).Dot(m.Bounds.Center()) + float64(row[3])
	}
	return p
}

func (r *Renderer) drawOpaque(w *world.World) {
	for _, list := range r.solid.used {
		before := r.solid.stats.Triangles
		// A software renderer then fills in these triangles on other cores while it sets up the next.
		if r.drawList(w, list, r.solid.lists[list]); r.software && before/flushTriangles != r.solid.stats.Triangles/flushTriangles {
			gl.Flush()
		}
	}
}

// drawBlended goes from back to front. Neighbours in that order that share a list share a draw call.
func (r *Renderer) drawBlended(w *world.World) {
	s := &r.solid
	slices.SortFunc(s.blended, func(a, b blendedInstance) int {
		return cmp.Or(cmp.Compare(b.depth, a.depth), cmp.Compare(a.list, b.list))
	})
	for i, b := range s.blended {
		if s.run = append(s.run, b.solidInstance); i+1 == len(s.blended) || s.blended[i+1].list != b.list {
			r.drawList(w, b.list, s.run)
			s.run = s.run[:0]
		}
	}
}

func (r *Renderer) drawList(w *world.World, list int32, instances []solidInstance) {
	batch := &w.Batches()[list/2]
	material := batch.Material
	p := r.use("solid", variant(batch))
	if material.Texture != nil {
		r.bindTexture(material.Texture)
		transform := material.UVTransform
		gl.UniformMatrix2x3fv(p.uniform("u_UvTransform"), 1, false, &transform[0][0])
	}
	gl.Uniform1f(p.uniform("u_Cutoff"), material.Cutoff)
	gl.FrontFace([2]uint32{gl.CW, gl.CCW}[list%2]) // a Target is upside down
	if gl.Enable(gl.CULL_FACE); material.DoubleSided {
		gl.Disable(gl.CULL_FACE)
	}
	if batch.Mesh.Mode == mesh.Points {
		gl.PointSize(3)
	}
	draw(&r.batcher, p, batch.Mesh, instances)
	stats := &r.solid.stats
	stats.DrawCalls++
	stats.Objects += len(instances)
	stats.Triangles += len(instances) * batch.Mesh.TriangleCount()
}

// variant lists the macros that a batch needs, so that no pixel pays for what it does not use.
func variant(b *world.Batch) (defines string) {
	m := &b.Material
	unlit := m.Unlit || b.Mesh.Normals == nil
	for _, option := range [...]struct {
		on     bool
		define string
	}{
		{m.Texture != nil, "TEXTURE "}, {m.Texture != nil && m.UVSet == 1, "SECOND_UV "}, {b.VertexColors, "VERTEX_COLORS "},
		{unlit, "UNLIT "}, {m.DoubleSided && !unlit, "DOUBLE_SIDED "}, {m.Alpha == asset.Mask, "MASK "}, {m.Alpha == asset.Blend, "BLEND "},
	} {
		if option.on {
			defines += option.define
		}
	}
	return defines
}
