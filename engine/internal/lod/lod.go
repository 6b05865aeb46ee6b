// Package lod makes levels of detail: coarser copies of a mesh, each with how far it strays. It collapses edges
// onto vertices that are there, and keeps the outline on the bounds' sides, where tiles meet. It touches no GPU.
package lod

import (
	"context"
	"math"

	"plinth/engine/mesh"
)

// MinTriangles is the fewest that are worth simplifying.
const MinTriangles = 24

// Level is a mesh that may stand in for another.
type Level struct {
	Mesh  *mesh.Mesh // has the other's Bounds
	Error float64    // about the farthest that a surface or a texture has moved, in the mesh's units
	// Octants, unless nil, are the halves of the Mesh that show from each octant: bit n is set where the eye lies toward -axis n. One may be empty.
	Octants []*mesh.Mesh
}

// Pick counts the levels, which go from fine to coarse, whose Error is within a tolerance.
func Pick(levels []Level, tolerance float64) (n int) {
	for n = len(levels); n > 0 && !(levels[n-1].Error <= tolerance); {
		n--
	}
	return n
}

// recipe is a level by the vertices of the full mesh.
type recipe struct {
	Error    float32
	Vertices [][2]uint32 // the one whose looks each has, and the one in whose place it is
	Indices  []uint32
	Places   [][3]float32 // of the vertices, if they have their own
}

const (
	finestError = 1.0 / 8192 // of the mesh's diagonal
	smallError  = 1.0 / 32   // from which the mesh is so few pixels that a slit in one of its two walls is lost
	reduction   = 0.75       // a level has at most this part of the triangles of the one before
)

// plan simplifies a mesh step by step. It returns what it has so far if ctx is cancelled.
func plan(ctx context.Context, m *mesh.Mesh) (recipes []recipe) {
	diagonal := m.Bounds.Size().Len()
	if m.TriangleCount() < MinTriangles || !(diagonal > 1e-20 && diagonal < 1e20) {
		return nil
	}
	s := newSimplifier(m)
	covered, faces, last := s.coverage(), s.faces(), m.TriangleCount()
	proxy := s.proxy(&faces, &covered)
	proxy.Error = math.MaxFloat32
	for limit := finestError; limit < 1 && last > 2; limit *= growth(limit) {
		s.collapseWithin(ctx, float32(limit), limit < smallError || covered.oneSided())
		if ctx.Err() != nil || s.triangles == 0 {
			break
		}
		if float64(s.triangles) > reduction*float64(last) {
			continue
		}
		left := s.coverage()
		off := masked(max(s.worst, thinning(covered, left)))
		if covered.mostlyLost(&left) {
			proxy.Error = min(proxy.Error, max(off, proxyError)*float32(diagonal))
			continue
		}
		r := s.snapshot()
		r.Error = off * float32(diagonal)
		recipes, last = withCoarser(recipes, r), s.triangles
	}
	if n := len(proxy.Indices) / 3; n > 0 && n < last && proxy.Error < math.MaxFloat32 {
		recipes = withCoarser(recipes, proxy)
	}
	return recipes
}

// withCoarser drops those that would never be picked.
func withCoarser(recipes []recipe, r recipe) []recipe {
	for len(recipes) > 0 && recipes[len(recipes)-1].Error >= r.Error {
		recipes = recipes[:len(recipes)-1]
	}
	return append(recipes, r)
}

// growth takes finer steps where they cost little, and where whole levels of many objects depend on them.
func growth(limit float64) float64 {
	if limit < smallError {
		return math.Sqrt2
	}
	return 1.15
}

// masked discounts an error that is a large part of the mesh. That is then a few pixels, which flicker by more as it moves.
func masked(part float32) float32 { return part * min(max(1/(1+4*(part-smallError)), 0.72), 1) }

func (r *recipe) level(from *mesh.Mesh) Level {
	const looks, place = 0, 1
	m := &mesh.Mesh{
		Indices: r.Indices, Bounds: from.Bounds,
		Positions: choose(r, from.Positions, place), Joints: choose(r, from.Joints, place), Weights: choose(r, from.Weights, place),
		Normals: choose(r, from.Normals, looks), Tangents: choose(r, from.Tangents, looks), Colors: choose(r, from.Colors, looks),
		UVs: [2][][2]float32{choose(r, from.UVs[0], looks), choose(r, from.UVs[1], looks)},
	}
	if r.Places != nil {
		m.Positions = r.Places
	}
	for _, morph := range from.Morphs {
		m.Morphs = append(m.Morphs, mesh.Morph{Positions: choose(r, morph.Positions, place), Normals: choose(r, morph.Normals, looks), Bounds: morph.Bounds})
	}
	return Level{Mesh: m, Error: float64(r.Error)}
}

func choose[T any](r *recipe, attribute []T, which int) []T {
	if attribute == nil {
		return nil
	}
	chosen := make([]T, len(r.Vertices))
	for i, v := range r.Vertices {
		chosen[i] = attribute[v[which]]
	}
	return chosen
}
