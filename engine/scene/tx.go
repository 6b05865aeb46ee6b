package scene

import (
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"
)

// Change is one record before and after an edit. Nil stands for an entity that does not exist.
type Change struct {
	Slot          Slot
	Before, After *Entity
}

// Patch is the changes of one transaction, at most one to a slot.
type Patch []Change

// Apply does a patch again. The scene must be as the patch found it.
func (s *Scene) Apply(p Patch) {
	s.pending = slices.Grow(s.pending, len(p))
	for _, c := range p {
		s.swap(c.Slot, c.After)
	}
}

// Revert undoes a patch. The scene must be as the patch left it.
func (s *Scene) Revert(p Patch) {
	s.pending = slices.Grow(s.pending, len(p))
	for _, c := range p {
		s.swap(c.Slot, c.Before)
	}
}

// Tx is an open transaction. Its edits show in the Scene at once, and end in
// one of Commit and Rollback.
type Tx struct {
	Scene *Scene
	patch Patch
	fresh []cell              // from NewIDs, and not yet added
	full  bool                // NewIDs was asked for more than the scene can take
	valid map[*Component]bool // lists of components that a large edit has checked
	// unsure is false while each slot has changed once, to a record that is known to differ.
	unsure bool
	unlike [2]Component // see same

	retyper *Retyper // nil until it is needed
}

// Begin opens a transaction. It panics if one is open.
func (s *Scene) Begin() *Tx {
	if s.tx != nil {
		panic("scene: a transaction is already open")
	}
	s.tx = &Tx{Scene: s}
	return s.tx
}

// Open returns the transaction that is open, or nil.
func (s *Scene) Open() *Tx { return s.tx }

// Grow makes room for n more changes.
func (tx *Tx) Grow(n int) {
	tx.patch, tx.Scene.pending = slices.Grow(tx.patch, n), slices.Grow(tx.Scene.pending, n)
}

// NewIDs returns n new IDs, for which room has been made. Adding many is faster so, in this order.
// If the scene cannot take so many, no room is made and the first Add is refused.
func (tx *Tx) NewIDs(n int) []ID {
	s, ids := tx.Scene, make([]ID, n)
	for i := range ids {
		ids[i] = NewID()
	}
	tx.full = n > MaxEntities-s.count
	if tx.full {
		return ids
	}
	tx.Grow(n)
	s.slots.reserve(n)
	s.nodes = slices.Grow(s.nodes, n)
	tx.fresh = make([]cell, n)
	for i, id := range ids { // in a loop of their own, the waits for memory overlap
		tx.fresh[i] = cell{id, s.slotFor(id)}
	}
	return ids
}

// Add puts a new record in the scene and returns its slot.
func (tx *Tx) Add(e *Entity) (Slot, error) {
	if e.ID == 0 || e.ID == SystemID || e.ID == SettingsID {
		return Root, errors.New("that ID is reserved")
	}
	var slot Slot
	if len(tx.fresh) > 0 && tx.fresh[0].id == e.ID {
		slot, tx.fresh = tx.fresh[0].slot, tx.fresh[1:]
	} else {
		slot = tx.Scene.slotFor(e.ID)
	}
	if tx.Scene.At(slot) != nil {
		return Root, fmt.Errorf("the scene already has an entity @%s", e.ID)
	}
	return slot, tx.Put(slot, e)
}

// Put replaces the record in a slot. It refuses a record that would leave the scene invalid,
// or past its limits. Giving an entity another parent walks its descendants.
func (tx *Tx) Put(slot Slot, e *Entity) error {
	old := tx.Scene.At(slot)
	if old == nil || len(e.Unknown) > 0 || !e.SharesComponents(old) {
		if err := tx.Scene.checkShadowed(e); err != nil {
			return err
		}
		e = tx.retyped(e)
	}
	if e.equal(old, tx.same) {
		return nil
	}
	if err := tx.check(slot, old, e); err != nil {
		return err
	}
	tx.swap(slot, e)
	return nil
}

// same remembers the last two components that differed, since a large edit often puts one for another many times.
func (tx *Tx) same(a, b Component) bool {
	if pair := [2]Component{a, b}; pair == tx.unlike || !a.equal(b) {
		tx.unlike = pair
		return false
	}
	return true
}

func (tx *Tx) check(slot Slot, old, e *Entity) error {
	if old == nil && (tx.full || tx.Scene.count >= MaxEntities) {
		return ErrTooMany
	}
	if old == nil || old.Parent != e.Parent {
		if err := tx.Scene.checkParent(slot, e); err != nil {
			return err
		}
	}
	if slot != Root && (old == nil || old.Order != e.Order) && !e.Order.Valid() {
		return fmt.Errorf("%s has no place among its siblings", e.Name)
	}
	if (old == nil || old.Name != e.Name) && !utf8.ValidString(e.Name) {
		return fmt.Errorf("the name %q is not UTF-8 text", e.Name)
	}
	if len(e.Components) > 0 && (old == nil || !old.SharesComponents(e)) && !tx.valid[&e.Components[0]] {
		for _, c := range e.Components {
			if old != nil && old.Component(c.Type) == c.Data {
				continue
			}
			if err := c.Type.Check(c.Data); err != nil {
				return err
			}
		}
		if len(tx.patch) > 16 && len(tx.valid) < 4096 {
			if tx.valid == nil {
				tx.valid = map[*Component]bool{}
			}
			tx.valid[&e.Components[0]] = true
		}
	}
	return e.Transform.check()
}

