package edittest

import (
	"fmt"
	"hash/crc32"
	"maps"
	"math"
	"slices"

	"plinth/engine/geom"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/engine/world"
)

func Anything(scene.Slot) bool { return true }

// drawing is a render object without what depends on the order in which objects were made.
type drawing struct {
	rows     [3][4]float32
	color    geom.Color
	batch    renderable.Batch // without its mesh, which each world makes anew for a Generator
	shape    uint32
	slot     scene.Slot
	mirrored bool
}

type sight struct {
	objects          map[drawing]int
	markers, touched map[scene.Slot]bool
}

func see(w *world.World, f *geom.Frustum) sight {
	s := sight{map[drawing]int{}, map[scene.Slot]bool{}, map[scene.Slot]bool{}}
	renderable.Of(w).Visible(f, func(o *renderable.Object) bool {
		batch := renderable.Of(w).Batches()[o.Batch]
		shape := crc32.ChecksumIEEE(fmt.Append(nil, batch.Mesh.Bounds, len(batch.Mesh.Indices), batch.Mesh.UVs[0][:min(len(batch.Mesh.UVs[0]), 8)]))
		batch.Mesh = nil
		s.objects[drawing{o.Rows, o.Color, batch, shape, o.Slot, o.Mirrored}]++
		return true
	})
	renderable.Of(w).Markers(f, func(slot scene.Slot) bool {
		s.markers[slot] = true
		return true
	})
	renderable.Of(w).Touching(f, func(o *renderable.Object) bool { return o.Slot%4 == 0 }, func(slot scene.Slot) { s.touched[slot] = true })
	return s
}

func CheckWorld(t Tester, w *world.World) {
	fresh, all := world.New(w.Scene, w.Assets), w.Scene.Subtree(nil, scene.Root)
	fresh.Conceal(slices.DeleteFunc(slices.Clone(all), func(slot scene.Slot) bool { return !w.Concealed().Has(slot) }), true)
	for _, slot := range all {
		if *w.Matrix(slot) != w.Scene.Matrix(slot) || w.Flags(slot) != fresh.Flags(slot) || renderable.Of(w).HasGeometry(slot) != renderable.Of(fresh).HasGeometry(slot) {
			t.Fatalf("the matrix, flags or geometry of slot %d are stale", slot)
		}
	}
	if renderable.Of(w).Triangles() != renderable.Of(fresh).Triangles() || renderable.Of(w).Bounds() != renderable.Of(fresh).Bounds() {
		t.Fatalf("%d triangles in %v, want %d in %v", renderable.Of(w).Triangles(), renderable.Of(w).Bounds(), renderable.Of(fresh).Triangles(), renderable.Of(fresh).Bounds())
	}
	view := geom.View{Pose: geom.Euler(geom.Vec3{-31, 23, 0}), FOV: 60, Near: 0.1, Far: 1e6, Size: geom.Vec2{100, 100}}
	for _, distance := range []float64{1e5, 7} { // all of the scene, and a part
		view.Pose.Origin = view.Pose.Axes[2].Mul(distance)
		f := view.Frustum(geom.Vec2{}, view.Size)
		got, want := see(w, &f), see(fresh, &f)
		if !maps.Equal(got.objects, want.objects) || !maps.Equal(got.markers, want.markers) || !maps.Equal(got.touched, want.touched) {
			t.Fatalf("from %g m it sees %d objects, %d markers and touches %d; want %d, %d and %d, or others", distance,
				len(got.objects), len(got.markers), len(got.touched), len(want.objects), len(want.markers), len(want.touched))
		}
	}
	for i := range 9 {
		ray := view.Ray(geom.Vec2{float64(41 + i%3*9), float64(41 + i/3*9)})
		got, hit := renderable.Of(w).Raycast(ray, math.Inf(1), Anything)
		want, should := renderable.Of(fresh).Raycast(ray, math.Inf(1), Anything)
		if hit != should || got.Slot != want.Slot || got.Point != want.Point {
			t.Fatalf("a ray hits %v, want %v", got, want)
		}
	}
}
