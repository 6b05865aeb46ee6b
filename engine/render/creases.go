package render

import (
	"github.com/go-gl/gl/v3.3-core/gl"

	"plinth/engine/geom"
	"plinth/engine/mesh"
	"plinth/engine/renderable"
)

// creasePixels is how large an object must show for its creases to be more than noise.
const creasePixels = 14

var creaseInk = geom.Color{0x10, 0x13, 0x1a, 0x90}

// instancing sorts instances by a key, in the order in which the keys first come.
type instancing[K comparable] struct {
	keys      []K
	instances [][]surfaceInstance
	places    map[K]int
}

func (s *instancing[K]) reset() {
	clear(s.places)
	clear(s.keys)
	s.keys = s.keys[:0]
}

func (s *instancing[K]) add(key K, instance *surfaceInstance) {
	i, known := s.places[key]
	if !known {
		if s.places == nil {
			s.places = map[K]int{}
		}
		i = len(s.keys)
		s.places[key], s.keys = i, append(s.keys, key)
		if i == len(s.instances) {
			s.instances = append(s.instances, nil)
		}
		s.instances[i] = s.instances[i][:0]
	}
	s.instances[i] = append(s.instances[i], *instance)
}

// creasePass is the objects whose hard edges solid mode draws.
type creasePass struct {
	instancing[*mesh.Mesh]
	view *geom.View // nil if it draws none
}

func (c *creasePass) begin(p *Picture) {
	c.reset()
	c.view = nil
	if p.Shading == renderable.SolidShading && !p.World.Is2D() {
		c.view = &p.View
	}
}

func (c *creasePass) add(box *geom.Box, m *mesh.Mesh, instance *surfaceInstance) {
	if c.view != nil && box.Size().Len() > creasePixels*c.view.PixelAt(c.view.Depth(box.Center())) {
		c.instancing.add(m, instance)
	}
}

func (r *Renderer) drawCreases() {
	if len(r.creases.keys) == 0 {
		return
	}
	blend()
	p := r.useInk(creaseInk, 2.5, r.cut.macro())
	r.cut.clipping(p, r.globals, func() {
		for i, m := range r.creases.keys {
			g := r.onGPU(m)
			if g.creases == nil {
				g.creases = m.Creases()
			}
			draw(&r.batcher, p, g.creases, r.creases.instances[i])
		}
	})
}

// useInk makes the program current that draws in one colour, so many pixels nearer than it is.
func (r *Renderer) useInk(c geom.Color, lift float32, options ...option) *program {
	p := r.use("ink", macros(options...))
	setInk(p, c)
	gl.Uniform1f(p.uniform("u_Lift"), lift)
	return p
}

func setInk(p *program, c geom.Color) {
	gl.Uniform4f(p.uniform("u_Ink"), float32(c[0])/255, float32(c[1])/255, float32(c[2])/255, float32(c[3])/255)
}
