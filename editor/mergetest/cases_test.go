package mergetest

import (
	"strings"
	"testing"
)

const (
	lamp     = "add empty R; addchild pointlight L; move 5 0 0; select R; "
	lampP    = lamp + "prefab P; "
	nested   = lampP + "group G; prefab Q; "
	gate     = "define Gate; definefield Gate open bool; definefield Gate speed number default 1.5; "
	strip    = "tile 1 0; tile 5 0; tile 14 0"
	flatLand = "add terrain; set Terrain.size 128; set Terrain.height 0; "
)

func TestEditsThatBothHoldMergeCleanly(t *testing.T) {
	empty := emptyProject(t)
	for name, c := range map[string]struct{ base, one, other, query, want string }{
		"attaching a defined component": {
			gate + "add cube C", "select C; attach Gate; set Gate.open true", "select C; attach Gate; set Gate.speed 4",
			"select C; get Gate", `{"open":true,"speed":4}`,
		},
		"attaching it to a part": {
			gate + lampP, "select L; attach Gate; set Gate.open true", "select L; attach Gate; set Gate.speed 4",
			"select L; get Gate", `{"open":true,"speed":4}`,
		},
		"a rule each": {
			"var n 0; add cube C; attach Rules", `select C; rule {"on":"start","do":[{"do":"add","variable":"n","value":"1"}]}`,
			`select C; rule {"on":"start","do":[{"do":"add","variable":"n","value":"10"}]}`, "play; step; var n", "11",
		},
		"a first rule each": {
			"var n 0; add cube C", `select C; rule {"on":"start","do":[{"do":"add","variable":"n","value":"1"}]}`,
			`select C; rule {"on":"start","do":[{"do":"add","variable":"n","value":"10"}]}`, "play; step; var n", "11",
		},
		"a key each": {
			"add cube C; key C Transform.position 0", "select C; move 2 0 0; key C Transform.position 1; move -2 0 0",
			"select C; move 4 0 0; key C Transform.position 2; move -4 0 0", "select C; play; step 90; get Transform.position", "[3,0,0]",
		},
		"a variable each": {"add cube C", "var keys 3", "var name Ada", "vars", `keys 3 name "Ada"`},
		"cells of one strip": {
			"add tilemap T; painttiles A1 5 0", "select T; painttiles B1 1 0; erasetiles 5 0", "select T; painttiles C1 14 0",
			"select T; " + strip, `"B1" null "C1"`,
		},
		"the first cells of a strip": {
			"add tilemap T", "select T; painttiles B1 1 0", "select T; painttiles C1 14 0", "select T; " + strip, `"B1" null "C1"`,
		},
		"emptying a strip": {
			"add tilemap T; painttiles A1 5 0", "select T; erasetiles 5 0", "select T; painttiles C1 14 0", "select T; " + strip, `null null "C1"`,
		},
		"cells of an instance": {
			"add tilemap T; painttiles A1 5 0; prefab P", "select T; painttiles B1 1 0; erasetiles 5 0", "select T; painttiles C1 14 0",
			"select T; " + strip, `"B1" null "C1"`,
		},
		"strokes in one chunk": {
			flatLand, "select Terrain; sculpt raise 8 0 8 --radius 3 --hardness 1", "select Terrain; sculpt lower 24 0 24 --radius 3 --hardness 1",
			"stats", `"min":[-64,-1,-64],"max":[64,1,64]`,
		},
		"two faces of a solid that meet": {
			"solid 0 0 2 0 2 2 0 2", "select Solid; face 1 9 1 0 -1 0; move 0 1 0", "select Solid; face 9 0.5 1 -1 0 0; move 1 0 0", "select Solid; volume", `{"volume":12,"closed":true}`,
		},
		"two faces of an instance": {
			"solid 0 0 2 0 2 2 0 2; prefab P", "select Solid; face 1 9 1 0 -1 0; move 0 1 0", "select Solid; face 9 0.5 1 -1 0 0; move 1 0 0", "select Solid; volume", `{"volume":12,"closed":true}`,
		},
		"two faces of a shape": {
			"shape box 0 0 0 2 1 2", "select Box; face 1 9 1 0 -1 0; move 0 1 0", "select Box; face 9 0.5 1 -1 0 0; move 1 0 0", "select Box; volume", `{"volume":12,"closed":true}`,
		},
		"insetting two faces": {
			"solid 0 0 2 0 2 2 0 2", "select Solid; face 1 9 1 0 -1 0; inset 0.5; extrude 1", "select Solid; face 1 -9 1 0 1 0; inset 0.5; extrude 2", "select Solid; volume", `{"volume":7,"closed":true}`,
		},
		"aligning two faces": {
			"solid 0 0 2 0 2 2 0 2", "select Solid; surface turn 30 top", "select Solid; surface turn 45 left", "select Solid; get Solid.surfaces.top.turn; get Solid.surfaces.left.turn", "30 45",
		},
		"two walls of a room, with a door each": {
			"room 0 0 4 0 4 4 0 4", "select Room; edge 4 0 2; move 1 0 0; opening door 0 2", "select Room; edge 2 0 4; move 0 0 1; opening door 2 0",
			"select Room; volume", `{"volume":29.75,"closed":true}`,
		},
		"two cutters of one floor": {
			"shape box 0 0 0 4 1 4; set name F", "shape box 0 0 0 1 1 1; carve F", "shape box 2 0 2 4 1 3; carve F", "select F; volume", `{"volume":13,"closed":true}`,
		},
		"painting two layers": {
			flatLand, "select Terrain; sculpt paint 8 0 8 --radius 3 --layer 1", "select Terrain; sculpt paint 24 0 24 --radius 3 --layer 2",
			"select Terrain; get Terrain.paint", `{"2@128:2,2":*"3@128:2,2":`,
		},
		"unpacking, and adding below a part": {
			lampP, "select R; unpack", "select L; addchild cube K", "list; stats", `R R/L R/L/K *"min":[4.5,-0.5,-0.5],"max":[5.5,0.5,0.5]`,
		},
		"unpacking, and adding below a nested part": {
			nested, "select G; unpack", "select L; addchild cube K", "list K; stats", `G/R/L/K *"min":[4.5,-0.5,-0.5]`,
		},
		"unpacking, and overriding": {
			lampP, "select R; unpack; select L; set Light.intensity 3", "select L; set Light.range 7; attach Spin; set name M",
			"select M; get Light.range; get Light.intensity; get components", `7 3 ["Transform","Light","Spin"]`,
		},
		"unpacking, and overriding a nested part": {
			nested, "select G; unpack", "select L; set Light.range 7", "select G/R; overrides", `L: Light.range = 7`,
		},
		"unpacking, and deleting a part": {lampP, "select R; unpack", "select L; delete", "list; prefabs", "R P"},
		"making a prefab, and adding below a part": {
			lamp, "select R; prefab P", "select L; addchild cube K", "list K; stats", `R/L/K *"min":[4.5,-0.5,-0.5]`,
		},
		"making a prefab, and deleting a part": {lamp, "select R; prefab P", "select L; delete", "list; prefabs", "R P"},
		"making a prefab, and detaching": {
			lamp + "attach Spin", "select R; prefab P", "select R; detach Spin", "select R; get components", `["Transform"]`,
		},
		"applying a child, and deleting it":     {lampP + "addchild cube K", "select R; apply", "select K; delete", "prefabs; list; scenes", "P R R/L main"},
		"applying a child, and adding below it": {lampP + "addchild cube K", "select R; apply", "select K; addchild cube J", "list J", "R/K/J"},
		"applying a child on both sides":        {lampP + "addchild cube K", "select R; apply", "select R; apply; add empty E", "list", "R R/L R/K E"},
		"unpacking and making a prefab of a part, and deleting below that": {
			lamp + "select L; addchild cube M; select R; prefab P", "select R; unpack; select L; prefab Q", "select M; delete", "list; prefabs", "R R/L P Q",
		},
		"making a variant, and overriding": {
			lampP, "select R; prefab V", "select L; set Light.range 7; addchild cube K", "select L; get Light.range; list K", "7 R/L/K",
		},
		"replacing by a duplicate, and overriding": {
			lampP + "editprefab P; duplicatescene D", "select R; replace D", "select L; set Light.range 7", "select L; get Light.range; select R; get prefab", `7 "D"`,
		},
		"renaming, and placing": {
			"add cube A; prefab Crate; editprefab Crate; duplicatescene Ball", "editprefab Crate; renamescene Box", "place Crate B", "select B; get prefab", `"Box"`,
		},
		"another root, and placing": {
			"add cube C; scale 4 1 1; prefab P; delete", "editprefab P; select C; group G", "place P", "stats", `"min":[-2,-0.5,-0.5],"max":[2,0.5,0.5]`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			base := empty.after(t, c.base)
			sides := [2]tree{base.after(t, c.one), base.after(t, c.other)}
			for i := range sides {
				result, conflicts := merged(t, base, sides[i], sides[1-i])
				if problems := result.problems(t); conflicts != nil || len(problems) > len(base.problems(t)) {
					t.Errorf("conflicts: %q\nproblems: %q", conflicts, problems)
				}
				wantAnswer(t, result, c.query, c.want)
			}
		})
	}
}

