package content

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

// Tiles is a component with a map, which no built-in one has.
type Tiles struct{ Cells map[string]int }

var _ = schema.Register(Tiles{}, schema.Info{})

// cave has a key from the future at every level.
const cave = `{
  "format": "plinth-scene",
  "version": 1,
  "assets": {
    "0123456789abcdef": "assets/wall.glb",
    "fedcba9876543210": "assets/drip.ogg"
  },
  "future": {"a":[1,2.50]},
  "settings": {
    "Mist": {"density":0.1}
  },
  "entities": {
    "00000000000000aa": {"name":"Tür","order":"a0","visible":false,"future":1,"components":{
      "Transform": {"position":[0.1,0,-2],"future":2},
      "Model": {"asset":"0123456789abcdef"},
      "Sound": {"clip":"fedcba9876543210"}
    }},
    "00000000000000bb": {"name":"Lamp","parent":"00000000000000aa","order":"a0","locked":true,"components":{
      "Transform": {},
      "Light": {"range":4,"future":3},
      "Tiles": {"cells":{
        "0,0":1,
        "0,1":2}}
    }}
  }
}
`

func decode(t *testing.T, text string) *SceneFile {
	t.Helper()
	file, err := DecodeScene("cave", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func encode(file *SceneFile, entities ...*scene.Entity) string {
	if entities == nil {
		entities = []*scene.Entity{file.Scene.Get(0xbb), file.Scene.Get(0xaa)}
	}
	return string(EncodeScene(file.Scene.At(scene.Root), entities, func(id asset.ID) string { return file.Assets[id] }))
}

func TestASceneSavesTheSameBytesHoweverItWasStored(t *testing.T) {
	for name, text := range map[string]string{
		"as saved":    cave,
		"one line":    strings.ReplaceAll(cave, "\n", ""),
		"re-indented": strings.NewReplacer(`,"`, ",\n\t\"", `":`, `" : `).Replace(cave),
		"escaped":     strings.NewReplacer("ü", `\u00fc`, "Light", `L\u0069ght`, "s/", `s\/`).Replace(cave),
		"reordered":   strings.NewReplacer(`"future":1,`, "", "\"}\n    }}", `"}},"future":1}`).Replace(cave),
	} {
		file := decode(t, text)
		if got := encode(file); got != cave || !file.Scene.Get(0xaa).Equal(decode(t, cave).Scene.Get(0xaa)) {
			t.Errorf("%s: the records differ, or it saves as\n%s", name, got)
		}
	}
}

func TestDefaultsAreFilledIn(t *testing.T) {
	lamp := decode(t, cave).Scene.Get(0xbb)
	if light := scene.Get[component.Light](lamp); light.Intensity != 1 || light.Range != 4 || lamp.Transform.Scale[1] != 1 || lamp.Hidden {
		t.Errorf("got %+v with %+v", lamp, light)
	}
}

func TestChangingOneFieldChangesOneLine(t *testing.T) {
	file := decode(t, cave)
	for path, text := range map[string]string{"Transform.position.y": "3", "Light.range": "10", "Light.color": "#ff0000", "Tiles.cells.0,0": "7"} {
		p, _ := schema.ParsePath(path)
		v, _ := p.Parse(text, nil)
		lamp := file.Scene.Get(0xbb).Copy()
		data := p.Type.Clone(lamp.Component(p.Type))
		if err := p.Set(data, v); err != nil {
			t.Fatal(err)
		}
		lamp.Set(p.Type, data)
		old, lines := strings.Split(cave, "\n"), strings.Split(encode(file, file.Scene.Get(0xaa), lamp), "\n")
		if changed := slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return slices.Contains(old, line) }); len(changed) != 1 || len(lines) != len(old) {
			t.Errorf("%s changes %q", path, changed)
		}
	}
}

