package edit_test

import (
	"bytes"
	"testing"

	"pgregory.net/rapid"

	"plinth/engine/content"
	"plinth/engine/scene"
	"plinth/project/edit"
	"plinth/project/internal/document"
	"plinth/project/internal/edittest"
	"plinth/project/internal/merge"
)

func sceneFile(t edittest.Tester, text []byte) *content.SceneFile {
	t.Helper()
	file, err := content.DecodeScene("scene", text)
	edittest.Check(t, err)
	if file.Warnings != nil {
		t.Fatalf("%v", file.Warnings)
	}
	return file
}

func playerOf(t *rapid.T, text []byte) edittest.Player {
	return edittest.Player{T: t, Doc: edit.NewDocument("main", sceneFile(t, text).Scene, edittest.Library(), edittest.Quiet), Number: edittest.Tame}
}

// smallTree has so few entities that two players often meet.
func smallTree(t *rapid.T, size int) []byte {
	p := edittest.Player{T: t, Doc: edittest.EmptyDocument(), Number: edittest.Tame}
	for i := range size {
		parent := p.Slot()
		edittest.Add(t, p.Doc, []string{"cube", "pointlight", "path"}[i%3], "", p.Vector())
		edittest.Check(t, p.Doc.Do(edit.Parent(parent)))
	}
	return p.Doc.Encode()
}

func TestRandomEditsMergeWithoutLoss(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		base := smallTree(t, rapid.SampledFrom([]int{6, 0, 3, 20}).Draw(t, "entities"))
		checkMerge(t, base, func(p edittest.Player) { p.Act(func() {}) })
	})
}

func TestRandomChangesOfTheTreeMergeWithoutLoss(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		base := smallTree(t, 7)
		for range 4 {
			checkMerge(t, base, edittest.Player.Reshape)
		}
	})
}

func checkMerge(t *rapid.T, base []byte, change func(edittest.Player)) {
	var sides [2][]byte
	for i := range sides {
		p := playerOf(t, base)
		for range 2 + p.UpTo(8) {
			change(p)
		}
		sides[i] = p.Doc.Encode()
	}
	mine, theirs := sides[0], sides[1]
	merged := func(mine, theirs []byte) ([]byte, bool) {
		text, conflicts, err := document.Scene.MergeFiles("", sceneFile(t, base), sceneFile(t, mine), sceneFile(t, theirs))
		edittest.Check(t, err)
		return text, conflicts != nil
	}
	for _, pair := range [][2][]byte{{mine, base}, {base, mine}, {mine, mine}} {
		if text, conflicted := merged(pair[0], pair[1]); conflicted || !bytes.Equal(text, mine) {
			t.Fatalf("the edits of one side give\n%s\nnot\n%s", text, mine)
		}
	}
	text, conflicted := merged(mine, theirs)
	if swapped, also := merged(theirs, mine); also != conflicted || !conflicted && !bytes.Equal(swapped, text) {
		t.Fatalf("with the sides swapped\n%s\nbecomes\n%s", text, swapped)
	}
	t.Logf("base %s\nmine %s\ntheirs %s\nmerged %s", base, mine, theirs, text)
	before, result := readStored(t, base), readStored(t, text)
	edited := map[merge.Side]stored{merge.Mine: readStored(t, mine), merge.Theirs: readStored(t, theirs)}
	if conflicted != (len(result.conflicts) > 0) {
		t.Fatalf("the conflicts that are listed are not those that are stored")
	}
	result.wantNothingElse(t, edited[merge.Mine], edited[merge.Theirs])
	d := playerOf(t, text).Doc
	for _, side := range []merge.Side{merge.Mine, merge.Theirs} {
		result.wantEdits(t, before, edited[side], string(side))
		if !conflicted {
			continue
		}
		edittest.Check(t, d.Do(edit.Resolve(d.Scene.Subtree(nil, scene.Root), side == merge.Theirs, func(int, string) bool { return true })))
		sceneFile(t, d.Encode())
		resolved := readStored(t, d.Encode())
		if len(resolved.conflicts) > 0 {
			t.Fatalf("conflicts are left after taking %s", side)
		}
		resolved.wantEdits(t, before, edited[side], string(side))
		resolved.wantShared(t, edited[merge.Mine], edited[merge.Theirs])
		edittest.Check(t, d.Undo())
		if !bytes.Equal(d.Encode(), text) {
			t.Fatalf("undo does not restore the bytes")
		}
	}
	for p := (edittest.Player{T: t, Doc: d, Number: edittest.Tame}); len(readStored(t, d.Encode()).conflicts) > 0; { // one at a time, for either side
		slot, side := p.Slot(), rapid.SampledFrom([]merge.Side{merge.Mine, merge.Theirs}).Draw(t, "side")
		for len(merge.Conflicts(d.Scene.At(slot))) == 0 {
			slot = (slot + 1) % scene.Slot(d.Scene.Slots())
		}
		slots := []scene.Slot{slot}
		if d.Scene.Len() > 20 {
			slots = d.Scene.Subtree(nil, scene.Root)
		}
		edittest.Check(t, d.Do(edit.Resolve(slots, side == merge.Theirs, func(i int, _ string) bool { return i == 0 })))
	}
	sceneFile(t, d.Encode())
	readStored(t, d.Encode()).wantShared(t, edited[merge.Mine], edited[merge.Theirs])
}
