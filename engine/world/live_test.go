package world_test

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"plinth/engine/asset"
	"plinth/engine/collision"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/engine/task"
	"plinth/engine/world"
)

// shell is a collision.Shaper: its mesh if Size is 0, nothing if that is negative, and otherwise a cube.
type shell struct{ Size float64 }

var shellType = schema.Register(shell{}, schema.Info{})

func (s *shell) CollisionShape(geom.Box) (bool, geom.Box) {
	half := geom.Vec3{1, 1, 1}.Mul(s.Size / 2)
	return s.Size == 0, geom.Box{Min: half.Mul(-1), Max: half}
}

// dice gives numbers that rounding to nine decimals leaves alone.
type dice struct{ *rand.Rand }

func (d dice) vec(size int) geom.Vec3 {
	return geom.Vec3{float64(d.IntN(16*size)) / 16, float64(d.IntN(16*size)) / 16, float64(d.IntN(16*size)) / 16}
}

func (d dice) randomize(e *scene.Entity) {
	e.Components, e.Hidden = nil, d.IntN(12) == 0
	if d.IntN(4) > 0 {
		e.Set(component.ModelType, &component.Model{Asset: asset.Primitive([]string{"cube", "wedge"}[d.IntN(2)])})
	}
	if d.IntN(5) == 0 {
		e.Set(component.LightType, component.LightType.New())
	}
	if d.IntN(4) == 0 {
		e.Set(shellType, &shell{float64(d.IntN(3) - 1)})
	}
}

func (d dice) world(n int) *world.World {
	entities := make([]*scene.Entity, n)
	for i := range entities {
		e := scene.NewEntity("")
		e.ID, e.Transform.Position = scene.ID(i+1), d.vec(20)
		if i > 0 && d.IntN(2) == 0 {
			e.Parent = scene.ID(1 + d.IntN(i))
		}
		d.randomize(e)
		entities[i] = e
	}
	s, _ := scene.Load(nil, entities)
	return world.New(s, asset.NewLibrary(nil))
}

// move moves one entity in so many. With far, some grow so much that their descendants are out of reach.
func (d dice) move(t *testing.T, w *world.World, oneIn int, far bool) {
	for slot := range w.Scene.All() {
		if d.IntN(oneIn) == 0 || w.Local(slot).Scale[0] > 1 && oneIn > 2 {
			to := w.Move(slot)
			*to = (scene.Transform{Position: d.vec(20), Rotation: d.vec(360), Scale: geom.Vec3{1, 1, 1}})
			if far && d.IntN(4) == 0 {
				to.Scale = to.Scale.Mul(1e15)
			}
		}
	}
	if err := w.Swap(&task.Queue{Cores: 3}); err != nil {
		t.Fatal(err)
	}
}

func (d dice) edit(w *world.World, edits int) {
	w.WriteBack()
	tx := w.Scene.Begin()
	for range edits {
		slot := scene.Slot(1 + d.IntN(w.Scene.Slots()-1))
		if w.Scene.At(slot) == nil {
			continue
		}
		switch e := w.Scene.At(slot).Copy(); d.IntN(5) {
		case 0:
			tx.Delete(slot)
		case 1:
			e.ID = scene.ID(d.Uint64N(1 << 60))
			_, _ = tx.Add(e)
		case 2:
			e.Parent = scene.ID(d.IntN(100))
			_ = tx.Put(slot, e) // which refuses a cycle
		default:
			d.randomize(e)
			e.Transform.Position[1]++
			_ = tx.Put(slot, e)
		}
	}
	tx.Commit()
	w.Follow(w.Scene.Changes())
}

// portrait is what can be asked of a world, by what was asked.
func portrait(w *world.World) map[string]any {
	var everywhere geom.Frustum
	var objects []renderable.Object
	var markers []scene.Slot
	renderable.Of(w).Visible(&everywhere, func(o *renderable.Object) bool {
		objects = append(objects, renderable.Object{Rows: o.Rows, Slot: o.Slot, Mirrored: o.Mirrored})
		return true
	})
	renderable.Of(w).Markers(&everywhere, func(slot scene.Slot) bool { markers = append(markers, slot); return true })
	slices.SortFunc(objects, func(a, b renderable.Object) int { return cmp.Compare(a.Slot, b.Slot) })
	slices.Sort(markers)
	var matrices []geom.Affine
	var flags []world.Flags
	for slot := range w.Scene.All() {
		matrices, flags = append(matrices, *w.Matrix(slot)), append(flags, w.Flags(slot))
	}
	d, small := dice{rand.New(rand.NewPCG(9, 9))}, func(slot scene.Slot) bool { return w.Matrix(slot).Within(1e6) }
	var hits []renderable.Hit
	for range 100 {
		hit, _ := renderable.Of(w).Raycast(geom.Ray{Origin: d.vec(20), Dir: geom.Unit(d.vec(2).Sub(geom.Vec3{1, 1, 1.01}))}, math.Inf(1), small)
		hits = append(hits, hit)
	}
	return map[string]any{
		"objects": objects, "markers": markers, "matrices": matrices, "flags": flags, "hits": hits,
		"triangles": renderable.Of(w).Triangles(), "lights": w.Members(component.LightType),
	}
}