// wantAnswer looks for the pieces of want that lie between stars, in turn.
func wantAnswer(t *testing.T, files tree, query, want string) {
	t.Helper()
	got := files.answer(t, query)
	rest := got
	for piece := range strings.SplitSeq(want, "*") {
		var found bool
		_, rest, found = strings.Cut(rest, piece)
		if !found {
			t.Errorf("%s\n got %s\nwant %s", query, got, want)
			return
		}
	}
}

func TestEachChoiceInAConflictGivesThatSide(t *testing.T) {
	empty := emptyProject(t)
	for name, c := range map[string]struct{ base, one, other, query, asOne, asOther string }{
		"one cell": {
			"add tilemap T", "select T; painttiles B1 1 0; painttiles B1 5 0", "select T; painttiles C1 14 0; painttiles C1 5 0",
			"select T; " + strip, `"B1" "B1" "C1"`, `"B1" "C1" "C1"`,
		},
		"one field of a defined component": {
			gate + "add cube C", "select C; attach Gate; set Gate.speed 2; set Gate.open true", "select C; attach Gate; set Gate.speed 4",
			"select C; get Gate", `{"open":true,"speed":2}`, `{"open":true,"speed":4}`,
		},
		"one field, unpacked and overridden": {
			lampP, "select R; unpack; select L; set Light.range 3", "select L; set Light.range 7", "select L; get Light.range", "3", "7",
		},
		"a part deleted after unpacking, and a child of it": {
			lampP, "select R; unpack; select L; delete", "select L; addchild cube K", "list; prefabs", "R P", "R R/L R/L/K P",
		},
		"a part edited after unpacking, and deleted": {
			lampP, "select R; unpack; select L; move 1 0 0", "select L; delete", "list; prefabs", "R R/L P", "R P",
		},
		"a part that one of two unpackers deleted": {
			lampP, "select R; unpack; select L; delete", "select R; unpack", "list; prefabs", "R P", "R R/L P",
		},
		"a component that one of two unpackers detached": {
			lampP, "select R; unpack; select L; detach Light", "select R; unpack", "select L; get components", `["Transform"]`, `["Transform","Light"]`,
		},
		"a child applied, and its instance unpacked": {
			lampP + "addchild cube K", "select R; unpack", "select R; apply", "list; prefabs", "R R/L R/K P", "R R/L P",
		},
		"a move, and a turned parent": {
			"add cube A; add empty B; rotate 0 90 0", "select A; move 5 0 0", "select A; parent B", "stats", `"min":[4.5,-0.5,-0.5]`, `"min":[-0.5,-0.5,-0.5]`,
		},
		"a child put under two parts": {
			lamp + "addchild empty M; move 0 3 0; select R; prefab P; addchild cube K", "select K; parent L", "select K; parent M",
			"list K; stats", `R/L/K *"min":[-0.5,-0.5,-0.5]`, `R/M/K *"min":[-0.5,-0.5,-0.5]`,
		},
		"two prefabs of the same entities": {
			"add cube A; add sphere B", "select A B; prefab X", "select A B; prefab Y", "list; scenes", "X X/A X/B main", "Y Y/A Y/B main",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			base := empty.after(t, c.base)
			sides, wants := [2]tree{base.after(t, c.one), base.after(t, c.other)}, [2]string{c.asOne, c.asOther}
			for i := range sides {
				result, _ := merged(t, base, sides[i], sides[1-i])
				wantAnswer(t, result, "resolve mine --all; "+c.query, wants[i])
				wantAnswer(t, result, "resolve theirs --all; "+c.query, wants[1-i])
			}
		})
	}
}

