package edit_test

import (
	"slices"
	"testing"

	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/project/edit"
	"plinth/project/internal/edittest"
)

func TestDeleteAndDuplicateActOnSelectedHandles(t *testing.T) {
	d, path := edit.NewDocument("main", scene.New(), edittest.Library(), edittest.Quiet), scene.NewEntity("Path")
	path.Set(component.PathType, &component.Path{Points: []geom.Vec3{{0}, {1}, {2}, {3}}})
	edittest.Check(t, d.Do(edit.Add(path, geom.Vec3{})))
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
	edittest.Check(t, d.SelectHandles(component.PathType, 2, 0))
	edittest.Check(t, d.Do(edit.Duplicate()))
	expect([]float64{0, 0, 1, 2, 2, 3}, 1, 4)
	edittest.Check(t, d.SelectHandles(component.PathType, 5, 2))
	edittest.Check(t, d.Do(edit.Delete()))
	expect([]float64{0, 0, 2, 2})
	edittest.Check(t, d.Undo())
	expect([]float64{0, 0, 1, 2, 2, 3}, 5, 2)
}
