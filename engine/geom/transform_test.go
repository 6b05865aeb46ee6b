package geom

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func near(a, b Vec3) bool { return a.Sub(b).Len() < 1e-6 }

func sameMap(a, b Affine) bool {
	return near(a.Origin, b.Origin) && slices.EqualFunc(a.Axes[:], b.Axes[:], near)
}

func vectors(of *rapid.Generator[float64]) *rapid.Generator[Vec3] {
	return rapid.Map(rapid.SliceOfN(of, 3, 3), func(v []float64) Vec3 { return Vec3(v) })
}

var angles = vectors(rapid.OneOf(rapid.Float64Range(-720, 720), rapid.SampledFrom([]float64{0, 90, -90, 180, 270, 89.9999999})))

func TestATransformScalesThenTurnsThenMoves(t *testing.T) {
	m := new(Transform{Vec3{10, 0, 0}, Vec3{0, 90, 0}, Vec3{2, 3, 4}}).Matrix()
	if got := m.Point(Vec3{1, 1, 1}); got != (Vec3{14, 3, -2}) {
		t.Errorf("got %v", got)
	}
}

func TestEulerTurnsAboutZThenXThenY(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a := angles.Draw(t, "angles")
		x, y, z := Turn(Axis(0), a[0]), Turn(Axis(1), a[1]), Turn(Axis(2), a[2])
		if want := y.Mul(new(x.Mul(&z))); !sameMap(Euler(a), want) {
			t.Fatalf("got %v, want %v", Euler(a), want)
		}
	})
}

func TestAnglesAreTheNearestThatGiveTheRotation(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, other := angles.Draw(t, "angles"), angles.Draw(t, "other")
		m := Euler(a)
		if got := m.Angles(a); got.Sub(a).Len() > 1e-4 {
			t.Fatalf("near themselves they are %v", got)
		}
		if got := m.Angles(other); !sameMap(Euler(got), m) {
			t.Fatalf("%v is another rotation", got)
		}
	})
}

func TestDecomposeAndInverseUndoAMatrix(t *testing.T) {
	scales := vectors(rapid.SampledFrom([]float64{1, -1, 0.01, 3, -20, 0}))
	rapid.Check(t, func(t *rapid.T) {
		from := Transform{Vec3{1, -2, 3}, angles.Draw(t, "angles"), scales.Draw(t, "scale")}
		m := from.Matrix()
		if got, exact := m.Decompose(angles.Draw(t, "near")); !exact || !sameMap(got.Matrix(), m) {
			t.Fatalf("decomposed into %v, %v", got, exact)
		}
		inverse, solid := m.Inverse()
		if solid == slices.Contains(from.Scale[:], 0) || solid && !sameMap(inverse.Mul(&m), Identity()) {
			t.Fatalf("the inverse is %v, %v", inverse, solid)
		}
	})
}

func TestDecomposeTellsOfShearAndKeepsAMirrorOnItsAxis(t *testing.T) {
	sheared := Affine{Axes: [3]Vec3{{1, 0, 0}, {1, 1, 0}, {0, 0, 1}}}
	if _, exact := sheared.Decompose(Vec3{}); exact {
		t.Error("shear is exact")
	}
	mirror := Affine{Axes: [3]Vec3{{1, 0, 0}, {0, -2, 0}, {0, 0, 1}}}
	if got, _ := mirror.Decompose(Vec3{}); got.Scale != (Vec3{1, -2, 1}) || got.Rotation != (Vec3{}) {
		t.Errorf("got %v", got)
	}
}

func TestNothingWithoutADirectionGivesNaN(t *testing.T) {
	for _, v := range []Vec3{{}, {math.NaN(), 1, 0}, {math.Inf(1), 0, 0}} {
		flat := Affine{Axes: [3]Vec3{v, v, v}}
		if Unit(v) != (Vec3{}) || Turn(v, 30) != Identity() || flat.Orthonormal() != Identity() {
			t.Errorf("%v gives %v, %v and %v", v, Unit(v), Turn(v, 30), flat.Orthonormal())
		}
	}
}

func TestComputedValuesAreRoundedAndTypedOnesKept(t *testing.T) {
	tenth := 0.1
	got := RoundChanged(Vec3{0.1234567891234, 0.2, 5}, Vec3{0.1234567891234, tenth + tenth + tenth, -1e-12})
	if got != (Vec3{0.1234567891234, 0.3, 0}) || math.Signbit(got[2]) || Round(1e300) != 1e300 {
		t.Errorf("got %v", got)
	}
}
