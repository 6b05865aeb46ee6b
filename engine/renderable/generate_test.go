package renderable

import (
	"math"
	"slices"
	"testing"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/mesh"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/engine/world"
)

// Fence is a row of upright panels, each 1 m wide and a mesh of its own.
type Fence struct{ Heights []float64 }

var fenceType = schema.Register(Fence{}, schema.Info{})

type panelKey struct {
	index  int
	height float64
}

func (f *Fence) Generate(g component.Builder) {
	for i, height := range f.Heights {
		m := g.Mesh(panelKey{i, height}, func() *mesh.Mesh {
			var b mesh.Builder
			at := func(x int, y float64) mesh.Vertex { return mesh.Vertex{Position: geom.Vec3{float64(x), y, 0}} }
			b.Quad(at(i, 0), at(i+1, 0), at(i+1, height), at(i, height))
			return b.Mesh()
		})
		g.Add(component.GeneratedMesh{Submesh: asset.Submesh{Surface: asset.Surface{Mesh: m, Material: asset.Plain(white)}}})
	}
}

func fence(heights ...float64) *scene.Entity {
	e := scene.NewEntity("Fence")
	e.Set(fenceType, &Fence{heights})
	return e
}

func reshape(t *testing.T, w *world.World, slot scene.Slot, heights ...float64) {
	t.Helper()
	tx, e := w.Scene.Begin(), w.Scene.At(slot).Copy()
	e.Set(fenceType, &Fence{heights})
	if err := tx.Put(slot, e); err != nil {
		t.Fatal(err)
	}
	w.Follow(tx.Commit())
}

func meshesOf(w *world.World, slot scene.Slot) (all []*mesh.Mesh) {
	for _, object := range Of(w).Submeshes(slot) {
		all = append(all, Of(w).Batches()[object.Batch].Mesh)
	}
	return all
}

func TestWhatAComponentMakesIsCountedBoundedAndPicked(t *testing.T) {
	w := build(asset.Surface{}, fence(1, 3))
	if want := (geom.Box{Max: geom.Vec3{2, 3, 0}}); Of(w).Triangles() != 4 || Of(w).Bounds() != want {
		t.Errorf("%d triangles in %v", Of(w).Triangles(), Of(w).Bounds())
	}
	hit, _ := Of(w).Raycast(geom.Ray{Origin: geom.Vec3{1.5, 2, 9}, Dir: geom.Vec3{0, 0, -1}}, math.Inf(1), func(scene.Slot) bool { return true })
	if hit.Item.Component != fenceType || hit.Item.Object != 1 || click(w, 0.5, 2, 9) != scene.Root {
		t.Errorf("hit %+v", hit)
	}
	reshape(t, w, 1, 3, 1)
	if click(w, 0.5, 2, 9) != 1 || click(w, 1.5, 2, 9) != scene.Root {
		t.Error("clicks find the geometry from before the edit")
	}
}

func TestEqualComponentsShareABatch(t *testing.T) {
	if w := build(asset.Surface{}, fence(2), fence(2), fence(2)); len(Of(w).Batches()) != 1 || len(Of(w).objects.prototypes) != 1 {
		t.Errorf("%d batches of %d looks", len(Of(w).Batches()), len(Of(w).objects.prototypes))
	}
}

func TestAnEditMakesOnlyThePiecesThatChangeAndRetiresTheOld(t *testing.T) {
	w := build(asset.Surface{}, fence(1, 2, 3))
	Of(w).Retired()
	before := meshesOf(w, 1)
	reshape(t, w, 1, 1, 5, 3)
	w.Reload()
	if after := meshesOf(w, 1); after[0] != before[0] || after[1] == before[1] || after[2] != before[2] {
		t.Errorf("the meshes were %v and are %v", before, after)
	}
	if retired := Of(w).Retired(); !slices.Equal(retired, before[1:2]) {
		t.Errorf("retired %v, want %v", retired, before[1])
	}
}

func TestALongDragLeavesNothingBehind(t *testing.T) {
	w := build(asset.Surface{}, fence(1))
	for i := range 200 {
		reshape(t, w, 1, 2+float64(i))
	}
	if o := Of(w).objects; len(Of(w).Batches()) > 2 || len(o.batches.numbers) != 1 || len(o.prototypes) != 1 || len(o.users) != 1 || len(o.meshes) != 1 {
		t.Errorf("%d batches, %d looks and %d meshes are left", len(Of(w).Batches()), len(o.prototypes), len(o.meshes))
	}
	tx := w.Scene.Begin()
	tx.Delete(1)
	w.Follow(tx.Commit())
	if len(Of(w).objects.meshes)+len(Of(w).objects.batches.numbers) != 0 {
		t.Error("a deleted entity's mesh is kept")
	}
}

func TestAForkAndItsSourceKeepTheirOwnGeometry(t *testing.T) {
	w := build(asset.Surface{}, fence(1), fence(2))
	f := w.Fork()
	for i := range 5 {
		reshape(t, f, 1, 10+float64(i))
		reshape(t, w, 2, 20+float64(i))
	}
	reshape(t, f, 2, 1)
	for i, each := range [][]*mesh.Mesh{meshesOf(w, 1), meshesOf(w, 2), meshesOf(f, 1), meshesOf(f, 2)} {
		if got, want := each[0].Bounds.Max[1], []float64{1, 24, 14, 1}[i]; got != want {
			t.Errorf("fence %d is %g m high, want %g", i, got, want)
		}
	}
}
