package merge

import (
	"strings"
	"testing"

	"plinth/engine/asset"
	"plinth/engine/content"
	"plinth/engine/scene"
)

func TestEditsThatDoNotMeetAreBothKept(t *testing.T) {
	for name, sides := range map[string][2]string{
		"adding to the same parent":     {`#1={"name":"N","order":"a2"}; #1<#a`, `#2={"name":"N","order":"a2"}; #2<#a`},
		"fields of one component":       {`#b components Light range=7`, `#b components Light intensity=2`},
		"a field back to its default":   {`#b components Light range=`, `#b components Light intensity=2`},
		"fields of an unknown one":      {`#b components Foreign x=2; #b components Foreign y p=2`, `#b components Foreign y q=; #b components Foreign z=[1]`},
		"unknown fields of a known one": {`#b components Light haze=1`, `#b components Light glow=2`},
		"entries of a map":              {`#c components Ground tiles 0/0=; #c components Ground tiles 1/0 kind=3`, `#c components Ground tiles 0/1 kind=4`},
		"fields of one entry":           {`#c components Ground tiles 0/0 kind=3`, `#c components Ground tiles 0/0 height=4`},
		"fields of a nested struct":     {`#c components Ground wind speed=3`, `#c components Ground wind angle=4`},
		"attaching the same component":  {`#d components Light range=3`, `#d components Light intensity=4`},
		"rename and move":               {`#d name="Door"`, `#d components Transform position=[1,2,3]`},
		"rename and reparent":           {`#d name="Door"`, `#d<#a; #d order="a7"; #d components Transform position=[1,2,3]`},
		"position and rotation":         {`#d components Transform rotation=[0,90,0]`, `#d components Transform position=[1,2,3]`},
		"the same edit":                 {`#d name="Door"; #d<#a; #e=; #d locked=true`, `#d name="Door"; #d<#a; #e=; #d visible=false`},
		"a chain of new parents":        {`#d<#e`, `#c<#d`},
		"a deletion and a new sibling":  {`#b=`, `#1={"name":"N","order":"a2"}; #1<#a`},
		"a subtree and a part of it":    {`#a=; #b=; #f=`, `#b=`},
		"ungrouping and a child's edit": {`#a=; #b parent=; #f parent=`, `#b name="Lamp"`},
		"fields of the settings":        {`settings Fog start=1`, `settings Fog density=2; settings Light range=3`},
		"unknown keys of the file":      {`author="Ann"; name="x"`, `tool version=2`},
		"unknown keys of an entity":     {`#d tag="x"; #d conflicts="another program's"`, `#d layer=2`},
	} {
		t.Run(name, func(t *testing.T) {
			for i := range 2 {
				result, conflicts := merged(t, version(t, ""), version(t, sides[i]), version(t, sides[1-i]))
				wantScene(t, "merged", result.Scene, sides[0]+"; "+sides[1])
				if conflicts != "" {
					t.Error(conflicts)
				}
			}
		})
	}
}

func TestSomeEditsThatMeetAreNoConflict(t *testing.T) {
	for name, c := range map[string]struct{ base, mine, theirs, want string }{
		"two orders":                  {"", `#d order="a7"`, `#d order="a8"`, `#d order="a7"`},
		"an order and another parent": {"", `#d order="a7"`, `#d<#a; #d order="a8"`, `#d<#a; #d order="a8"`},
		"an order and a deletion":     {"", `#d order="a7"`, `#d=`, `#d=`},
		"the file's last unknown key": {`author="Ann"`, "", `author="Ann"; tool=2`, `tool=2`},
	} {
		t.Run(name, func(t *testing.T) {
			for _, sides := range [][2]string{{c.mine, c.theirs}, {c.theirs, c.mine}} {
				result, conflicts := merged(t, version(t, c.base), version(t, sides[0]), version(t, sides[1]))
				wantScene(t, "merged", result.Scene, c.want)
				if conflicts != "" {
					t.Error(conflicts)
				}
			}
		})
	}
}

func TestAFormatterMakesNoEdit(t *testing.T) {
	base := changed(t, baseText, `#d tags=[1,{"a":"é","b":2}]`)
	respelt := strings.Replace(base, `[1,{"a":"é","b":2}]`, `[1.0,{"b":2e0,"a":"\u00e9"}]`, 1)
	result, conflicts := merged(t, read(t, base), read(t, respelt), version(t, `#d tags=[]`))
	wantScene(t, "merged", result.Scene, `#d tags=[]`)
	if conflicts != "" {
		t.Error(conflicts)
	}
}

