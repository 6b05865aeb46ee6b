package edit

import (
	"slices"

	"plinth/engine/geom"
	"plinth/engine/renderable"
	"plinth/engine/scene"
)

// PlacedRoot returns what an entity was placed as: the outermost instance that it is a part of, or else itself.
func PlacedRoot(d *Document, slot scene.Slot) scene.Slot {
	if e := d.Scene.At(slot); e.Inner() {
		return d.Scene.Slot(e.Prefab.Instance)
	}
	return slot
}

// PlacedNear lists the pieces that may touch a box.
func PlacedNear(d *Document, b geom.Box) (slots []scene.Slot) {
	renderable.Of(d.World).Near(b, func(slot scene.Slot) { slots = append(slots, PlacedRoot(d, slot)) })
	slices.Sort(slots)
	return slices.Compact(slots)
}

// PlacedBounds returns the box round a piece in a frame, which only turns. Without geometry it is its origin.
func PlacedBounds(d *Document, slot scene.Slot, frame *geom.Affine) geom.Box {
	into, b, parts := frame.Transposed(), geom.EmptyBox(), []scene.Slot{slot}
	if d.Scene.At(slot).IsInstance() {
		parts = d.Scene.Subtree(nil, slot)
	}
	for _, part := range parts {
		if own := renderable.Of(d.World).BoundsOf(d.Scene.At(part)); PlacedRoot(d, part) == slot && renderable.Of(d.World).HasGeometry(part) {
			b.Join(own.Mapped(new(into.Mul(d.World.Matrix(part)))))
		}
	}
	if origin := into.Point(d.World.Matrix(slot).Origin); b.Empty() {
		return geom.Box{Min: origin, Max: origin}
	}
	return b
}
