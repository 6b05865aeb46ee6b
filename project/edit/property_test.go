package edit

import (
	"bytes"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"plinth/engine/content"
	"plinth/engine/geom"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/project/internal/store"
)

const actions = 16

func TestUndoAndRedoRestoreTheBytes(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		p := newPlayer(t, rapid.OneOf(tame, wild))
		d := p.d
		d.stored = store.Alone(d.stored.Path(), d.Scene, view{d}, quiet) // so that this counts as saved
		states := [][]byte{d.Encode()}                                   // after each step
		for range actions {
			_, before := d.History()
			undone := len(states) - 1 - before
			p.act(func() {})
			now := d.Encode()
			steps, done := d.History()
			if redone := undone > 0 && steps == len(states)-1 && bytes.Equal(now, states[done]); done == before+1 && !redone {
				if bytes.Equal(now, states[before]) {
					t.Fatalf("%s changed nothing, and is a step", d.StepLabel(before))
				}
				states = append(states[:done], now)
			}
			if !bytes.Equal(now, states[done]) {
				t.Fatalf("the scene is not as step %d left it", done)
			}
			if d.Unsaved() == bytes.Equal(now, states[0]) {
				t.Fatalf("unsaved is %v", d.Unsaved())
			}
		}
		for d.Redo() == nil {
		}
		for _, want := range slices.Backward(states) {
			if !bytes.Equal(d.Encode(), want) {
				t.Fatalf("undo did not restore the bytes")
			}
			_ = d.Undo()
		}
	})
}

// The reader refuses NaN, infinity and all else that is out of range.
func TestEvenWildEditsLoadAsTheyWereSaved(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		p := newPlayer(t, wild)
		for range actions {
			p.act(func() {})
			if b := renderable.Of(p.d.World).Bounds(); !b.Empty() && b.Size().Len()*0 != 0 {
				t.Fatalf("the bounds are %v", b)
			}
			if hit, ok := renderable.Of(p.d.World).Raycast(geom.Ray{Origin: geom.Vec3{0, 9, 0}, Dir: geom.Vec3{0, -1, 0}}, 1e300, anything); ok && hit.Point.Dot(hit.Normal)*0 != 0 {
				t.Fatalf("the hit is %v", hit)
			}
		}
		s, saved := p.d.Scene, p.d.Encode()
		file, err := content.DecodeScene("saved", saved)
		check(t, err)
		loaded := file.Scene
		if file.Warnings != nil || !slices.EqualFunc(s.Subtree(nil, scene.Root), loaded.Subtree(nil, scene.Root),
			func(a, b scene.Slot) bool { return s.At(a).Equal(loaded.At(b)) }) {
			t.Fatalf("the loaded scene differs: %v", file.Warnings)
		}
		if !bytes.Equal(NewDocument("again", loaded, library(), quiet).Encode(), saved) {
			t.Fatalf("saving again gives other bytes")
		}
	})
}

func TestTheTreeAndItsIndexesEqualAPlainWalk(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		p := newPlayer(t, tame)
		verify := func() {
			order := checkTree(t, p.d.Scene)
			checkOutline(t, p.d.Scene, order)
			checkSelection(t, p.d, order)
		}
		for range actions {
			open := p.flag()
			for _, slot := range p.slots() {
				p.d.Scene.Outline().SetOpen(slot, open)
			}
			p.act(verify)
			verify()
		}
	})
}

func TestAPatchedWorldEqualsOneBuiltAfresh(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		p := newPlayer(t, tame)
		verify := func() { checkWorld(t, p.d.World) }
		for range actions {
			p.act(verify)
			verify()
		}
	})
}

func TestReparentingKeepsTheWorldTransform(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		p := player{t, emptyDocument(), tame}
		size := rapid.SampledFrom([]float64{1, -1, 2, 0.5})
		var slots [2]scene.Slot
		for i := range slots {
			slots[i] = add(t, p.d, "cube", "", p.vector())
			even := size.Draw(t, "size") // an uneven parent would need shear
			scale := geom.Vec3{even, even, -even}
			if i == 1 {
				scale[0] = size.Draw(t, "width")
			}
			check(t, p.d.Do(both(p.set("Transform.rotation", p.vector().Mul(45)), p.set("Transform.scale", scale))))
		}
		want := *p.d.World.Matrix(slots[1])
		for _, parent := range []scene.Slot{slots[0], scene.Root} {
			check(t, p.d.Do(Parent(parent)))
			got := p.d.World.Matrix(slots[1])
			if !near(got.Origin, want.Origin) || !slices.EqualFunc(got.Axes[:], want.Axes[:], near) {
				t.Fatalf("got %v, want %v", got, want)
			}
		}
	})
}
