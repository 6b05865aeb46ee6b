package export

import (
	"cmp"
	"math"
	"slices"

	"plinth/engine/geom"
	"plinth/engine/mesh"
)

// bake maps the vertices of the caller's own mesh. A direction that the map flattens stays as it was.
func bake(m *mesh.Mesh, by *geom.Affine) {
	side, a := float32(1), by.Axes
	if by.Det() < 0 {
		side = -1
	}
	cofactors := geom.Affine{Axes: [3]geom.Vec3{a[1].Cross(a[2]), a[2].Cross(a[0]), a[0].Cross(a[1])}}
	for i, p := range m.Positions {
		for axis, x := range by.Vector(geom.Wide(p)) {
			m.Positions[i][axis] = float32(min(max(x, -math.MaxFloat32), math.MaxFloat32))
		}
	}
	for i, n := range m.Normals {
		m.Normals[i] = cmp.Or(geom.Narrow(geom.Unit(cofactors.Vector(geom.Wide(n)).Mul(float64(side)))), n)
	}
	for i, t := range m.Tangents {
		old := [3]float32(t[:3])
		along := cmp.Or(geom.Narrow(geom.Unit(by.Vector(geom.Wide(old)))), old)
		m.Tangents[i] = [4]float32{along[0], along[1], along[2], t[3] * side}
	}
	if side < 0 && m.Mode == mesh.Triangles {
		for corners := range slices.Chunk(m.Indices, 3) {
			slices.Reverse(corners)
		}
	}
}

// hasNormals is false also for points and lines of which some have none.
func hasNormals(m *mesh.Mesh) bool {
	return m.Normals != nil && !slices.Contains(m.Normals, [3]float32{})
}

// clamped brings the caller's own colours into the range that glTF allows.
func clamped(colors [][4]float32) [][4]float32 {
	for i, c := range colors {
		for channel, x := range c {
			colors[i][channel] = min(max(x, 0), 1)
		}
	}
	return colors
}
