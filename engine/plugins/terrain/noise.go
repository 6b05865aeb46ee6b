package terrain

import (
	"math"

	"plinth/engine/geom"
)

// Sculpting is stored as offsets from this noise, which makes it part of the file format.

// gradients are evenly spaced round the circle, and as long as brings the noise's extremes to -1 and 1.
var gradients = func() (all [16]geom.Vec2) {
	for i := range all {
		sin, cos := geom.SinCos(float64(i) * 360 / 16)
		all[i] = geom.Vec2{cos, sin}.Mul(math.Sqrt2)
	}
	return all
}()

// scramble is a step of SplitMix64.
func scramble(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// perlin is from -1 to 1. The seed also shifts the lattice, on whose points it is 0, so that those of two octaves do not meet.
func perlin(seed uint64, x, z float64) float64 {
	x, z = x+float64(seed&0xffff)/0x10000, z+float64(seed>>16&0xffff)/0x10000
	cellX, cellZ := math.Floor(x), math.Floor(z)
	x, z = x-cellX, z-cellZ
	along := func(column uint64, dx float64) float64 {
		column = scramble(seed + column)
		near, far := &gradients[scramble(column+uint64(int64(cellZ)))>>60], &gradients[scramble(column+uint64(int64(cellZ)+1))>>60]
		return mix(near[0]*dx+near[1]*z, far[0]*dx+far[1]*(z-1), fade(z))
	}
	return mix(along(uint64(int64(cellX)), x), along(uint64(int64(cellX)+1), x-1), fade(x))
}

func fade(x float64) float64 { return x * x * x * (x*(x*6-15) + 10) }

// octaves sums noise that doubles its frequency and halves its height each time. It is from -1 to 1.
func octaves(seed uint64, count int, x, z float64) float64 {
	sum, most, height := 0.0, 0.0, 1.0
	for range count {
		seed = scramble(seed)
		sum, most = sum+height*perlin(seed, x, z), most+height
		x, z, height = 2*x, 2*z, height/2
	}
	return min(max(sum/most, -1), 1)
}

// seamWidth is the share of a side over which a seamless terrain's noise gives way to that of its edges.
const seamWidth = 0.25

// patch is the noise over a terrain, on which u and v run from 0 to 1. A seamless one blends toward each edge into noise of the
// seed 0 that is measured from the nearest edge, and so is the same on both sides of it.
func patch(seed uint64, count int, frequency float64, seamless bool, u, v float64) (sum float64) {
	if !seamless {
		return octaves(seed, count, u*frequency, v*frequency)
	}
	fromU, fromV := u-math.Round(u), v-math.Round(v)
	a, b := ramp(math.Abs(fromU), seamWidth), ramp(math.Abs(fromV), seamWidth)
	for _, each := range [4]struct {
		seed         uint64
		u, v, weight float64
	}{{seed, u, v, a * b}, {0, fromU, v, (1 - a) * b}, {0, u, fromV, a * (1 - b)}, {0, fromU, fromV, (1 - a) * (1 - b)}} {
		if each.weight > 0 {
			sum += each.weight * octaves(each.seed, count, each.u*frequency, each.v*frequency)
		}
	}
	return sum
}
