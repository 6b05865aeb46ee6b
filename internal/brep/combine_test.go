package brep

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"plinth/engine/geom"
	"plinth/engine/mesh"
)

var cases = flag.Int("cases", 150, "of each kind of random boolean")

type vec = geom.Vec3

func box(x0, y0, z0, x1, y1, z1 float64) *Polyhedron {
	p := Box(geom.Box{Min: vec{x0, y0, z0}, Max: vec{x1, y1, z1}}, 0)
	for i := range p.Faces {
		p.Faces[i].Tag = i
	}
	return p
}

// plan makes a prism of X Z pairs.
func plan(height float64, xz ...float64) *Polyhedron {
	var outline []vec
	for i := 0; i < len(xz); i += 2 {
		outline = append(outline, vec{xz[i], 0, xz[i+1]})
	}
	return Prism(vec{0, height, 0}, outline)
}

func ell() *Polyhedron { return plan(3, 0, 0, 6, 0, 6, 2, 2, 2, 2, 5, 0, 5) }

func primitive(name string) *Polyhedron {
	var b Builder
	for m, i := mesh.Primitive(name), 0; i < len(m.Indices); i += 3 {
		b.Add(0, []vec{m.Corner(i), m.Corner(i + 1), m.Corner(i + 2)})
	}
	return b.Polyhedron()
}

// want also holds it to being a valid solid. Faces is -1 for any number.
func want(t *testing.T, p *Polyhedron, volume float64, faces int) {
	t.Helper()
	if err := p.Check(); err != nil {
		t.Errorf("%v: %+v", err, err)
	}
	if got := p.Volume(); math.Abs(got-volume) > 1e-7 || faces >= 0 && len(p.Faces) != faces {
		t.Errorf("it has %.9g m³ and %d faces, want %.9g and %d", got, len(p.Faces), volume, faces)
	}
}

func TestCutsThatOnlyJustReachOrMiss(t *testing.T) {
	for name, c := range map[string]struct {
		cutter *Polyhedron
		volume float64
		faces  int
	}{
		"a window, flush on both sides":   {box(1, 1, 0, 2, 2, 1), 11, 10},
		"a door":                          {box(1, 0, 0, 2, 2, 1), 10, 10},
		"a niche":                         {box(1, 1, 0.5, 2, 2, 3), 11.5, 11},
		"a cavity":                        {box(1, 1, 0.25, 2, 2, 0.75), 11.5, 12},
		"against a face":                  {box(1, 1, 1, 2, 2, 2), 12, 6},
		"against an edge":                 {box(4, 3, 0, 5, 4, 1), 12, 6},
		"in two":                          {box(1, -1, -1, 2, 9, 9), 9, 12},
		"a hundredth of a millimetre shy": {box(1, 1, 1e-5, 2, 2, 1-1e-5), 11, 10},
	} {
		t.Run(name, func(t *testing.T) {
			want(t, Combine(Step{Add, box(0, 0, 0, 4, 3, 1)}, Step{Subtract, c.cutter}), c.volume, c.faces)
		})
	}
	want(t, Combine(Step{Add, box(0, 0, 0, 4, 4, 1)}, Step{Subtract, box(1, 1, 0, 2, 2, 1)}, Step{Subtract, box(2, 2, 0, 3, 3, 1)}), 14, 14)
	if left := Combine(Step{Add, ell()}, Step{Subtract, ell()}); len(left.Faces) > 0 {
		t.Errorf("less itself it has %d faces", len(left.Faces))
	}
}

func TestFacesInOnePlaneKeepTheirTagsAndJoinIfThoseAreEqual(t *testing.T) {
	want(t, Combine(Step{Add, box(0, 0, 0, 2, 1, 1)}, Step{Add, box(1, 0, 0, 4, 1, 1)}), 4, 6)
	framed, _ := box(0, 0, 0, 4, 1, 4).Inset([]int{3}, 1)
	framed.Faces[3].Tag = 9
	cut, area := Combine(Step{Add, framed}, Step{Subtract, box(2, -1, -1, 9, 9, 9)}), 0.0
	for _, f := range cut.Faces {
		if f.Tag == 9 {
			area += cut.Area(&f).Len()
		}
	}
	if area != 2 {
		t.Errorf("the inset face has %g m², want 2", area)
	}
}

// lengthInside measures how much of a line is in the result of some steps, from its operands' triangles alone.
func lengthInside(steps []Step, r geom.Ray, length float64) (sum float64) {
	const samples = 64
	crossings := make([][]geom.Crossing, len(steps))
	for i, s := range steps {
		for _, f := range s.Faces {
			for _, t := range s.Triangles(&f) {
				if x, hit := r.Triangle(s.Vertices[t[0]], s.Vertices[t[1]], s.Vertices[t[2]]); hit {
					crossings[i] = append(crossings[i], x)
				}
			}
		}
	}
	for n := range samples {
		solid := false
		for i, s := range steps {
			inside := false
			for _, x := range crossings[i] {
				inside = inside != (x.T < (float64(n)+0.5)*length/samples)
			}
			solid = [...]bool{Add: solid || inside, Subtract: solid && !inside, Intersect: solid && inside}[s.Operation]
		}
		if solid {
			sum += length / samples
		}
	}
	return sum
}

