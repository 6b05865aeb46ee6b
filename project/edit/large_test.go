package edit

import (
	"testing"

	"plinth/engine/geom"
	"plinth/engine/scene"
)

// The random edits reach every fast path but those that need many thousands of entities: building on several cores.
func TestAHugePatchedWorldEqualsOneBuiltAfresh(t *testing.T) {
	t.Parallel()
	entities := make([]*scene.Entity, 12_000)
	for i := range entities {
		e, err := NewEntity([]string{"cube", "wedge", "plane", "pointlight"}[i%4], "")
		check(t, err)
		e.Transform.Position = geom.Vec3{float64(i%100 - 50), -float64(i % 3), float64(i/100 - 60)}
		if entities[i] = e; i%50 == 49 {
			e.Parent = entities[i-1].ID
		}
	}
	s, _ := scene.Load(nil, entities)
	d := NewDocument("main", s, library(), quiet)
	d.Select(s.Subtree(nil, scene.Root)...)
	for _, op := range []Op{
		Motion{Kind: scene.Move, Offset: geom.Vec3{0.5, 0, 0}}.Op(), // refits
		Duplicate(), // grafts
		Motion{Kind: scene.Move, Offset: geom.Vec3{0, 0.25, 0}}.Op(),
		Duplicate(), // builds anew, since it has grafted
		Motion{Kind: scene.Scale, Factor: geom.Vec3{-30, 1, 30}}.Op(), // builds anew, since a refit would be poor
		Delete(),
	} {
		check(t, d.Do(op))
		checkWorld(t, d.World)
	}
	for range 6 {
		check(t, d.Undo())
	}
	checkWorld(t, d.World)
}
