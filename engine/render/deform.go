package render

import (
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"

	"plinth/engine/mesh"
)

// rowBuffer is rows of four floats that a vertex shader reads by number.
type rowBuffer struct{ buffer, texture uint32 }

// fill also binds it.
func (b *rowBuffer) fill(unit int32, rows [][4]float32, usage uint32) {
	fresh := b.buffer == 0
	if fresh {
		var buffer, texture uint32
		gl.GenBuffers(1, &buffer)
		gl.GenTextures(1, &texture)
		*b = rowBuffer{buffer, texture}
	}
	gl.BindBuffer(gl.TEXTURE_BUFFER, b.buffer)
	gl.BufferData(gl.TEXTURE_BUFFER, 16*len(rows), unsafe.Pointer(unsafe.SliceData(rows)), usage)
	gl.ActiveTexture(gl.TEXTURE0 + uint32(unit))
	gl.BindTexture(gl.TEXTURE_BUFFER, b.texture)
	if fresh {
		gl.TexBuffer(gl.TEXTURE_BUFFER, gl.RGBA32F, b.buffer)
	}
	gl.ActiveTexture(gl.TEXTURE0)
}

func (b *rowBuffer) free() {
	if buffer, texture := b.buffer, b.texture; buffer != 0 {
		gl.DeleteTextures(1, &texture)
		gl.DeleteBuffers(1, &buffer)
	}
	*b = rowBuffer{}
}

// deformed is the macro that a group's vertex shader needs.
func (g *group) deformed() option { return option{len(g.poses) > 0, "DEFORMED "} }

// drawInstances is one draw call with the current program p, in which each instance has its own pose.
func (r *Renderer) drawInstances(p *program, g *group) {
	if m := g.mesh; len(g.poses) > 0 {
		rows := 0
		for _, pose := range g.poses {
			rows = max(rows, len(pose))
		}
		r.poseRows = r.poseRows[:0]
		for _, pose := range g.poses {
			r.poseRows = append(append(r.poseRows, pose...), make([][4]float32, rows-len(pose))...)
		}
		r.poses.fill(posesUnit, r.poseRows, gl.STREAM_DRAW)
		r.bindMorphs(m)
		gl.Uniform2i(p.uniform("g_Deform"), int32(rows), int32(len(m.Positions)))
	}
	draw(&r.batcher, p, g.mesh, g.instances, g.inputs...)
}

func (r *Renderer) bindMorphs(m *mesh.Mesh) {
	g := r.onGPU(m)
	if g.morphs.buffer != 0 || len(m.Morphs) == 0 {
		bindUnit(morphsUnit, gl.TEXTURE_BUFFER, g.morphs.texture)
		return
	}
	rows := make([][4]float32, 2*len(m.Morphs)*len(m.Positions))
	for i, morph := range m.Morphs {
		for j, offsets := range [2][][3]float32{morph.Positions, morph.Normals} {
			for vertex, offset := range offsets {
				copy(rows[2*(i*len(m.Positions)+vertex)+j][:], offset[:])
			}
		}
	}
	g.morphs.fill(morphsUnit, rows, gl.STATIC_DRAW)
	g.bytes += 16 * len(rows)
}
