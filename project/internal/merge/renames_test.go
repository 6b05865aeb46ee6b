package merge_test

import (
	"fmt"
	"strings"
	"testing"

	"plinth/engine/content"
	"plinth/project/internal/merge"
)

// side is a scene with an entity that has these components, an instance that has these overrides, and these notes of renames.
func side(t *testing.T, components, overrides string, renames ...string) *content.SceneFile {
	t.Helper()
	notes := ""
	for i, r := range renames {
		from, to, _ := strings.Cut(r, ">")
		renames[i] = fmt.Sprintf(`{"component":"Gate","from":%q,"to":%q}`, from, to)
		notes = `"renamed":[` + strings.Join(renames[:i+1], ",") + `],`
	}
	file, err := content.DecodeLoneScene("test", fmt.Appendf(nil, `{"format":"plinth-scene","version":1,%s"entities":{
		"000000000000000a":{"name":"A","order":"a0","components":{%s}},
		"000000000000000b":{"name":"B","order":"a1","prefab":"P","overrides":{%s}}}}`, notes, components, overrides))
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func wantCleanMerge(t *testing.T, base, mine, theirs, want *content.SceneFile) {
	t.Helper()
	got, conflicts, err := merge.Files(base, mine, theirs)
	if err != nil || conflicts != nil {
		t.Fatal(err, conflicts)
	}
	records := content.RecordsOf(want.Scene.Snapshot())
	if want := content.EncodeScene(records.Settings, records.Entities, merge.AssetPaths()); string(got) != string(want) {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestValuesThatOneSideSetFollowTheOtherSidesRename(t *testing.T) {
	base := side(t, `"Gate":{"speed":1,"open":false}`, `"Gate.speed":2`)
	renaming := side(t, `"Gate":{"pace":1,"open":true}`, `"Gate.pace":2`, "speed>pace")
	setting := side(t, `"Gate":{"speed":5,"open":false},"Trigger":{"enter":[{"do":"set","target":null,"field":"Gate.speed","value":"3","scene":""}]}`, `"Gate.speed":6`)
	want := side(t, `"Gate":{"pace":5,"open":true},"Trigger":{"enter":[{"do":"set","target":null,"field":"Gate.pace","value":"3","scene":""}]}`, `"Gate.pace":6`, "speed>pace")
	wantCleanMerge(t, base, renaming, setting, want)
	wantCleanMerge(t, base, setting, renaming, want)
}

func TestRenamesOfBothSidesMerge(t *testing.T) {
	base := side(t, `"Gate":{"a":1,"x":2}`, ``, "z>a")
	t.Run("two fields", func(t *testing.T) {
		wantCleanMerge(t, base, side(t, `"Gate":{"c":1,"x":3}`, ``, "z>a", "a>b", "b>c"), side(t, `"Gate":{"a":4,"y":2}`, ``, "z>a", "x>y"),
			side(t, `"Gate":{"c":4,"y":3}`, ``, "z>a", "a>b", "b>c", "x>y"))
	})
	t.Run("the same rename", func(t *testing.T) {
		wantCleanMerge(t, base, side(t, `"Gate":{"b":1,"x":2}`, ``, "z>a", "a>b"), side(t, `"Gate":{"b":4,"x":2}`, ``, "z>a", "a>b"),
			side(t, `"Gate":{"b":4,"x":2}`, ``, "z>a", "a>b"))
	})
	t.Run("two names for one field", func(t *testing.T) {
		wantCleanMerge(t, base, side(t, `"Gate":{"b":1,"x":2}`, ``, "z>a", "a>b"), side(t, `"Gate":{"c":4,"x":2}`, ``, "z>a", "a>c"),
			side(t, `"Gate":{"a":4,"x":2}`, ``, "z>a"))
	})
	t.Run("a new field takes the old name", func(t *testing.T) {
		wantCleanMerge(t, base, side(t, `"Gate":{"b":1,"x":2,"a":9}`, ``, "z>a", "a>b"), side(t, `"Gate":{"a":4,"x":2}`, ``, "z>a"),
			side(t, `"Gate":{"b":4,"x":2,"a":9}`, ``, "z>a", "a>b"))
	})
}

func TestAnOwnComponentWithABuiltInNameMergesAsText(t *testing.T) {
	// 1 is the built-in Light's intensity, which a save of that would leave out.
	wantCleanMerge(t, side(t, `"Light":{"intensity":2,"range":3}`, ``), side(t, `"Light":{"intensity":1,"range":3}`, ``),
		side(t, `"Light":{"intensity":2,"range":4}`, ``), side(t, `"Light":{"intensity":1,"range":4}`, ``))
}

func TestASaveThatDropsADefaultFromAHandWrittenComponentIsNoChange(t *testing.T) {
	wantCleanMerge(t, side(t, `"Light":{"intensity":1,"range":3}`, ``), side(t, `"Light":{"range":4}`, ``),
		side(t, `"Light":{"intensity":2,"range":3}`, ``), side(t, `"Light":{"intensity":2,"range":4}`, ``))
}