func randomOperand(random *rand.Rand, aligned bool) *Polyhedron {
	number := func(most float64) float64 {
		if aligned {
			return geom.Snap(most*random.Float64(), 0.5)
		}
		return most * random.Float64()
	}
	place := geom.Transform{Position: vec{number(2) - 1, number(2) - 1, number(2) - 1}, Scale: vec{number(2) + 0.5, number(2) + 0.5, number(2) + 0.5}}
	place.Rotation = vec{number(2) * 180, number(2) * 180, number(2) * 90}
	if random.IntN(5) == 0 {
		place.Scale[0] *= -1
	}
	shape := primitive([]string{"cube", "cube", "cube", "cube", "wedge", "wedge", "cylinder", "cone", "sphere"}[random.IntN(9)])
	if random.IntN(4) == 0 {
		shape = plan(1, -0.5, -0.5, 1, -0.5, 1, 0, 0, 0, 0, 1, -0.5, 1)
	}
	return shape.Mapped(new(place.Matrix()))
}

func TestRandomBooleansAreClosedAndHaveTheRightVolume(t *testing.T) {
	for _, kind := range []string{"aligned", "aligned and turned as a whole", "nearly aligned", "anyhow"} {
		t.Run(kind, func(t *testing.T) {
			t.Parallel()
			for seed := range uint64(*cases) {
				random, whole := rand.New(rand.NewPCG(seed, 19)), geom.Identity()
				if kind == "aligned and turned as a whole" {
					whole = geom.Euler(vec{random.Float64(), random.Float64(), random.Float64()}.Mul(360))
				}
				var steps []Step
				for i := range 2 + random.IntN(4) {
					if kind == "nearly aligned" {
						whole = geom.Euler(vec{random.Float64(), random.Float64(), random.Float64()}.Mul(math.Pow(10, -4*random.Float64())))
					}
					operation := []Operation{Add, Add, Subtract, Subtract, Subtract, Intersect}[random.IntN(6)*min(i, 1)]
					steps = append(steps, Step{operation, randomOperand(random, kind != "anyhow").Mapped(&whole).Tagged(i)})
				}
				if err := holdToItsSteps(Combine(steps...), steps, random); err != nil {
					t.Errorf("seed %d: %v", seed, err)
				}
			}
		})
	}
}

// holdToItsSteps compares a result with its operands along random lines, and its volume with that of the rest of its first operand.
func holdToItsSteps(p *Polyhedron, steps []Step, random *rand.Rand) error {
	if !p.Closed() {
		return fmt.Errorf("it is open at %v", p.Points(p.openEdge()))
	}
	for _, f := range p.Faces {
		sum := 0.0
		for _, t := range p.Triangles(&f) {
			sum += p.Area(&Face{Loops: [][]int{t[:]}}).Len()
		}
		if area := p.Area(&f).Len(); sum > area+1e-3 {
			return fmt.Errorf("a face of %g m² has %g in triangles", area, sum)
		}
	}
	const length, lines = 10, 24
	wrong := 0.0
	for range lines {
		through := vec{random.Float64(), random.Float64(), random.Float64()}.Mul(3).Sub(vec{1.5, 1.5, 1.5})
		way := geom.Unit(vec{random.NormFloat64(), random.NormFloat64(), random.NormFloat64()})
		r := geom.Ray{Origin: through.Sub(way.Mul(9)), Dir: way}
		wrong += math.Abs(lengthInside([]Step{{Add, p}}, r, 4+length) - lengthInside(steps, r, 4+length))
	}
	if wrong > 0.3 { // one sample may fall within the tolerance of a surface
		return fmt.Errorf("%g m of %d lines are on the wrong side", wrong, lines)
	}
	first := steps[0].Polyhedron
	inside, outside := Combine(Step{Add, first}, Step{Intersect, p}).Volume(), Combine(Step{Add, first}, Step{Subtract, p}).Volume()
	if math.Abs(inside+outside-first.Volume()) > 2e-3 {
		return fmt.Errorf("it parts %g m³ into %g and %g", first.Volume(), inside, outside)
	}
	return nil
}

func TestPlanesEncloseAConvexSolid(t *testing.T) {
	planes := []geom.Plane{{Normal: vec{-1, 0, 0}}, {Normal: vec{0, -1, 0}}, {Normal: vec{0, 1, 0}, Offset: -50}, {Normal: vec{0, 0, -1}}}
	if _, closed := Convex(planes, 1000); closed {
		t.Error("it is closed without its slope")
	}
	p, _ := Convex(append(planes, planeThrough(vec{3}, geom.Unit(vec{1, 1, 1}))), 1000)
	want(t, p, 4.5, 4)
	if got := p.Faces[3].Tag; got != 4 {
		t.Errorf("the slope has the tag %d", got)
	}
}

func TestASectionFillsWallsAndLeavesTheRoomOpen(t *testing.T) {
	room, _ := ell().Hollow(0.25, func(tag int) int { return tag })
	var b mesh.Builder
	for _, f := range room.Faces {
		for _, t := range room.Triangles(&f) {
			b.Triangle(mesh.Vertex{Position: room.Vertices[t[0]]}, mesh.Vertex{Position: room.Vertices[t[1]]}, mesh.Vertex{Position: room.Vertices[t[2]]})
		}
	}
	fill, outline := Section(b.Mesh(), geom.Plane{Normal: vec{0, 1, 0}, Offset: -1.5})
	var area, length float64
	for i := 0; i < len(fill.Indices); i += 3 {
		area += fill.Corner(i + 1).Sub(fill.Corner(i)).Cross(fill.Corner(i + 2).Sub(fill.Corner(i)))[1] / 2
	}
	for i := 0; i < len(outline.Indices); i += 2 {
		length += outline.Corner(i + 1).Sub(outline.Corner(i)).Len()
	}
	if math.Abs(area-0.25*21) > 1e-5 || math.Abs(length-22-20) > 1e-5 {
		t.Errorf("it has %g m² and %g m of outline", area, length)
	}
}
