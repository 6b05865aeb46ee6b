package form

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"plinth/engine/geom"
)

func checkPieces(t *rapid.T, f *Fixture, want float64) {
	sum := 0.0
	for _, piece := range f.Convex {
		area, middle, _ := Measure(piece)
		sum += area
		if !convex(piece) || !f.Contains(middle) {
			t.Fatalf("the piece %v is not convex, or lies outside", piece)
		}
	}
	if math.Abs(sum-want) > 1e-3 {
		t.Fatalf("the pieces cover %g of %g", sum, want)
	}
}

func shoelace(points []geom.Vec2) (area float64) {
	for i, p := range points {
		area += cross(p, points[(i+1)%len(points)]) / 2
	}
	return math.Abs(area)
}

func TestEveryStarIsSplitIntoConvexPiecesThatCoverIt(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var points []geom.Vec2
		radii, way := rapid.SliceOfN(rapid.Float64Range(1, 5), 3, 100).Draw(t, "radii"), rapid.SampledFrom([]float64{360, -360}).Draw(t, "way")
		for i, r := range radii {
			sin, cos := geom.SinCos(way * float64(i) / float64(len(radii)))
			points = append(points, geom.Vec2{r * cos, r * sin})
		}
		f, err := Polygon(points)
		if err != nil {
			t.Fatal(err)
		}
		checkPieces(t, f, shoelace(points))
	})
}

func TestPointsOnAGridAreSplitOrRefused(t *testing.T) {
	point := rapid.Custom(func(t *rapid.T) geom.Vec2 {
		return geom.Vec2{float64(rapid.IntRange(0, 4).Draw(t, "x")) / 10, float64(rapid.IntRange(0, 4).Draw(t, "y"))}
	})
	rapid.Check(t, func(t *rapid.T) {
		points := rapid.SliceOfN(point, 0, 8).Draw(t, "points")
		if f, err := Polygon(points); err == nil {
			checkPieces(t, f, shoelace(points))
		}
	})
}

func TestAFarRectangleHasTheInertiaOfTheTextbook(t *testing.T) {
	area, middle, inertia := Measure([]geom.Vec2{{1e5, 0}, {1e5 + 2, 0}, {1e5 + 2, 3}, {1e5, 3}})
	if area != 6 || middle.Sub(geom.Vec2{1e5 + 1, 1.5}).Len() > 1e-9 || math.Abs(inertia-6*(4+9)/12.0) > 1e-9 {
		t.Errorf("got %g, %v and %g", area, middle, inertia)
	}
}
