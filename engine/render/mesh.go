package render

import (
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"

	"plinth/engine/mesh"
)

// gpuMesh holds those of a mesh's attributes that some program has asked for.
type gpuMesh struct {
	buffers   map[string]uint32 // by attribute; the indices have no name
	arrays    map[*program]uint32
	morphs    rowBuffer
	creases   *mesh.Mesh // nil until they are needed
	bytes     int
	uvDensity [2]float64 // 0 until it is needed
	serial    uint64     // unlike the mesh's address, it is never given to another
}

// vertexData returns what feeds an attribute, and the floats to a vertex; 0 if it is not one of a mesh's.
func vertexData(m *mesh.Mesh, attribute string) ([]byte, int32) {
	switch attribute {
	case "in_Position":
		return bytesOf(m.Positions), 3
	case "in_Normal":
		return bytesOf(m.Normals), 3
	case "in_Tangent":
		return bytesOf(m.Tangents), 4
	case "in_Uv":
		return bytesOf(m.UVs[0]), 2
	case "in_Uv1":
		return bytesOf(m.UVs[1]), 2
	case "in_Color":
		return bytesOf(m.Colors), 4
	case "in_Joints", "in_SkinJoints":
		return bytesOf(m.Joints), 4
	case "in_Weights", "in_SkinWeights":
		return bytesOf(m.Weights), 4
	}
	return nil, 0
}

func isOfMesh(attribute string) bool {
	_, floats := vertexData(screenMesh, attribute)
	return floats > 0
}

func (g *gpuMesh) bind(target uint32, name string, data []byte) {
	buffer, uploaded := g.buffers[name]
	if !uploaded {
		gl.GenBuffers(1, &buffer)
		g.buffers[name], g.bytes = buffer, g.bytes+len(data)
	}
	gl.BindBuffer(target, buffer)
	if !uploaded {
		gl.BufferData(target, len(data), unsafe.Pointer(unsafe.SliceData(data)), gl.STATIC_DRAW)
	}
}

func (b *batcher) onGPU(m *mesh.Mesh) *gpuMesh {
	g := b.meshes[m]
	if g == nil {
		b.serial++
		g = &gpuMesh{buffers: map[string]uint32{}, arrays: map[*program]uint32{}, serial: b.serial}
		b.meshes[m] = g
	}
	return g
}

func (b *batcher) freeMesh(m *mesh.Mesh) {
	if g := b.meshes[m]; g != nil {
		g.free()
		delete(b.meshes, m)
		b.freeMesh(g.creases)
	}
}

// vertexArray wires a mesh and the instance buffer to a program's attributes.
func (b *batcher) vertexArray(m *mesh.Mesh, p *program) uint32 {
	g := b.onGPU(m)
	if array, ok := g.arrays[p]; ok {
		return array
	}
	var array uint32
	gl.GenVertexArrays(1, &array)
	gl.BindVertexArray(array)
	g.arrays[p] = array
	m = m.Expanded()
	g.bind(gl.ELEMENT_ARRAY_BUFFER, "", bytesOf(m.Indices))
	for name, a := range p.attributes {
		if data, floats := vertexData(m, name); len(data) > 0 {
			g.bind(gl.ARRAY_BUFFER, name, data)
			gl.EnableVertexAttribArray(uint32(a.location))
			gl.VertexAttribPointerWithOffset(uint32(a.location), floats, gl.FLOAT, false, 0, 0)
		}
	}
	gl.BindBuffer(gl.ARRAY_BUFFER, b.instances)
	for _, s := range p.layout.slots {
		element := uint32(gl.FLOAT)
		if s.color {
			element = gl.UNSIGNED_BYTE
		}
		gl.EnableVertexAttribArray(uint32(s.location))
		gl.VertexAttribPointerWithOffset(uint32(s.location), s.axes(), element, s.color, int32(p.layout.stride), uintptr(s.offset))
		gl.VertexAttribDivisor(uint32(s.location), 1)
	}
	return array
}

// setDefaultAttributes sets the attributes that a mesh lacks: a colour is white, and the others are zero. The values are not part of a vertex array.
func (p *program) setDefaultAttributes(m *mesh.Mesh) {
	for name, a := range p.attributes {
		if data, floats := vertexData(m, name); floats > 0 && len(data) == 0 {
			var x float32
			if name == "in_Color" {
				x = 1
			}
			gl.VertexAttrib4f(uint32(a.location), x, x, x, x)
		}
	}
}

func (g *gpuMesh) free() {
	g.morphs.free()
	for _, array := range g.arrays {
		gl.DeleteVertexArrays(1, &array)
	}
	for _, buffer := range g.buffers {
		gl.DeleteBuffers(1, &buffer)
	}
}
