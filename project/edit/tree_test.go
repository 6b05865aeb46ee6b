package edit_test

import (
	"slices"
	"strings"
	"testing"

	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/project/edit"
	"plinth/project/internal/edittest"
)

func TestARefusedEditChangesNothing(t *testing.T) {
	d := edittest.EmptyDocument()
	free := edittest.Add(t, d, "cube", "Free", geom.Vec3{})
	top := edittest.Add(t, d, "cube", "Top", geom.Vec3{})
	parent := top
	for range 2 {
		child := edittest.Add(t, d, "cube", "", geom.Vec3{})
		edittest.Check(t, d.Do(edit.Parent(parent)))
		parent = child
	}
	before := string(d.Encode())
	d.Select(free, top)
	if err := d.Do(edit.Parent(parent)); err == nil || string(d.Encode()) != before {
		t.Errorf("parenting to a grandchild gave %v and\n%s", err, d.Encode())
	}
}

func TestUndoingADeleteBringsBackTheIDPlaceAndSelection(t *testing.T) {
	d := edittest.EmptyDocument()
	slots := []scene.Slot{edittest.Add(t, d, "cube", "A", geom.Vec3{}), edittest.Add(t, d, "cube", "B", geom.Vec3{}), edittest.Add(t, d, "cube", "C", geom.Vec3{})}
	id := d.Scene.At(slots[1]).ID
	d.Select(slots[1])
	edittest.Check(t, d.Do(edit.Delete()))
	edittest.Check(t, d.Undo())
	if d.Scene.At(slots[1]).ID != id || !slices.Equal(d.Scene.Subtree(nil, scene.Root), slots) || !slices.Equal(d.Selection().Slots, slots[1:2]) {
		t.Errorf("selected %v in\n%s", d.Selection(), d.Encode())
	}
}

func TestACopyFollowsItsOriginalAmongEqualKeys(t *testing.T) {
	var entities []*scene.Entity
	for i, name := range []string{"A", "B", "C"} {
		e := scene.NewEntity(name)
		e.ID, e.Order = scene.ID(i+1), "a0"
		entities = append(entities, e)
	}
	s, _ := scene.Load(nil, entities)
	d := edit.NewDocument("merged", s, edittest.Library(), edittest.Quiet)
	d.Select(s.Slot(1), s.Slot(2))
	edittest.Check(t, d.Do(edit.Duplicate()))
	got := ""
	for slot := range s.Children(scene.Root) {
		got += s.At(slot).Name
	}
	if got != "AABBC" {
		t.Errorf("the order is %s", got)
	}
}

func TestAPlaceThatHasGoneIsRefused(t *testing.T) {
	d := edittest.EmptyDocument()
	gone := edittest.Add(t, d, "cube", "Gone", geom.Vec3{})
	edittest.Check(t, d.Do(edit.Delete()))
	kept := edittest.Add(t, d, "cube", "Kept", geom.Vec3{})
	for i, op := range []edit.Op{
		edit.Parent(gone), edit.Reorder(gone, scene.Root), edit.Reorder(scene.Root, gone),
		edit.AddUnder(scene.NewEntity("New"), geom.Vec3{}, gone, scene.Root), edit.AddUnder(scene.NewEntity("New"), geom.Vec3{}, kept, kept),
	} {
		if err := d.Do(op); err == nil || !strings.Contains(err.Error(), "is gone") || d.Scene.Len() != 1 {
			t.Errorf("operation %d gave %v, and left %d entities", i, err, d.Scene.Len())
		}
	}
}
