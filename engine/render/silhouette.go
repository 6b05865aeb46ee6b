package render

import (
	"math"

	"github.com/go-gl/gl/v3.3-core/gl"

	"plinth/engine/asset"
	"plinth/engine/geom"
	"plinth/engine/renderable"
	"plinth/engine/scene"
)

// Outline copies a picture that has been kept, and draws a rim round some entities on the copy, whatever hides them.
// It draws only those, and no sprites. It is false, and does nothing, if none of them is in view.
func (r *Renderer) Outline(t, kept *Target, p *Picture, slots []scene.Slot) bool {
	r.cut.begin(p)
	reach := r.gatherOutlined(p, slots)
	if len(r.outlined.opaque) == 0 {
		return false
	}
	width, height, rim := kept.made[0], kept.made[1], math.Round(p.View.Scale)+0.5
	r.mask.begin(width, height)
	r.setCamera(&p.View, true)
	gl.Disable(gl.SCISSOR_TEST)
	gl.Disable(gl.DEPTH_TEST)
	gl.Disable(gl.BLEND)
	gl.ClearColor(0, 0, 0, 0)
	gl.Clear(gl.COLOR_BUFFER_BIT)
	for _, g := range r.outlined.opaque {
		m := &g.batch.Material
		cutout := m.Alpha == asset.Mask && m.Texture != nil
		r.drawGroup(r.use("solid", "UNLIT SILHOUETTE "+macros(g.deformed(), r.cut.macro(), option{cutout, "TEXTURE MASK "}, option{cutout && m.UVSet == 1, "SECOND_UV "})), g)
	}
	if r.cut.on { // a cut wall is open at its top
		gl.Disable(gl.CULL_FACE)
		program := r.useInk(geom.RGB(0xffffff), 0)
		for i, key := range r.cut.keys {
			if s := r.cut.sections[key]; s != nil {
				draw(&r.batcher, program, s.fill, r.cut.instances[i])
			}
		}
	}
	t.begin(width, height)
	t.Paste(kept, geom.Vec2{})
	t.bind()
	margin := 2*rim + 2
	gl.Scissor(int32(reach.Min[0]-margin), int32(reach.Min[1]-margin), int32(reach.Size()[0]+2*margin), int32(reach.Size()[1]+2*margin))
	gl.Enable(gl.SCISSOR_TEST)
	gl.Disable(gl.CULL_FACE)
	blend()
	program := r.use("silhouette", "")
	setInk(program, selectedTint)
	gl.Uniform1f(program.uniform("u_Width"), float32(rim))
	gl.BindTexture(gl.TEXTURE_2D, r.mask.Texture())
	for name, value := range map[uint32]int32{gl.TEXTURE_MIN_FILTER: gl.LINEAR, gl.TEXTURE_MAG_FILTER: gl.LINEAR, gl.TEXTURE_WRAP_S: gl.CLAMP_TO_EDGE, gl.TEXTURE_WRAP_T: gl.CLAMP_TO_EDGE} {
		gl.TexParameteri(gl.TEXTURE_2D, name, value)
	}
	r.cover(program)
	gl.Disable(gl.SCISSOR_TEST)
	t.end()
	return true
}

// gatherOutlined returns the pixels that they may cover.
func (r *Renderer) gatherOutlined(p *Picture, slots []scene.Slot) geom.Box {
	g, f, reach := &r.outlined, p.View.Frustum(geom.Vec2{}, p.View.Size), geom.EmptyBox()
	g.begin(p, &p.View, r.Tolerance)
	for _, slot := range slots {
		renderable.Of(p.World).ObjectsOf(slot, false, func(o *renderable.Object, box *geom.Box) {
			instance := instanceOf(o)
			if o.Sprite() != nil || !f.MayTouch(*box) || box.Max[1] > r.cut.level && !r.cut.add(o, box, &g.batches[o.Batch], &instance) {
				return
			}
			g.add(g.groupOf(r, o, box, nil, nil), &instance, nil, o.Skinning())
			for i := range 8 {
				pixel, inFront := p.View.Project(box.Corner(i))
				if !inFront {
					reach.Join(geom.Box{Max: p.View.Size.Vec3(0)})
				}
				reach.Add(geom.Vec3{min(max(pixel[0], 0), p.View.Size[0]), min(max(pixel[1], 0), p.View.Size[1])})
			}
		})
	}
	return reach
}
