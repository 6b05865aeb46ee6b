package bvh

import (
	"maps"
	"math"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"plinth/engine/geom"
)

// Boxes lie on whole metres and queries between them, so the tree's margin changes no answer.
func randomBox(r *rand.Rand, spread int) (b geom.Box) {
	for i := range 3 {
		b.Min[i] = float64(r.IntN(spread) - spread/2)
		b.Max[i] = b.Min[i] + float64(r.IntN(4))
	}
	return b
}

func overlap(a, b geom.Box) bool {
	for i := range 3 {
		if a.Max[i] < b.Min[i] || b.Max[i] < a.Min[i] {
			return false
		}
	}
	return true
}

func TestQueriesEqualBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var tree Tree
		boxes, r := map[int32]geom.Box{}, rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		spread := rapid.SampledFrom([]int{20, 1, 200}).Draw(t, "spread")
		for range 30 {
			size, onlyMoves := rapid.SampledFrom([]int{1, 8, 30, 400}).Draw(t, "changes"), rapid.Bool().Draw(t, "only moves")
			for range size {
				item, b := r.Int32N(400), randomBox(r, spread)
				if _, in := boxes[item]; !onlyMoves && r.IntN(3) == 0 {
					tree.Remove(item)
					delete(boxes, item)
				} else if in || !onlyMoves {
					tree.Set(item, &b)
					boxes[item] = b
				}
			}
			tree.Commit()
			region := randomBox(r, spread)
			region = geom.Box{Min: region.Min.Sub(geom.Vec3{5.5, 0.5, 3.5}), Max: region.Max.Add(geom.Vec3{0.5, 4.5, 2.5})}
			checkRegion(t, &tree, boxes, region)
			checkRay(t, &tree, boxes, region.Max, r.IntN(3))
		}
	})
}

func checkRegion(t *rapid.T, tree *Tree, boxes map[int32]geom.Box, region geom.Box) {
	var f geom.Frustum
	for i := range 3 {
		f[2*i], f[2*i+1] = geom.Plane{Normal: geom.Axis(i), Offset: -region.Min[i]}, geom.Plane{Normal: geom.Axis(i).Mul(-1), Offset: region.Max[i]}
	}
	touching, beyond, bounds := map[int32]bool{}, map[int32]bool{}, tree.Bounds()
	tree.Frustum(&f, func(item int32, inside bool) bool {
		touching[item] = inside
		return true
	})
	tree.Beyond(&region, func(item int32) { beyond[item] = true })
	wantTouching, wantBeyond := map[int32]bool{}, map[int32]bool{}
	for item, b := range boxes {
		if overlap(b, region) {
			wantTouching[item] = region.Holds(b)
		}
		if !region.Holds(b) {
			wantBeyond[item] = true
		}
		if !bounds.Holds(b) {
			t.Fatalf("%v lies outside the bounds %v", b, bounds)
		}
	}
	if !maps.Equal(touching, wantTouching) || !maps.Equal(beyond, wantBeyond) {
		t.Fatalf("%d touch and %d stick out; want %d and %d, or others", len(touching), len(beyond), len(wantTouching), len(wantBeyond))
	}
}

func checkRay(t *rapid.T, tree *Tree, boxes map[int32]geom.Box, from geom.Vec3, axis int) {
	const limit = 9
	ray, got := geom.Ray{Origin: from, Dir: geom.Axis(axis).Mul(-1)}, map[int32]bool{}
	tree.Ray(ray, limit, func(item int32) float64 {
		got[item] = true
		return limit
	})
	want := map[int32]bool{}
	for item, b := range boxes {
		if overlap(b, geom.Box{Min: ray.At(limit), Max: from}) {
			want[item] = true
		}
	}
	if !maps.Equal(got, want) {
		t.Fatalf("the ray enters %v, want %v", got, want)
	}
}

func TestItemsAddedOneByOneStayShallow(t *testing.T) {
	const count = 20_000
	for name, place := range map[string]func(i float64) geom.Vec3{
		"in a row":    func(i float64) geom.Vec3 { return geom.Vec3{i, 0, 0} },
		"on one spot": func(float64) geom.Vec3 { return geom.Vec3{} },
	} {
		var tree Tree
		for i := range int32(count) {
			p := place(float64(i))
			tree.Set(i, &geom.Box{Min: p, Max: p.Add(geom.Vec3{1, 1, 1})})
			tree.Commit()
		}
		if height := tree.nodes[tree.root].height; float64(height) > 3*math.Log2(count) {
			t.Errorf("%s, the tree is %d high", name, height)
		}
	}
}

func TestATreeThatIsBuiltAndGraftedOnSeveralCoresFindsEveryItemOnce(t *testing.T) {
	var tree Tree
	r, boxes := rand.New(rand.NewPCG(7, 8)), map[int32]geom.Box{}
	for round := range int32(3) { // built, grafted on, built anew
		for item := round * 3 * parallelSeeds; item < (round+1)*3*parallelSeeds; item++ {
			b := randomBox(r, 100)
			tree.Set(item, &b)
			boxes[item] = b
		}
		tree.Commit()
		region, want, got := geom.Box{Min: geom.Vec3{-45.5, -45.5, -45.5}, Max: geom.Vec3{45.5, 45.5, 45.5}}, map[int32]int{}, map[int32]int{}
		for item, b := range boxes {
			if !region.Holds(b) {
				want[item] = 1
			}
		}
		tree.Beyond(&region, func(item int32) { got[item]++ })
		if !maps.Equal(got, want) || tree.grafted != (round == 1) {
			t.Fatalf("round %d: found %d items of %d; grafted %v", round, len(got), len(want), tree.grafted)
		}
	}
}
