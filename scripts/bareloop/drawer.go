//go:build cgo

package main

import (
	_ "embed"
	"log"

	"github.com/go-gl/gl/v3.3-core/gl"

	"plinth/engine/geom"
	"plinth/engine/renderable"
	"plinth/engine/world"
)

var (
	//go:embed bare.vert
	vertexShader string
	//go:embed bare.frag
	fragmentShader string
)

// drawer draws each batch with one instanced call, in one flat colour.
type drawer struct {
	world   *world.World
	clip    int32 // the uniform
	batches []batch
}

type batch struct {
	array, buffer      uint32
	indices, instances int32
}

func newDrawer(w *world.World) *drawer {
	program := gl.CreateProgram()
	for stage, source := range map[uint32]string{gl.VERTEX_SHADER: vertexShader, gl.FRAGMENT_SHADER: fragmentShader} {
		shader := gl.CreateShader(stage)
		text, free := gl.Strs(source + "\x00")
		gl.ShaderSource(shader, 1, text, nil)
		free()
		gl.CompileShader(shader)
		gl.AttachShader(program, shader)
	}
	gl.LinkProgram(program)
	gl.UseProgram(program)
	if gl.GetError() != gl.NO_ERROR {
		log.Fatal("the shader does not build")
	}
	d := &drawer{world: w, clip: gl.GetUniformLocation(program, gl.Str("u_Clip\x00"))}
	for _, each := range renderable.Of(w).Batches() {
		var array uint32
		var buffers [3]uint32
		gl.GenVertexArrays(1, &array)
		gl.GenBuffers(3, &buffers[0])
		gl.BindVertexArray(array)
		gl.BindBuffer(gl.ELEMENT_ARRAY_BUFFER, buffers[0])
		gl.BufferData(gl.ELEMENT_ARRAY_BUFFER, 4*len(each.Mesh.Indices), gl.Ptr(each.Mesh.Indices), gl.STATIC_DRAW)
		gl.BindBuffer(gl.ARRAY_BUFFER, buffers[1])
		gl.BufferData(gl.ARRAY_BUFFER, 12*len(each.Mesh.Positions), gl.Ptr(&each.Mesh.Positions[0][0]), gl.STATIC_DRAW)
		gl.EnableVertexAttribArray(0)
		gl.VertexAttribPointerWithOffset(0, 3, gl.FLOAT, false, 0, 0)
		gl.BindBuffer(gl.ARRAY_BUFFER, buffers[2])
		for row := range uint32(3) {
			gl.EnableVertexAttribArray(1 + row)
			gl.VertexAttribPointerWithOffset(1+row, 4, gl.FLOAT, false, 48, uintptr(16*row))
			gl.VertexAttribDivisor(1+row, 1)
		}
		d.batches = append(d.batches, batch{array: array, buffer: buffers[2], indices: int32(len(each.Mesh.Indices))})
	}
	gl.Enable(gl.DEPTH_TEST)
	gl.Enable(gl.CULL_FACE)
	return d
}

// load uploads what a view has in it.
func (d *drawer) load(view *geom.View) {
	rows, f := make([][][3][4]float32, len(d.batches)), view.Frustum(geom.Vec2{}, view.Size)
	renderable.Of(d.world).Visible(&f, func(o *renderable.Object) bool {
		rows[o.Batch] = append(rows[o.Batch], o.Rows)
		return true
	})
	for i := range d.batches {
		d.batches[i].instances = int32(len(rows[i]))
		if len(rows[i]) > 0 {
			gl.BindBuffer(gl.ARRAY_BUFFER, d.batches[i].buffer)
			gl.BufferData(gl.ARRAY_BUFFER, 48*len(rows[i]), gl.Ptr(&rows[i][0][0][0]), gl.STATIC_DRAW)
		}
	}
	var clip [16]float32
	for i, x := range view.Clip(geom.Vec3{}) {
		clip[i] = float32(x)
	}
	gl.UniformMatrix4fv(d.clip, 1, false, &clip[0])
}

func (d *drawer) draw() {
	gl.Clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT)
	for _, b := range d.batches {
		gl.BindVertexArray(b.array)
		gl.DrawElementsInstanced(gl.TRIANGLES, b.indices, gl.UNSIGNED_INT, nil, b.instances)
	}
}
