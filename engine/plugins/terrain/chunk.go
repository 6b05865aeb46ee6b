package terrain

import (
	"slices"

	"plinth/engine/geom"
	"plinth/engine/mesh"
)

// chunk is the quads between some vertices. Those on its edge are also its neighbours', and are the same in both.
type chunk struct {
	span
	base      *baseHeights
	sculpting *sculpting
}

// reach is the vertices that it depends on, for its normals too.
func (c *chunk) reach() span { return c.grown(1, c.base.resolution) }

func (c *chunk) vertices() []mesh.Vertex {
	r, reach := c.base, c.reach()
	heights := reach.sample(func(i, j int) float64 { return r.at(i, j) + c.sculpting.at(r.resolution, i, j) })
	height := func(i, j int) float64 { return heights[reach.index(i, j)] }
	vertices := make([]mesh.Vertex, 0, c.count())
	for i, j := range c.all() {
		n := span{i, j, i, j}.grown(1, r.resolution)
		fallX, fallZ := (height(n.i0, j)-height(n.i1, j))/float64(n.i1-n.i0), (height(i, n.j0)-height(i, n.j1))/float64(n.j1-n.j0)
		vertices = append(vertices, mesh.Vertex{
			Position: geom.Vec3{r.metres(i), height(i, j), r.metres(j)}, UV: geom.Vec2{r.share(i), r.share(j)},
			Normal: geom.Unit(geom.Vec3{fallX, r.spacing(), fallZ}),
		})
	}
	return vertices
}

// fill takes a mesh for each skin, and shares the triangles out among them. Some may stay empty.
func (c *chunk) fill(parts []*mesh.Mesh, p *palette) {
	var b mesh.Builder
	vertices, skins := c.vertices(), len(p.skins)
	b.Grid(c.columns(), vertices)
	whole := b.Mesh()
	lights, shares := make([]geom.Vec3, len(vertices)), make([]float64, skins*len(vertices))
	for i, j := range c.all() {
		n := c.index(i, j)
		lights[n] = p.at(vertices[n], func(layer int) float64 { return p.painting[layer].at(c.base.resolution, i, j) }, shares[skins*n:])
	}
	indices := make([][]uint32, skins)
	for corners := range slices.Chunk(whole.Indices, 3) {
		best, most := 0, 0.0
		for s := range skins {
			if share := shares[skins*int(corners[0])+s] + shares[skins*int(corners[1])+s] + shares[skins*int(corners[2])+s]; share > most {
				best, most = s, share
			}
		}
		indices[best] = append(indices[best], corners...)
	}
	for s, m := range parts {
		if len(indices[s]) > 0 {
			*m = part(whole, indices[s], &p.skins[s], lights)
		}
	}
}

// part returns some triangles of a mesh, and shares its vertices.
func part(whole *mesh.Mesh, indices []uint32, s *layerMaterial, lights []geom.Vec3) mesh.Mesh {
	m := *whole
	if len(indices) < len(whole.Indices) {
		m.Indices = indices
		m.Measure()
	}
	m.Colors = make([][4]float32, len(lights))
	for i, light := range lights {
		m.Colors[i] = s.tint(light)
	}
	return m
}
