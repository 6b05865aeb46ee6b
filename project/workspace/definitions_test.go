package workspace

import (
	"bytes"
	"os"
	"slices"
	"strings"
	"testing"

	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/project/edit"
	"plinth/project/internal/edittest"
)

const (
	gateFile  = "components/Gate.json"
	gateSpeed = `{"name":"speed","type":"number","default":1.5,"max":10}`
	gateSound = `{"name":"sound","type":"choice","choices":["wood","iron"]}`
)

func gate(fields ...string) []byte { return []byte(`{"fields":[` + strings.Join(fields, ",") + `]}`) }

// withGate has saved a cube A whose Gate has a speed of 8 and the sound iron.
func withGate(t *testing.T) session {
	f := newSite(t, "A")
	f.put(gateFile, gate(gateSpeed, gateSound))
	s := f.launch()
	s.do("A", edit.Attach(s.Definitions.All().Types.Find("Gate")))
	s.setField("Gate.speed", "8")
	s.setField("Gate.sound", "iron")
	s.save()
	return s
}

func (s session) setField(field, text string) {
	s.t.Helper()
	p, err := s.Definitions.All().Types.ParsePath(field)
	edittest.Check(s.t, err)
	v, err := p.Parse(text, nil)
	edittest.Check(s.t, err)
	s.do("A", edit.Set(p, v))
}

func (s session) wantGate(want string) {
	s.t.Helper()
	got, t := "none", s.Current.Scene.Types().Find("Gate")
	if t != nil {
		got = string(t.Value(s.Current.Scene.At(s.Current.Scene.Named("A")[0]).Component(t)).AppendJSON(nil, nil))
	}
	if got != want {
		s.t.Errorf("the Gate is %s, want %s", got, want)
	}
}

func (s session) wantStored(want string) {
	s.t.Helper()
	if text := string(s.Current.Encode()); !strings.Contains(text, `"Gate": `+want+"\n") {
		s.t.Errorf("the scene lacks %s:\n%s", want, text)
	}
}

func (s session) changeGate(text []byte) {
	s.t.Helper()
	if text == nil {
		edittest.Check(s.t, os.Remove(s.path(gateFile)))
	} else {
		s.put(gateFile, text)
	}
	s.FollowFiles()
}

func TestAChangedDefinitionChangesNoByteAndLosesNoValue(t *testing.T) {
	for name, c := range map[string]struct {
		text  []byte
		shows string
	}{
		"missing":        {nil, "none"},
		"removed field":  {gate(gateSound), `{"sound":"iron"}`},
		"added field":    {gate(`{"name":"n","type":"int","default":2}`, gateSpeed, gateSound), `{"n":2,"speed":8,"sound":"iron"}`},
		"reordered":      {gate(gateSound, gateSpeed), `{"sound":"iron","speed":8}`},
		"other default":  {gate(`{"name":"speed","type":"number","default":8}`, gateSound), `{"speed":8,"sound":"iron"}`},
		"narrower range": {gate(`{"name":"speed","type":"number","max":5}`, gateSound), `{"speed":0,"sound":"iron"}`},
		"other type":     {gate(`{"name":"speed","type":"text"}`, `{"name":"sound","type":"entity"}`), `{"speed":"","sound":null}`},
		"list":           {gate(`{"name":"speed","type":"number","list":true}`, gateSound), `{"speed":[],"sound":"iron"}`},
		"fewer choices":  {gate(gateSpeed, `{"name":"sound","type":"choice","choices":["wood"]}`), `{"speed":8,"sound":"wood"}`},
	} {
		t.Run(name, func(t *testing.T) {
			s := withGate(t)
			s.changeGate(c.text)
			for _, each := range []session{s, s.copy().launch()} {
				each.wantGate(c.shows)
				if each.Unsaved() != nil || !bytes.Equal(each.Current.Encode(), s.read(mainFile)) {
					t.Errorf("%q are unsaved, and the scene is\n%s", each.Unsaved(), each.Current.Encode())
				}
			}
			s.changeGate(gate(gateSpeed, gateSound))
			s.wantGate(`{"speed":8,"sound":"iron"}`)
		})
	}
}

func TestAValueThatDoesNotFitGivesWayOnlyWhenItsFieldIsSet(t *testing.T) {
	s := withGate(t)
	s.changeGate(gate(`{"name":"speed","type":"number","default":2,"max":5}`, `{"name":"open","type":"bool"}`))
	s.setField("Gate.open", "true")
	s.wantStored(`{"speed":8,"sound":"iron","open":true}`)
	s.setField("Gate.speed", "2") // which it seemed to have
	s.wantStored(`{"speed":2,"sound":"iron","open":true}`)
	edittest.Check(t, s.Current.Undo())
	s.wantStored(`{"speed":8,"sound":"iron","open":true}`)
}

func TestUndoReachesBackPastAReload(t *testing.T) {
	s := withGate(t)
	s.setField("Gate.speed", "3")
	s.changeGate(nil)
	edittest.Check(t, s.Current.Undo())
	s.changeGate(gate(gateSound, gateSpeed))
	if s.Unsaved() != nil {
		t.Error("the scene is unsaved")
	}
	edittest.Check(t, s.Current.Undo())
	s.wantGate(`{"sound":"wood","speed":8}`)
	edittest.Check(t, s.Current.Redo())
	edittest.Check(t, s.Current.Redo())
	s.wantGate(`{"sound":"iron","speed":3}`)
}

