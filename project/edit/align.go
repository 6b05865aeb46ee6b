package edit

import (
	"cmp"
	"fmt"
	"slices"

	"plinth/engine/geom"
	"plinth/engine/scene"
)

// The operations that arrange many entities go by the World, so each must be the only update of its gesture.

// onEntities makes an Op that fails unless whole entities are selected.
func onEntities(label string, run func(*Edit) error) Op {
	return onSelection(label, func(e *Edit) error {
		if t := e.Selection.Component; t != nil {
			return fmt.Errorf("handles of the %s are selected, and this works on entities; select the entity itself", t.Name)
		}
		return run(e)
	})
}

// Align moves each selected entity along one of the world's axes until its bounds agree with
// those of them all at a share of their size: 0 is their min, 0.5 their center and 1 their max.
func Align(axis int, share float64) Op {
	return onEntities("Align", func(e *Edit) error {
		spans, all := e.spans(axis)
		e.Grow(len(spans))
		for _, s := range spans {
			if err := e.slide(s.slot, axis, all.at(share)-s.at(share)); err != nil {
				return err
			}
		}
		return nil
	})
}

// Distribute leaves equal gaps between the selected entities along one of the world's axes. The outermost two stay.
func Distribute(axis int) Op {
	return onEntities("Distribute", func(e *Edit) error {
		spans, _ := e.spans(axis)
		if len(spans) < 3 {
			e.Warn("the outermost two stay where they are, so it takes three entities to distribute any")
			return nil
		}
		slices.SortStableFunc(spans, func(a, b span) int { return cmp.Compare(a.at(0.5), b.at(0.5)) })
		inner, edge := spans[1:len(spans)-1], spans[0].high
		room := spans[len(spans)-1].low - edge
		for _, s := range inner {
			room -= s.high - s.low
		}
		e.Grow(len(inner))
		for i, s := range inner {
			if err := e.slide(s.slot, axis, edge+room*float64(i+1)/float64(len(spans)-1)-s.low); err != nil {
				return err
			}
			edge += s.high - s.low
		}
		return nil
	})
}

// Mirror reflects the selection, or a copy of it, in a plane across one of the
// world's axes. The plane lies at a share of the selection's bounds, as for [Align], and offset metres on.
func Mirror(axis int, share, offset float64, copied bool) Op {
	return onEntities("Mirror", func(e *Edit) error {
		_, all := e.spans(axis)
		plane, sheared := geom.Identity(), 0
		plane.Axes[axis][axis], plane.Origin[axis] = -1, 2*(all.at(share)+offset)
		reflect := func(_ int, slot scene.Slot, entity *scene.Entity) error {
			parent := e.Scene.Parent(slot)
			into, solid := e.doc.World.Matrix(parent).Inverse()
			if !solid {
				return e.flattened(slot)
			}
			if !rebase(&entity.Transform, new(into.Mul(new(plane.Mul(e.doc.World.Matrix(parent)))))) {
				sheared++
			}
			return nil
		}
		var err error
		if copied {
			err = e.repeat(e.Tops, 1, reflect)
		} else {
			err = e.change(e.Tops, func(entity *scene.Entity) error { return reflect(0, e.Scene.Slot(entity.ID), entity) })
		}
		if sheared > 0 {
			e.Warn("the shape of %d of the entities changed: their mirror image would need shear, which a Transform cannot hold", sheared)
		}
		return err
	})
}

func (e *Edit) slide(slot scene.Slot, axis int, metres float64) error {
	entity := e.Scene.At(slot).Copy()
	if err := e.displace(slot, entity, Motion{Kind: scene.Move, Offset: geom.Axis(axis).Mul(geom.Round(metres))}); err != nil {
		return err
	}
	return e.Put(slot, entity)
}

// displace carries a copy of the record in a slot through some motions, in turn.
func (e *Edit) displace(slot scene.Slot, entity *scene.Entity, motions ...Motion) error {
	next := geom.Transform(entity.Transform)
	for i := range motions {
		var in space
		if in.enter(e.Scene, e.Scene.Parent(slot), &motions[i]); !motions[i].carry(&next, &in) {
			return e.flattened(slot)
		}
	}
	(*geom.Transform)(&entity.Transform).Settle(&next)
	return nil
}

func (e *Edit) flattened(slot scene.Slot) error {
	return fmt.Errorf("%s cannot move: %s has a scale of zero", e.Scene.At(slot).Name, e.Scene.At(e.Scene.Parent(slot)).Name)
}