func (s *Scene) checkParent(slot Slot, e *Entity) error {
	if e.Parent == 0 {
		return nil
	}
	parent := s.Slot(e.Parent)
	switch {
	case parent == Root || s.At(parent) == nil:
		return fmt.Errorf("the parent of %s does not exist", e.Name)
	case parent == slot:
		return fmt.Errorf("%s cannot be its own parent", e.Name)
	}
	s.trail.moveTo(s, parent)
	switch {
	case s.trail.has.Has(slot):
		return fmt.Errorf("%s cannot go under its own descendant %s: that would be a cycle", e.Name, s.At(parent).Name)
	case s.taller(slot, maxDepth-len(s.trail.slots)):
		return tooDeep(e)
	}
	return nil
}

// Delete removes an entity with its descendants.
func (tx *Tx) Delete(slot Slot) {
	var buffer [1]Slot
	for _, each := range tx.Scene.Subtree(buffer[:0], slot) {
		tx.swap(each, nil)
	}
}

func (tx *Tx) swap(slot Slot, e *Entity) {
	if tx.Scene.inTx.Put(slot, true) {
		tx.patch = append(tx.patch, Change{Slot: slot, Before: tx.Scene.At(slot)})
	} else {
		tx.unsure = true
	}
	tx.Scene.swap(slot, e)
}

// Begun returns the changes so far, without their After. It is valid until Reset, and does not grow.
func (tx *Tx) Begun() Patch { return tx.patch }

// Apply puts a patch's records in place, whatever was there. If that leaves no tree,
// it returns a record that has lost its place, and the transaction must be taken back.
func (tx *Tx) Apply(p Patch) (culprit *Entity) {
	s := tx.Scene
	tx.unsure = true
	for _, c := range p {
		tx.swap(c.Slot, tx.retyped(c.After))
	}
	for _, c := range p {
		if child := s.FirstChild(c.Slot); c.After == nil && child != Root {
			return s.At(child)
		}
		if c.After != nil && (c.Before == nil || c.Before.Parent != c.After.Parent) {
			for slot, depth := c.Slot, 1; slot != Root; slot, depth = s.Parent(slot), depth+1 {
				if s.At(slot) == nil || depth > maxDepth {
					return c.After
				}
			}
		}
	}
	return nil
}

// Reset takes back all edits and leaves the transaction open.
func (tx *Tx) Reset() {
	tx.Scene.Revert(tx.patch)
	for _, c := range tx.patch {
		tx.Scene.inTx.Put(c.Slot, false)
	}
	tx.patch, tx.full, tx.unsure = tx.patch[:0], false, false
}

// Rollback takes back all edits and ends the transaction.
func (tx *Tx) Rollback() {
	tx.Reset()
	tx.Scene.tx = nil
}

// Commit ends the transaction. The patch is empty if nothing differs from before.
func (tx *Tx) Commit() Patch {
	s, patch := tx.Scene, tx.patch[:0]
	for _, c := range tx.patch {
		s.inTx.Put(c.Slot, false)
		c.After = s.At(c.Slot)
		if !tx.unsure || !c.After.Equal(c.Before) {
			patch = append(patch, c)
		}
	}
	s.tx, tx.patch = nil, nil
	return patch
}

// Gap hands out the keys of consecutive places among siblings.
type Gap struct{ low, high Order }

// Next returns the key of the next place.
func (g *Gap) Next() Order {
	g.low = Between(g.low, g.high)
	return g.low
}

// Gap returns the places among the children of parent that directly follow the
// child after, or that come first if after is Root. Only if siblings there have
// equal keys, as after a merge, are some of those given new ones.
func (tx *Tx) Gap(parent, after Slot) Gap {
	s, next := tx.Scene, tx.Scene.FirstChild(parent)
	var gap Gap
	if after != Root {
		gap.low, next = s.At(after).Order, s.Next(after)
	}
	var tied []Slot
	for ; next != Root && s.At(next).Order == gap.low; next = s.Next(next) {
		tied = append(tied, next)
	}
	if next != Root {
		gap.high = s.At(next).Order
	}
	spread := gap
	for i, slot := range tied {
		e := s.At(slot).Copy()
		e.Order = spread.Next()
		if i == 0 {
			gap.high = e.Order
		}
		tx.swap(slot, e)
	}
	return gap
}

// Become makes the scene equal to other. It reads all of both.
func (tx *Tx) Become(other *Scene) {
	s := tx.Scene
	for slot, e := range s.All() {
		if other.Get(e.ID) == nil {
			tx.swap(slot, nil)
		}
	}
	for _, theirs := range other.Subtree([]Slot{Root}, Root) { // parents first, so that each has its slot
		e := tx.retyped(other.At(theirs))
		if slot := s.slotFor(e.ID); !e.Equal(s.At(slot)) {
			tx.swap(slot, e)
		}
	}
}
