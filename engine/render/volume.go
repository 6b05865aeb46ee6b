package render

import (
	"math"

	"plinth/engine/geom"
	"plinth/engine/mesh"
)

const volumeSides = 10

var (
	// ballMesh holds the sphere of radius 1.
	ballMesh = lathe(ballProfile())
	// coneMesh holds the cone from the origin to the circle of radius 1 at z = -1.
	coneMesh = lathe([]geom.Vec2{{0, 0}, {1, -1}, {0, -1}})
)

func ballProfile() (profile []geom.Vec2) {
	const rings = 5
	for i := range rings + 1 {
		sin, cos := geom.SinCos(180 * float64(i) / rings)
		profile = append(profile, geom.Vec2{sin, cos}.Mul(1/math.Cos(math.Pi/(2*rings))))
	}
	return profile
}

// lathe turns a line of radii and heights, from the top down, about Z. Its flat sides lie outside the round shape.
func lathe(profile []geom.Vec2) *mesh.Mesh {
	m, outside := new(mesh.Mesh), 1/math.Cos(math.Pi/volumeSides)
	for ring, p := range profile {
		for side := range uint32(volumeSides) {
			sin, cos := geom.SinCos(360 * float64(side) / volumeSides)
			m.Positions = append(m.Positions, geom.Narrow(geom.Vec3{cos * p[0] * outside, sin * p[0] * outside, p[1]}))
			if ring == 0 {
				continue
			}
			below, next := uint32(ring*volumeSides), (side+1)%volumeSides
			above := below - volumeSides
			if p[0] > 1e-9 {
				m.Indices = append(m.Indices, above+side, below+side, below+next)
			}
			if profile[ring-1][0] > 1e-9 {
				m.Indices = append(m.Indices, above+side, below+next, above+next)
			}
		}
	}
	return m
}
