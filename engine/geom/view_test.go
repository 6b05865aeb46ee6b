package geom

import (
	"math"
	"testing"
)

// Both views stand at 0 0 10 and show 20 m of the plane z = 0 from top to bottom: 10 pixels to a metre.
func bothViews(test func(View)) {
	v := View{Pose: Identity(), FOV: 90, Near: 1, Far: 100, Size: Vec2{400, 200}, Scale: 1}
	v.Pose.Origin = Vec3{0, 0, 10}
	test(v)
	v.Ortho = 20
	test(v)
}

func TestAPointItsPixelAndItsRayAgree(t *testing.T) {
	bothViews(func(v View) {
		point, pixel := Vec3{5, 2, 0}, Vec2{250, 80}
		got, visible := v.Project(point)
		distance, _ := v.Ray(pixel).Plane(Vec3{}, Axis(2))
		clip := v.Clip(point).Col(3)
		if !visible || got.Sub(pixel).Len() > 1e-9 || !near(v.Ray(pixel).At(distance), point) || !near(clip.Vec2().Mul(1/clip[3]).Vec3(0), Vec3{0.25, 0.2, 0}) {
			t.Errorf("ortho %g: pixel %v, ray %v, clip %v", v.Ortho, got, v.Ray(pixel), clip)
		}
		if _, visible := v.Project(Vec3{0, 0, 11}); visible {
			t.Errorf("ortho %g: a point behind the camera shows", v.Ortho)
		}
	})
}

func TestAFrustumHoldsOnlyWhatItsRectangleShows(t *testing.T) {
	bothViews(func(v View) {
		f := v.Frustum(Vec2{210, 90}, Vec2{190, 110}) // a metre each way at z = 0
		for want, shapes := range map[bool][][]Vec3{
			true:  {{{0.9, -0.9, 0}}, {{-5, 0, 0}, {5, 0, 0}}, {{-9, -9, 0}, {9, -9, 0}, {0, 9, 0}}},
			false: {{{1.1, 0, 0}}, {{0, 0, 20}}, {{0, 0, -91}}, {{0, 3, 0}, {3, 0, 0}, {3, 3, 0}}},
		} {
			for _, shape := range shapes {
				if f.Touches(shape...) != want {
					t.Errorf("ortho %g: touching %v should be %v", v.Ortho, shape, want)
				}
			}
		}
		if f.MayTouch(Box{Vec3{-1, -1, 11}, Vec3{1, 1, 12}}) || !f.MayTouch(Box{Vec3{-9, -9, 0}, Vec3{9, 9, 0}}) {
			t.Errorf("ortho %g: boxes are judged wrongly", v.Ortho)
		}
	})
}

func TestARayMeetsATriangleOnItsEdgeAndKnowsTheSide(t *testing.T) {
	a, b, c := Vec3{}, Vec3{2, 0, 0}, Vec3{0, 2, 0}
	if x, hit := (Ray{Vec3{1, 1, 3}, Vec3{0, 0, -1}}).Triangle(a, b, c); !hit || x != (Crossing{3, 0.5, 0.5, true}) {
		t.Errorf("from the front: %v, %v", x, hit)
	}
	if x, hit := (Ray{Vec3{1, 0, -3}, Vec3{0, 0, 1}}).Triangle(a, b, c); !hit || x.Front {
		t.Errorf("from behind: %v, %v", x, hit)
	}
	for _, miss := range []Ray{{Vec3{1.1, 1, 3}, Vec3{0, 0, -1}}, {Vec3{1, 1, 3}, Vec3{0, 0, 1}}, {Vec3{-1, 1, 0}, Vec3{1, 0, 0}}} {
		if _, hit := miss.Triangle(a, b, c); hit {
			t.Errorf("%v hits", miss)
		}
	}
}

func TestAMappedBoxHoldsItsTurnedCorners(t *testing.T) {
	b, m := Box{Vec3{-1, 0, -1}, Vec3{1, 3, 1}}, Euler(Vec3{0, 45, 0})
	if got := b.Mapped(&m); !near(got.Min, Vec3{-math.Sqrt2, 0, -math.Sqrt2}) || !near(got.Max, Vec3{math.Sqrt2, 3, math.Sqrt2}) {
		t.Errorf("got %v", got)
	}
	if empty := new(EmptyBox()).Mapped(&m); !empty.Empty() {
		t.Errorf("an empty box became %v", empty)
	}
}
