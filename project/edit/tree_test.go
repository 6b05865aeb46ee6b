package edit

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"plinth/engine/geom"
	"plinth/engine/scene"
)

// checkTree works the tree out from the records alone, and returns its order.
func checkTree(t tester, s *scene.Scene) (order []scene.Slot) {
	children, named := map[scene.Slot][]scene.Slot{}, map[string][]scene.Slot{"Wall": nil, "Cube": nil}
	for slot, e := range s.All() {
		children[s.Slot(e.Parent)], named[e.Name] = append(children[s.Slot(e.Parent)], slot), append(named[e.Name], slot)
	}
	var walk func(parent scene.Slot)
	walk = func(parent scene.Slot) {
		family := children[parent]
		slices.SortFunc(family, func(a, b scene.Slot) int {
			return cmp.Or(cmp.Compare(s.At(a).Order, s.At(b).Order), cmp.Compare(s.At(a).ID, s.At(b).ID))
		})
		ring := slices.Concat([]scene.Slot{scene.Root}, family, []scene.Slot{scene.Root})
		if s.ChildCount(parent) != len(family) || s.FirstChild(parent) != ring[1] || s.LastChild(parent) != ring[len(family)] {
			t.Fatalf("the children of slot %d are wrong", parent)
		}
		for i, slot := range family {
			if s.Parent(slot) != parent || s.Previous(slot) != ring[i] || s.Next(slot) != ring[i+2] {
				t.Fatalf("the neighbours of slot %d are wrong", slot)
			}
			order = append(order, slot)
			walk(slot)
		}
	}
	if walk(scene.Root); len(order) != s.Len() || !slices.Equal(order, s.Subtree(nil, scene.Root)) {
		t.Fatalf("the tree has %d entities, and a walk finds %d or another order", s.Len(), len(order))
	}
	for name, want := range named {
		if got := slices.Sorted(slices.Values(s.Named(name))); !slices.Equal(got, want) {
			t.Fatalf("%s is in slots %v, want %v", name, got, want)
		}
	}
	return order
}

func checkOutline(t tester, s *scene.Scene, order []scene.Slot) {
	o, rowOf := s.Outline(), map[scene.Slot]int{}
	var rows []scene.Slot
	for _, slot := range order {
		if parent := s.Parent(slot); parent == scene.Root || o.IsOpen(parent) && rows[rowOf[parent]] == parent {
			rowOf[slot], rows = len(rows), append(rows, slot)
		} else {
			rowOf[slot] = rowOf[parent]
		}
	}
	if o.Len() != len(rows) {
		t.Fatalf("the outline has %d rows, want %d", o.Len(), len(rows))
	}
	rows = append(rows, scene.Root)
	for i, slot := range rows {
		if o.At(i) != slot || slot != scene.Root && o.After(slot) != rows[i+1] {
			t.Fatalf("row %d is slot %d, want %d, or the one after is wrong", i, o.At(i), slot)
		}
	}
	for _, slot := range order {
		if o.Row(slot) != rowOf[slot] {
			t.Fatalf("slot %d is in row %d, want %d", slot, o.Row(slot), rowOf[slot])
		}
	}
}

func checkSelection(t tester, d *Document, order []scene.Slot) {
	var selected, tops []scene.Slot
	covered := map[scene.Slot]bool{}
	for _, slot := range order {
		if covered[slot] = covered[d.Scene.Parent(slot)]; d.Selected(slot) {
			if selected = append(selected, slot); !covered[slot] {
				covered[slot], tops = true, append(tops, slot)
			}
		}
	}
	s := d.Selection()
	if !slices.Equal(s.Slots, selected) || !slices.Equal(d.Tops(), tops) || len(selected) > 0 && !d.Selected(s.Active) {
		t.Fatalf("the selection is %v with the tops %v, want %v and %v", s, d.Tops(), selected, tops)
	}
}

func TestARefusedEditChangesNothing(t *testing.T) {
	d := emptyDocument()
	free := add(t, d, "cube", "Free", geom.Vec3{})
	top := add(t, d, "cube", "Top", geom.Vec3{})
	parent := top
	for range 2 {
		child := add(t, d, "cube", "", geom.Vec3{})
		check(t, d.Do(Parent(parent)))
		parent = child
	}
	before := string(d.Encode())
	d.Select(free, top)
	if err := d.Do(Parent(parent)); err == nil || string(d.Encode()) != before {
		t.Errorf("parenting to a grandchild gave %v and\n%s", err, d.Encode())
	}
}

func TestUndoingADeleteBringsBackTheIDPlaceAndSelection(t *testing.T) {
	d := emptyDocument()
	slots := []scene.Slot{add(t, d, "cube", "A", geom.Vec3{}), add(t, d, "cube", "B", geom.Vec3{}), add(t, d, "cube", "C", geom.Vec3{})}
	id := d.Scene.At(slots[1]).ID
	d.Select(slots[1])
	check(t, d.Do(Delete()))
	check(t, d.Undo())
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
	d := NewDocument("merged", s, library(), quiet)
	d.Select(s.Slot(1), s.Slot(2))
	check(t, d.Do(Duplicate()))
	got := ""
	for slot := range s.Children(scene.Root) {
		got += s.At(slot).Name
	}
	if got != "AABBC" {
		t.Errorf("the order is %s", got)
	}
}

func TestAPlaceThatHasGoneIsRefused(t *testing.T) {
	d := emptyDocument()
	gone := add(t, d, "cube", "Gone", geom.Vec3{})
	check(t, d.Do(Delete()))
	kept := add(t, d, "cube", "Kept", geom.Vec3{})
	for i, op := range []Op{
		Parent(gone), Reorder(gone, scene.Root), Reorder(scene.Root, gone),
		AddUnder(scene.NewEntity("New"), geom.Vec3{}, gone, scene.Root), AddUnder(scene.NewEntity("New"), geom.Vec3{}, kept, kept),
	} {
		if err := d.Do(op); err == nil || !strings.Contains(err.Error(), "is gone") || d.Scene.Len() != 1 {
			t.Errorf("operation %d gave %v, and left %d entities", i, err, d.Scene.Len())
		}
	}
}
