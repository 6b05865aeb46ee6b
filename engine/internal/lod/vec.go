package lod

import "math"

// vec is a struct, since Go keeps those in registers, and arrays not.
type vec struct{ x, y, z float32 }

func vecOf(a [3]float32) vec { return vec{a[0], a[1], a[2]} }

func (a vec) sub(b vec) vec     { return vec{a.x - b.x, a.y - b.y, a.z - b.z} }
func (a vec) dot(b vec) float32 { return a.x*b.x + a.y*b.y + a.z*b.z }
func (a vec) length() float32   { return sqrt(a.dot(a)) }
func (a vec) cross(b vec) vec   { return vec{a.y*b.z - a.z*b.y, a.z*b.x - a.x*b.z, a.x*b.y - a.y*b.x} }

// turned brings the next axis to the front.
func (a vec) turned() vec { return vec{a.y, a.z, a.x} }

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }
func abs(x float32) float32  { return float32(math.Abs(float64(x))) }

// most is max without its slow care for NaN.
func most(a, b float32) float32 {
	if b > a {
		return b
	}
	return a
}

// width is the least height of the triangle that has two sides from one corner.
func width(a, b vec) float32 {
	c, n := a.sub(b), a.cross(b)
	return sqrt(n.dot(n) / most(most(a.dot(a), b.dot(b)), most(c.dot(c), 1e-30)))
}