func TestOnePrefabMadeWithAndWithoutAPartIsAConflict(t *testing.T) {
	base := emptyProject(t).after(t, lamp)
	result, _ := merged(t, base, base.after(t, "select L; delete; select R; prefab P"), base.after(t, "select R; prefab P"))
	wantAnswer(t, result, "editprefab P; resolve mine --all; list; scenes", "R main")
	wantAnswer(t, result, "editprefab P; resolve theirs --all; list; scenes", "R R/L main")
}

func TestTwoPrefabsOfOneNameAreAConflictWithBothKept(t *testing.T) {
	base := emptyProject(t)
	result, conflicts := merged(t, base, base.after(t, "add cube A; prefab Door"), base.after(t, "add sphere B; prefab Door"))
	if len(conflicts) != 2 || !strings.Contains(conflicts[0], "two prefabs of this name") {
		t.Fatalf("conflicts: %q", conflicts)
	}
	wantAnswer(t, result, "editprefab Door; list", "A B")
	for side, c := range map[string]struct{ shape, other string }{"mine": {"cube", "B"}, "theirs": {"sphere", "A"}} {
		resolved := result.after(t, "editprefab Door; select B; resolve "+side)
		wantAnswer(t, resolved, "editprefab Door; stats; selectall; get Model.asset", `"entities":1,*builtin:`+c.shape)
		problems := resolved.problems(t)
		if len(problems) != 1 || !strings.Contains(problems[0], ": "+c.other+": was made from an entity that the prefab Door does not have") {
			t.Errorf("as %s: %q", side, problems)
		}
		if left := resolved.after(t, "select "+c.other+"; replace Door").problems(t); left != nil {
			t.Errorf("once it is replaced: %q", left)
		}
	}
}
