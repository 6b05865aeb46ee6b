package brep

import (
	"errors"
	"slices"

	"plinth/engine/geom"
)

// ErrNothingLeft is the error of an edit that would take all of a solid away.
var ErrNothingLeft = errors.New("nothing is left of it")

// Extrude moves faces out by a distance, or in if that is negative, and adds faces round them, which have their neighbours' tags.
// Where they meet other parts of the solid, they join those or cut through them. The first face with a tag is the one that had it.
func (p *Polyhedron) Extrude(faces []int, distance float64) (*Polyhedron, error) {
	normals, shared := map[int][]geom.Vec3{}, map[int]bool{}
	for i := range p.Faces {
		chosen, normal := slices.Contains(faces, i), p.Normal(&p.Faces[i])
		for v := range p.Faces[i].Edges {
			if chosen {
				normals[v] = append(normals[v], normal)
			} else {
				shared[v] = true
			}
		}
	}
	out, moved := p.clone(), map[int]int{}
	for v, at := range p.Vertices {
		moved[v] = v
		if at := at.Add(mitre(normals[v]...).Mul(distance)); normals[v] != nil && shared[v] {
			moved[v], out.Vertices = len(out.Vertices), append(out.Vertices, at)
		} else {
			out.Vertices[v] = at
		}
	}
	for _, i := range faces {
		for _, loop := range out.Faces[i].Loops {
			for j, v := range loop {
				loop[j] = moved[v]
			}
		}
	}
	for _, e := range p.Edges() {
		if slices.Contains(faces, e.Faces[1]) {
			e = Edge{e.To, e.From, [2]int{e.Faces[1], e.Faces[0]}}
		}
		if slices.Contains(faces, e.Faces[0]) && !slices.Contains(faces, e.Faces[1]) {
			out.Faces = append(out.Faces, Face{[][]int{{e.From, e.To, moved[e.To], moved[e.From]}}, p.Faces[e.Faces[1]].Tag})
		}
	}
	if out.Check() == nil {
		return out.Welded(), nil
	}
	return something(Combine(Step{Add, out})) // what it has swept is wrapped once more, or once less
}

func something(p *Polyhedron) (*Polyhedron, error) {
	if len(p.Faces) == 0 {
		return nil, ErrNothingLeft
	}
	return p, nil
}

// mitre returns the shortest step that goes 1 along each of some unit vectors. One that adds hardly a direction to those before it counts for nothing.
func mitre(directions ...geom.Vec3) (step geom.Vec3) {
	var basis []geom.Vec3
	for _, d := range directions {
		own := d
		for _, b := range basis {
			own = own.Sub(b.Mul(own.Dot(b)))
		}
		if own.Len() > 0.01 {
			basis, step = append(basis, geom.Unit(own)), step.Add(own.Mul((1-step.Dot(d))/own.LenSqr()))
		}
	}
	return step
}

// Inset shrinks each of some faces by a distance all round, and frames it with new ones that have its tag.
func (p *Polyhedron) Inset(faces []int, distance float64) (*Polyhedron, error) {
	out := p.clone()
	for _, i := range faces {
		normal := p.Normal(&p.Faces[i])
		for n, loop := range p.Faces[i].Loops {
			way := func(j int) geom.Vec3 { return p.Vertices[loop[(j+1)%len(loop)]].Sub(p.Vertices[loop[j%len(loop)]]) }
			inner := out.Faces[i].Loops[n]
			for j, v := range loop {
				step := mitre(geom.Unit(normal.Cross(way(j))), geom.Unit(normal.Cross(way(j+len(loop)-1))))
				inner[j], out.Vertices = len(out.Vertices), append(out.Vertices, p.Vertices[v].Add(step.Mul(distance)))
			}
			for j, v := range loop {
				next := (j + 1) % len(loop)
				if out.Vertices[inner[next]].Sub(out.Vertices[inner[j]]).Dot(geom.Unit(way(j))) <= Tolerance {
					return nil, &Flaw{"the face is too narrow for that", p.Points([]int{v, loop[next]})}
				}
				out.Faces = append(out.Faces, Face{[][]int{{v, loop[next], inner[next], inner[j]}}, p.Faces[i].Tag})
			}
		}
	}
	if err := out.Check(); err != nil && p.Check() == nil {
		return nil, err
	}
	return out.Welded(), nil
}
