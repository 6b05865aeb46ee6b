package edit

import (
	"slices"
	"testing"

	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/scene"
)

func TestDeleteAndDuplicateActOnSelectedHandles(t *testing.T) {
	d, path := NewDocument("main", scene.New(), library(), quiet), scene.NewEntity("Path")
	path.Set(component.PathType, &component.Path{Points: []geom.Vec3{{0}, {1}, {2}, {3}}})
	check(t, d.Do(Add(path, geom.Vec3{})))
	expect := func(xs []float64, handles ...int) {
		t.Helper()
		var got []float64
		for _, p := range scene.Get[component.Path](d.Scene.Get(path.ID)).Points {
			got = append(got, p[0])
		}
		if !slices.Equal(got, xs) || !slices.Equal(d.Selection().Handles, handles) || len(d.Selection().Slots) != 1 {
			t.Fatalf("points %v and selection %v; want %v and handles %v", got, d.Selection(), xs, handles)
		}
	}
	check(t, d.SelectHandles(component.PathType, 2, 0))
	check(t, d.Do(Duplicate()))
	expect([]float64{0, 0, 1, 2, 2, 3}, 1, 4)
	check(t, d.SelectHandles(component.PathType, 5, 2))
	check(t, d.Do(Delete()))
	expect([]float64{0, 0, 2, 2})
	check(t, d.Undo())
	expect([]float64{0, 0, 1, 2, 2, 3}, 5, 2)
}
