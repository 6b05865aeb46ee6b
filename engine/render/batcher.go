package render

import (
	"reflect"
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"

	"plinth/engine/asset"
	"plinth/engine/mesh"
)

// batcher draws any mesh with any program, once for each of a list of instances.
type batcher struct {
	programs  map[[2]string]*program
	meshes    map[*mesh.Mesh]*gpuMesh
	serial    uint64 // of the last of them
	instances uint32 // the one buffer that they are streamed through
	packed    []byte
	calls     int      // counts the draw calls
	globals   *globals // on its own, since OpenGL is given pointers into it
	frame     int      // counts the changes of globals
}

func newBatcher() batcher {
	b := batcher{programs: map[[2]string]*program{}, meshes: map[*mesh.Mesh]*gpuMesh{}, globals: new(globals)}
	var buffer uint32
	gl.GenBuffers(1, &buffer)
	b.instances = buffer
	return b
}

func (b *batcher) close() {
	for _, p := range b.programs {
		gl.DeleteProgram(p.id)
	}
	buffer := b.instances
	gl.DeleteBuffers(1, &buffer)
}

// compiled links shaders/NAME.frag with NAME.vert, or without that file, with the stage that covers the picture.
func (b *batcher) compiled(name, defines string) (p *program, err error) {
	p = b.programs[[2]string{name, defines}]
	if p == nil {
		vertex := name + ".vert"
		if _, lacking := shaders.ReadFile("shaders/" + vertex); lacking != nil {
			vertex = "screen.vert"
		}
		if p, err = link(&asset.Shader{Vertex: builtin(vertex), Fragment: builtin(name + ".frag")}, defines); err == nil {
			p.colors = asLight
			if name == "solid" {
				p.colors = asSkipped
			}
			b.programs[[2]string{name, defines}] = p
		}
	}
	return p, err
}

// use makes a variant of a built-in shader current.
func (b *batcher) use(name, defines string) *program {
	p, err := b.compiled(name, defines)
	if err != nil {
		panic(err) // the driver has compiled others at start-up, so this is a fault in the source
	}
	b.useProgram(p)
	return p
}

func (b *batcher) useProgram(p *program) {
	gl.UseProgram(p.id)
	if p.frame != b.frame {
		p.frame = b.frame
		for _, name := range p.globals {
			b.globals.give(name, p.uniforms[name].location)
		}
	}
}

// deleteProgram frees one that has been replaced.
func (b *batcher) deleteProgram(p *program) {
	for _, g := range b.meshes {
		if array, ok := g.arrays[p]; ok {
			gl.DeleteVertexArrays(1, &array)
			delete(g.arrays, p)
		}
	}
	gl.DeleteProgram(p.id)
}

// draw is one draw call with the current program p, which always takes the same T.
// Inputs has the values of each instance for attributes that T lacks.
func draw[T any](b *batcher, p *program, m *mesh.Mesh, instances []T, inputs ...*asset.Inputs) {
	if len(instances) == 0 || len(m.Indices) == 0 {
		return
	}
	if p.layout == nil {
		p.layout = newLayout(p.attributes, reflect.TypeFor[T]())
	}
	data := bytesOf(instances)
	if !p.layout.direct {
		b.packed = p.layout.pack(b.packed[:0], data, len(data)/len(instances), inputs)
		data = b.packed
	}
	gl.BindVertexArray(b.vertexArray(m, p))
	p.setDefaultAttributes(m)
	gl.BindBuffer(gl.ARRAY_BUFFER, b.instances)
	gl.BufferData(gl.ARRAY_BUFFER, len(data), unsafe.Pointer(unsafe.SliceData(data)), gl.STREAM_DRAW)
	b.calls++
	mode := [...]uint32{mesh.Triangles: gl.TRIANGLES, mesh.Lines: gl.LINES, mesh.Points: gl.POINTS}[m.Mode]
	gl.DrawElementsInstanced(mode, int32(max(len(m.Indices), 3*m.DrawnTriangles())), gl.UNSIGNED_INT, nil, int32(len(instances)))
}

var screenMesh = &mesh.Mesh{Positions: [][3]float32{{-1, -1, 0}, {3, -1, 0}, {-1, 3, 0}}, Indices: []uint32{0, 1, 2}}

// cover runs the current program p for every pixel.
func (b *batcher) cover(p *program) { draw(b, p, screenMesh, []struct{ Unused byte }{{}}) }

// bytesOf views values that hold no pointers as their bytes.
func bytesOf[T any](values []T) []byte {
	var one T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(one)))
}