func TestAnErrorNamesTheFileTheLineAndTheCause(t *testing.T) {
	for _, c := range [][3]string{
		{`"range":4`, `"range":"far"`, `cave:20: Light.range is "far"; expected a number`},
		{`"0,1":2`, `"0,1":2.5`, `cave:23: Tiles.cells.0,1 is 2.5`},
		{`[0.1,0,-2]`, `[0.1,0]`, `cave:14: Transform.position is too short`},
		{`[0.1,0,-2]`, `[1e99,0,0]`, `cave:14: Transform.position.x is 1e+99`},
		{`[0.1,0,-2]`, `[NaN,0,0]`, `cave:14: not valid JSON`},
		{`"locked":true`, `"locked":"yes"`, `cave:18: locked is "yes"; expected true or false`},
		{`"name":"Lamp"`, `"name":7`, `cave:18: name is 7; expected text`},
		{`"order":"a0","locked"`, `"order":"1","locked"`, `cave:18: order is "1"`},
		{`"00000000000000bb"`, `"00000000000000aa"`, `cave:18: duplicate key`},
		{`"00000000000000bb"`, `"lamp"`, `cave:18: "lamp" is not an entity ID`},
		{`"00000000000000bb"`, `"ffffffffffffffff"`, `cave:18: "ffffffffffffffff" is not an entity ID`},
		{`"Transform": {},`, `"light": {},`, `cave:20: duplicate component Light`},
		{`"Transform": {},`, `"Transform": {}, "transform": {},`, `cave:19: duplicate component Transform`},
		{`"Mist"`, `"Transform"`, `cave:10: settings cannot have a Transform`},
		{`"future":3`, `"future":3,"future":4`, `cave:20: duplicate key "future"`},
		{`"0,1":2`, `"0,0":2`, `cave:23: duplicate key "0,0"`},
		{`{"density":0.1}`, `{"a":[{"b":1,"b":2}]}`, `cave:10: duplicate key "b"`},
		{`"range":4`, `"range":4,"Range":5`, `cave:20: Light has range twice`},
		{`      "Light"`, "<<<<<<< HEAD\r\n\"Light\"", `cave:20: git left a merge conflict here (<<<<<<< HEAD)`},
		{`"version": 1`, `"version": 99, "entities": 7`, `cave: version 99 is newer`},
		{`plinth-scene`, `plinth-project`, `cave: not a file of this kind`},
		{"  }\n}\n", "", `cave:25: the file ends too soon`},
		{"  }\n}\n", "  }\n}\n{}", `cave:27: there is more text`},
		{cave, "", `cave: the file is empty`},
		{cave, "version https://git-lfs.github.com/spec/v1\n", "git lfs pull"},
	} {
		if _, err := DecodeScene("cave", []byte(strings.Replace(cave, c[0], c[1], 1))); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s gives %v, want %s", c[1], err, c[2])
		}
		commented := strings.Replace(strings.Replace(cave, c[0], c[1], 1), "{\n", "{ // the \"cave\n", 1)
		if _, err := DecodeRecords("cave", []byte(commented)); err == nil || !strings.Contains(err.Error(), strings.Replace(c[2], "there is more text", "not valid JSON", 1)) {
			t.Errorf("%s after a comment gives %v, want %s", c[1], err, c[2])
		}
	}
}

func TestAFileCutAnywhereIsAnError(t *testing.T) {
	for n := range len(cave) - 1 {
		if _, err := DecodeScene("cave", []byte(cave[:n])); err == nil {
			t.Errorf("the first %d bytes are a scene", n)
		}
	}
}

func TestAnEntityWhoseParentIsGoneIsKeptWithAWarning(t *testing.T) {
	file := decode(t, strings.Replace(cave, `"parent":"00000000000000aa"`, `"parent":"00000000000000cc"`, 1))
	if file.Scene.ChildCount(scene.Root) != 2 || len(file.Warnings) != 1 || !strings.Contains(file.Warnings[0], "Lamp") {
		t.Errorf("warnings: %q", file.Warnings)
	}
}

func TestAProjectKeepsItsUnknownKeys(t *testing.T) {
	const text = "{\n  \"format\": \"plinth-project\",\n  \"version\": 1,\n  \"name\": \"Tür\",\n  \"startScene\": \"cave\",\n  \"later\": {\"jump\":[\"Space\"]}\n}\n"
	p, err := ReadProject(fstest.MapFS{ProjectPath: {Data: []byte("\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"))}})
	if err != nil || p.StartScene != "cave" || string(p.Encode()) != text {
		t.Errorf("got %s (%v)", p.Encode(), err)
	}
}
