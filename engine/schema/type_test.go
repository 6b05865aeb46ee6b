package schema

import (
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"

	"plinth/engine/asset"
	"plinth/engine/geom"
)

type Slot struct {
	Item  asset.ID
	Owner EntityID
}

// Chest has a field of every kind.
type Chest struct {
	Open    bool
	Coins   int     `range:"0,99"`
	MaxHP   float64 `range:",10" when:"wood=oak"`
	Note    string
	Wood    string `choices:"oak,pine"`
	Paint   geom.Color
	UVScale geom.Vec2 `range:"0,"`
	Key     EntityID
	Sound   asset.ID
	Lid     Slot
	Trays   []Slot
	Pockets map[string]Slot
}

var chest = Register(Chest{Coins: 5, Wood: "oak", Paint: geom.RGB(0xffffff), Trays: []Slot{{}}}, Info{})

const fullChest = `{"open":true,"coins":7,"maxHP":-0.25,"note":"ü \"q\"","wood":"pine","paint":"#01020304","uvScale":[1,2],` +
	`"key":"00000000000000aa","sound":"a","lid":{"item":"b","owner":"00000000000000aa"},` +
	`"trays":[{"item":null,"owner":"00000000000000bb"},{"item":"c","owner":"00000000000000aa"}],` +
	`"pockets":{"a":{"item":"d","owner":"00000000000000aa"},"b":{"item":null,"owner":null}}}`

func read(t *testing.T, text string) (*Chest, []Unknown) {
	t.Helper()
	d := chest.New()
	unknown, err := chest.ReadStored(jsontext.NewDecoder(strings.NewReader(text)), d)
	if err != nil {
		t.Fatal(err)
	}
	return d.(*Chest), unknown
}

func stored(c Data, unknown []Unknown) string { return string(chest.AppendStored(nil, c, unknown, "")) }

func TestFieldsAreNamedForFilesAndLabelledForPeople(t *testing.T) {
	for goName, want := range map[string][2]string{
		"X": {"x", "X"}, "FOV": {"fov", "FOV"}, "InnerAngle": {"innerAngle", "Inner angle"},
		"UVScale": {"uvScale", "UV scale"}, "MaxHP": {"maxHP", "Max HP"}, "Layer2": {"layer2", "Layer 2"}, "Light2D": {"light2d", "Light 2D"},
	} {
		if name, label := spell(goName); [2]string{name, label} != want {
			t.Errorf("%s is %q and %q, want %q", goName, name, label, want)
		}
	}
}

func TestEveryKindIsWrittenAsItWasReadAndDefaultsAreLeftOut(t *testing.T) {
	for _, text := range []string{fullChest, `{}`, `{"coins":0,"trays":[]}`, `{"maxHP":1e-7}`} {
		if got := stored(read(t, text)); got != text {
			t.Errorf("got  %s\nwant %s", got, text)
		}
	}
	if got := stored(read(t, `{"COINS": 5.0, "wood": "OAK", "maxHP": -0.0, "pockets": {}}`)); got != `{}` {
		t.Errorf("defaults are written as %s", got)
	}
}

func TestUnknownMembersSurviveAtEveryDepth(t *testing.T) {
	const slot = `{"item":null,"owner":null,"new":[1.50,{"a":null}]}`
	for _, text := range []string{
		`{"coins":1,"new":12345678901234567890}`,
		`{"lid":` + slot + `}`,
		`{"trays":[` + slot + `]}`,
		`{"trays":[{"item":"a","owner":null},` + slot + `]}`,
		`{"pockets":{"":` + slot + `,"a.":` + slot + `,"a.b":` + slot + `}}`,
	} {
		if got := stored(read(t, text)); got != text {
			t.Errorf("got  %s\nwant %s", got, text)
		}
	}
}

