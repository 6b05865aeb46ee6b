package edit

import (
	"bytes"
	"testing"

	"pgregory.net/rapid"

	"plinth/engine/content"
	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/project/internal/document"
	"plinth/project/internal/merge"
)

func sceneFile(t tester, text []byte) *content.SceneFile {
	t.Helper()
	file, err := content.DecodeScene("scene", text)
	if check(t, err); file.Warnings != nil {
		t.Fatalf("%v", file.Warnings)
	}
	return file
}

func playerOf(t *rapid.T, text []byte) player {
	return player{t, NewDocument("main", sceneFile(t, text).Scene, library(), quiet), tame}
}

// smallTree has so few entities that two players often meet.
func smallTree(t *rapid.T, size int) []byte {
	p := player{t, emptyDocument(), tame}
	for i := range size {
		parent := p.slot()
		add(t, p.d, []string{"cube", "pointlight", "path"}[i%3], "", p.vector())
		check(t, p.d.Do(Parent(parent)))
	}
	return p.d.Encode()
}

// reshape moves, deletes or adds one entity.
func (p player) reshape() {
	target := p.slot()
	if slot := p.slot(); slot != scene.Root {
		p.d.Select(slot)
	}
	e, err := NewEntity("cube", "")
	check(p, err)
	switch op := p.upTo(1<<20) * 7 % 8; op {
	case 0:
		check(p, p.d.Do(Add(e, geom.Vec3{})))
		check(p, p.d.Do(Parent(target)))
	case 1, 2, 3:
		_ = p.d.Do([]Op{Delete(), Ungroup(), move(1, 0, 0)}[op-1])
	default:
		_ = p.d.Do(Parent(target))
	}
}

func TestRandomEditsMergeWithoutLoss(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		base := smallTree(t, rapid.SampledFrom([]int{6, 0, 3, 20}).Draw(t, "entities"))
		checkMerge(t, base, func(p player) { p.act(func() {}) })
	})
}

func TestRandomChangesOfTheTreeMergeWithoutLoss(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		base := smallTree(t, 7)
		for range 4 {
			checkMerge(t, base, player.reshape)
		}
	})
}

func checkMerge(t *rapid.T, base []byte, edit func(player)) {
	var sides [2][]byte
	for i := range sides {
		p := playerOf(t, base)
		for range 2 + p.upTo(8) {
			edit(p)
		}
		sides[i] = p.d.Encode()
	}
	mine, theirs := sides[0], sides[1]
	merged := func(mine, theirs []byte) ([]byte, bool) {
		text, conflicts, err := document.Scene.MergeFiles("", sceneFile(t, base), sceneFile(t, mine), sceneFile(t, theirs))
		check(t, err)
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
	d := playerOf(t, text).d
	for _, side := range []merge.Side{merge.Mine, merge.Theirs} {
		if result.wantEdits(t, before, edited[side], string(side)); !conflicted {
			continue
		}
		check(t, d.Do(Resolve(d.Scene.Subtree(nil, scene.Root), side == merge.Theirs, func(int, string) bool { return true })))
		sceneFile(t, d.Encode())
		resolved := readStored(t, d.Encode())
		if len(resolved.conflicts) > 0 {
			t.Fatalf("conflicts are left after taking %s", side)
		}
		resolved.wantEdits(t, before, edited[side], string(side))
		resolved.wantShared(t, edited[merge.Mine], edited[merge.Theirs])
		if check(t, d.Undo()); !bytes.Equal(d.Encode(), text) {
			t.Fatalf("undo does not restore the bytes")
		}
	}
	for p := (player{t, d, tame}); len(readStored(t, d.Encode()).conflicts) > 0; { // one at a time, for either side
		slot, side := p.slot(), rapid.SampledFrom([]merge.Side{merge.Mine, merge.Theirs}).Draw(t, "side")
		for len(merge.Conflicts(d.Scene.At(slot))) == 0 {
			slot = (slot + 1) % scene.Slot(d.Scene.Slots())
		}
		slots := []scene.Slot{slot}
		if d.Scene.Len() > 20 {
			slots = d.Scene.Subtree(nil, scene.Root)
		}
		check(t, d.Do(Resolve(slots, side == merge.Theirs, func(i int, _ string) bool { return i == 0 })))
	}
	sceneFile(t, d.Encode())
	readStored(t, d.Encode()).wantShared(t, edited[merge.Mine], edited[merge.Theirs])
}