// facesNear counts each entity's faces in a box.
func facesNear(w *world.World, b geom.Box) map[scene.Slot]int {
	counts := map[scene.Slot]int{}
	collision.Of(w).Faces(b, func(slot scene.Slot) bool { return w.Matrix(slot).Within(1e6) }, func(f renderable.Face) { counts[f.Slot]++ })
	return counts
}

func differ(t *testing.T, when string, got, want map[string]any) {
	t.Helper()
	for what := range want {
		if !reflect.DeepEqual(got[what], want[what]) {
			t.Fatalf("%s: the %s differ", when, what)
		}
	}
}

func TestASwappedWorldEqualsOneBuiltAfresh(t *testing.T) {
	d := dice{rand.New(rand.NewPCG(1, 1))}
	w := d.world(3000)
	w.Run()
	for round := range 24 {
		d.move(t, w, []int{1, 200, 2, 5}[round%4], round%3 == 1) // above 1024 moves they are many
		if round%5 > 2 {
			d.edit(w, []int{5, 150}[round%2])
			d.move(t, w, []int{1, 1, 50}[round%3], false)
		}
		if round == 12 {
			w.Reload()
		}
		w.WriteBack()
		fresh, got := world.New(w.Scene.Fork(), w.Assets), portrait(w)
		fresh.Run()
		want, near := portrait(fresh), geom.Box{Min: d.vec(5), Max: d.vec(5).Add(geom.Vec3{15, 15, 15})}
		got["faces"], want["faces"] = facesNear(w, near), facesNear(fresh, near)
		differ(t, fmt.Sprint("round ", round), got, want)
	}
}

func TestAForkLeavesItsSourceUntouched(t *testing.T) {
	d := dice{rand.New(rand.NewPCG(2, 2))}
	source := d.world(2500)
	before, records := portrait(source), source.Scene.Subtree(nil, scene.Root)
	before["lights"] = slices.Clone(source.Members(component.LightType))
	fork := source.Fork()
	differ(t, "in the fork", portrait(fork), before)
	fork.Run()
	for _, oneIn := range []int{1, 100} {
		d.move(t, fork, oneIn, true)
		d.edit(fork, 5000/oneIn/oneIn+20)
	}
	differ(t, "in the source", portrait(source), before)
	differ(t, "built from its records", portrait(world.New(source.Scene, source.Assets)), before)
	if !slices.Equal(source.Scene.Subtree(nil, scene.Root), records) {
		t.Error("its tree has changed")
	}
}

func TestNextMatrixForetellsTheSwap(t *testing.T) {
	d := dice{rand.New(rand.NewPCG(3, 3))}
	w, want := d.world(300), map[scene.Slot]geom.Affine{}
	w.Run()
	for range 60 {
		w.Move(scene.Slot(1 + d.IntN(300))).Rotation = d.vec(360)
	}
	for slot := range w.Scene.All() {
		want[slot] = w.NextMatrix(slot)
	}
	if err := w.Swap(new(task.Queue)); err != nil {
		t.Fatal(err)
	}
	for slot, m := range want {
		if *w.Matrix(slot) != m {
			t.Fatalf("slot %d has %v, and not %v", slot, *w.Matrix(slot), m)
		}
	}
}

func TestFirstGoesByTheTreeAndNotBySlots(t *testing.T) {
	d := dice{rand.New(rand.NewPCG(4, 4))}
	for range 50 {
		w := d.world(100)
		d.edit(w, 100)
		order := append(w.Scene.Subtree(nil, scene.Root), scene.Root)
		want := order[slices.IndexFunc(order, func(slot scene.Slot) bool {
			return slot == scene.Root || w.Flags(slot)&world.Hidden == 0 && w.Scene.At(slot).Component(shellType) != nil
		})]
		if got := w.First(shellType); got != want {
			t.Fatalf("got the slot %d, want %d", got, want)
		}
	}
}

func TestFacesAsksOnlyAboutWhatIsNear(t *testing.T) {
	var row []*scene.Entity
	for i := range 1000 {
		row = append(row, showing("builtin:cube", geom.Vec3{float64(3 * i), 0, 0}))
		if i%2 == 0 {
			row[i].Set(shellType, &shell{1})
		}
	}
	w, asked, faces := build(row...), 0, 0
	w.Run()
	between := geom.Box{Min: geom.Vec3{300.4, -0.1, -0.1}, Max: geom.Vec3{302.6, 0.1, 0.1}}
	collision.Of(w).Faces(between, func(scene.Slot) bool { asked++; return true }, func(renderable.Face) { faces++ })
	if asked != 2 || faces != 4 {
		t.Errorf("it asked about %d entities, and found %d faces", asked, faces)
	}
}

func showing(id asset.ID, at geom.Vec3) *scene.Entity {
	e := scene.NewEntity(string(id))
	e.Transform.Position = at
	e.Set(component.ModelType, &component.Model{Asset: id})
	return e
}

// build gives the entities the slots from 1 on.
func build(entities ...*scene.Entity) *world.World {
	s, _ := scene.Load(nil, entities)
	return world.New(s, asset.NewLibrary(nil))
}
