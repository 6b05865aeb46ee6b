package prefab

import (
	"math/rand/v2"
	"testing"

	"plinth/engine/scene"
)

func TestInnerIDsCanBeUndoneAndNest(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		id := func() scene.ID { return scene.ID(random.Uint64()) }
		root, instance, source, nested, nestedRoot := id(), id(), id(), id(), id()
		forth := newShift(root, instance)
		if forth.of(root) != instance || newShift(instance, root).of(forth.of(source)) != source {
			t.Fatalf("the shift from %s to %s cannot be undone", root, instance)
		}
		if forth.of(newShift(nestedRoot, nested).of(source)) != newShift(nestedRoot, forth.of(nested)).of(source) {
			t.Fatalf("unpacking %s would change an ID", instance)
		}
	}
}

func TestIDsThatWereNumberedByHandDoNotCollide(t *testing.T) {
	seen := map[scene.ID]bool{}
	for instance := scene.ID(2); instance < 300; instance++ {
		for source := scene.ID(1); source < 300; source++ {
			id := newShift(1, instance).of(source)
			if seen[id] || id < 300 && source != 1 {
				t.Fatalf("%d in %d is %s, which is taken", source, instance, id)
			}
			seen[id] = true
		}
	}
}

// Files link to inner IDs, so the formula is part of the format. The value is from the manual's formula, in Python.
func TestTheFormulaStays(t *testing.T) {
	if got := newShift(1, 2).of(3); got != 0x87077823ec00eec4 {
		t.Errorf("got %s", got)
	}
}
