package document

import (
	"slices"
	"strings"
	"testing"

	"plinth/engine/content"
)

func decode(t *testing.T, k *Kind, text string) *content.SceneFile {
	t.Helper()
	file, err := k.Decode("components/Gate.json", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func compact(text []byte) string { return strings.Join(strings.Fields(string(text)), "") }

func TestUnknownKeysOfEveryKindKeepTheirValuesAndOrder(t *testing.T) {
	const unknown = `"zebra":{"b":1,"a":[2]},"":null,"apple":"x","input/use":3`
	for k, head := range map[*Kind]string{
		Project: `"format":"plinth-project","version":1,"input":{"use":["E"]},`, Definition: ``,
		KindOf("assets/a.material"): `"format":"plinth-material","version":1,`, ImportSettings: `"format":"plinth-asset","version":1,"id":"00000000000000aa",`,
	} {
		text, err := k.Text("components/Gate.json", decode(t, k, "{"+head+unknown+"}").Scene.Snapshot(), noPaths)
		if err != nil || !strings.Contains(compact(text), unknown) {
			t.Errorf("the %s is %s (%v)", k.Noun, text, err)
		}
	}
}

func TestDefinitionsMergeByField(t *testing.T) {
	const a, b = `{"name":"a","type":"int"}`, `{"name":"b","type":"int"}`
	for name, c := range map[string]struct {
		mine, theirs, want string
		conflicts          []string
	}{
		"one adds in front, and one removes": {`{"name":"x","type":"int"},` + a + "," + b, a, `{"name":"x","type":"int"},` + a, nil},
		"one reorders, and one changes":      {b + "," + a, `{"name":"a","type":"text"},` + b, b + `,{"name":"a","type":"text"}`, nil},
		"one renames, and one changes": {
			`{"name":"c","was":["a"],"type":"int"},` + b, `{"name":"a","type":"int","max":3},` + b, `"max":3`, nil,
		},
		"one removes, and one changes": {b, `{"name":"a","type":"text"},` + b, `"type":"text"`, []string{"fields/a: conflict: mine is deleted"}},
		"both add one name":            {a + "," + b + `,{"name":"c","type":"int"}`, a + "," + b + `,{"name":"c","type":"text"}`, `{"name":"c","type":"int"}`, []string{"fields/c: conflict in value.type"}},
		"a rename takes a name that the other adds": {
			`{"name":"c","was":["a"],"type":"int"},` + b, a + "," + b + `,{"name":"c","type":"text"}`, `"was":["a"]`, []string{"fields/c: conflict in value: mine is removed"},
		},
	} {
		file := func(fields string) *content.SceneFile { return decode(t, Definition, `{"fields":[`+fields+`]}`) }
		text, conflicts, err := Definition.MergeFiles("components/Gate.json", file(a+","+b), file(c.mine), file(c.theirs))
		if err != nil || !strings.Contains(compact(text), c.want) || !slices.EqualFunc(conflicts, c.conflicts, strings.HasPrefix) {
			t.Errorf("%s: %s with %q (%v)", name, text, conflicts, err)
		}
	}
}

func TestTheKindOfALoneFileIsToldByItsPathOrElseItsHeader(t *testing.T) {
	for _, c := range []struct {
		path, text string
		want       *Kind
	}{
		{"game/project.json", "", Project}, {"game/components/Gate.json", "{}", Definition}, {"a.material.meta", "", ImportSettings},
		{"copy of Door.prefab.json", "", Prefab}, {"ours", "\ufeff// note\n" + `{"version":1,"format":"plinth-material",}`, KindOf("assets/a.material")}, {"ours", "[", Scene},
	} {
		if got := Guess(c.path, nil, []byte(c.text)); got != c.want {
			t.Errorf("%s is taken for a %s", c.path, got.Noun)
		}
	}
}