func TestAWrongValueIsNamedWithWhatWasExpected(t *testing.T) {
	for text, want := range map[string]string{
		`{"open":1}`:                      `Chest.open is 1; expected true or false`,
		`{"coins":1.5}`:                   `Chest.coins is 1.5; expected a whole number from 0 to 99`,
		`{"maxHP":"far"}`:                 `Chest.maxHP is "far"; expected a number of at most 10`,
		`{"maxHP":-1e999}`:                `numbers must lie between`,
		`{"wood":"elm"}`:                  `expected one of oak, pine`,
		`{"uvScale":[1,-1]}`:              `Chest.uvScale.y is -1; expected a number of at least 0`,
		`{"uvScale":[1]}`:                 `too short; expected 2 numbers`,
		`{"uvScale":[1,2,3]}`:             `too long; expected 2 numbers`,
		`{"trays":[{},7]}`:                `Chest.trays.1 is 7; expected an object`,
		`{"pockets":{"a":{"owner":"z"}}}`: `Chest.pockets.a.owner: "z" is not an entity ID`,
		`null`:                            `Chest is null; expected an object`,
	} {
		if _, err := chest.ReadStored(jsontext.NewDecoder(strings.NewReader(text)), chest.New()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %s", text, err, want)
		}
	}
}

func setTyped(d Data, path, text string) (string, error) {
	p, err := ParsePath(path)
	if err != nil {
		return "", err
	}
	v, err := p.Parse(text, nil)
	if err == nil {
		err = p.Set(d, v)
	}
	if err != nil {
		return "", err
	}
	v, err = p.Get(d)
	return string(v.AppendJSON(nil, nil)), err
}

func TestSettingAPathChangesOnlyTheClone(t *testing.T) {
	original, _ := read(t, fullChest)
	for _, c := range [][3]string{
		{"chest.OPEN", "off", "false"}, {"Chest.coins", "2*4", "8"}, {"Chest.note", "two words", `"two words"`},
		{"Chest.wood", "Oak", `"oak"`}, {"Chest.paint", "#FFF", `"#ffffff"`}, {"Chest.uvScale", "0,5 3", "[0.5,3]"},
		{"Chest.uvScale.1", "9", "9"}, {"Chest.key", "null", "null"}, {"Chest.trays.1.item", "z", `"z"`},
		{"Chest.lid", `{"item":"z"}`, `{"item":"z","owner":null}`}, {"Chest.pockets.a.item", "z", `"z"`}, {"Chest.pockets.New.item", "z", `"z"`},
	} {
		d := chest.Clone(original)
		if got, err := setTyped(d, c[0], c[1]); err != nil || got != c[2] || chest.Value(d).Equal(chest.Value(original)) {
			t.Errorf("%s = %s reads %s (%v), want %s", c[0], c[1], got, err, c[2])
		}
	}
	for _, c := range [][2]string{
		{"Chest.coins", "100"}, {"Chest.coins", "0.5"}, {"Chest.trays.2.item", "z"}, {"Chest.trays.-1", "{}"}, {"Chest.uvScale.z", "1"},
		{"Chest.lid", `{"new":1}`}, {"Chest.trays", "1 2"}, {"Chest.note", "T\xfcr"}, {"Chest.pockets.T\xfcr", "{}"},
	} {
		if got, err := setTyped(original, c[0], c[1]); err == nil {
			t.Errorf("%s = %s reads %s", c[0], c[1], got)
		}
	}
	if got := stored(original, nil); got != fullChest {
		t.Errorf("the original became %s", got)
	}
}

func TestLinksAreFoundInStructsListsAndMaps(t *testing.T) {
	c, _ := read(t, fullChest)
	var assets []asset.ID
	chest.Assets(c, func(id asset.ID) { assets = append(assets, id) })
	if !slices.Equal(assets, []asset.ID{"a", "b", "c", "d"}) {
		t.Errorf("the assets are %v", assets)
	}
	got := stored(chest.Relink(c, map[EntityID]EntityID{0xaa: 0xcc}), nil)
	if got != strings.ReplaceAll(fullChest, "00aa", "00cc") || stored(c, nil) != fullChest {
		t.Errorf("relinked: %s\noriginal: %s", got, stored(c, nil))
	}
	if chest.Relink(c, map[EntityID]EntityID{1: 2}) != Data(c) {
		t.Error("a component without such links was copied")
	}
}
