package reference_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/content"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/internal/reference"
)

// gateWith is a project whose Gate has a number of that name and a list of links.
func gateWith(t *testing.T, field string, was ...string) *schema.Set {
	t.Helper()
	gate, err := component.Definition{Name: "Gate", Fields: []schema.FieldSpec{
		{Name: field, Type: "number", Was: was}, {Name: "keys", Type: "entity", List: true},
	}}.Type()
	if err != nil {
		t.Fatal(err)
	}
	return schema.NewSet(gate)
}

func record(t *testing.T, types *schema.Set, members string) *scene.Entity {
	t.Helper()
	text := `{"format":"plinth-scene","version":1,"entities":{"0000000000000001":{"name":"A",` + members + `}}}`
	file, err := content.DecodeProjectScene(types, "test", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	file.Scene.Define(types)
	return file.Scene.Get(1)
}

func wantRecord(t *testing.T, got, want *scene.Entity) {
	t.Helper()
	text := func(e *scene.Entity) string {
		return string(content.EncodeScene(nil, []*scene.Entity{e}, func(id asset.ID) string { return string(id) }))
	}
	if text(got) != text(want) {
		t.Errorf("\n got %s\nwant %s", text(got), text(want))
	}
}

func TestTheWalkFindsEachKindOfReferenceWhereverItIsStored(t *testing.T) {
	types := gateWith(t, "speed")
	e := record(t, types, `"prefab":"Torch","overrides":{"Model.asset":"00000000000000a1","name":"00000000000000ff"},
		"conflicts":[{"field":"/components/LookAt/target","mine":"00000000000000e1","theirs":"00000000000000e2"}],
		"components":{"Gate":{"keys":["00000000000000e3",null]},"Future":{"x":"00000000000000f1"},"Note":{"text":"00000000000000ff"},
		"Trigger":{"enter":[{"scene":"cave"},{"field":"Gate.keys","value":"[\"Key\"]"},{"field":"Model.asset","value":"door"},{"field":"Note.text","value":"Key"}]}}`)
	var got []string
	reference.Visit(e, types, func(r reference.Ref) {
		kind := []string{"scene", "prefab", "asset", "entity", "field", "id"}[r.Kind]
		got = append(got, fmt.Sprint(kind, " ", strings.TrimLeft(r.Name, "0")))
	})
	slices.Sort(got)
	want := []string{
		"asset a1", "asset door", "entity Key", "entity e1", "entity e2", "entity e3", "field Future.x", "field Gate.keys",
		"field LookAt.target", "field Model.asset", "field Note.text", "id f1", "prefab Torch", "scene cave",
	}
	got = slices.Compact(got)
	if !slices.Equal(got, want) {
		t.Errorf("\n got %q\nwant %q", got, want)
	}
}

func TestARenamedSceneIsFollowedInActionsValuesOverridesAndConflicts(t *testing.T) {
	const text = `"prefab":"cave","overrides":{"Trigger.leave":[{"do":"scene","scene":"@@"}]},
		"conflicts":[{"field":"/components/Trigger/enter","theirs":[{"scene":"@@"}]},{"field":"/overrides/0000000000000002~1Trigger","mine":{"enter":[{"scene":"@@"}]}}],
		"components":{"Note":{"text":"cave"},"Trigger":{"enter":[{"do":"scene","scene":"@@"},{"scene":"caves"},
			{"field":"Trigger.enter.0.scene","value":"@@"},{"field":"Trigger.leave","value":"[{\"scene\":\"@@\"}]"},{"field":"Note.text","value":"cave"}]}}`
	e := record(t, nil, strings.ReplaceAll(text, "@@", "Cave"))
	wantRecord(t, reference.RenameScene(e, nil, "cave", "mine"), record(t, nil, strings.ReplaceAll(text, "@@", "mine")))
	wantRecord(t, e, record(t, nil, strings.ReplaceAll(text, "@@", "Cave")))
	if reference.RenameScene(e, nil, "hall", "mine") != e {
		t.Error("a record that does not name the scene was copied")
	}
}

func TestARenamedPrefabIsFollowed(t *testing.T) {
	const text = `"prefab":"@@","conflicts":[{"field":"/prefab","mine":"@@","theirs":"Ball"}],"components":{"Trigger":{"enter":[{"scene":"Crate"}]}}`
	e := record(t, nil, strings.ReplaceAll(text, "@@", "Crate"))
	wantRecord(t, reference.RenamePrefab(e, "Crate", "Box"), record(t, nil, strings.ReplaceAll(text, "@@", "Box")))
	if reference.RenamePrefab(e, "Torch", "Box") != e {
		t.Error("a record that does not name the prefab was copied")
	}
}

func TestARenamedFieldIsFollowedWithEitherDefinitionOrNone(t *testing.T) {
	const text = `"prefab":"P","overrides":{"Gate.@@":1,"Gate.rank":2,"0000000000000002/Gate":{"@@":2},"Spin.speed":3},
		"conflicts":[{"field":"/components/Gate/@@","mine":1,"theirs":2},{"field":"/overrides/0000000000000002~1Gate.@@","mine":1}],
		"components":{"Spin":{"speed":3},"Gate":{"@@":7,"keys":[]},"Trigger":{"enter":[{"field":"Gate.@@","value":"1"},{"field":"Gate","value":"{\"@@\":4}"}]}}`
	for name, types := range map[string]*schema.Set{"before": gateWith(t, "speed"), "after": gateWith(t, "pace", "speed"), "none": nil} {
		t.Run(name, func(t *testing.T) {
			e := record(t, types, strings.ReplaceAll(text, "@@", "speed"))
			got := reference.RenameField(e, types, "Gate", "speed", "pace")
			wantRecord(t, got, record(t, nil, strings.ReplaceAll(text, "@@", "pace")))
			if reference.RenameField(e, types, "Gate", "open", "shut") != e {
				t.Error("a record that does not name the field was copied")
			}
			plain := record(t, types, `"components":{"Gate":{"speed":7}}`)
			if reference.RenameField(plain, types, "Gate", "speed", "pace").Equal(plain) {
				t.Error("the renaming would be no edit")
			}
		})
	}
}

func TestAKeptValueMakesWayForARenamedField(t *testing.T) {
	e := record(t, nil, `"prefab":"P","overrides":{"Gate.speed":1,"Gate.pace":"kept"},"components":{"Gate":{"speed":7,"pace":"kept"}}`)
	want := record(t, nil, `"prefab":"P","overrides":{"Gate.pace":1,"Gate.speed":"kept"},"components":{"Gate":{"pace":7,"speed":"kept"}}`)
	wantRecord(t, reference.RenameField(e, nil, "Gate", "speed", "pace"), want)
}
