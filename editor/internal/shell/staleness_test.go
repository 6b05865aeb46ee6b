package shell

import (
	"fmt"
	"maps"
	"math"

	"plinth/engine/geom"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/engine/world"
)

// staleness says how a world differs from one that is built afresh from its scene. What
// systems have moved or posed is not in the records, so places are worked out from each entity's own transform.
func staleness(w *world.World) error {
	now := w.Scene
	if w.Running() { // what a cutter takes away goes by where things have moved to
		now = now.Fork()
		for slot := range w.Scene.All() {
			now.Amend(slot, w.Entity(slot))
		}
	}
	fresh, matrices, inView := world.New(now, w.Assets), map[scene.Slot]geom.Affine{scene.Root: geom.Identity()}, map[scene.Slot]int{}
	if renderable.Of(w).Triangles() != renderable.Of(fresh).Triangles() {
		return fmt.Errorf("%d triangles, want %d", renderable.Of(w).Triangles(), renderable.Of(fresh).Triangles())
	}
	view := geom.View{Pose: geom.Identity(), Ortho: 1e25, Near: -1e25, Far: 1e25, Size: geom.Vec2{1, 1}}
	all := view.Frustum(geom.Vec2{}, view.Size)
	renderable.Of(w).Cull(&all, true, nil, func(o *renderable.Object, _ *geom.Box) { inView[o.Slot]++ })
	for _, slot := range w.Scene.Subtree(nil, scene.Root) {
		m := new(matrices[w.Scene.Parent(slot)]).Mul(new(w.Local(slot).Matrix()))
		matrices[slot] = m
		got, want, path := looksOf(w, slot), looksOf(fresh, slot), w.Scene.Path(slot)
		switch {
		case m.Within(1e20) && !nearly(&m, w.Matrix(slot)):
			return fmt.Errorf("%s is at %v, want %v", path, *w.Matrix(slot), m)
		case w.Flags(slot)&world.Hidden != fresh.Flags(slot)&world.Hidden:
			return fmt.Errorf("%s has the flags %v, want %v", path, w.Flags(slot), fresh.Flags(slot))
		case !maps.Equal(got, want):
			return fmt.Errorf("%s shows %v, want %v", path, got, want)
		case m.Within(1e6) && len(got) != inView[slot] && new(renderable.Of(w).BoundsOf(w.Scene.At(slot))).Size().Len() < 1e15:
			return fmt.Errorf("the tree finds %d of the %d objects of %s", inView[slot], len(got), path)
		}
		delete(inView, slot)
		for piece, o := range renderable.Of(w).Submeshes(slot) {
			at := m.Point(piece.Matrix.Origin)
			if drawn := geom.Wide([3]float32{o.Rows[0][3], o.Rows[1][3], o.Rows[2][3]}); renderable.Of(w).Poses.Current(slot) == nil && m.Within(1e6) && at.Len() < 1e9 && drawn.Sub(at).Len() > 1e-5*(1+at.Len()) {
				return fmt.Errorf("%s is drawn at %v, want %v", path, drawn, at)
			}
		}
	}
	if len(inView) > 0 {
		return fmt.Errorf("the tree has objects of the slots %v, which are gone", inView)
	}
	return nil
}

func nearly(a, b *geom.Affine) bool {
	gap, size := a.Origin.Sub(b.Origin).Len(), 1+a.Origin.Len()
	for i := range 3 {
		gap, size = gap+a.Axes[i].Sub(b.Axes[i]).Len(), size+a.Axes[i].Len()
	}
	return math.Abs(gap) <= 1e-6*size
}

// look is a render object without its place. It has its mesh by size, since each world makes a Generator's anew.
type look struct {
	batch   renderable.Batch
	color   geom.Color
	indices int
	order   int
}

func looksOf(w *world.World, slot scene.Slot) map[int]look {
	all := map[int]look{}
	for _, o := range renderable.Of(w).Submeshes(slot) {
		l := look{batch: renderable.Of(w).Batches()[o.Batch], color: o.Color}
		l.indices, l.batch.Material, l.batch.Mesh, l.batch.Inputs = len(l.batch.Mesh.Indices), renderable.Of(w).Material(o), nil, nil
		if o.Sprite() != nil {
			l.order = o.Sprite().Order
		}
		all[len(all)] = l
	}
	return all
}
