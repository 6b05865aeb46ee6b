package shell

import (
	"testing"

	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/scene"
)

func TestAPrefabIsMadeOverriddenAndAppliedByMouse(t *testing.T) {
	u := editing(t, "add pointlight Lamp", "set Light.range 10")
	u.press("Ctrl+Shift+P", "Enter")
	u.run("place Lamp Other")
	reach := func(name string) float64 { return scene.Get[component.Light](u.entity(name)).Range }
	const row = "Inspector/components/Light/range"

	u.enter(row, "20")
	u.click(row + "/revert")
	want(t, "after reverting", reach("Other"), 10)
	want(t, "is marked", u.has(row+"/override"), false)

	u.enter(row, "30")
	u.clickAt(u.at(row+"/override"), input.Right)
	u.click(row + "/overrides/Apply to Lamp")
	want(t, "the other instance", reach("Lamp"), 30)

	u.enter(row, "40")
	u.click("Inspector/components/prefab/overrides", "Inspector/components/prefab/changes/list/0/apply")
	want(t, "the other instance", reach("Lamp"), 40)

	u.click("Inspector/components/prefab/editprefab")
	want(t, "the title", u.Title(), "Lamp* - Level - Plinth")
	u.click("Tree/rows/Lamp")
	u.enter(row, "5")
	u.click("Banner/Back to main")
	want(t, "both", [2]float64{reach("Lamp"), reach("Other")}, [2]float64{5, 5})
}

func TestAClickTakesTheInstanceAndADoubleClickGoesIn(t *testing.T) {
	u := editing(t, "add empty Table", "add cube Top", "parent Table", "select Table", "prefab Table", "select", "tool select", "camera 0 0 5 0 0 0")
	u.clickAt(u.seen(0, 0, 0.5), input.Left)
	want(t, "selected", u.selected(), "Table")
	u.doubleClick(u.seen(0.2, 0.2, 0.5))
	want(t, "selected", u.selected(), "Table/Top")
}

func TestAPrefabIsDraggedInLikeAModel(t *testing.T) {
	u := editing(t, "add empty Table", "add cube Top", "parent Table", "select Table", "prefab Table", "delete", "camera 0 6 6 0 0 0", "snap on")
	u.drag(u.at("Assets/list/prefabs/Table.prefab.json"), u.seen(2, 0, 0))
	want(t, "the tree", u.tree(), "Table Table/Top")
	want(t, "its place", u.position("Table"), geom.Vec3{2, 0.5, 0})
}

func TestAPrefabThatHoversIsNotSunkIntoTheFloor(t *testing.T) {
	u := editing(t, "add empty Key", "add cube Bit", "parent Key", "move 0 2 0", "select Key", "prefab Key", "delete", "camera 0 6 6 0 0 0", "snap on")
	u.drag(u.at("Assets/list/prefabs/Key.prefab.json"), u.seen(2, 0, 0))
	want(t, "its place", u.position("Key"), geom.Vec3{2, 0, 0})
}
