package edit_test

import (
	"bytes"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"plinth/engine/content"
	"plinth/engine/geom"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/project/edit"
	"plinth/project/internal/edittest"
	"plinth/project/internal/store"
)

func TestUndoAndRedoRestoreTheBytes(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		p := edittest.NewPlayer(t, rapid.OneOf(edittest.Tame, edittest.Wild))
		d := p.Doc
		m := edit.Managed{d}
		m.Bind(store.Alone(m.Stored().Path(), d.Scene, m, edittest.Quiet), edit.Unowned{}) // so that this counts as saved
		states := [][]byte{d.Encode()}                                                     // after each step
		for range edittest.Actions {
			_, before := d.History()
			undone := len(states) - 1 - before
			p.Act(func() {})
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
		p := edittest.NewPlayer(t, edittest.Wild)
		for range edittest.Actions {
			p.Act(func() {})
			if b := renderable.Of(p.Doc.World).Bounds(); !b.Empty() && b.Size().Len()*0 != 0 {
				t.Fatalf("the bounds are %v", b)
			}
			if hit, ok := renderable.Of(p.Doc.World).Raycast(geom.Ray{Origin: geom.Vec3{0, 9, 0}, Dir: geom.Vec3{0, -1, 0}}, 1e300, edittest.Anything); ok && hit.Point.Dot(hit.Normal)*0 != 0 {
				t.Fatalf("the hit is %v", hit)
			}
		}
		s, saved := p.Doc.Scene, p.Doc.Encode()
		file, err := content.DecodeScene("saved", saved)
		edittest.Check(t, err)
		loaded := file.Scene
		if file.Warnings != nil || !slices.EqualFunc(s.Subtree(nil, scene.Root), loaded.Subtree(nil, scene.Root),
			func(a, b scene.Slot) bool { return s.At(a).Equal(loaded.At(b)) }) {
			t.Fatalf("the loaded scene differs: %v", file.Warnings)
		}
		if !bytes.Equal(edit.NewDocument("again", loaded, edittest.Library(), edittest.Quiet).Encode(), saved) {
			t.Fatalf("saving again gives other bytes")
		}
	})
}

func TestTheTreeAndItsIndexesEqualAPlainWalk(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		p := edittest.NewPlayer(t, edittest.Tame)
		verify := func() {
			order := edittest.CheckTree(t, p.Doc.Scene)
			edittest.CheckOutline(t, p.Doc.Scene, order)
			edittest.CheckSelection(t, p.Doc, order)
		}
		for range edittest.Actions {
			open := p.Flag()
			for _, slot := range p.Slots() {
				p.Doc.Scene.Outline().SetOpen(slot, open)
			}
			p.Act(verify)
			verify()
		}
	})
}

func TestAPatchedWorldEqualsOneBuiltAfresh(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		p := edittest.NewPlayer(t, edittest.Tame)
		verify := func() { edittest.CheckWorld(t, p.Doc.World) }
		for range edittest.Actions {
			p.Act(verify)
			verify()
		}
	})
}

func TestReparentingKeepsTheWorldTransform(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		p := edittest.Player{T: t, Doc: edittest.EmptyDocument(), Number: edittest.Tame}
		size := rapid.SampledFrom([]float64{1, -1, 2, 0.5})
		var slots [2]scene.Slot
		for i := range slots {
			slots[i] = edittest.Add(t, p.Doc, "cube", "", p.Vector())
			even := size.Draw(t, "size") // an uneven parent would need shear
			scale := geom.Vec3{even, even, -even}
			if i == 1 {
				scale[0] = size.Draw(t, "width")
			}
			edittest.Check(t, p.Doc.Do(edittest.Both(p.Set("Transform.rotation", p.Vector().Mul(45)), p.Set("Transform.scale", scale))))
		}
		want := *p.Doc.World.Matrix(slots[1])
		for _, parent := range []scene.Slot{slots[0], scene.Root} {
			edittest.Check(t, p.Doc.Do(edit.Parent(parent)))
			got := p.Doc.World.Matrix(slots[1])
			if !edittest.Near(got.Origin, want.Origin) || !slices.EqualFunc(got.Axes[:], want.Axes[:], edittest.Near) {
				t.Fatalf("got %v, want %v", got, want)
			}
		}
	})
}
