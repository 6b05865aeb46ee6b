package lod

import (
	"math/bits"
	"slices"
)

// coverage is the area that a mesh's front faces cover, as seen along each axis from either end.
type coverage [6]float32

// samples is how many are taken along each side. A row of them is one word.
const samples = 64

func (s *simplifier) coverage() (c coverage) {
	var rows [len(c)][samples]uint64
	for i := 0; i < len(s.corners); i += 3 {
		if s.corners[i].point < 0 {
			continue
		}
		p, q, r := s.inSamples(i), s.inSamples(i+1), s.inSamples(i+2)
		for axis := range 3 {
			if area := q.sub(p).cross(r.sub(p)).z; area > 0 {
				fill(&rows[2*axis], p, q, r)
			} else if area < 0 {
				fill(&rows[2*axis+1], p, r, q)
			}
			p, q, r = p.turned(), q.turned(), r.turned()
		}
	}
	size := s.size
	for side := range c {
		for _, row := range rows[side] {
			c[side] += float32(bits.OnesCount64(row)) * size.x * size.y / (samples * samples)
		}
		if side%2 == 1 {
			size = size.turned()
		}
	}
	return c
}

func (s *simplifier) inSamples(corner int) vec {
	at := s.points[s.corners[corner].point].at
	return vec{samples * at.x / most(s.size.x, 1e-9), samples * at.y / most(s.size.y, 1e-9), samples * at.z / most(s.size.z, 1e-9)}
}

// fill takes a triangle that is counter-clockwise in X and Y. Each row of samples is shifted, so that posts cannot pass between them.
func fill(rows *[samples]uint64, p, q, r vec) {
	first, last := max(int(min(p.y, q.y, r.y)+0.5), 0), min(int(max(p.y, q.y, r.y)+0.5), samples)
	for y := first; y < last; y++ {
		at, left, right := float32(y)+0.5, float32(samples), float32(0)
		for _, edge := range [3][2]*vec{{&p, &q}, {&q, &r}, {&r, &p}} {
			if a, b := edge[0], edge[1]; a.y < at && at <= b.y {
				right = a.x + (at-a.y)*(b.x-a.x)/(b.y-a.y)
			} else if b.y < at && at <= a.y {
				left = b.x + (at-b.y)*(a.x-b.x)/(a.y-b.y)
			}
		}
		shift := (float32(y*27%samples) + 0.5) / samples
		if from, to := max(int(left+shift), 0), min(int(right+shift), samples); from < to {
			rows[y] |= uint64(1)<<to - 1<<from
		}
	}
}

// thinning is the error of a mesh that has lost its leaves or its bars. Each was too small to count, but not all together.
func thinning(before, after coverage) (worst float32) {
	const unseen = 0.06 // the part that an outline loses as it gets corners
	for side := range before {
		worst = most(worst, sqrt(most(abs(before[side]-after[side])-unseen*before[side], 0))/2)
	}
	return worst
}

// oneSided reports whether the mesh is a sheet, such as a floor or the ground, with nothing behind its largest side.
func (c *coverage) oneSided() bool {
	largest := slices.Index(c[:], slices.Max(c[:]))
	return c[largest^1] < c[largest]/2
}

// mostlyLost reports whether half of it has gone from any side that is not slight.
func (c *coverage) mostlyLost(left *coverage) bool {
	for side, area := range c {
		if !c.slight(side) && left[side] < 0.45*area {
			return true
		}
	}
	return false
}

func (c *coverage) slight(side int) bool { return c[side] <= slices.Max(c[:])/8 }
