package brep

import (
	"cmp"
	"math"
	"slices"

	"plinth/engine/geom"
)

// trace joins edges in one plane into faces, which lie on their left. A chain that does not close is left out.
func trace(vertices []geom.Vec3, edges [][2]int, normal geom.Vec3, tag int) (faces []Face) {
	plane := flatlandOf(normal)
	var rings, holes [][]corner
	var holeLoops [][]int
	for _, loop := range loopsOf(vertices, edges, &plane) {
		if ring := plane.corners(vertices, loop); area(ring) < 0 {
			holes, holeLoops = append(holes, ring), append(holeLoops, loop)
		} else {
			rings, faces = append(rings, ring), append(faces, Face{[][]int{loop}, tag})
		}
	}
	for i, hole := range holes {
		owner := -1
		for j, ring := range rings {
			if area(ring) > -area(hole) && holds(ring, hole[0].at.Add(hole[1].at).Mul(0.5)) && (owner < 0 || area(ring) < area(rings[owner])) {
				owner = j
			}
		}
		if owner < 0 { // a sliver that has been turned over
			faces = append(faces, Face{[][]int{holeLoops[i]}, tag})
		} else {
			faces[owner].Loops = append(faces[owner].Loops, holeLoops[i])
		}
	}
	return faces
}

// loopsOf takes the sharpest left turn wherever it has a choice, so that no loop crosses another.
func loopsOf(vertices []geom.Vec3, edges [][2]int, plane *flatland) (loops [][]int) {
	slices.SortFunc(edges, func(a, b [2]int) int { return cmp.Or(a[0]-b[0], a[1]-b[1]) })
	way := func(edge int) geom.Vec2 { return plane.of(vertices[edges[edge][1]].Sub(vertices[edges[edge][0]])) }
	bend := func(from, to int) float64 {
		return math.Atan2(turn(geom.Vec2{}, way(from), way(to)), way(from).Dot(way(to)))
	}
	used := make([]bool, len(edges))
	for first := range edges {
		var loop []int
		at := first
		for at >= 0 && !used[at] {
			used[at], loop = true, append(loop, edges[at][0])
			next := -1
			i, _ := slices.BinarySearchFunc(edges, edges[at][1], func(e [2]int, v int) int { return e[0] - v })
			for ; i < len(edges) && edges[i][0] == edges[at][1]; i++ {
				if (!used[i] || i == first) && (next < 0 || bend(at, i) > bend(at, next)) {
					next = i
				}
			}
			at = next
		}
		if at == first && len(loop) > 2 {
			loops = append(loops, loop)
		}
	}
	return loops
}

func area(ring []corner) (sum float64) {
	for i := 2; i < len(ring); i++ {
		sum += turn(ring[0].at, ring[i-1].at, ring[i].at)
	}
	return sum / 2
}

func holds(ring []corner, p geom.Vec2) (inside bool) {
	for i := range ring {
		_, a, b := around(ring, i)
		if (a.at[1] > p[1]) != (b.at[1] > p[1]) && (turn(a.at, b.at, p) > 0) == (b.at[1] > a.at[1]) {
			inside = !inside
		}
	}
	return inside
}

// chain sums directed edges, of which opposite ones cancel.
type chain map[[2]int]int

func (c chain) add(from, to int) {
	if from < to {
		c[[2]int{from, to}]++
	} else if to < from {
		c[[2]int{to, from}]--
	}
}

// edges lists what is left, in no order.
func (c chain) edges() (all [][2]int) {
	for e, count := range c {
		for range max(count, -count) {
			if count < 0 {
				all = append(all, [2]int{e[1], e[0]})
			} else {
				all = append(all, e)
			}
		}
	}
	return all
}
