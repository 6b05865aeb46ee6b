package each

import (
	"testing"

	"plinth/engine/scene"
	"plinth/engine/world"
)

func TestStatesLastWhileTheirEntitiesDoAndAStepCanBeTriedAgain(t *testing.T) {
	var k States[int]
	for _, c := range []struct {
		step  int
		slots []scene.Slot
		want  [3]int // of the slots 1 to 3
	}{
		{0, []scene.Slot{1, 3}, [3]int{1, 0, 1}},
		{1, []scene.Slot{2, 3}, [3]int{0, 1, 2}},
		{2, []scene.Slot{1, 2, 3}, [3]int{1, 2, 3}},
		{2, []scene.Slot{1, 2, 3}, [3]int{1, 2, 3}},
	} {
		var members []world.Member
		for _, slot := range c.slots {
			members = append(members, world.Member{Slot: slot})
		}
		k.Begin(members, c.step)
		for i := range k.Now {
			k.Now[i].State++
		}
		if got := [3]int{k.Of(1), k.Of(2), k.Of(3)}; got != c.want {
			t.Errorf("step %d: got %v, want %v", c.step, got, c.want)
		}
	}
}
