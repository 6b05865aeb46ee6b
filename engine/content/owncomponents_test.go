package content_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"plinth/engine/component"
	"plinth/engine/content"
	"plinth/engine/scene"
)

func TestAGameReadsTheProjectsOwnLightAndNotTheBuiltInOne(t *testing.T) {
	file := func(text string) *fstest.MapFile { return &fstest.MapFile{Data: []byte(text)} }
	const head = `{"format":"plinth-scene","version":1,"entities":{`
	read, err := content.ReadScene(fstest.MapFS{
		"components/Light.json":    file(`{"fields":[{"name":"range","type":"text"},{"name":"intensity","type":"number","default":5}]}`),
		"prefabs/Lamp.prefab.json": file(head + `"000000000000000a":{"name":"L","components":{"light":{"range":"far","intensity":1}}}}}`),
		"scenes/main.scene.json": file(head + `"000000000000000b":{"name":"far","prefab":"Lamp"},
			"000000000000000c":{"name":"near","prefab":"Lamp","overrides":{"Light.range":"near"}},
			"000000000000000d":{"name":"wide","components":{"Light":{"range":"wide","intensity":1}}}}}`),
	}, "main")
	if err != nil || read.Warnings != nil || read.Scene.Len() != 3 {
		t.Fatal(read, err)
	}
	for _, e := range read.Scene.All() {
		own := component.DefinedOn(e, "Light")
		if own == nil || scene.Get[component.Light](e) != nil {
			t.Fatalf("%s has %s", e.Name, content.EncodeEntity(e))
		}
		reach, _ := own.Field("range")
		intensity, _ := own.Field("intensity")
		if reach.Text() != e.Name || intensity.Number() != 1 {
			t.Errorf("%s has the range %q and the intensity %g", e.Name, reach.Text(), intensity.Number())
		}
	}
}

func TestARenamedFieldNotesItsFormerNamesInItsFile(t *testing.T) {
	file, err := content.DecodeDefinition("Zone.json", []byte(`{"radius":"Reach","conflicts":[1],"fields":[{"name":"reach","type":"number"},{"name":"size","type":"int"}]}`))
	if err != nil {
		t.Fatal(err)
	}
	d := file.Definition
	for _, step := range [][3]string{
		{"REACH", "range", `{"name": "range", "type": "number", "was": ["reach"]}`},
		{"range", "far", `{"name": "far", "type": "number", "was": ["reach", "range"]}`},
		{"size", "reach", `{"name": "far", "type": "number", "was": ["range"]}`},
		{"far", "range", `{"name": "range", "type": "number", "was": ["far"]}`},
	} {
		d, err = d.RenameField(step[0], step[1])
		if err != nil {
			t.Fatal(err)
		}
		text := content.EncodeDefinition(&d)
		if !strings.Contains(string(text), step[2]) || !strings.Contains(string(text), `"conflicts": [1]`) || d.Radius != d.Fields[0].Name {
			t.Fatalf("after renaming %s to %s:\n%s", step[0], step[1], text)
		}
		file, err = content.DecodeDefinition("Zone.json", text)
		if err != nil {
			t.Fatal(err)
		}
		d = file.Definition
	}
	for want, names := range map[string][2]string{"has no field": {"none", "x"}, "already has": {"range", "Reach"}, "cannot name": {"range", "a b"}} {
		if _, err := d.RenameField(names[0], names[1]); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("renaming %q gives %v", names, err)
		}
	}
}
