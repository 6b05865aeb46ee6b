package logictest

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/modeler"
)

const keyed = "add empty T; add pointlight L; set Light.intensity 0; key T Light.intensity 0; key T Transform.position 0; " +
	"move 4 0 0; set Light.intensity 8; key T Light.intensity 2; key T Transform.position 2; move -4 0 0; save"

func TestATimelineRunsFromTheStartAndHoldsItsLastKeys(t *testing.T) {
	l := newLevel(t, keyed)
	l.want("play; step 30; get Transform.position.x; get Light.intensity; step 200; get Transform.position.x; tweaks; stop; get Transform.position.x", "1 2 4 0")
}

func TestAnActionRunsATimelineWhoseCuesRunActions(t *testing.T) {
	l := newLevel(t, keyed, "var n 0; select T; set Timeline.playing off", `set Timeline.cues {"a":{"time":0,"do":[`+count+`]},"b":{"time":1,"do":[`+count+`]}}`,
		rule(`"message","name":"go"`, `{"do":"timeline"}`))
	l.want("play; step 90; var n; send go; var n; step 59; var n; step; var n; step 200; send go; step 30; var n; select L; get Transform.position.x", "0 1 1 2 3 1")
	l.want("stop; select T; set Timeline.playing on; set Timeline.loop on; play; step 270; var n; select L; get Transform.position.x", "5 1")
}

func TestAPreviewChangesNothing(t *testing.T) {
	l := newLevel(t, keyed)
	before := string(l.Document().Encode())
	l.want("seek T 1; get Transform.position.x", "2")
	if unsaved := l.Workspace.Unsaved(); unsaved != nil {
		t.Errorf("%q are unsaved", unsaved)
	}
	l.want("var n 1; save; get Transform.position.x; duplicatescene copy; select L; get Transform.position.x; setscene main; get Transform.position.x", "2 0 0")
	l.want("seek T 1; play; get Transform.position.x; stop; seek T 1; move 0 1 0; get Transform.position; undo", "0 [0,1,0]")
	if after := string(l.Document().Encode()); after != before {
		t.Errorf("the scene is now\n%s", after)
	}
}

func TestRecordingMakesKeysAndLeavesTheEntity(t *testing.T) {
	l := newLevel(t, "add timeline T; add cube C; prefab P; seek T 2 --record; move 0 6 0; seek T 1 --record")
	l.want("get Transform.position.y; move 2 0 0; seek off; get Transform.position; seek T 1; get Transform.position; undo; get Transform.position", "3 [0,0,0] [2,3,0] [0,3,0]")
	l.want("seek T 1 --record; set name D; seek off; get name; get Transform.position", `"D" [0,0,0]`)
}

func TestATimelineIsExportedAsAClip(t *testing.T) {
	l, file := newLevel(t, keyed, "var keys 2; seek T 1"), filepath.Join(t.TempDir(), "out.glb")
	l.must(l.Workspace.Export(file))
	doc, err := gltf.Open(file)
	l.must(err)
	if len(doc.Animations) != 1 || len(doc.Animations[0].Channels) != 1 {
		t.Fatalf("the clips are %+v", doc.Animations)
	}
	clip := doc.Animations[0]
	times, err := modeler.ReadAccessor(doc, doc.Accessors[clip.Samplers[0].Input], nil)
	l.must(err)
	places, err := modeler.ReadAccessor(doc, doc.Accessors[clip.Samplers[0].Output], nil)
	l.must(err)
	for i, time := range times.([]float32) {
		if x := places.([][3]float32)[i][0]; math.Abs(float64(x-2*time)) > 1e-5 {
			t.Errorf("at %g s it is at %g", time, x)
		}
	}
	if node := doc.Nodes[*clip.Channels[0].Target.Node]; node.Name != "L" || node.Translation != [3]float64{} || slices.Max(times.([]float32)) != 2 {
		t.Errorf("the clip moves %+v", node)
	}
	l.holds(fmt.Sprint(doc.Scenes[0].Extras), "variables:map[keys:2]")
}

func TestAPrefabThatChangesOnDiskIsFollowedUnderAPreview(t *testing.T) {
	l := newLevel(t, "add timeline T; add cube C; prefab P; save; editprefab P; closescene; setscene main; select C; key T Transform.position 0; move 4 0 0; key T Transform.position 2; move -4 0 0; seek T 1")
	file := filepath.Join(l.Workspace.Project.Dir, "prefabs", "P.prefab.json")
	text, err := os.ReadFile(file)
	l.must(err)
	l.must(os.WriteFile(file, bytes.ReplaceAll(text, []byte("builtin:cube"), []byte("builtin:sphere")), 0o666))
	l.want("get Model.asset; get Transform.position.x", `"builtin:sphere" 2`)
}

func TestFixPassesOverAProblemWhoseFixIsACommand(t *testing.T) {
	l := newLevel(t, `add cube; rule {"on":"when","if":"unheard","do":[{"do":"hide"}]}`)
	l.fails("fix", "no such problem that has a fix")
}
