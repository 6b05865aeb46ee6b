package shell

import (
	"testing"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/plugins/trigger"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

// Probe has every kind of field.
type Probe struct {
	On     bool
	Count  int
	Amount float64 `range:"0,10"`
	Note   string
	Mood   string `choices:"calm,angry"`
	Tint   geom.Color
	Size   geom.Vec2
	Target schema.EntityID
	Shape  asset.ID `asset:"model"`
	Inner  struct{ Depth float64 }
	Stops  []float64
	Tags   map[string]int
}

var _ = schema.Register(Probe{Mood: "calm", Tint: geom.RGB(0xffffff), Tags: map[string]int{"a": 1}}, schema.Info{Help: "For tests."})

const (
	components = "Inspector/components/"
	transform  = components + "Transform/"
	probe      = components + "Probe/"
)

func probing(t *testing.T) (*user, func() *Probe) {
	u := editing(t, "add cube Key", "add empty Door", "attach Probe")
	return u, func() *Probe { return scene.Get[Probe](u.entity("Door")) }
}

func TestDraggingANumberIsLiveAndOneStep(t *testing.T) {
	u := editing(t, "add cube A")
	from, before := u.at(transform+"position.y"), u.steps()
	u.pull(from, from.Add(geom.Vec2{50}))
	want(t, "after 50 points of 0.02", u.position("A"), geom.Vec3{0, 1})
	u.up(input.Left)
	want(t, "steps", u.steps(), before+1)
	for _, key := range []string{"Esc", "Ctrl+Z"} {
		u.pull(from, from.Add(geom.Vec2{50}))
		u.press(key)
		u.move(from.Add(geom.Vec2{80}))
		u.up(input.Left)
		want(t, key, u.position("A"), geom.Vec3{0, 1})
		want(t, key, u.steps(), before+1)
	}
}

func TestANumberTakesValuesArithmeticAndCompounds(t *testing.T) {
	u := editing(t, "add cube A")
	for _, c := range []struct {
		text string
		x    float64
	}{{"4", 4}, {"+=2", 6}, {"2*(3+1)", 8}, {"1,5", 1.5}, {"wer", 1.5}, {"1/0", 1.5}, {"1,000", 1.5}} {
		u.enter(transform+"position.x", c.text)
		want(t, c.text, u.position("A")[0], c.x)
	}
	wantIn(t, u.said(), "1,000")
}

func TestTabGoesFromFieldToFieldAndEscDropsWhatWasTyped(t *testing.T) {
	u := editing(t, "add cube A")
	u.atOnce(func() {
		u.click(transform + "position.x")
		u.press("1", "Tab", "2", "Tab", "3", "Shift+Tab", "9", "Esc")
	})
	want(t, "position", u.position("A"), geom.Vec3{1, 2, 3})
	want(t, "selected", u.selected(), "A")
}

func TestWhatWasTypedCountsHoweverTheFieldIsLeft(t *testing.T) {
	for name, leave := range map[string]func(*user){
		"another row":   func(u *user) { u.click(row + "B") },
		"a right click": func(u *user) { u.clickAt(u.at(row+"B"), input.Right) },
		"the viewport":  func(u *user) { u.clickAt(u.seen(3, 0, 0), input.Left) },
		"a field above": func(u *user) { u.click("Inspector/name") },
		"a menu":        func(u *user) { u.click("Menu/Edit") },
		"hiding":        func(u *user) { u.click("Inspector/hide") },
		"the wheel":     func(u *user) { u.wheel(-9) },
		"saving":        func(u *user) { u.press("Ctrl+S") },
		"closing":       func(u *user) { u.send(input.Event{Kind: input.Close}) },
	} {
		t.Run(name, func(t *testing.T) {
			u := threeCubes(t)
			u.click(row+"A", transform+"position.y")
			u.atOnce(func() { u.write("7"); leave(u) })
			want(t, "A", u.position("A"), geom.Vec3{0, 7})
			want(t, "B", u.position("B"), geom.Vec3{3})
		})
	}
}

func TestChangingOneAxisOfSeveralLeavesTheOthersAndResetTakesAll(t *testing.T) {
	u := editing(t, "add cube A", "move 1 0 5", "add cube B", "move 2 3 7", "select A B")
	both := func() [2]geom.Vec3 { return [2]geom.Vec3{u.position("A"), u.position("B")} }
	u.enter(transform+"position.x", "")
	u.enter(transform+"position.y", "4")
	want(t, "y = 4", both(), [2]geom.Vec3{{1, 4, 5}, {2, 4, 7}})
	u.enter(transform+"position.z", "+=2")
	want(t, "z += 2", both(), [2]geom.Vec3{{1, 4, 7}, {2, 4, 9}})
	u.click(transform + "position/reset")
	want(t, "reset", both(), [2]geom.Vec3{})
	want(t, "a reset button on a default", u.has(transform+"position/reset"), false)
}

func TestComponentsAreAddedCopiedPastedAndRemoved(t *testing.T) {
	u := editing(t, "add empty B", "add empty A")
	u.atOnce(func() { u.click(components + "add"); u.write("ligh"); u.press("Enter") })
	u.enter(components+"Light/range", "33")
	u.click(components+"Light/menu", components+"Light/menu/Copy component", components+"Light/menu", components+"Light/menu/Remove")
	want(t, "removed", scene.Get[component.Light](u.entity("A")), nil)
	u.click(row+"B", components+"add")
	u.write("paste")
	u.click(components + "add/list/Paste component")
	want(t, "pasted range", scene.Get[component.Light](u.entity("B")).Range, 33)
}

func TestEveryKindOfFieldCanBeEdited(t *testing.T) {
	u, p := probing(t)
	u.click(probe+"on", probe+"mood", probe+"mood/list/Angry", probe+"stops/add")
	for name, text := range map[string]string{"count": "3", "amount": "2.5", "note": "a##b", "tint": "#ff8000", "size.y": "4", "inner.depth": "5", "stops.0": "6", "tags.a": "7"} {
		u.enter(probe+name, text)
	}
	got := p()
	want(t, "fields", [...]any{got.On, got.Mood, got.Count, got.Amount, got.Note, got.Tint, got.Size, got.Inner.Depth, got.Stops[0], got.Tags["a"]},
		[...]any{true, "angry", 3, 2.5, "a##b", geom.RGB(0xff8000), geom.Vec2{0, 4}, 5.0, 6.0, 7})
	u.click(probe + "stops.0/remove")
	want(t, "stops", len(p().Stops), 0)
	u.drag(u.at(probe+"amount"), u.at(probe+"amount").Sub(geom.Vec2{900}))
	want(t, "dragged past its range", p().Amount, 0)
}

func TestADragInTheColourPickerIsOneStepAndEscCancelsIt(t *testing.T) {
	u, p := probing(t)
	u.click(probe + "tint/swatch")
	from, before := u.at(probe+"tint/swatch/picker"), u.steps()
	u.pull(from, from.Sub(geom.Vec2{30, 30}))
	want(t, "live", p().Tint != geom.RGB(0xffffff), true)
	u.press("Esc")
	u.up(input.Left)
	want(t, "cancelled", p().Tint, geom.RGB(0xffffff))
	u.drag(from, from.Sub(geom.Vec2{30, 30}))
	want(t, "steps", u.steps(), before+1)
}

func TestTheColourPickersChannelsAreTypedAndDragged(t *testing.T) {
	u, p := probing(t)
	u.click(probe + "tint/swatch")
	before := u.steps()
	u.enter(probe+"tint/swatch/G", "256/2")
	u.enter(probe+"tint/swatch/B", "-5")
	want(t, "typed", p().Tint, geom.RGB(0xff8000))
	red := u.at(probe + "tint/swatch/R")
	u.drag(red, red.Sub(geom.Vec2{55}))
	want(t, "dragged by 55", p().Tint, geom.RGB(0xc88000))
	want(t, "steps", u.steps(), before+3)
}

func TestHistoryNamesFieldsAndComponentsAsTheInspectorDoes(t *testing.T) {
	u := editing(t, "add empty A")
	for _, c := range [][2]string{
		{"attach AudioSource", "Add Audio source component"},
		{"attach Light2D", "Add Light 2D component"},
		{"attach Light; set Light.innerAngle 5", "Set Light inner angle"},
		{"set Transform.position.y 2", "Set Transform position Y"},
		{"detach AudioSource", "Remove Audio source component"},
	} {
		u.run(c[0])
		want(t, c[0], u.Doc().StepLabel(u.steps()-1), c[1]+" · A")
	}
}

func TestEntityAndAssetFieldsTakeADropOrASearch(t *testing.T) {
	u, p := probing(t)
	u.drag(u.at(row+"Key"), u.at(probe+"target"))
	want(t, "dropped entity", p().Target, u.entity("Key").ID)
	u.enter(probe+"target", "doo")
	want(t, "found entity", p().Target, u.entity("Door").ID)
	u.click(probe+"target", probe+"target/list/None")
	want(t, "no entity", p().Target, 0)
	u.enter(probe+"shape", "wedg")
	want(t, "found asset", p().Shape, asset.Primitive("wedge"))
	u.drag(u.at(u.dropTile()), u.at(probe+"shape"))
	wantIn(t, u.Doc().World.Assets.Path(p().Shape), "tile.gltf")
}

func TestAnEmptyLinkIsNamedForWhatItMeans(t *testing.T) {
	u := editing(t, "add cube Crate", "add trigger Door", "set Trigger.by Crate")
	const by = components + "Trigger/by"
	u.click(by, by+"/list/The player")
	want(t, "the link", scene.Get[trigger.Trigger](u.entity("Door")).By, 0)
}

func TestATriggersSceneIsChosenFromThoseOfTheProject(t *testing.T) {
	u := editing(t, "newscene vault", "add cube", "prefab Crate", "setscene main", "add trigger Door")
	const action = components + "Trigger/enter.0."
	u.click(components + "Trigger/enter/add")
	u.write("switch")
	u.press("Enter")
	u.click(action + "scene")
	want(t, "a prefab is offered", u.has(action+"scene/list/Crate"), false)
	u.click(action + "scene/list/vault")
	u.run("get Trigger.enter.0.scene")
	want(t, "scene", u.said(), `"vault"`)
}

func TestAListOpensOnTheValueThatItsFieldHas(t *testing.T) {
	u, p := probing(t)
	u.dropTile()
	u.run("set Probe.mood angry", "set Probe.shape tile", "set Probe.target Key")
	before := *p()
	for _, field := range []string{"mood", "shape", "target"} {
		u.click(probe + field)
		u.press("Enter")
		want(t, "the list of "+field+" is open", u.has(probe+field+"/list"), false)
	}
	want(t, "after Enter", [...]any{p().Mood, p().Shape, p().Target}, [...]any{"angry", before.Shape, before.Target})
	u.click(probe + "mood")
	u.press("Up", "Enter")
	want(t, "one up", p().Mood, "calm")
}

func TestTabReachesFieldsBelowThePanelsEdge(t *testing.T) {
	u, p := probing(t)
	u.resize(1280, 400, 1)
	want(t, "in view", u.has(probe+"inner.depth"), false)
	u.click(transform + "scale.z")
	u.press("Tab", "Tab", "Tab", "Tab", "Tab", "Tab", "Tab", "8", "Enter") // count, amount, note, tint, size.x, size.y, depth
	want(t, "depth", p().Inner.Depth, 8)
}

func TestARowThatACommandTakesAwayIsNoLongerCarried(t *testing.T) {
	for _, line := range []string{"select Key; delete; select Door", "newscene cave; add empty Door; attach Probe"} {
		t.Run(line, func(t *testing.T) {
			u, p := probing(t)
			u.pull(u.at(row+"Key"), u.at(probe+"target"))
			u.run(line)
			u.up(input.Left)
			want(t, "target", p().Target, 0)
		})
	}
}

func TestUndoInAFieldBringsBackItsTextEvenIfThatChangedElsewhere(t *testing.T) {
	u := editing(t, "add cube A")
	u.enter(transform+"position.x", "123456789")
	u.run("set Transform.position.x 2")
	u.click(transform + "position.x")
	u.press("Ctrl+Z", "7", "7", "Ctrl+Z", "5", "Enter")
	want(t, "x", u.position("A")[0], 25)
	u.press("`")
	u.write("ma very long line")
	u.press("Esc", "`", "Ctrl+Z", "Ctrl+Y", "Enter")
	want(t, "x after undo in the console", u.position("A")[0], 25)
}

func TestEditingANameKeepsCharactersThatImGuiCannotHold(t *testing.T) {
	u := editing(t, `add cube "x🏰y"`)
	u.click("Inspector/name")
	u.window.clipboard = "🗝"
	u.press("End", "Z", "Ctrl+V", "Enter")
	if got := u.Doc().Scene.At(u.Doc().Selection().Active).Name; got != "x🏰yz🗝" {
		t.Errorf("the name is %q", got)
	}
}

func TestARowsMenuAddsAChild(t *testing.T) {
	u := editing(t, "add empty Shelf", "move 1 2 3")
	u.clickAt(u.at("Tree/rows/Shelf"), input.Right)
	u.click("Tree/rows/menu/Add child", "Tree/rows/menu/Add child/Cone")
	slot := u.Doc().Selection().Active
	if path, at := u.Doc().Scene.Path(slot), u.Doc().World.Matrix(slot).Origin; path != "Shelf/Cone" || at != (geom.Vec3{1, 2, 3}) {
		t.Errorf("%s is at %v", path, at)
	}
}
