package tilemap

import (
	"fmt"
	"image"
	"maps"
	"slices"

	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/mesh"
)

// chunkSide is the cells along a chunk, which is one mesh. It is a power of two.
const chunkSide = 2 * stripLength

// strayColor marks tiles that lie beyond the sheet.
var strayColor = geom.RGB(0xff00ff)

// chunkKey is all that a chunk depends on.
type chunkKey struct {
	corner Cell
	sheet  Sheet // zero if each tile shows the whole texture
	texts  [chunkSide * chunkSide / stripLength]string
}

// chunk is what a chunkKey comes to. Its meshes are measured in cells from the
// entity's origin: all chunks then have one matrix, and meet without cracks.
type chunk struct {
	tiles, strays *mesh.Mesh
	err           error
}

type meshKey struct {
	of     *chunk
	strays bool
}

// Generate makes a submesh for each chunk that has tiles. It builds only the chunks that the world does not have.
func (t *Tilemap) Generate(g component.Builder) {
	flat := &component.Sprite{Order: t.Order, Sharp: t.Filter == "sharp", Regions: []component.Region{component.WholeRegion}, Cell: geom.Vec2{1, 1}}
	var sheet Sheet
	texture, err := g.Assets().Texture(t.Image) // what is wrong with it is among the problems
	if texture != nil && err == nil {
		sheet = t.Sheet(texture)
		flat.Cell = geom.Vec2{float64(sheet.tile.X) / float64(sheet.image.X), float64(sheet.tile.Y) / float64(sheet.image.Y)}
	}
	scale := geom.Identity()
	scale.Axes[0][0], scale.Axes[1][1] = t.CellSize[0], t.CellSize[1]
	keys, problem := t.chunks(sheet)
	for _, corner := range slices.SortedFunc(maps.Keys(keys), inRows) {
		c := g.Value(*keys[corner], func() any { return keys[corner].build() }).(*chunk)
		if c.tiles != nil {
			g.Add(flat.Mesh(g.Mesh(meshKey{c, false}, func() *mesh.Mesh { return c.tiles }), texture, t.Color, scale))
		}
		if c.strays != nil {
			g.Add(flat.Mesh(g.Mesh(meshKey{c, true}, func() *mesh.Mesh { return c.strays }), nil, strayColor, scale))
		}
		if problem == nil {
			problem = c.err
		}
	}
	if problem != nil {
		g.Fail(problem)
	}
}

// chunks sorts the strips by chunk, without reading their tiles. The error is of the first key that names no strip.
func (t *Tilemap) chunks(sheet Sheet) (map[Cell]*chunkKey, error) {
	keys := map[Cell]*chunkKey{}
	var damage []Damage
	for key, text := range t.Tiles {
		first, err := parseKey(key)
		if err != nil {
			damage = append(damage, Damage{key, err})
			continue
		}
		corner := Cell{first.X &^ (chunkSide - 1), first.Y &^ (chunkSide - 1)}
		k := keys[corner]
		if k == nil {
			k = &chunkKey{corner: corner, sheet: sheet}
			keys[corner] = k
		}
		k.texts[((first.Y-corner.Y)*chunkSide+first.X-corner.X)/stripLength] = text
	}
	if damage != nil {
		return keys, slices.MinFunc(damage, byKey)
	}
	return keys, nil
}

func (k *chunkKey) build() *chunk {
	c, whole := new(chunk), k.sheet == Sheet{}
	for n, text := range k.texts {
		first := Cell{k.corner.X + n*stripLength%chunkSide, k.corner.Y + n*stripLength/chunkSide}
		s, err := parseStrip(text)
		if err != nil && c.err == nil {
			c.err = Damage{first.key(), err}
		}
		for i, tile := range s {
			switch cell := (Cell{first.X + i, first.Y}); {
			case tile.Empty():
			case whole:
				c.tiles = addQuad(c.tiles, cell, tile, onePixel, onePixel.Max)
			case k.sheet.Has(tile):
				c.tiles = addQuad(c.tiles, cell, tile, k.sheet.Pixels(tile), k.sheet.image)
			default:
				c.strays = addQuad(c.strays, cell, tile, onePixel, onePixel.Max)
				if c.err == nil {
					c.err = fmt.Errorf("the tile %v in cell %d %d lies beyond the sheet of %d columns by %d rows; such tiles are kept, and show in magenta",
						tile, cell.X, cell.Y, k.sheet.Columns, k.sheet.Rows)
				}
			}
		}
	}
	for _, m := range []*mesh.Mesh{c.tiles, c.strays} {
		if m != nil {
			m.Measure()
		}
	}
	return c
}

var onePixel = image.Rect(0, 0, 1, 1)

// addQuad shows some pixels of an image of that size in a cell. It makes the mesh if that is nil.
func addQuad(m *mesh.Mesh, c Cell, t Tile, pixels image.Rectangle, size image.Point) *mesh.Mesh {
	if m == nil {
		m = new(mesh.Mesh)
	}
	left, right := float32(pixels.Min.X)/float32(size.X), float32(pixels.Max.X)/float32(size.X)
	top, bottom := float32(pixels.Min.Y)/float32(size.Y), float32(pixels.Max.Y)/float32(size.Y)
	if t.FlipX {
		left, right = right, left
	}
	if t.FlipY {
		top, bottom = bottom, top
	}
	x, y, n, middle, front := float32(c.X), float32(c.Y), uint32(len(m.Positions)), [2]float32{(left + right) / 2, (top + bottom) / 2}, [3]float32{0, 0, 1}
	m.Positions = append(m.Positions, [][3]float32{{x, y}, {x + 1, y}, {x + 1, y + 1}, {x, y + 1}}...)
	m.Normals = append(m.Normals, front, front, front, front)
	m.UVs[0] = append(m.UVs[0], [][2]float32{{left, bottom}, {right, bottom}, {right, top}, {left, top}}...)
	m.UVs[1] = append(m.UVs[1], middle, middle, middle, middle)
	m.Indices = append(m.Indices, n, n+1, n+2, n, n+2, n+3)
	return m
}
