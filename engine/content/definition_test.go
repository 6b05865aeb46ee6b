package content

import (
	"strings"
	"testing"
	"testing/fstest"

	"plinth/engine/asset"
	"plinth/engine/component"
)

func TestADefinitionThatCannotWorkIsRefusedWithItsLine(t *testing.T) {
	field := func(text string) string { return "{\"fields\":[\n{\"name\":\"a\",\"type\":\"int\"},\n" + text + "]}" }
	for text, want := range map[string]string{
		"{\n\"name\":\"TRANSFORM\"}": ":2: every entity has the built-in Transform",
		`{"name":"My door"}`:         `:1: "My door" cannot name a component`,
		`{"version":2,"fields":7}`:   ": version 2 is newer",
		`{"format":"plinth-scene"}`:  ": not a file of this kind",
		`{"color":"red"}`:            `:1: color is "red"`,
		`{"fields":{}}`:              ":1: fields is an object; expected a list of fields",
		"{\n\"radius\":\"reach\"\n}": `:2: the radius is "reach"; expected the name of a number field`,

		field(`{}`):                                                        ":3: a field needs a name",
		field(`{"name":"A","type":"int"}`):                                 ":3: there are two fields named A",
		field(`{"name":"b.c","type":"int"}`):                               `:3: "b.c" cannot name a field`,
		field(`{"name":"b","type":"float"}`):                               `:3: the field b has the type "float"; expected one of bool, int, number`,
		field(`{"name":"b","type":"choice"}`):                              ":3: the field b is a choice without choices",
		field(`{"name":"b","type":"choice","choices":["x","X"]}`):          `:3: the field b has the choice "X" twice`,
		field(`{"name":"b","type":"text","min":1}`):                        ":3: the field b is of the type text, which has no min or max",
		field(`{"name":"b","type":"int","min":2,"max":1}`):                 ":3: the field b has a min of 2, which is above its max of 1",
		field(`{"name":"b","type":"int","min":0.5}`):                       ":3: the field b is an int, so its min and max must be whole",
		field(`{"name":"b","type":"number","max":1e999}`):                  ":3: the field b has a min or max that does not lie between",
		field(`{"name":"b","type":"vec2","max":1,"default":[0,2]}`):        ":3: the default of b.y is 2; expected a number of at most 1",
		field(`{"name":"b","type":"int","list":true,"default":1}`):         ":3: the default of b is 1; expected a list",
		field(`{"name":"b","type":"entity","default":"00000000000000aa"}`): ":3: the field b cannot have a default",
	} {
		if _, err := DecodeDefinition("components/Gate.json", []byte(text)); err == nil || !strings.HasPrefix(err.Error(), "components/Gate.json"+want) {
			t.Errorf("%s gives %v, want %s", text, err, want)
		}
	}
}

func TestADefinitionKeepsItsUnknownKeys(t *testing.T) {
	file, err := DecodeDefinition("components/Gate.json", []byte("\ufeff{ // ours\r\n\"team\": [1, 2], \"fields\": [{\"ui\": {\"a\": 1}, \"type\": \"bool\", \"name\": \"open\"},],}"))
	const want = `{
  "format": "plinth-component",
  "version": 1,
  "name": "Gate",
  "team": [1,2],
  "fields": [
    {"name": "open", "type": "bool", "ui": {"a":1}}
  ]
}
`
	if got := string(EncodeDefinition(&file.Definition)); err != nil || !file.Comments || got != want {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestOfTwoDefinitionsOfOneNameTheFileThatIsNamedForItCounts(t *testing.T) {
	all := ReadDefinitions(fstest.MapFS{
		"components/Copy.json": {Data: []byte(`{"name":"GATE"}`)}, "components/Gate.json": {Data: []byte(`{}`)}, "components/notes.txt": {},
	})
	const want = "components/Copy.json: components/Gate.json already defines Gate; give one of the two another name"
	if got := strings.Join(all.Warnings(), "\n"); got != want || len(all.Types.Defined()) != 1 || all.Types.Find("gate").Name != "Gate" {
		t.Errorf("the warnings are %q", got)
	}
}

const sceneWithGates = `{
  "format": "plinth-scene",
  "version": 1,
  "assets": {
    "00000000000000aa": "assets/key.glb"
  },
  "entities": {
    "0000000000000001": {"name":"A","order":"a0","components":{
      "Transform": {},
      "Light": {},
      "Alarm": {},
      "Gate": {"gone":"00000000000000aa","Speed":2.50},
      "Zone": {}
    }},
    "0000000000000002": {"name":"B","order":"a1","components":{
      "Transform": {},
      "Gate": 7
    }}
  }
}
`

func TestAGameReadsDefinedComponentsWithTheirDefaults(t *testing.T) {
	file, err := ReadScene(fstest.MapFS{
		ScenePath("main"):      {Data: []byte(sceneWithGates)},
		DefinitionPath("Gate"): {Data: []byte(`{"fields":[{"name":"speed","type":"number"},{"name":"size","type":"vec3","default":[1,2,3]}]}`)},
	}, "main")
	if err != nil {
		t.Fatal(err)
	}
	gate := component.DefinedOn(file.Scene.Get(1), "Gate")
	speed, _ := gate.Field("speed")
	size, _ := gate.Field("size")
	if speed.Number() != 2.5 || size.Vec3()[2] != 3 {
		t.Errorf("the speed is %v, and the size %v", speed.Number(), size.Vec3())
	}
	records := RecordsOf(file.Scene.Snapshot())
	if got := EncodeScene(records.Settings, records.Entities, func(id asset.ID) string { return file.Assets[id] }); string(got) != sceneWithGates {
		t.Errorf("it is written as\n%s", got)
	}
}
