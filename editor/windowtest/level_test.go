//go:build cgo && linux

package windowtest

import (
	"path/filepath"
	"testing"
)

// All that changes anything is done by mouse and keys. The pipe only asks where things are, and what came of it.
func TestLayOutALevelFromAKitSaveItAndOpenItAgain(t *testing.T) {
	kit, u := corpus(t, "kit/dungeon"), newUser(t)
	dir := filepath.Join(u.home, "Crypt")
	e := u.open()
	e.click("Start/newproject")
	e.choose("New project", dir)
	e.click("Assets/browse folder")
	e.choose("Import folder", kit)

	e.click("Toolbar/snap")
	e.drag(1, e.widget("Assets/list/dungeon/floor_tile_large.gltf.glb"), e.screen(0.2, 0, 0.3))
	e.expect("stats", `"entities":1,"selected":1,"triangles":188`)
	e.expect("get Transform.position", "[0,0,0]")
	e.click("Assets/search")
	e.write("wall.gltf\n")
	e.drag(1, e.widget("Assets/list/dungeon/wall.gltf.glb"), e.screen(-3.2, 0, 0.1))
	e.expect("get Transform.position", "[-3,0,0]")

	// The wall is pulled 1.2 m along its X arrow, and snaps to the floor's edge. Then its Y ring turns it.
	e.drag(1, e.screen(-2.2, 0, 0), e.screen(-1, 0, 0))
	e.expect("get Transform.position", "[-2,0,0]")
	e.keys("e")
	radius := e.ringRadius(-2, 0, 0)
	e.drag(1, e.screen(-2+0.5*radius, 0, 0.866*radius), e.screen(-2+0.866*radius, 0, -0.5*radius))
	e.expect("get Transform.rotation", "[0,90,0]")

	e.click("Inspector/components/Transform/scale.y")
	e.write("1,5\n")
	e.expect("get Transform.scale", "[1,1.5,1]")
	e.keys("ctrl+z ctrl+z")
	e.expect("get Transform", `{"position":[-2,0,0],"rotation":[0,0,0],"scale":[1,1,1]}`)
	e.keys("ctrl+y ctrl+shift+z")
	e.expect("get Transform", `{"position":[-2,0,0],"rotation":[0,90,0],"scale":[1,1.5,1]}`)
	e.until("the title marks the changes", func() bool { return e.activeTitle() == "main* - Crypt - Plinth" })
	e.keys("ctrl+s")
	e.expect("stats", `"unsaved":false`)

	e.keys("grave")
	e.write("newscene cellar\nadd sphere Boulder\n\\setscene MAIN\n")
	e.expect("stats", `"scene":"main","entities":2`)
	e.keys("Escape ctrl+q")
	e.click("Unsaved/Save")
	e.expectExit()

	e = u.open()
	e.click("Start/recent/" + dir)
	e.click("Tree/rows/wall")
	e.expect("stats", `"scene":"main","entities":2,"selected":1,"triangles":682`)
	e.expect("get Transform", `{"position":[-2,0,0],"rotation":[0,90,0],"scale":[1,1.5,1]}`)
	e.clickAt(e.screen(1, 0.05, 1))
	e.expect("get name", `"floor_tile_large"`)
	e.click("Scenes/cellar")
	e.expect("stats", `"scene":"cellar","entities":1`)
	e.widget("Tree/rows/Boulder")
	e.keys("ctrl+q")
	e.expectExit()
}

// ringRadius returns the metres that a rotation ring of 78 pixels spans at a point.
func (e *editor) ringRadius(x, y, z float64) float64 {
	const sin, cos = 0.573576, 0.819152 // of the camera's first yaw, 35 degrees
	across := e.screen(x+cos, y, z-sin).Sub(e.screen(x, y, z))
	return 78 / float64(across.X)
}

func TestEntitiesAreCopiedBetweenRunningEditors(t *testing.T) {
	first, second := newUser(t), newUser(t)
	from := first.open(first.project)
	from.ask("add cone Spire; move 1 2 3; stats")
	from.keys("ctrl+c")
	from.ask("view")
	to := second.open(second.project)
	to.clickAt(to.widget("Viewport"))
	to.keys("ctrl+v")
	to.expect("stats", `"entities":1,"selected":1`)
	to.expect("get name", `"Spire"`)
	to.expect("get world.position", "[1,2,3]")
}

func TestTheRightButtonFliesAndSwitchesNoTool(t *testing.T) {
	u := newUser(t)
	e := u.open(u.project)
	e.ask("add cube; camera 0 0 10 0 0 0; tool select; stats")
	middle := e.screen(0, 0, 0)
	e.xdotool("mousemove %d %d mousedown 3", middle.X, middle.Y)
	e.until("the camera has turned right", func() bool {
		e.xdotool("mousemove_relative 6 0")
		return e.screen(0, 0, 0).X < middle.X
	})
	e.xdotool("keydown e")
	e.until("the camera has risen", func() bool { return e.screen(0, 0, 0).Y > middle.Y+10 })
	e.xdotool("keyup e mouseup 3")
	e.ask("view")
	if color, found := find(e.picture("camera 0 0 10 0 0 0"), near(middle, 100), isBlue); found {
		t.Errorf("a gizmo shows, in %v", color)
	}
}
