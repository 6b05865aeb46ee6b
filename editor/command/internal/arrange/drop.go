package arrange

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"plinth/editor/command/internal/arrange/rest"
	"plinth/engine/geom"
	"plinth/engine/mesh"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/project/edit"
)

// Drop lowers each selected entity until its geometry, with its descendants', rests on the
// geometry below. The lowest goes first, so that they pile up. One without geometry lands on its origin.
func Drop() edit.Op {
	return edit.OnSelection("Drop", func(e *edit.Edit) error {
		if e.Selection.Component != nil {
			return errors.New("only whole entities can be dropped; press Esc to leave the handles")
		}
		w, bottoms := e.Document().World, make(map[scene.Slot]float64, len(e.Tops))
		for i, top := range e.Tops {
			bottoms[top] = renderable.Of(w).SubtreeBounds(e.Tops[i : i+1]).Min[1]
		}
		tops := slices.SortedStableFunc(slices.Values(e.Tops), func(a, b scene.Slot) int { return cmp.Compare(bottoms[a], bottoms[b]) })
		// The World lags, so what has fallen is lowered as it is read. What has yet to fall holds nothing up.
		fallen, floating := map[scene.Slot]float64{}, 0
		var waiting scene.Set
		for _, top := range tops {
			for _, slot := range e.Scene.Subtree(nil, top) {
				waiting.Put(slot, true)
			}
		}
		for _, top := range tops {
			parts := e.Scene.Subtree(nil, top)
			fall := fallOf(e.Document(), parts, &waiting, fallen)
			if math.IsInf(fall, 1) {
				fall, floating = 0, floating+1
			}
			for _, slot := range parts {
				waiting.Put(slot, false)
				fallen[slot] = fall
			}
			if fall > 0 {
				if err := slide(e, top, 1, -fall); err != nil {
					return err
				}
			}
		}
		if floating == 1 && len(tops) == 1 {
			e.Warn("there is nothing below %s, so it stays", e.Scene.At(tops[0]).Name)
		} else if floating > 0 {
			e.Warn("there is nothing below %d of them, so those stay", floating)
		}
		return nil
	})
}

// fallOf returns how far an entity and its descendants can go down; it is infinite if nothing is below.
func fallOf(d *edit.Document, parts []scene.Slot, waiting *scene.Set, fallen map[scene.Slot]float64) float64 {
	drawn := renderable.Of(d.World)
	var own []renderable.PlacedTree
	for _, slot := range parts {
		own = append(own, drawn.Trees(slot)...)
	}
	if own == nil {
		point := &mesh.Mesh{Mode: mesh.Points, Positions: [][3]float32{{}}, Indices: []uint32{0}}
		own = []renderable.PlacedTree{{Tree: mesh.NewTree(point), Matrix: *d.World.Matrix(parts[0])}}
	}
	body := rest.NewBody(own)
	if d.World.Is2D() {
		return fall2D(d, body.Bounds, waiting, fallen)
	}
	return body.Fall(func(column geom.Box) (below []renderable.PlacedTree) {
		column.Min[1] = max(column.Min[1], min(drawn.Extent().Min[1], body.Bounds.Min[1]))
		if len(fallen) > 0 { // what has fallen stands higher in the World than it is
			column.Max[1] = max(column.Max[1], body.Bounds.Max[1])
		}
		drawn.DrawnTrees(column, func(slot scene.Slot) bool { return !waiting.Has(slot) }, func(slot scene.Slot, t renderable.PlacedTree) {
			t.Matrix.Origin[1] -= fallen[slot]
			below = append(below, t)
		})
		return below
	})
}

// fall2D is fallOf for a box in a 2D scene. It lands on the boxes of faces, but not of an entity that it stands in front of.
func fall2D(d *edit.Document, own geom.Box, waiting *scene.Set, fallen map[scene.Slot]float64) float64 {
	column, gaps := renderable.Of(d.World).Extent(), map[scene.Slot]float64{}
	column.Min[0], column.Max[0], column.Max[1] = own.Min[0]+fit, own.Max[0]-fit, own.Max[1]-fit
	if column.Empty() { // it has no width
		column.Min[0], column.Max[0] = own.Min[0], own.Max[0]
	}
	renderable.Of(d.World).DrawnFaces(column, func(slot scene.Slot) bool { return !waiting.Has(slot) }, func(f renderable.Face) {
		gap := own.Min[1] - max(f.Corners[0][1], f.Corners[1][1], f.Corners[2][1]) + fallen[f.Slot]
		if least, met := gaps[f.Slot]; !met || gap < least {
			gaps[f.Slot] = gap
		}
	})
	fall := math.Inf(1)
	for _, gap := range gaps {
		if gap > -fit {
			fall = min(fall, geom.Snap(max(gap, 0), 1e-6))
		}
	}
	return fall
}

// Meet moves the selection by the shortest way along one of the world's axes, so that
// its box touches a target's; and along the others, no further than brings them face to face.
func Meet(target scene.Slot) edit.Op {
	return edit.OnSelection("Meet", func(e *edit.Edit) error {
		for above := target; above != scene.Root; above = e.Scene.Parent(above) {
			if e.Document().Selected(above) {
				return errors.New("the selection cannot meet a part of itself")
			}
		}
		own, other := renderable.Of(e.Document().World).SubtreeBounds(e.Tops), renderable.Of(e.Document().World).SubtreeBounds([]scene.Slot{target})
		var offset, apart geom.Vec3 // apart is negative where they overlap
		axis := 0
		for i := range 3 {
			apart[i] = max(other.Min[i]-own.Max[i], own.Min[i]-other.Max[i])
			if apart[i] > apart[axis] {
				axis = i
			}
		}
		for i := range 3 {
			switch before := own.Center()[i] < other.Center()[i]; {
			case i == axis && before:
				offset[i] = apart[i]
			case i == axis:
				offset[i] = -apart[i]
			case apart[i] > -fit && before:
				offset[i] = other.Min[i] - own.Min[i]
			case apart[i] > -fit:
				offset[i] = other.Max[i] - own.Max[i]
			}
			offset[i] = geom.Snap(offset[i], 1e-6)
		}
		return edit.Motion{Kind: scene.Move, Offset: offset}.Op().Run(e)
	})
}
