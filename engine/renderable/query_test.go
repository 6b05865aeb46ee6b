package renderable

import (
	"image"
	"math"
	"testing"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/mesh"
	"plinth/engine/scene"
	"plinth/engine/world"
)

func showing(id asset.ID, at geom.Vec3) *scene.Entity {
	e := scene.NewEntity(string(id))
	e.Transform.Position = at
	e.Set(component.ModelType, &component.Model{Asset: id})
	return e
}

// build makes a world in which the model "m" is one surface. The entities have the slots from 1 on.
func build(surface asset.Surface, entities ...*scene.Entity) *world.World {
	assets := asset.NewLibrary(func(string) (*asset.Model, error) {
		node := asset.Node{Matrix: geom.Identity(), Shape: &asset.Shape{Surfaces: []asset.Surface{surface}}}
		return &asset.Model{Nodes: []asset.Node{node}, Scenes: []asset.Scene{{Roots: []int{0}}}}, nil
	})
	assets.SetFiles([]asset.File{{ID: "m", Path: "m.glb", Kind: asset.ModelKind}})
	s, _ := scene.Load(nil, entities)
	return world.New(s, assets)
}

// wall is 4 m wide and high in the plane z = 0 and faces +Z. It lacks the 2 m square at its bottom middle.
func wall() *mesh.Mesh {
	m := new(mesh.Mesh)
	for _, r := range [][4]float32{{-2, 0, -1, 4}, {1, 0, 2, 4}, {-1, 2, 1, 4}} {
		n := uint32(len(m.Positions))
		m.Indices = append(m.Indices, n, n+1, n+2, n, n+2, n+3)
		for _, p := range [4][2]float32{{r[0], r[1]}, {r[2], r[1]}, {r[2], r[3]}, {r[0], r[3]}} {
			m.Positions, m.UVs[0] = append(m.Positions, [3]float32{p[0], p[1], 0}), append(m.UVs[0], [2]float32{(p[0] + 2) / 4, 0.5})
		}
	}
	m.Measure()
	return m
}

func click(w *world.World, x, y, fromZ float64) scene.Slot {
	hit, _ := Of(w).Raycast(geom.Ray{Origin: geom.Vec3{x, y, fromZ}, Dir: geom.Vec3{0, 0, -math.Copysign(1, fromZ)}}, math.Inf(1), func(scene.Slot) bool { return true })
	return hit.Slot
}

var white = geom.RGB(0xffffff)

func TestAClickThroughADoorwayHitsWhatIsBehindIt(t *testing.T) {
	w := build(asset.Surface{Mesh: wall(), Material: asset.Plain(white)}, showing("m", geom.Vec3{}), showing("builtin:sphere", geom.Vec3{0, 1, -5}))
	if through, beside, fromBehind := click(w, 0, 1, 9), click(w, 1.5, 1, 9), click(w, 1.5, 1, -9); through != 2 || beside != 1 || fromBehind != scene.Root {
		t.Errorf("hit the slots %d, %d and %d; want 2, 1 and none", through, beside, fromBehind)
	}
}

func TestAClickGoesThroughAMaskedTexturesHoleFromEitherSide(t *testing.T) {
	texture := image.NewNRGBA(image.Rect(0, 0, 2, 1))
	texture.Pix[7] = 255 // the left half is a hole
	material := asset.Plain(white)
	material.Texture, material.Alpha, material.Cutoff, material.DoubleSided = &asset.Texture{Image: asset.NewImage(texture)}, asset.Mask, 0.5, true
	w := build(asset.Surface{Mesh: wall(), Material: material}, showing("m", geom.Vec3{}))
	for _, z := range []float64{9, -9} {
		if left, right := click(w, -1.5, 1, z), click(w, 1.5, 1, z); left != scene.Root || right != 1 {
			t.Errorf("from z = %g, hit the slots %d and %d; want none and 1", z, left, right)
		}
	}
}

func TestABoxTakesNothingBehindTheCameraNorAWallRoundIt(t *testing.T) {
	w := build(asset.Surface{Mesh: wall(), Material: asset.Plain(white)},
		showing("m", geom.Vec3{}), showing("builtin:cube", geom.Vec3{0, 1, -5}), showing("builtin:cube", geom.Vec3{0, 1, 15}))
	view := geom.View{Pose: new(geom.At(geom.Vec3{0, 1, 10})).Matrix(), FOV: 90, Near: 0.1, Far: 100, Size: geom.Vec2{200, 200}}
	f := view.Frustum(geom.Vec2{95, 95}, geom.Vec2{105, 105}) // half a metre each way at the wall
	var got []scene.Slot
	Of(w).Touching(&f, func(*Object) bool { return true }, func(slot scene.Slot) { got = append(got, slot) })
	if len(got) != 1 || got[0] != 2 {
		t.Errorf("touched the slots %v, want 2", got)
	}
}

func TestConcealingADeletedEntityDoesNothing(t *testing.T) {
	w := build(asset.Surface{}, showing("builtin:cube", geom.Vec3{}))
	tx := w.Scene.Begin()
	tx.Delete(1)
	w.Follow(tx.Commit())
	w.Reload()
	w.Conceal([]scene.Slot{1}, true)
	if Of(w).Triangles() != 0 {
		t.Errorf("there are %d triangles", Of(w).Triangles())
	}
}
