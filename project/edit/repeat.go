package edit

import (
	"errors"
	"slices"

	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/engine/world"
)

// copyPair is an entity and its duplicate.
type copyPair struct{ original, copied scene.ID }

// maxCopyPairs is how many duplicates a document remembers, so that Repeat works after undo.
const maxCopyPairs = 256

func (d *Document) recordCopy(p copyPair) {
	d.copies = append(d.copies[max(len(d.copies)-maxCopyPairs, 0):], p)
}

// lastCopy returns the latest pair of which both are still there.
func (d *Document) lastCopy() (original, copied scene.Slot, err error) {
	for _, p := range slices.Backward(d.copies) {
		if d.Scene.Get(p.original) != nil && d.Scene.Get(p.copied) != nil {
			return d.Scene.Slot(p.original), d.Scene.Slot(p.copied), nil
		}
	}
	return 0, 0, errors.New("there is nothing to repeat; first duplicate something and move the copy")
}

// CanRepeat says why Repeat would fail, or is nil.
func (d *Document) CanRepeat() error {
	_, _, err := d.lastCopy()
	return err
}

// Repeat duplicates the selection, and moves and turns the copies as the last duplicate has been from its original.
func Repeat() Op {
	return OnSelection("Repeat", func(e *Edit) error {
		original, copied, err := e.doc.lastCopy()
		if err != nil {
			return err
		}
		from, to := new(e.Scene.Matrix(original)).Orthonormal(), new(e.Scene.Matrix(copied)).Orthonormal()
		motions := []Motion{{Kind: scene.Move, Offset: to.Origin.Sub(from.Origin)}}
		if from.Axes != to.Axes {
			turn := to.Mul(new(from.Transposed()))
			turn.Origin = geom.Vec3{}
			motions = append(motions, Motion{Kind: scene.Rotate, Turn: turn, Pivot: &to.Origin})
		}
		if err := Duplicate().Run(e); err != nil {
			return err
		}
		return e.moveCopies(motions...)
	})
}

// moveCopies applies motions to what Duplicate has just made.
func (e *Edit) moveCopies(motions ...Motion) error {
	copies := *e
	copies.Selection.Handles = e.handles
	if e.Selection.Component == nil {
		copies.Tops = e.created
	} else if len(e.handles) == 0 {
		return errors.New("that handle cannot be copied")
	}
	for _, m := range motions {
		m.SkipLocked = false // the World does not know the copies yet
		if err := m.Op().Run(&copies); err != nil {
			return err
		}
	}
	return nil
}

// Copies is the duplicates of one drag, which stay the same from update to update. Start with the zero value.
type Copies struct {
	records []*scene.Entity
	tops    []scene.ID
	slots   scene.Set
}

// Has reports whether an entity is one of them, or lies under one.
func (c *Copies) Has(slot scene.Slot) bool { return c.slots.Has(slot) }

// Op duplicates the selection, and applies motions to the duplicates.
func (c *Copies) Op(motions ...Motion) Op {
	return OnSelection("Duplicate", func(e *Edit) error {
		if c.records == nil {
			if err := c.duplicate(e); err != nil {
				return err
			}
			return e.moveCopies(motions...)
		}
		for _, record := range c.records {
			if _, err := e.Add(record); err != nil {
				return err
			}
		}
		for _, id := range c.tops {
			e.Select(e.Scene.Slot(id))
		}
		return e.moveCopies(motions...)
	})
}

func (c *Copies) duplicate(e *Edit) error {
	all := e.Tops
	e.Tops = slices.DeleteFunc(slices.Clone(all), func(slot scene.Slot) bool { return !e.doc.unlocked(slot) })
	err := Numbered(Duplicate()).Run(e)
	e.Tops = all
	if err != nil {
		return err
	}
	for _, top := range e.created {
		c.tops = append(c.tops, e.Scene.At(top).ID)
		for _, slot := range e.Scene.Subtree(nil, top) {
			c.records = append(c.records, e.Scene.At(slot))
			c.slots.Put(slot, true)
		}
	}
	return nil
}

// InTurn carries out motions one after the other, under the name of the last.
func InTurn(motions ...Motion) Op {
	return Op{motions[len(motions)-1].Op().Label, func(e *Edit) error {
		for _, m := range motions {
			if err := m.Op().Run(e); err != nil {
				return err
			}
		}
		return nil
	}}
}

func (d *Document) unlocked(slot scene.Slot) bool { return d.World.Flags(slot)&world.Locked == 0 }
