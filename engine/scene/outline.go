package scene

// Outline is the tree as a list of rows, in which an entity's children show
// only if it is open. Which are open is no part of any record or patch. Row
// counts are cached by run of siblings, so a panel can scroll a huge tree
// without walking it.
type Outline struct{ s *Scene }

// Outline returns the scene's one outline, in which all starts closed.
func (s *Scene) Outline() Outline { return Outline{s} }

// IsOpen reports whether an entity's children show.
func (o Outline) IsOpen(slot Slot) bool { return o.s.open.Has(slot) }

// SetOpen shows or hides an entity's children.
func (o Outline) SetOpen(slot Slot, open bool) {
	if o.s.open.Put(slot, open) {
		o.s.staleRows(slot)
	}
}

// Reveal opens an entity's ancestors.
func (o Outline) Reveal(slot Slot) {
	for slot = o.s.Parent(slot); slot != Root; slot = o.s.Parent(slot) {
		o.SetOpen(slot, true)
	}
}

// staleRows forgets the cached counts that include slot.
func (s *Scene) staleRows(slot Slot) {
	for slot != Root {
		n := &s.nodes[slot]
		if n.run == nil {
			return
		}
		family := s.nodes[n.parent].children
		n.run.rows = stale
		if family.rows == stale {
			return
		}
		family.rows, slot = stale, n.parent
	}
}

// Len returns the number of rows.
func (o Outline) Len() int { return o.below(Root) }

// below counts the rows under an entity's own.
func (o Outline) below(slot Slot) int {
	if slot != Root && !o.IsOpen(slot) {
		return 0
	}
	family := o.s.nodes[slot].children
	if family == nil {
		return 0
	}
	if family.rows == stale {
		family.rows = 0
		for _, r := range family.runs {
			family.rows += o.runRows(r)
		}
	}
	return family.rows
}

func (o Outline) runRows(r *run) int {
	if r.rows == stale {
		r.rows = 0
		for _, slot := range r.slots {
			r.rows += 1 + o.below(slot)
		}
	}
	return r.rows
}

// At returns the entity in a row, or Root past the end.
func (o Outline) At(row int) Slot {
	if row < 0 || row >= o.Len() {
		return Root
	}
	for parent := Root; ; {
		runs := o.s.nodes[parent].children.runs
		for ; row >= o.runRows(runs[0]); runs = runs[1:] {
			row -= runs[0].rows
		}
		slots := runs[0].slots
		for ; row > o.below(slots[0]); slots = slots[1:] {
			row -= 1 + o.below(slots[0])
		}
		if row == 0 {
			return slots[0]
		}
		parent, row = slots[0], row-1
	}
}

// Row returns the row of an entity, or of the closed ancestor that hides it.
func (o Outline) Row(slot Slot) int {
	row := -1
	for ; slot != Root; slot = o.s.Parent(slot) {
		if !o.IsOpen(slot) {
			row = -1
		}
		own := o.s.nodes[slot].run
		for _, r := range o.s.nodes[o.s.Parent(slot)].children.runs[:own.place] {
			row += o.runRows(r)
		}
		for i := 0; own.slots[i] != slot; i++ {
			row += 1 + o.below(own.slots[i])
		}
		row++
	}
	return row
}

// After returns the entity in the row after slot's, or Root.
func (o Outline) After(slot Slot) Slot {
	if o.IsOpen(slot) && o.s.ChildCount(slot) > 0 {
		return o.s.FirstChild(slot)
	}
	for ; slot != Root; slot = o.s.Parent(slot) {
		if next := o.s.Next(slot); next != Root {
			return next
		}
	}
	return Root
}
