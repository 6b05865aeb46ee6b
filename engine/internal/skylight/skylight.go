// Package skylight works out what a sky gives a surface: its light, blurred for each roughness. It touches no GPU.
package skylight

import (
	"math"

	"plinth/engine/geom"
)

// The size of a Sky.
const (
	Across = 64
	Down   = 32
)

// Sky is linear light by longitude and latitude. Its first row is at the top, and its middle toward -Z.
type Sky [Down][Across]geom.Vec3

// Direction returns where a point of a panorama lies; u and v run from 0 to 1.
func Direction(u, v float64) geom.Vec3 {
	sin, cos := math.Sincos(2 * math.Pi * (u - 0.5))
	level, up := math.Sincos(math.Pi * v)
	return geom.Vec3{sin * level, up, -cos * level}
}

// Sample takes so many points across and down each cell.
func Sample(points int, light func(direction geom.Vec3) geom.Vec3) *Sky {
	return FromPanorama(Across*points, Down*points, func(x, y int) geom.Vec3 {
		return light(Direction((float64(x)+0.5)/float64(Across*points), (float64(y)+0.5)/float64(Down*points)))
	})
}

// FromPanorama takes every pixel, so that it cannot miss a sun.
func FromPanorama(width, height int, pixel func(x, y int) geom.Vec3) *Sky {
	s := new(Sky)
	for row := range s {
		top, bottom := row*height/Down, max((row+1)*height/Down, row*height/Down+1)
		for column := range s[row] {
			left, right := column*width/Across, max((column+1)*width/Across, column*width/Across+1)
			var sum geom.Vec3
			for y := top; y < bottom; y++ {
				for x := left; x < right; x++ {
					sum = sum.Add(pixel(x, y))
				}
			}
			s[row][column] = sum.Mul(1 / float64((bottom-top)*(right-left)))
		}
	}
	return s
}

// Level is one mipmap of a cube, with its faces in OpenGL's order and as RGBA.
type Level struct {
	Side  int
	Faces [6][]float32
}

// Blur returns the light for a roughness of a third, of two thirds, and of one. The last is also what a matt surface gives back.
func (s *Sky) Blur() (levels [3]Level) {
	type sample struct{ x, y, z, area, r, g, b float32 }
	samples := make([]sample, 0, Across*Down)
	for row := range s {
		for column, light := range s[row] {
			v := (float64(row) + 0.5) / Down
			d, c := geom.Narrow(Direction((float64(column)+0.5)/Across, v)), geom.Narrow(light)
			samples = append(samples, sample{d[0], d[1], d[2], float32(math.Sin(math.Pi * v)), c[0], c[1], c[2]})
		}
	}
	for i, squarings := range [len(levels)]int{6, 2, 0} { // of the cosine, which makes the lobe
		level := &levels[i]
		level.Side = 32 >> i
		least := float32(math.Pow(1e-3, 1/math.Exp2(float64(squarings))))
		for face := range level.Faces {
			for texel := range level.Side * level.Side {
				d := geom.Narrow(CubeDirection(face, (float64(texel%level.Side)+0.5)/float64(level.Side), (float64(texel/level.Side)+0.5)/float64(level.Side)))
				var r, g, b, total float32
				for row := range Down {
					if ring := &samples[row*Across]; d[1]*ring.y+float32(math.Sqrt(float64(1-d[1]*d[1])))*ring.area < least {
						continue
					}
					for _, each := range samples[row*Across:][:Across] {
						if weight := d[0]*each.x + d[1]*each.y + d[2]*each.z; weight > least {
							for range squarings {
								weight *= weight
							}
							weight *= each.area
							r, g, b, total = r+weight*each.r, g+weight*each.g, b+weight*each.b, total+weight
						}
					}
				}
				level.Faces[face] = append(level.Faces[face], r/total, g/total, b/total, 1)
			}
		}
	}
	return levels
}

// cubeAxes has, for each of OpenGL's faces, the ways that its middle lies, and that its columns and rows run.
var cubeAxes = [6][3]geom.Vec3{
	{{1, 0, 0}, {0, 0, -1}, {0, -1, 0}}, {{-1, 0, 0}, {0, 0, 1}, {0, -1, 0}},
	{{0, 1, 0}, {1, 0, 0}, {0, 0, 1}}, {{0, -1, 0}, {1, 0, 0}, {0, 0, -1}},
	{{0, 0, 1}, {1, 0, 0}, {0, -1, 0}}, {{0, 0, -1}, {-1, 0, 0}, {0, -1, 0}},
}

// CubeDirection returns the unit direction by which OpenGL finds a point of a face.
func CubeDirection(face int, u, v float64) geom.Vec3 {
	axes := &cubeAxes[face]
	return geom.Unit(axes[0].Add(axes[1].Mul(2*u - 1)).Add(axes[2].Mul(2*v - 1)))
}

// CubePoint undoes CubeDirection.
func CubePoint(d geom.Vec3) (face int, u, v float64) {
	for other := range cubeAxes {
		if d.Dot(cubeAxes[other][0]) > d.Dot(cubeAxes[face][0]) {
			face = other
		}
	}
	axes := &cubeAxes[face]
	return face, (d.Dot(axes[1])/d.Dot(axes[0]) + 1) / 2, (d.Dot(axes[2])/d.Dot(axes[0]) + 1) / 2
}
