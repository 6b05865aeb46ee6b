package blockout

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"plinth/engine/asset"
	"plinth/engine/geom"
	"plinth/engine/mesh"
	"plinth/engine/plugins/internal/rig"
	"plinth/engine/plugins/walker"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/engine/world"
)

func entityOf(s *Shape) *scene.Entity {
	e := scene.NewEntity("Shape")
	e.Set(Type, s)
	return e
}

func worldOf(entities ...*scene.Entity) *world.World {
	s, _ := scene.Load(nil, entities)
	return world.New(s, asset.NewLibrary(nil))
}

// triangles visits those of the first entity, with their mesh and the place of their first index.
func triangles(w *world.World, visit func(m *mesh.Mesh, first int)) {
	for sub := range renderable.Of(w).Submeshes(1) {
		for i := 0; i < len(sub.Mesh.Indices); i += 3 {
			visit(sub.Mesh, i)
		}
	}
}

func volume(w *world.World) (sum float64) {
	triangles(w, func(m *mesh.Mesh, i int) { sum += m.Corner(i).Dot(m.Corner(i+1).Cross(m.Corner(i+2))) / 6 })
	return sum
}

func anyShape(random *rand.Rand) *Shape {
	length := func() float64 {
		if random.IntN(2) == 0 {
			return float64(1+random.IntN(12)) / 2
		}
		return min(max(math.Pow(10, 7*random.Float64()-2.5), MinSize), maxSize)
	}
	s := newShape([]Kind{Box, Ramp, Stairs, Cylinder, Arch, Wall}[random.IntN(6)], geom.Vec3{length(), length(), length()})
	s.Steps, s.Sides, s.Thickness = random.IntN(9), 3+random.IntN(40), length()
	for range random.IntN(5) {
		s.Openings = append(s.Openings, Opening{float64(random.IntN(9)-4) / 2, float64(random.IntN(4)) / 2, length(), length()})
	}
	return s
}

func TestEveryShapeIsClosedAndFacesOutward(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 600 {
		s := anyShape(random)
		w, edges := worldOf(entityOf(s)), map[[2]geom.Vec3]int{}
		triangles(w, func(m *mesh.Mesh, i int) {
			normal := mesh.FaceNormal(m.Corner(i), m.Corner(i+1), m.Corner(i+2))
			for j := range 3 {
				from, to := m.Corner(i+j), m.Corner(i+(j+1)%3)
				edges[[2]geom.Vec3{from, to}]++
				edges[[2]geom.Vec3{to, from}]--
				if given := geom.Wide(m.Normals[m.Indices[i+j]]); given.Dot(normal) <= 0 {
					t.Fatalf("%+v: a face toward %v has the normal %v", s, normal, given)
				}
			}
		})
		for edge, n := range edges {
			if n != 0 {
				t.Fatalf("%+v is open along %v", s, edge)
			}
		}
		want, got := s.Bounds(), renderable.Of(w).Bounds()
		if s.Kind != Wall && (volume(w) <= 0 || got.Min.Sub(want.Min).Len()+got.Max.Sub(want.Max).Len() > 1e-6*s.Size.Len()) {
			t.Fatalf("%+v has the volume %g and the bounds %v", s, volume(w), got)
		}
	}
}

func TestShapesHaveTheirVolumes(t *testing.T) {
	size := geom.Vec3{4, 3, 2}
	stairs, wall := newShape(Stairs, size), newShape(Wall, size)
	stairs.Steps = 4
	wall.Openings = []Opening{{-1, 0, 1, 2}, {1, 1, 1, 1}, {1.5, 1.5, 1, 1}} // the windows overlap by a quarter
	circle := 12 * math.Sin(math.Pi/12)                                      // the area of 24 sides with a radius of 1
	for s, want := range map[*Shape]float64{
		newShape(Box, size): 24, newShape(Ramp, size): 12, stairs: 24 * 10.0 / 16, newShape(Cylinder, size): circle * 2 * 1 * 3,
		newShape(Arch, size): 2 * (12 - 3*1 - circle*1.5*1.5/2), wall: 2 * (12 - 2 - 1.75),
	} {
		if got := volume(worldOf(entityOf(s))); math.Abs(got-want) > 1e-4 {
			t.Errorf("a %s holds %g m³, want %g", s.Kind, got, want)
		}
	}
}