func TestAConflictHoldsBothSides(t *testing.T) {
	const (
		deleteA    = `#a=; #b=; #f=`
		iDeleted   = "conflict: mine is deleted; theirs is kept, with changes in or below it"
		theyDelete = "conflict: mine is kept, with changes in or below it; theirs is deleted"
	)
	// Choosing a side gives that side's scene, with the edits in asMine or asTheirs.
	for name, c := range map[string]struct{ mine, theirs, listed, asMine, asTheirs string }{
		"one field two ways": {
			mine: `#b components Light range=7; #b locked=true`, theirs: `#b components Light range=; #b visible=false`,
			listed: `A/B: conflict in Light.range: mine is 7; theirs is 10`, asMine: `#b visible=false`, asTheirs: `#b locked=true`,
		},
		"two names": {mine: `#d name="x\ny"`, theirs: `#d name="扉"`, listed: `"x\ny": conflict in name: mine is "x\ny"; theirs is "扉"`},
		"two axes of a vector": {
			mine: `#d components Transform position=[1,0,0]`, theirs: `#d components Transform position=[0,2,0]`,
			listed: `D: conflict in Transform.position: mine is [1,0,0]; theirs is [0,2,0]`,
		},
		"a link and none": {mine: `#c components Ground key="#b"`, theirs: `#c components Ground key=`, listed: `C: conflict in Ground.key: mine is "A/B"; theirs is null`},
		"a field of an unknown component": {
			mine: `#b components Foreign y p=2`, theirs: `#b components Foreign y p=`, listed: `A/B: conflict in Foreign.y.p: mine is 2; theirs is removed`,
		},
		"an entry removed and edited": {
			mine: `#c components Ground tiles 0/0=`, theirs: `#c components Ground tiles 0/0 height=3`,
			listed: `C: conflict in Ground.tiles.0/0: mine is removed; theirs is {"kind":1,"height":3}`,
		},
		"detach and edit": {
			mine: `#b components Light=`, theirs: `#b components Light range=7`,
			listed: `A/B: conflict in Light: mine is removed; theirs is {"range":7}`,
		},
		"settings and keys of the file": {
			mine: `settings Light range=1; name="x"`, theirs: `settings Light range=2; name="y"`,
			listed: "(scene): conflict in file.name: mine is \"x\"; theirs is \"y\"\n(scene): conflict in Light.range: mine is 1; theirs is 2",
		},
		"one entity added by both": {
			mine: `#1={"name":"N","order":"a5"}`, theirs: `#1={"name":"N","order":"a5"}; #1 components Transform position=[5,0,0]`,
			listed: `N: conflict in Transform.position: mine is [0,0,0]; theirs is [5,0,0]`,
		},
		"an edit under my deletion":      {mine: deleteA, theirs: `#b name="Lamp"`, listed: "A: " + iDeleted},
		"an edit under their deletion":   {mine: `#b name="Lamp"`, theirs: deleteA, listed: "A: " + theyDelete},
		"a new child under my deletion":  {mine: deleteA, theirs: `#1={"name":"N","order":"a0"}; #1<#b`, listed: "A: " + iDeleted},
		"a new child under their one":    {mine: `#1={"name":"N","order":"a0"}; #1<#b`, theirs: deleteA, listed: "A: " + theyDelete},
		"an old entity under a deletion": {mine: deleteA, theirs: `#d<#b; #d order="a0"; #d components Transform scale=[2,2,2]`, listed: "A: " + iDeleted},
		"its old parent under it too":    {mine: `#d=`, theirs: `#b<#d; #a<#b`, listed: "D: " + iDeleted},
		"two parents": {
			mine: `#d<#a; #d order="a5"`, theirs: `#d<#e; #d components Transform position=[0,1,0]`,
			listed: `A/D: conflict in parent: mine is under "A", position [0,0,0]; theirs is under "E", position [0,1,0]`,
		},
		"positions in two spaces": {
			mine: `#d components Transform position=[9,0,0]`, theirs: `#d<#e; #d components Transform position=[0,1,0]`,
			listed: `D: conflict in parent: mine is at the top level, position [9,0,0]; theirs is under "E", position [0,1,0]`,
		},
		"their parent is one that I deleted": {
			mine: `#d<#a; #e=`, theirs: `#d<#e`, listed: "A/D: conflict in parent: mine is under \"A\"; theirs is under \"E\"\nE: " + iDeleted,
		},
		"their parent is one that I put below it": {
			mine: `#d<#a; #e<#d`, theirs: `#d<#e`, listed: `A/D: conflict in parent: mine is under "A"; theirs is under "A/D/E"`,
		},
		"a cycle of two": {mine: `#d<#e`, theirs: `#e<#d`, listed: `E: conflict in parent: mine is at the top level; theirs is under "E/D"`},
		"a cycle of three": {
			mine: `#c<#d; #d<#e`, theirs: `#e<#c`, listed: `E: conflict in parent: mine is at the top level; theirs is under "E/D/C"`, asTheirs: `#d<#e`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			base, mine, theirs := version(t, ""), version(t, c.mine), version(t, c.theirs)
			for side, want := range map[Side]string{Mine: c.mine + "; " + c.asMine, Theirs: c.theirs + "; " + c.asTheirs} {
				result, listed := merged(t, base, mine, theirs)
				if listed != c.listed {
					t.Errorf("got  %s\nwant %s", listed, c.listed)
				}
				swapped, _ := merged(t, base, theirs, mine)
				if warnings := append(choose(t, result.Scene, side, ""), choose(t, swapped.Scene, side.other(), "")...); warnings != nil {
					t.Error(warnings)
				}
				wantScene(t, "as "+string(side), result.Scene, want)
				wantScene(t, "swapped, as "+string(side.other()), swapped.Scene, want)
			}
		})
	}
}

