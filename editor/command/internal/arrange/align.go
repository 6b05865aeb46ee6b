package arrange

import (
	"cmp"
	"fmt"
	"slices"

	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/project/edit"
)

// Align moves each selected entity along one of the world's axes until its bounds agree with
// those of them all at a share of their size: 0 is their min, 0.5 their center and 1 their max.
func Align(axis int, share float64) edit.Op {
	return onEntities("Align", func(e *edit.Edit) error {
		spans, all := spansOf(e, axis)
		e.Grow(len(spans))
		for _, s := range spans {
			if err := slide(e, s.slot, axis, all.at(share)-s.at(share)); err != nil {
				return err
			}
		}
		return nil
	})
}

// Distribute leaves equal gaps between the selected entities along one of the world's axes. The outermost two stay.
func Distribute(axis int) edit.Op {
	return onEntities("Distribute", func(e *edit.Edit) error {
		spans, _ := spansOf(e, axis)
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
			if err := slide(e, s.slot, axis, edge+room*float64(i+1)/float64(len(spans)-1)-s.low); err != nil {
				return err
			}
			edge += s.high - s.low
		}
		return nil
	})
}

// Mirror reflects the selection, or a copy of it, in a plane across one of the
// world's axes. The plane lies at a share of the selection's bounds, as for [Align], and offset metres on.
func Mirror(axis int, share, offset float64, copied bool) edit.Op {
	return onEntities("Mirror", func(e *edit.Edit) error {
		_, all := spansOf(e, axis)
		plane, sheared := geom.Identity(), 0
		plane.Axes[axis][axis], plane.Origin[axis] = -1, 2*(all.at(share)+offset)
		reflect := func(_ int, slot scene.Slot, entity *scene.Entity) error {
			parent := e.Scene.Parent(slot)
			into, solid := e.Document().World.Matrix(parent).Inverse()
			if !solid {
				return fmt.Errorf("%s cannot be mirrored: %s has a scale of zero", entity.Name, e.Scene.At(parent).Name)
			}
			if !entity.Transform.Rebase(new(into.Mul(new(plane.Mul(e.Document().World.Matrix(parent)))))) {
				sheared++
			}
			return nil
		}
		var err error
		if copied {
			err = e.Multiply(e.Tops, 1, reflect)
		} else {
			err = e.Change(e.Tops, func(entity *scene.Entity) error { return reflect(0, e.Scene.Slot(entity.ID), entity) })
		}
		if sheared > 0 {
			e.Warn("the shape of %d of the entities changed: their mirror image would need shear, which a Transform cannot hold", sheared)
		}
		return err
	})
}

func slide(e *edit.Edit, slot scene.Slot, axis int, metres float64) error {
	entity := e.Scene.At(slot).Copy()
	if err := e.Displace(slot, entity, edit.Motion{Kind: scene.Move, Offset: geom.Axis(axis).Mul(geom.Round(metres))}); err != nil {
		return err
	}
	return e.Put(slot, entity)
}
