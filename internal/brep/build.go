package brep

import (
	"slices"

	"plinth/engine/geom"
)

// Builder makes a polyhedron of faces that are given by their points. The zero Builder is ready to use.
type Builder struct {
	made    Polyhedron
	numbers map[geom.Vec3]int
}

// Add takes a face's outline, and any holes. Points that are equal to nine decimals are one vertex, and a loop that is left with fewer than three is dropped.
func (b *Builder) Add(tag int, loops ...[]geom.Vec3) {
	f := Face{Tag: tag}
	for i, points := range loops {
		points = withoutSpikes(points)
		if len(points) < 3 && i == 0 {
			return
		} else if len(points) < 3 {
			continue
		}
		loop := make([]int, len(points))
		for j, at := range points {
			loop[j] = b.vertex(at)
		}
		f.Loops = append(f.Loops, loop)
	}
	b.made.Faces = append(b.made.Faces, f)
}

// withoutSpikes rounds a loop, and leaves out the points that repeat and the ways that it goes straight back along.
func withoutSpikes(points []geom.Vec3) (loop []geom.Vec3) {
	for _, at := range points {
		switch at, n := geom.RoundVec(at), len(loop); {
		case n > 0 && loop[n-1] == at:
		case n > 1 && loop[n-2] == at:
			loop = loop[:n-1]
		default:
			loop = append(loop, at)
		}
	}
	for n := len(loop); n > 2; n = len(loop) {
		switch {
		case loop[0] == loop[n-1], loop[0] == loop[n-2]:
			loop = loop[:n-1]
		case loop[1] == loop[n-1]:
			loop = loop[1:]
		default:
			return loop
		}
	}
	return loop
}

func (b *Builder) vertex(at geom.Vec3) int {
	if b.numbers == nil {
		b.numbers = map[geom.Vec3]int{}
	}
	n, known := b.numbers[at]
	if !known {
		n = len(b.made.Vertices)
		b.numbers[at], b.made.Vertices = n, append(b.made.Vertices, at)
	}
	return n
}

// Polyhedron returns what has been added.
func (b *Builder) Polyhedron() *Polyhedron { return &b.made }

// Welded joins the vertices that lie in one place, and drops the faces that this leaves without area.
func (p *Polyhedron) Welded() *Polyhedron {
	var b Builder
	for i := range p.Faces {
		b.Add(p.Faces[i].Tag, p.loops(&p.Faces[i])...)
	}
	return b.Polyhedron()
}

func (p *Polyhedron) loops(f *Face) [][]geom.Vec3 {
	loops := make([][]geom.Vec3, len(f.Loops))
	for i, loop := range f.Loops {
		loops[i] = p.Points(loop)
	}
	return loops
}

// The tags of a [Prism]'s faces. Its sides follow, in the order of the points that they begin at.
const (
	Base = iota
	Cap
	FirstSide
)

// Prism is what an outline, either way round, passes through along a vector. Holes run the other way.
func Prism(along geom.Vec3, loops ...[]geom.Vec3) *Polyhedron {
	var ends [][]geom.Vec3
	for _, loop := range loops {
		end := make([]geom.Vec3, len(loop))
		for i, at := range loop {
			end[i] = at.Add(along)
		}
		ends = append(ends, end)
	}
	return loft(loops, ends)
}

// loft joins two faces that have equally many corners.
func loft(from, to [][]geom.Vec3) *Polyhedron {
	var b Builder
	var base [][]geom.Vec3
	for _, loop := range from {
		base = append(base, reversed(loop))
	}
	b.Add(Base, base...)
	b.Add(Cap, to...)
	tag := FirstSide
	for n, loop := range from {
		for i := range loop {
			next := (i + 1) % len(loop)
			b.Add(tag, []geom.Vec3{loop[i], loop[next], to[n][next], to[n][i]})
			tag++
		}
	}
	p := b.Polyhedron()
	if p.Volume() < 0 {
		return p.flipped()
	}
	return p
}

func reversed[T any](list []T) []T {
	out := slices.Clone(list)
	slices.Reverse(out)
	return out
}

// Box gives all its faces one tag.
func Box(b geom.Box, tag int) *Polyhedron {
	p := new(Polyhedron)
	for i := range 8 {
		p.Vertices = append(p.Vertices, b.Corner(i))
	}
	for _, loop := range [][]int{{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}} {
		p.Faces = append(p.Faces, Face{[][]int{loop}, tag})
	}
	return p
}

// Tagged returns it with one tag on all faces.
func (p *Polyhedron) Tagged(tag int) *Polyhedron { return p.Retagged(func(int) int { return tag }) }