func TestADeletionThatIsChosenSparesWhatAnEarlierChoicePutUnderIt(t *testing.T) {
	result, _ := merged(t, version(t, ""), version(t, `#d<#a; #e=`), version(t, `#d<#e`))
	choose(t, result.Scene, Theirs, "parent")
	choose(t, result.Scene, Mine, "deleted")
	wantScene(t, "resolved", result.Scene, `#d<#a; #e=`)
}

func TestADeletionThatIsChosenLeavesWhatHasBeenMovedAwaySince(t *testing.T) {
	text, _, err := Files(version(t, ""), version(t, `#e=`), version(t, `#d<#e`))
	must(t, err)
	s := read(t, changed(t, string(text), `#d<#c`)).Scene
	choose(t, s, Mine, "")
	wantScene(t, "resolved", s, `#d<#c; #e=`)
}

func TestAnEntityWhoseChosenParentIsGoneStaysWhereItIsInTheWorld(t *testing.T) {
	const far = `#d components Transform position=[10,0,0]`
	result, _ := merged(t, version(t, far), version(t, `#d=`), version(t, far+`; #a=; #b=; #f<#d; #f components Transform position=[0,1,0]`))
	if warnings := choose(t, result.Scene, Mine, ""); len(warnings) != 1 {
		t.Errorf("warnings: %q", warnings)
	}
	wantScene(t, "resolved", result.Scene, `#d=; #a=; #b=; #f parent=; #f components Transform position=[10,1,0]`)
}

func TestASecondMergeOverUnresolvedConflicts(t *testing.T) {
	text, _, err := Files(version(t, ""), version(t, `#d name="One"`), version(t, `#d name="Two"`))
	must(t, err)
	after := func(edits string) *content.SceneFile { return read(t, changed(t, string(text), edits)) }
	const open, asMine, asTheirs = `One: conflict in name: mine is "One"; theirs is "Two"`, `#d conflicts=`, `#d conflicts=; #d name="Two"`
	for name, c := range map[string]struct {
		base, mine, theirs *content.SceneFile
		listed             string
	}{
		"keeps mine":                  {version(t, ""), after(""), version(t, `#d locked=true`), open},
		"keeps theirs":                {version(t, ""), version(t, `#d locked=true`), after(""), open},
		"keeps one that both have":    {after(""), after(`#d locked=true`), after(`#d visible=false`), open},
		"drops one that one resolved": {after(""), after(`#d locked=true`), after(asTheirs), ""},
		"drops one resolved alike":    {after(""), after(asTheirs), after(asTheirs + `; #d locked=true`), ""},
		"asks if resolved two ways":   {after(""), after(asMine), after(asTheirs), open},
		"adds a third value":          {version(t, ""), after(""), version(t, `#d name="Three"`), open + "\n" + strings.Replace(open, "Two", "Three", 1)},
	} {
		if _, listed := merged(t, c.base, c.mine, c.theirs); listed != c.listed {
			t.Errorf("%s: got %q, want %q", name, listed, c.listed)
		}
	}
}

func TestAParentChosenTwoWaysIsAskedAgain(t *testing.T) {
	base, _ := merged(t, version(t, ""), version(t, `#d<#a`), version(t, `#d<#e`))
	if _, listed := merged(t, base, version(t, `#d<#a`), version(t, `#d<#e`)); !strings.Contains(listed, "conflict in parent") {
		t.Errorf("got %q", listed)
	}
}

func TestAnAssetKeepsThePathOfTheSideThatMovedIt(t *testing.T) {
	at := func(path string) *content.SceneFile {
		return version(t, `#d components Model asset="#9"; assets #9="`+path+`"`)
	}
	for _, sides := range [][2]string{{"old", "new"}, {"new", "old"}} {
		if result, _ := merged(t, at("old"), at(sides[0]), at(sides[1])); result.Assets[asset.ID(scene.ID(9).String())] != "new" {
			t.Errorf("%v gives %v", sides, result.Assets)
		}
	}
}

func TestADiffNamesEachEntityAndField(t *testing.T) {
	before := version(t, "")
	after := version(t, `author="Ann"; #b components Light range=; #b components Foreign=; #f=; #c components Ground key="#d"; #d<#a; #d order="a9"; #e order="a8"; `+
		`#1={"name":"a\tb","order":"a9","components":{"Transform":{"position":[1,2,3]},"Model":{"asset":"#9"},"Odd":{}}}; assets #9="assets/x.glb"`)
	const want = `~ (scene)  file.author: (none) -> "Ann"
~ A/B  Light.range: 5 -> 10
~ A/B  Foreign: {"x":1,"y":{"p":1,"q":1}} -> (none)
~ A/D  parent: null -> "A"
~ C  Ground.key: "A" -> "A/D"
~ E  order: "a3" -> "a8"
+ "a\tb"  at [1,2,3]  Model {"asset":"assets/x.glb"}  Odd
- A/F  at [0,0,0]`
	if got := strings.Join(Diff(before.Scene, after.Scene, AssetPaths(after)), "\n"); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
