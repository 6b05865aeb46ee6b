package edittest

import (
	"cmp"
	"slices"

	"plinth/engine/scene"
	"plinth/project/edit"
)

// CheckTree works the tree out from the records alone, and returns its order.
func CheckTree(t Tester, s *scene.Scene) (order []scene.Slot) {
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
	walk(scene.Root)
	if len(order) != s.Len() || !slices.Equal(order, s.Subtree(nil, scene.Root)) {
		t.Fatalf("the tree has %d entities, and a walk finds %d or another order", s.Len(), len(order))
	}
	for name, want := range named {
		if got := slices.Sorted(slices.Values(s.Named(name))); !slices.Equal(got, want) {
			t.Fatalf("%s is in slots %v, want %v", name, got, want)
		}
	}
	return order
}

func CheckOutline(t Tester, s *scene.Scene, order []scene.Slot) {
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

func CheckSelection(t Tester, d *edit.Document, order []scene.Slot) {
	var selected, tops []scene.Slot
	covered := map[scene.Slot]bool{}
	for _, slot := range order {
		covered[slot] = covered[d.Scene.Parent(slot)]
		if d.Selected(slot) {
			selected = append(selected, slot)
			if !covered[slot] {
				covered[slot], tops = true, append(tops, slot)
			}
		}
	}
	s := d.Selection()
	if !slices.Equal(s.Slots, selected) || !slices.Equal(d.Tops(), tops) || len(selected) > 0 && !d.Selected(s.Active) {
		t.Fatalf("the selection is %v with the tops %v, want %v and %v", s, d.Tops(), selected, tops)
	}
}
