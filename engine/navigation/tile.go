package navigation

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/arl/go-detour/recast"

	"plinth/engine/collision"
	"plinth/engine/geom"
	"plinth/engine/renderable"
	"plinth/internal/logging"
)

const (
	tileCells = 64
	erosion   = 3 // cells in a radius
	border    = erosion + 3
	// band is the most metres that a polygon rises, so that its corners tell its height well enough.
	band = 0.8
)

func (s Size) cell() float64 { return max(s.Radius, 0.09) / erosion }

// TileSize returns the side of a tile in metres.
func (s Size) TileSize() float64 { return tileCells * s.cell() }

// column holds all that bears on a tile.
func (s Size) column(key Key) geom.Box {
	corner, margin := geom.Vec2{float64(key[0]), float64(key[1])}.Mul(s.TileSize()), geom.Vec2{border, border}.Mul(s.cell())
	return collision.Column(corner.Sub(margin), corner.Add(margin).Add(geom.Vec2{s.TileSize(), s.TileSize()}))
}

// tile never changes.
type tile struct {
	outlines []outline
	err      error
}

// outline is a polygon's corners, in the order that has its inside on the right of each edge in plan.
type outline struct {
	corners []geom.Vec3
	across  []int16 // each edge: the polygon in the tile, a wall, or firstSide less one of the sides
	bounds  geom.Box
}

const wall, firstSide = -1, -2

// sides are in Recast's order.
var sides = [4]Key{{-1, 0}, {0, 1}, {1, 0}, {0, -1}}

func (o *outline) edge(i int) (from, to geom.Vec3) {
	return o.corners[i], o.corners[(i+1)%len(o.corners)]
}

// build tries ever rougher settings, since the library panics on some floors.
func (m *Mesh) build(key Key, shapes []*collision.Shape) *tile {
	t := new(tile)
	for attempt := 0; attempt < 3 && len(shapes) > 0; attempt++ {
		t.err = logging.Catch(func() (err error) {
			t.outlines, err = m.trace(key, shapes, attempt)
			return err
		})
		if t.err == nil {
			return t
		}
		column := m.column(key)
		t.err = fmt.Errorf("the floor near X %.0f, Z %.0f is too intricate for navigation, so Agents keep off it", column.Center()[0], column.Center()[2])
	}
	return t
}

var errRecast = errors.New("it cannot be traced")

func (m *Mesh) trace(key Key, shapes []*collision.Shape, attempt int) ([]outline, error) {
	ctx, column := recast.NewBuildContext(false), m.column(key)
	heights := geom.EmptyBox()
	for _, shape := range shapes {
		heights.Join(shape.Bounds)
	}
	layer := max(m.Height/200, min(m.cell()/2, max(m.Step/4, 0.01)), (heights.Size()[1]+2*m.Height)/60000)
	origin := geom.Vec3{column.Min[0], (math.Floor(heights.Min[1]/layer) - 1.01) * layer, column.Min[2]}
	top := geom.Narrow(geom.Vec3{column.Max[0], heights.Max[1] + layer, column.Max[2]}.Sub(origin))
	field := recast.NewHeightfield(tileCells+2*border, tileCells+2*border, make([]float32, 3), top[:], float32(m.cell()), float32(layer))
	height, climb := int32(max(math.Ceil(m.Height/layer-1e-6), 3))-1, int32(m.Step/layer+1e-6)
	m.rasterize(shapes, column, func(f *renderable.Face, area uint8) {
		a, b, c := geom.Narrow(f.Corners[0].Sub(origin)), geom.Narrow(f.Corners[1].Sub(origin)), geom.Narrow(f.Corners[2].Sub(origin))
		recast.RasterizeTriangle(ctx, a[:], b[:], c[:], area, field, climb)
	})
	recast.FilterLowHangingWalkableObstacles(ctx, climb, field)
	recast.FilterWalkableLowHeightSpans(ctx, height, field)
	floor := new(recast.CompactHeightfield)
	if !recast.BuildCompactHeightfield(ctx, height, climb, field, floor) || !recast.ErodeWalkableArea(ctx, erosion, floor) {
		return nil, errRecast
	}
	for i := range floor.Areas {
		if y := origin[1] + float64(floor.Spans[i].Y)*layer; floor.Areas[i] != 0 && attempt < 2 {
			floor.Areas[i] = 1 + uint8(int64(math.Floor(y/band+0.47+0.3*float64(attempt)))&31)
		}
	}
	contours := new(recast.ContourSet)
	if !recast.BuildRegionsMonotone(ctx, floor, border, 0, 0) || !recast.BuildContours(ctx, floor, 1.1-0.3*float32(attempt), 0, contours, 0) {
		return nil, errRecast
	}
	if contours.NConts == 0 {
		return nil, nil
	}
	for _, c := range contours.Conts[:contours.NConts] { // or the corners on the tile's border would go, which give the heights there
		const borderVertex = 0x10000
		for i := 3; i < len(c.Verts); i += 4 {
			c.Verts[i] &^= borderVertex
		}
	}
	polygons, ok := recast.BuildPolyMesh(ctx, contours, 6)
	if !ok {
		return nil, errRecast
	}
	return m.outlinesOf(polygons, key, origin[1]-layer, layer), nil
}

// rasterize gives the floors first, and then the walls from the top down. In any other order Recast may take a wall's top for a floor.
func (m *Mesh) rasterize(shapes []*collision.Shape, column geom.Box, add func(f *renderable.Face, area uint8)) {
	type wall struct {
		top  float64
		face int
	}
	var faces []renderable.Face
	var walls []wall
	_, steepest := geom.SinCos(m.MaxSlope + 0.01)
	for _, shape := range shapes {
		shape.Faces(column, func(f renderable.Face) {
			c := &f.Corners
			if normal := c[1].Sub(c[0]).Cross(c[2].Sub(c[0])); normal[1] != 0 && math.Abs(normal[1]) >= steepest*normal.Len() {
				add(&f, recast.WalkableArea)
			} else {
				faces, walls = append(faces, f), append(walls, wall{max(c[0][1], c[1][1], c[2][1]), len(faces)})
			}
		})
	}
	slices.SortFunc(walls, func(a, b wall) int { return cmp.Or(cmp.Compare(b.top, a.top), a.face-b.face) })
	for _, w := range walls {
		add(&faces[w.face], 0)
	}
}

func (m *Mesh) outlinesOf(polygons *recast.PolyMesh, key Key, base, layer float64) []outline {
	const none, portal = 0xffff, 0x8000
	outlines, n := make([]outline, polygons.NPolys), int(polygons.Nvp)
	for i := range outlines {
		o, stored := &outlines[i], polygons.Polys[2*n*i:]
		o.bounds = geom.EmptyBox()
		for j := 0; j < n && stored[j] != none; j++ {
			v := polygons.Verts[3*int(stored[j]):]
			corner := geom.Vec3{(float64(key[0])*tileCells + float64(v[0])) * m.cell(), base + float64(v[1])*layer, (float64(key[1])*tileCells + float64(v[2])) * m.cell()}
			across := int16(stored[n+j])
			if stored[n+j] == none {
				across = wall
			} else if stored[n+j]&portal != 0 {
				across = firstSide - int16(stored[n+j]&3)
			}
			o.corners, o.across = append(o.corners, corner), append(o.across, across)
			o.bounds.Add(corner)
		}
	}
	return outlines
}
