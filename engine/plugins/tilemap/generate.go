package tilemap

import (
	"cmp"
	"image"
	"slices"

	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/mesh"
)

// strayColor marks tiles that have no picture.
var strayColor = geom.RGB(0xff00ff)

// Generate makes a submesh for each part of each chunk. They are measured in cells from the entity's origin, so
// that all have one matrix and meet without cracks.
func (t *Tilemap) Generate(b component.Builder) {
	g, scale := t.Grid(b.Assets()), geom.Identity()
	scale.Axes[0][0], scale.Axes[1][1] = t.CellSize[0], t.CellSize[1]
	var problem error
	if damage := t.Damage(); damage != nil {
		problem = damage[0]
	}
	looks := map[partKey]component.GeneratedMesh{}
	for _, block := range t.Tiles.data().all {
		c := g.chunkOf(block)
		for _, p := range c.parts {
			generated, ok := looks[p.partKey]
			if !ok {
				generated = t.look(g.Style, p.partKey, scale)
				looks[p.partKey] = generated
			}
			generated.Mesh = b.Mesh(p, func() *mesh.Mesh { return p.mesh })
			b.Add(generated)
		}
		problem = cmp.Or(problem, c.err)
	}
	if problem != nil {
		b.Fail(problem)
	}
}

// look returns all but the mesh.
func (t *Tilemap) look(s Style, key partKey, scale geom.Affine) component.GeneratedMesh {
	flat := &component.Sprite{
		Order: t.Order, Over: key.added, Sharp: t.Filter == "sharp", EditorOnly: t.Invisible, Regions: []component.Region{component.WholeRegion}, Cell: geom.Vec2{1, 1},
	}
	if key.stray {
		return flat.Mesh(nil, nil, strayColor, scale)
	} else if s.Texture != nil {
		flat.Cell = geom.Vec2{float64(s.Sheet.tile.X) / float64(s.Sheet.image.X), float64(s.Sheet.tile.Y) / float64(s.Sheet.image.Y)}
	}
	if k, end := key.animation, 0.0; k != nil {
		flat.Regions = nil
		for i, frame := range k.frames {
			region, shift := component.WholeRegion, s.Sheet.Pixels(frame.tile()).Min.Sub(s.Sheet.Pixels(k.picture.tile()).Min)
			region.Corner, end = [2]float32{float32(shift.X) / float32(s.Sheet.image.X), float32(shift.Y) / float32(s.Sheet.image.Y)}, end+k.Frames[i].Seconds
			flat.Regions, flat.Ends = append(flat.Regions, region), append(flat.Ends, end)
		}
	}
	return flat.Mesh(nil, s.Texture, t.Color, scale)
}

// cover returns a mesh that has a rectangle for each run of tiles, and makes one with each tile when that is needed.
func (p *part) cover(corner Cell, s Style) *mesh.Mesh {
	m, span := &mesh.Mesh{Expansion: &mesh.Expansion{Triangles: 2 * len(p.quads), Make: func() *mesh.Mesh { return p.expand(corner, s) }}}, s.Span()
	for rest := p.quads; len(rest) > 0; {
		first, n := rest[0], 1
		for n < len(rest) && rest[n].y == first.y && int(rest[n].x) == int(first.x)+n && span == (geom.Vec2{1, 1}) {
			n++
		}
		addRectangle(m, corner, first, first.span(span).Add(geom.Vec2{float64(n - 1)}))
		rest = rest[n:]
	}
	m.Measure()
	return m
}

func (p picture) span(span geom.Vec2) geom.Vec2 {
	if p.flips&transposed != 0 {
		return geom.Vec2{span[1], span[0]}
	}
	return span
}

func addRectangle(m *mesh.Mesh, corner Cell, q quad, size geom.Vec2) {
	x, y, n, front := float32(corner.X+int(q.x)), float32(corner.Y+int(q.y)), uint32(len(m.Positions)), [3]float32{0, 0, 1}
	right, top := x+float32(size[0]), y+float32(size[1])
	m.Positions = append(m.Positions, [][3]float32{{x, y}, {right, y}, {right, top}, {x, top}}...)
	m.Normals = append(m.Normals, front, front, front, front)
	m.Indices = append(m.Indices, n, n+1, n+2, n, n+2, n+3)
}

func (p *part) expand(corner Cell, s Style) *mesh.Mesh {
	m, n, span := &mesh.Mesh{Bounds: p.mesh.Bounds}, 4*len(p.quads), s.Span()
	m.Positions, m.Normals, m.Indices = slices.Grow(m.Positions, n), slices.Grow(m.Normals, n), slices.Grow(m.Indices, n/2*3)
	m.UVs = [2][][2]float32{make([][2]float32, 0, n), make([][2]float32, 0, n)}
	for _, q := range p.quads {
		addRectangle(m, corner, q, q.span(span))
		pixels, size := image.Rect(0, 0, 1, 1), image.Pt(1, 1)
		if s.Texture != nil && !p.stray {
			pixels, size = s.Sheet.Pixels(q.tile()), s.Sheet.image
		}
		us := [2]float32{float32(pixels.Min.X) / float32(size.X), float32(pixels.Max.X) / float32(size.X)}
		vs := [2]float32{float32(pixels.Min.Y) / float32(size.Y), float32(pixels.Max.Y) / float32(size.Y)}
		for _, shown := range [4][2]uint8{{0, 1}, {1, 1}, {1, 0}, {0, 0}} {
			u, v := shown[0]^q.flips&1, shown[1]^q.flips>>1&1
			if q.flips&transposed != 0 {
				u, v = v, u
			}
			m.UVs[0], m.UVs[1] = append(m.UVs[0], [2]float32{us[u], vs[v]}), append(m.UVs[1], [2]float32{(us[0] + us[1]) / 2, (vs[0] + vs[1]) / 2})
		}
	}
	return m
}
