package shell

import (
	"slices"
	"strings"
	"testing"
	"time"

	"plinth/engine/input"
)

func TestTheViewportIsAtLeast1050By600In1600By900(t *testing.T) {
	if r := editing(t).rect("Viewport/picture"); r.W < 1050 || r.H < 600 {
		t.Errorf("it is %g by %g", r.W, r.H)
	}
}

// controls lists the widgets that are not panes round others.
func (u *user) controls() []string {
	panes := []string{"Inspector", "Inspector/components", "Toolbar", "Tree", "Tree/rows", "Assets", "Assets/list",
		"Console", "Console/log", "History", "History/steps", "Scenes", "Viewport", "Viewport/picture", "Tools", "Start"}
	return slices.DeleteFunc(u.paths(), func(path string) bool { return slices.Contains(panes, path) || strings.HasPrefix(path, "tooltip/") })
}

func TestNothingOverlapsAt1280By720(t *testing.T) {
	u, _ := probing(t)
	u.dropTile()
	u.resize(1280, 720, 1)
	for _, tab := range []string{"Assets", "Console", "History"} {
		u.run("panel " + strings.ToLower(tab) + " on")
		paths := u.controls()
		for i, a := range paths {
			for _, b := range paths[:i] {
				if both := u.rect(a).Intersect(u.rect(b)); both.W > 0.5 && both.H > 0.5 {
					t.Errorf("%s overlaps %s", a, b)
				}
			}
		}
	}
}

func TestTinyWindowsStillLayOut(t *testing.T) {
	u, _ := probing(t)
	for _, size := range [][3]float64{{640, 400, 1}, {640, 400, 3}, {1, 1, 1}, {0, 0, 1}} {
		u.resize(size[0], size[1], size[2])
		for _, line := range []string{"panel console on", "panel history on", "panel assets on", "palette", "keys", "about", "ask newscene", "exit", "frame"} {
			u.run(line)
			u.press("Esc")
		}
	}
	u.resize(640, 400, 1)
	u.click(row + "Key")
	want(t, "selected", u.selected(), "Key")
}

func TestEveryButtonHasATooltip(t *testing.T) {
	u := editing(t, "add path A", "move 1 0 0", "group G")
	others := []string{"Menu/", "Splitter/", "/picture", "/search", "/name", "/prompt", "/lines", "/background", "/scrollbar",
		"History/steps/", ".x", ".y", ".z", "/closed", "/smooth"}
	for _, line := range []string{"select G/A", "panel console on", "panel history on"} {
		u.run(line)
		for _, path := range u.controls() {
			other := path == row+"G" || path == row+"A" || slices.ContainsFunc(others, func(part string) bool { return strings.Contains(path, part) })
			if !other && u.tooltip(path) == "" {
				t.Errorf("%s has none", path)
			}
		}
	}
	wantIn(t, u.tooltip("Toolbar/save"), "Ctrl+S")
}

func TestADisabledItemSaysWhyAndDoesNothing(t *testing.T) {
	u := editing(t)
	wantIn(t, u.tooltip("Toolbar/redo"), "nothing to redo")
	u.click("Menu/Edit")
	wantIn(t, u.tooltip("Menu/Edit/Delete"), "Nothing is selected")
	u.click("Menu/Edit/Delete")
	want(t, "the menu", u.has("Menu/Edit/Delete"), true)
}

func TestAnIdleShellAsksForNoFrame(t *testing.T) {
	u := threeCubes(t)
	for _, act := range []func(){
		func() { u.click(row + "A") },
		func() { u.press("Ctrl+S") },
		func() { u.tooltip("Toolbar/save") },
		func() { u.click("Menu/File", "Menu/File/Open recent") },
		func() { u.press("Esc", "Ctrl+P") },
		func() { u.press("Esc", "`", "S") },
		func() { u.click(transform + "position.x") },
		func() { u.grab(u.at("Viewport/picture"), input.Right); u.press("W") },
	} {
		act()
		u.wait(time.Minute)
		if _, due := u.Due(); due || u.NeedsFrame() {
			t.Errorf("it wants another frame of %q", u.paths())
		}
	}
}

func TestMenusOfferOnlyThePastingAndUnparentingThatWouldWork(t *testing.T) {
	u := editing(t, "add empty A", "attach Light")
	u.click("Menu/Edit")
	wantIn(t, u.tooltip("Menu/Edit/Paste"), "some entities first")
	wantIn(t, u.tooltip("Menu/Edit/Move to top level"), "top level already")
	u.press("Esc")
	u.click(components + "add")
	u.write("paste")
	want(t, "Paste component", u.has(components+"add/list/Paste component"), false)
	u.press("Esc")
	u.run("select A", "copy")
	u.click("Menu/Edit", "Menu/Edit/Paste")
	u.run("set name B", "parent A")
	want(t, "pasted", u.tree(), "A A/B")
	u.click("Menu/Edit", "Menu/Edit/Move to top level")
	want(t, "moved", u.tree(), "A B")
}

func TestAMenuAtTheWindowsEdgeOpensInsideIt(t *testing.T) {
	u := editing(t, "add empty A", "attach Light")
	for _, time := range []string{"first", "second"} {
		u.click(components + "Light/menu")
		if r := u.rect(components + "Light/menu/Copy component"); r.X+r.W > 1600 || r.W < 150 {
			t.Errorf("the %s time, an item is at %v", time, r)
		}
		u.press("Esc")
	}
}

func TestInASmallWindowTheLastPanelsAreUnderMore(t *testing.T) {
	u := editing(t)
	u.resize(1280, 720, 1)
	u.click("Tabs/More…", "Tabs/more/History", "Tabs/History")
	want(t, "the panel", u.Settings.Layout.Tab, "history")
}

func TestANewComponentIsScrolledIntoView(t *testing.T) {
	u := editing(t, "add cube", "attach Emitter")
	u.resize(1280, 720, 1)
	u.run("attach Trigger")
	if box, pane := u.rect("Inspector/components/Trigger/header"), u.rect("Inspector/components"); box.Y < pane.Y || box.Y > pane.Y+pane.H {
		t.Errorf("its heading is at %v, and the inspector at %v", box, pane)
	}
}