func TestAComparisonMovesToTheNewTypes(t *testing.T) {
	s := withGate(t)
	edit.Managed{Document: s.Current}.CompareWith(s.copy().launch().Current.Scene)
	s.changeGate(gate(gateSound))
	if len(s.Current.Changes().List()) != 0 {
		t.Error("an entity differs")
	}
}

func TestAHalfWrittenDefinitionKeepsTheLastGoodOne(t *testing.T) {
	s := withGate(t)
	for _, text := range []string{"", `{"fields":[`} {
		s.changeGate([]byte(text))
		s.wantGate(`{"speed":8,"sound":"iron"}`)
	}
	s.wantTold("components/Gate.json:1: the file ends too soon")
	wantError(t, s.Definitions.Undefine("Gate"), "fix or delete the file first")
}

func TestAReloadWaitsForPlayToStop(t *testing.T) {
	s := withGate(t)
	edittest.Check(t, s.StartPlay(edit.Op{}))
	s.changeGate(gate(gateSpeed))
	s.wantGate(`{"speed":8,"sound":"iron"}`)
	s.setField("Gate.speed", "4")
	review, err := s.StopPlay()
	edittest.Check(t, err)
	s.FollowFiles()
	edittest.Check(t, review.Apply(review.Tweaks()))
	s.wantGate(`{"speed":4}`)
}

func TestAnOutsideEditMergesWithAnUnsavedOneByField(t *testing.T) {
	s := withGate(t)
	s.setField("Gate.speed", "3")
	s.gitPull("main", func(theirs session) { theirs.setField("Gate.sound", "wood") })
	s.FollowFiles()
	s.wantGate(`{"speed":3,"sound":"wood"}`)
}

var speedOnly = component.Definition{Name: "Gate", Fields: []schema.FieldSpec{{Name: "speed", Type: "int"}}}

func TestAnUnsavedDefinitionIsRecoveredWithTheEditsThatUseIt(t *testing.T) {
	s := newSite(t, "A").launch()
	edittest.Check(t, s.Definitions.Define(speedOnly))
	s.do("A", edit.Attach(s.Definitions.All().Types.Find("Gate")))
	s.setField("Gate.speed", "4")
	edittest.Check(t, s.store.Sync())
	again := s.copy().recover()
	again.wantGate(`{"speed":4}`)
	again.save()
	again.copy().launch().wantGate(`{"speed":4}`)
}

func TestSavingADefinitionMergesWithWhatOthersWrote(t *testing.T) {
	s := withGate(t)
	mine := s.Definitions.All().Files[gateFile].Definition
	mine.Fields = append(mine.Fields[:2:2], schema.FieldSpec{Name: "open", Type: "bool"})
	mine.Fields[0].Default = "2"
	edittest.Check(t, s.Definitions.Define(mine))
	s.put(gateFile, gate(`{"name":"speed","type":"number","default":3,"max":20}`))
	s.save()
	again := s.copy().launch()
	again.wantGate(`{"speed":8,"open":false}`)
	want := []FileConflict{{gateFile, "fields/speed.default", "conflict in fields/speed.default: mine is 2; theirs is 3", "2", "3"}}
	if got := again.FileConflicts(); !slices.Equal(got, want) {
		t.Fatalf("the conflicts are %q", got)
	}
	edittest.Check(t, again.Current.Do(ResolveFiles(true, func(FileConflict) bool { return true })))
	if speed := again.Definitions.All().Files[gateFile].Fields[0]; speed.Default != "3" || *speed.Max != 20 || again.FileConflicts() != nil {
		t.Errorf("speed is %+v", speed)
	}
	edittest.Check(t, again.Current.Undo())
	if !slices.Equal(again.FileConflicts(), want) {
		t.Error("undo does not bring the conflict back")
	}
}

func TestUndoingASavedDefinitionBringsBackItsBytes(t *testing.T) {
	s := withGate(t)
	edittest.Check(t, s.Definitions.Define(speedOnly))
	s.save()
	edittest.Check(t, s.Current.Undo())
	s.save()
	if !bytes.Equal(s.read(gateFile), gate(gateSpeed, gateSound)) {
		t.Errorf("the file is %s", s.read(gateFile))
	}
}

func TestProjectsDoNotShareDefinitions(t *testing.T) {
	withGate(t)
	if _, err := edit.NewEntity("Gate", "", newSite(t).launch().Definitions.All().Types.Defined()...); err == nil {
		t.Error("another project has a Gate")
	}
}

func TestARunningLevelHasNoPreviews(t *testing.T) {
	s := withGate(t)
	s.changeGate([]byte(`{"model":"builtin:cube"}`))
	picked := func() bool {
		return renderable.ProxiesOf(s.Current.World).Pick(geom.Ray{Origin: geom.Vec3{0, 0, 5}, Dir: geom.Vec3{0, 0, -1}}, 9, func(scene.Slot) bool { return true }) != scene.Root
	}
	if picked() {
		t.Error("an entity that has a model shows a preview")
	}
	s.do("A", edit.Detach(component.ModelType))
	if !picked() {
		t.Error("there is no preview")
	}
	edittest.Check(t, s.StartPlay(edit.Op{}))
	if picked() {
		t.Error("the running level has a preview")
	}
}
