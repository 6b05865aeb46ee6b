package render

import (
	"math"
	"slices"

	"plinth/engine/geom"
	"plinth/engine/internal/bvh"
)

const cellsAcross = 64

// cells is a part of a sun's map, with a bit for each square of it.
type cells [cellsAcross]uint64

var allCells = cells(slices.Repeat([]uint64{math.MaxUint64}, cellsAcross))

// lifted holds every point that shadows.glsl may look up for a box, as it lifts them off their surfaces and filters.
func lifted(b geom.Box, l *light) geom.Box {
	by := 0.02 * l.Range * (1 + l.ShadowSoftness)
	return geom.Box{Min: b.Min.Sub(geom.Vec3{by, by, by}), Max: b.Max.Add(geom.Vec3{by, by, by})}
}

// spanIn returns the middle of a box and half its size, in an orthographic view that runs from -1 to 1 along each axis.
func spanIn(view *geom.View, b *geom.Box) (middle, half geom.Vec3) {
	center, size := b.Center().Sub(view.Pose.Origin), b.Size()
	for i, axis := range view.Pose.Axes {
		middle[i] = 2 * center.Dot(axis) / view.Ortho
		half[i] = (size[0]*math.Abs(axis[0]) + size[1]*math.Abs(axis[1]) + size[2]*math.Abs(axis[2])) / view.Ortho
	}
	return middle, half
}

// cellsUnder returns the rows, and the bits in each, that a span touches or comes within a margin of.
func cellsUnder(middle, half geom.Vec3, margin float64) (from, to int, bits uint64) {
	cell := func(axis int, sign, up float64) int {
		return int(min(max((middle[axis]+sign*(half[axis]+margin)+1)*cellsAcross/2+up, 0), cellsAcross))
	}
	return cell(1, -1, 0), cell(1, 1, 1), uint64(1)<<cell(0, 1, 1) - 1<<cell(0, -1, 0)
}

// neededCells returns those of the last of a sun's maps that are looked up. The finer ones before it come first.
func neededCells(sun *light, views []geom.View) (needed cells) {
	if sun.lit == nil {
		return allCells
	}
	margin := (1 + 6*(1+sun.ShadowSoftness)) * 2 / sunTexels
	for i := range sun.lit {
		holds := func(finer geom.View) bool {
			middle, half := spanIn(&finer, &sun.lit[i])
			return max(math.Abs(middle[0])+half[0], math.Abs(middle[1])+half[1], math.Abs(middle[2])+half[2]) < 0.97-margin
		}
		if last := len(views) - 1; !slices.ContainsFunc(views[:last], holds) {
			middle, half := spanIn(&views[last], &sun.lit[i])
			for row, end, bits := cellsUnder(middle, half, margin); row < end; row++ {
				needed[row] |= bits
			}
		}
	}
	return needed
}

func (c *cells) holds(other *cells) bool {
	for row := range c {
		if other[row]&^c[row] != 0 {
			return false
		}
	}
	return true
}

// widened has a cell more all round, so that a camera that moves a little needs no others.
func (c *cells) widened() (wide cells) {
	for row := range c {
		bits := c[max(row-1, 0)] | c[row] | c[min(row+1, cellsAcross-1)]
		wide[row] = bits<<1 | bits | bits>>1
	}
	return wide
}

// judge lets through what lies over them, in a sun's view.
func (c *cells) judge(view *geom.View, b *geom.Box) bvh.Verdict {
	middle, half := spanIn(view, b)
	for row, end, bits := cellsUnder(middle, half, 0); row < end; row++ {
		if c[row]&bits != 0 {
			return bvh.Open
		}
	}
	return bvh.Hidden
}