func TestTheGridKeepsToMetresWhenAParentIsScaled(t *testing.T) {
	for _, kind := range []Kind{Box, Ramp, Stairs, Cylinder, Arch, Wall} {
		e, parent := entityOf(newShape(kind, geom.Vec3{3, 2.5, 4})), scene.NewEntity("Parent")
		e.Parent = parent.ID
		w := worldOf(parent, e)
		tx, scaled := w.Scene.Begin(), parent.Copy()
		scaled.Transform.Scale, scaled.Transform.Rotation = geom.Vec3{-5, 0.5, 2}, geom.Vec3{10, 20, 30}
		if err := tx.Put(w.Scene.Slot(parent.ID), scaled); err != nil {
			t.Fatal(err)
		}
		w.Follow(tx.Commit())
		slot, edges := w.Scene.Slot(e.ID), 0
		for sub := range renderable.Of(w).Submeshes(slot) {
			for m, i := sub.Mesh, 0; i < len(m.Indices); i, edges = i+1, edges+1 {
				j := i/3*3 + (i+1)%3
				a, b := m.UVs[0][m.Indices[i]], m.UVs[0][m.Indices[j]]
				metres := w.Matrix(slot).Vector(m.Corner(i).Sub(m.Corner(j))).Len()
				if cells := math.Hypot(float64(a[0]-b[0]), float64(a[1]-b[1])); math.Abs(cells-metres) > 1e-4 {
					t.Fatalf("on a %s, %g m span %g cells", kind, metres, cells)
				}
			}
		}
		if edges == 0 {
			t.Errorf("a %s has no geometry", kind)
		}
	}
}

func TestFacesAreNamedForWhereTheyLie(t *testing.T) {
	wall := newShape(Wall, geom.Vec3{4, 3, 1})
	wall.Openings = []Opening{Door}
	for _, c := range []struct {
		*Shape
		from, dir geom.Vec3
		want      string
	}{
		{wall, geom.Vec3{1, 1, 9}, geom.Vec3{0, 0, -1}, "front"}, {wall, geom.Vec3{-9, 1, 0}, geom.Vec3{1, 0, 0}, "left"},
		{wall, geom.Vec3{0, 1, 0}, geom.Vec3{0, 1, 0}, "inside"}, {wall, geom.Vec3{0, 1, 9}, geom.Vec3{0, 0, -1}, ""},
		{newShape(Ramp, geom.Vec3{1, 9, 1}), geom.Vec3{0, 1, 9}, geom.Vec3{0, 0, -1}, "top"},
		{newShape(Stairs, geom.Vec3{1, 2, 3}), geom.Vec3{0, 1.1, 9}, geom.Vec3{0, 0, -1}, "front"},
		{newShape(Cylinder, geom.Vec3{1, 2, 1}), geom.Vec3{0.1, 1, 9}, geom.Vec3{0, 0, -1}, "side"},
		{newShape(Arch, geom.Vec3{3, 3, 1}), geom.Vec3{0.3, 1, 0}, geom.Vec3{0, 1, 0}, "inside"},
	} {
		e := scene.NewEntity("")
		e.Set(Type, c.Shape)
		if got := c.FaceAt(e, geom.Ray{Origin: c.from, Dir: c.dir}); got != c.want {
			t.Errorf("a %s from %v: %q, want %q", c.Kind, c.from, got, c.want)
		}
	}
}

func TestOpeningsPastTheLimitAreLeftOutWithTheReason(t *testing.T) {
	s := newShape(Wall, geom.Vec3{100, 100, 1})
	for i := range 5000 {
		s.Openings = append(s.Openings, Opening{float64(i%40) - 20, float64(i%40) + 1, 0.5, 0.5})
	}
	if w := worldOf(entityOf(s)); renderable.Of(w).Problem(1) == nil || math.Abs(volume(w)-(10000-MaxOpenings*0.25)) > 0.01 {
		t.Errorf("the volume is %g, and the problem %v", volume(w), renderable.Of(w).Problem(1))
	}
}

func TestAWalkerClimbsStairsAndRampsAndPassesDoorsAndFigures(t *testing.T) {
	for _, kind := range []Kind{Stairs, Ramp} {
		way, landing, wall := entityOf(newShape(kind, geom.Vec3{2, 3, 4})), entityOf(newShape(Box, geom.Vec3{2, 3, 40})), newShape(Wall, geom.Vec3{4, 3, 0.25})
		wall.Openings = []Opening{Door}
		door, figure, player := entityOf(wall), scene.NewEntity("Figure"), scene.NewEntity("Player")
		figure.Set(FigureType, FigureType.New())
		player.Set(walker.Type, walker.Type.New())
		player.Transform.Position[2], figure.Transform.Position[2], door.Transform.Position[2], landing.Transform.Position[2] = 6, 5, 4, -22
		l := rig.Start(t, slices.Concat([]*scene.Entity{player, way, landing, door, figure}, []*scene.Entity{entityOf(newShape(Box, geom.Vec3{20, 0.01, 20}))})...)
		l.Hold(200, "forward")
		if at := l.World.Matrix(l.World.Scene.Slot(player.ID)).Origin; math.Abs(at[1]-3) > 0.02 || at[2] > -3 {
			t.Errorf("by the %s it has come to %v", kind, at)
		}
	}
}
