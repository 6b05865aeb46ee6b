//go:build cgo && linux

package windowtest

import (
	"image"
	"path/filepath"
	"strings"
	"testing"
)

// All that changes anything is done by mouse and keys. The pipe only asks where things are, and what came of it.
func TestWalkTheSampleIntoItsHallTweakALightAndKeepThat(t *testing.T) {
	u := newUser(t)
	dir := filepath.Join(u.home, "Sample")
	u.run(plinth, "new", dir, "--sample")
	e := u.open(dir)
	e.click("Toolbar/play")
	e.expect("stats", `"particles"`)
	e.xdotool("keydown w")
	e.expect("stats", `"scene":"hall"`)
	e.click("Tree/rows/Lights/expand")
	e.click("Tree/rows/Firelight")
	e.expect("get name", "Firelight")
	field := e.widget("Inspector/components/Light/range")
	before := e.ask("get Light.range")
	e.drag(1, field, field.Add(image.Pt(60, 0)))
	e.until("the range has changed", func() bool { return e.ask("get Light.range") != before })
	e.xdotool("keyup w")
	e.keys("F5")
	e.click("Tweaks/Keep")
	e.until("the title marks the change", func() bool { return e.activeTitle() == "courtyard* - Sample - Plinth" })
	e.keys("ctrl+s")
	e.until("it is saved", func() bool { return e.activeTitle() == "courtyard - Sample - Plinth" })
	e.keys("ctrl+q")
	e.expectExit()

	original := filepath.Join(u.home, "Original")
	u.run(plinth, "new", original, "--sample")
	for scene, want := range map[string]string{"hall": "~ Lights/Firelight  Light.range: " + before + " -> ", "courtyard": ""} {
		file := filepath.Join("scenes", scene+".scene.json")
		out, _ := u.command(plinth, "diff", filepath.Join(original, file), filepath.Join(dir, file)).Output()
		if !strings.HasPrefix(string(out), want) || strings.Count(string(out), "\n") != min(len(want), 1) {
			t.Errorf("%s differs by %q", scene, out)
		}
	}
}

func TestTheGameRunsInASecondWindow(t *testing.T) {
	u := newUser(t)
	e := u.open(u.project)
	e.ask("add plane; scale 500 1 500; add empty Player; attach Walker; play; get name")
	e.click("Toolbar/gamewindow")
	e.until("the game's window is in front", func() bool { return e.activeTitle() == "Game - Plinth" })
	e.xdotool("keydown s")
	e.until("the player has walked back", func() bool { return answer[float64](e, "get world.position.z") > 1 })
	e.xdotool("keyup s")
	e.keys("F5")
	e.until("play has stopped, and the window has closed", func() bool { return e.activeTitle() == "main* - level - Plinth" })
	e.expect("get world.position", "[0,0,0]")
}
