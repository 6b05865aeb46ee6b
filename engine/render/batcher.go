package render

import (
	"reflect"
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"plinth/engine/mesh"
)

// batcher draws any mesh with any program, once for each of a list of instances.
type batcher struct {
	programs  map[[2]string]*program
	meshes    map[*mesh.Mesh]*gpuMesh
	instances uint32 // the one buffer that they are streamed through
	packed    []byte
	globals   globals
	frame     int
}

// globals are the uniforms named g_*, which are set once a frame.
type globals struct {
	viewProjection mgl32.Mat4
	origin, back   [3]float32
	size           [2]float32
}

func newBatcher() batcher {
	b := batcher{programs: map[[2]string]*program{}, meshes: map[*mesh.Mesh]*gpuMesh{}}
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

func (b *batcher) setGlobals(g globals) { b.globals, b.frame = g, b.frame+1 }

func (b *batcher) compiled(name, defines string) (p *program, err error) {
	if p = b.programs[[2]string{name, defines}]; p == nil {
		if p, err = link(name, defines); err == nil {
			b.programs[[2]string{name, defines}] = p
		}
	}
	return p, err
}

// use makes a variant of a built-in shader current.
func (b *batcher) use(name, defines string) *program {
	p, err := b.compiled(name, defines)
	if err != nil {
		panic(err) // its plain variant compiled at start-up, so this is a fault in the source
	}
	if gl.UseProgram(p.id); p.frame != b.frame {
		g := b.globals
		p.frame = b.frame
		gl.UniformMatrix4fv(p.uniform("g_ViewProjection"), 1, false, &g.viewProjection[0])
		gl.Uniform3fv(p.uniform("g_Origin"), 1, &g.origin[0])
		gl.Uniform3fv(p.uniform("g_Back"), 1, &g.back[0])
		gl.Uniform2fv(p.uniform("g_Size"), 1, &g.size[0])
	}
	return p
}

// draw is one draw call with the current program p, which always takes the same T.
func draw[T any](b *batcher, p *program, m *mesh.Mesh, instances []T) {
	if len(instances) == 0 {
		return
	}
	if p.layout == nil {
		p.layout = newLayout(p.attributes, reflect.TypeFor[T]())
	}
	data := bytesOf(instances)
	if !p.layout.direct {
		b.packed = p.layout.pack(b.packed[:0], data, len(data)/len(instances))
		data = b.packed
	}
	gl.BindVertexArray(b.vertexArray(m, p))
	gl.BindBuffer(gl.ARRAY_BUFFER, b.instances)
	gl.BufferData(gl.ARRAY_BUFFER, len(data), unsafe.Pointer(unsafe.SliceData(data)), gl.STREAM_DRAW)
	mode := [...]uint32{mesh.Triangles: gl.TRIANGLES, mesh.Lines: gl.LINES, mesh.Points: gl.POINTS}[m.Mode]
	gl.DrawElementsInstanced(mode, int32(len(m.Indices)), gl.UNSIGNED_INT, nil, int32(len(instances)))
}

// bytesOf views values that hold no pointers as their bytes.
func bytesOf[T any](values []T) []byte {
	var one T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(one)))
}
