package world_test

import (
	"testing"

	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/engine/world"
)

func TestTheFirstOfAComponentIsAMemberThoughNoneWasBefore(t *testing.T) {
	source := build(showing("builtin:cube", geom.Vec3{}))
	if lights := source.Members(component.LightType); len(lights) != 0 {
		t.Fatalf("a cube has the lights %v", lights)
	}
	fork := source.Fork()
	if models := fork.Members(component.ModelType); len(models) != 1 {
		t.Errorf("the fork has the models %v", models)
	}
	for name, w := range map[string]*world.World{"source": source, "fork": fork} {
		lamp := scene.NewEntity("Lamp")
		lamp.Order = w.Scene.At(1).Order
		lamp.Set(component.LightType, component.LightType.New())
		tx := w.Scene.Begin()
		slot, err := tx.Add(lamp)
		if err != nil {
			t.Fatal(err)
		}
		w.Follow(tx.Commit())
		if lights := w.Members(component.LightType); len(lights) != 1 || lights[0].Slot != slot {
			t.Errorf("the %s has the lights %v; want the one in slot %d", name, lights, slot)
		}
	}
}
