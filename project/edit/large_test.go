package edit_test

import (
	"testing"

	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/project/edit"
	"plinth/project/internal/edittest"
)

// The random edits reach every fast path but those that need many thousands of entities: building on several cores.
func TestAHugePatchedWorldEqualsOneBuiltAfresh(t *testing.T) {
	t.Parallel()
	entities := make([]*scene.Entity, 12_000)
	for i := range entities {
		e, err := edit.NewEntity([]string{"cube", "wedge", "plane", "pointlight"}[i%4], "")
		edittest.Check(t, err)
		e.Transform.Position = geom.Vec3{float64(i%100 - 50), -float64(i % 3), float64(i/100 - 60)}
		entities[i] = e
		if i%50 == 49 {
			e.Parent = entities[i-1].ID
		}
	}
	s, _ := scene.Load(nil, entities)
	d := edit.NewDocument("main", s, edittest.Library(), edittest.Quiet)
	d.Select(s.Subtree(nil, scene.Root)...)
	for _, op := range []edit.Op{
		edit.Motion{Kind: scene.Move, Offset: geom.Vec3{0.5, 0, 0}}.Op(), // refits
		edit.Duplicate(), // grafts
		edit.Motion{Kind: scene.Move, Offset: geom.Vec3{0, 0.25, 0}}.Op(),
		edit.Duplicate(), // builds anew, since it has grafted
		edit.Motion{Kind: scene.Scale, Factor: geom.Vec3{-30, 1, 30}}.Op(), // builds anew, since a refit would be poor
		edit.Delete(),
	} {
		edittest.Check(t, d.Do(op))
		edittest.CheckWorld(t, d.World)
	}
	for range 6 {
		edittest.Check(t, d.Undo())
	}
	edittest.CheckWorld(t, d.World)
}
