package occlusion

import (
	"math/rand/v2"
	"testing"

	"plinth/engine/geom"
	"plinth/engine/mesh"
)

func rowsOf(m geom.Affine) *[3][4]float32 {
	var rows [3][4]float32
	for i := range rows {
		rows[i] = [4]float32{float32(m.Axes[0][i]), float32(m.Axes[1][i]), float32(m.Axes[2][i]), float32(m.Origin[i])}
	}
	return &rows
}

func block(at, size geom.Vec3) geom.Affine {
	return geom.Affine{Axes: [3]geom.Vec3{{size[0]}, {1: size[1]}, {2: size[2]}}, Origin: at}
}

func lookingAlongZ() geom.View {
	return geom.View{Pose: geom.Identity(), FOV: 60, Near: 0.1, Far: 100, Size: geom.Vec2{203, 117}}
}

func TestWallsHideOnlyWhatIsWhollyBehindThem(t *testing.T) {
	behind, cube := geom.Box{Min: geom.Vec3{-1, -1, -12}, Max: geom.Vec3{1, 1, -10}}, mesh.Primitive("cube")
	whole := block(geom.Vec3{0, 0, -5}, geom.Vec3{40, 40, 0.2})
	halves := func(gap float64) []geom.Affine {
		return []geom.Affine{block(geom.Vec3{-10 - gap/2, 0, -5}, geom.Vec3{20, 40, 0.2}), block(geom.Vec3{10 + gap/2, 0, -5}, geom.Vec3{20, 40, 0.2})}
	}
	for what, c := range map[string]struct {
		walls []geom.Affine
		hides bool
	}{
		"a wall":                           {[]geom.Affine{whole}, true},
		"two that meet":                    {halves(0), true},
		"two with a gap of a pixel":        {halves(0.05), false},
		"one further away":                 {[]geom.Affine{block(geom.Vec3{0, 0, -13}, geom.Vec3{40, 40, 0.2})}, false},
		"one that it touches":              {[]geom.Affine{block(geom.Vec3{0, 0, -10.5}, geom.Vec3{40, 40, 1})}, false},
		"one that the near plane cuts off": {[]geom.Affine{block(geom.Vec3{0, 0, -0.15}, geom.Vec3{40, 40, 0.2})}, false},
		"one that the camera is in":        {[]geom.Affine{block(geom.Vec3{}, geom.Vec3{8, 8, 8})}, false},
	} {
		var b Buffer
		b.Begin(new(lookingAlongZ()))
		for _, wall := range c.walls {
			b.Draw(cube, rowsOf(wall), CounterClockwise)
		}
		if got := b.Hides(new(b.Project(&behind))); got != c.hides {
			t.Errorf("%s: hidden is %v", what, got)
		}
	}
}

func TestNoRayReachesWhatIsCalledHidden(t *testing.T) {
	random, cube, hidden := rand.New(rand.NewPCG(1, 2)), mesh.Primitive("cube"), 0
	spread := func(reach float64) geom.Vec3 {
		return geom.Vec3{random.Float64() - 0.5, random.Float64() - 0.5, random.Float64() - 0.5}.Mul(2 * reach)
	}
	for round := range 60 {
		view := lookingAlongZ()
		view.Pose, view.Ortho = geom.Euler(spread(180)), float64(round%3/2*20)
		var b Buffer
		b.Begin(&view)
		var walls []geom.Affine
		for range 12 {
			turn := geom.Euler(spread(180))
			turn.Origin = spread(5)
			walls = append(walls, turn.Mul(new(block(geom.Vec3{}, geom.Vec3{9 * random.Float64(), 9 * random.Float64(), 0.3}))))
			b.Draw(cube, rowsOf(walls[len(walls)-1]), CounterClockwise)
		}
		for range 40 {
			at := view.Unproject(geom.Vec2{203 * random.Float64(), 117 * random.Float64()}, 12*random.Float64())
			box := geom.Box{Min: at, Max: at.Add(geom.Vec3{0.5, 0.5, 0.5})}
			f := b.Project(&box)
			if !b.Hides(&f) {
				continue
			}
			hidden++
			for r, i := b.Pixels(&f), 0; i < r.Dx()*r.Dy(); i += 3 {
				ray := view.Ray(geom.Vec2{float64(r.Min.X+i%r.Dx()) + 0.5, float64(r.Min.Y+i/r.Dx()) + 0.5})
				if own, hit := nearestHit(ray, cube, []geom.Affine{block(box.Center(), box.Size())}); hit {
					if wall, hit := nearestHit(ray, cube, walls); !hit || wall > own {
						t.Fatalf("round %d: %v shows", round, box)
					}
				}
			}
		}
	}
	if hidden < 300 {
		t.Errorf("only %d were hidden", hidden)
	}
}

func nearestHit(r geom.Ray, m *mesh.Mesh, places []geom.Affine) (nearest float64, found bool) {
	for _, p := range places {
		for i := 0; i < len(m.Indices); i += 3 {
			if x, hit := r.Triangle(p.Point(m.Corner(i)), p.Point(m.Corner(i+1)), p.Point(m.Corner(i+2))); hit && x.Front && (!found || x.T < nearest) {
				nearest, found = x.T, true
			}
		}
	}
	return nearest, found
}
