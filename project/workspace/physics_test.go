package workspace

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/plugins/physics"
	"plinth/engine/plugins/trigger"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/engine/world"
	"plinth/project/edit"
	"plinth/project/internal/edittest"
)

// allShadows counts the edges of each light.
func allShadows(w *world.World) (counts []int) {
	for slot, e := range w.Scene.All() {
		if e.Component(component.Light2DType) != nil {
			counts = append(counts, len(renderable.ShadowEdges(w, nil, slot, true)))
		}
	}
	return counts
}

func TestActorsInContactOutliveAnyEditsDuringPlay(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		editing := edittest.NewPlayer(t, edittest.Tame)
		for i, kind := range []string{"body2d", "actor", "actor", "player", "trigger"} {
			e, err := edit.NewEntity(kind, "")
			edittest.Check(t, err)
			switch i {
			case 0:
				*scene.Get[physics.Body2D](e) = physics.Body2D{Kind: physics.Static, Shape: physics.Box, Size: geom.Vec2{20, 1}, Density: 1, Shadows: true}
			case 1:
				e.Set(trigger.Type, trigger.Type.New())
			}
			edittest.Check(t, editing.Doc.Do(edit.Add(e, geom.Vec3{0, float64(i % 4), 0})))
		}
		w, p := playing(editing)
		step := func() {
			edittest.Check(t, w.Playing().Step(func() { allShadows(p.Doc.World) }))
		}
		for range edittest.Actions / 2 {
			step()
			p.Act(step)
		}
		step()
		followed := allShadows(p.Doc.World)
		p.Doc.World.Reload()
		if !slices.Equal(followed, allShadows(p.Doc.World)) {
			t.Fatalf("the lights have\n%v\nand fresh ones\n%v", followed, allShadows(p.Doc.World))
		}
		step()
	})
}
