package shell

import (
	"context"
	"path/filepath"
	"testing"

	"plinth/engine/geom"
	"plinth/engine/input"
)

func TestScenesAreMadeRenamedAndSwitchedByTheirTabs(t *testing.T) {
	u := editing(t, "add cube A")
	u.atOnce(func() { u.click("Scenes/ask newscene"); u.write("main"); u.press("Enter") })
	want(t, "the dialog after a name that is taken", u.has("Name"), true)
	u.write("cave")
	u.click("Name/Create")
	want(t, "scene", u.Doc().Name, "cave")
	u.doubleClick(u.at("Scenes/cave"))
	u.write("mine")
	u.press("Enter")
	want(t, "renamed", u.Doc().Name, "mine")
	u.click("Scenes/main")
	want(t, "the first scene's edits", u.tree(), "A")
}

func TestKeysDoNotReachThePanelsBehindADialog(t *testing.T) {
	u := threeCubes(t)
	u.click(row+"A", "Menu/Help", "Menu/Help/About Plinth")
	u.press("Down", "Delete")
	u.click(row + "C")
	u.press("Esc")
	want(t, "selected", u.selected(), "A")
	want(t, "the dialog", u.has("About"), false)
}

func TestEachSceneKeepsItsCameraAndTheProjectItsGrid(t *testing.T) {
	u := editing(t, "camera 0 0 7 0 0 0", "newscene cave", "camera 0 0 9 0 0 0", "save")
	u.enter("Toolbar/grid", "0.25")
	u.click("Scenes/main")
	want(t, "main's camera", u.Viewport().Camera.Distance, 7)
	u.click("Scenes/cave")
	u = u.restart()
	u.click("Start/recent/" + u.dir())
	want(t, "cave's camera", u.Viewport().Camera.Distance, 9)
	want(t, "grid", u.Session.Settings.Editing.Grid, 0.25)
}

func TestClosingWithUnsavedChangesAsks(t *testing.T) {
	for answer, c := range map[string]struct {
		quits bool
		kept  string
	}{"Save": {true, "A"}, "Discard": {true, ""}, "Cancel": {false, ""}} {
		t.Run(answer, func(t *testing.T) {
			u := editing(t, "add cube A")
			u.click("Menu/File")
			u.send(input.Event{Kind: input.Close})
			u.click("Unsaved/" + answer)
			want(t, "quitting", u.Session.Quitting, c.quits)
			u = u.restart()
			u.check(u.OpenProject(u.dir(), "", true))
			want(t, "on disk", u.tree(), c.kept)
		})
	}
}

func TestClosingWaitsForTheKeysBeforeIt(t *testing.T) {
	u := editing(t, "add cube A", "save")
	u.atOnce(func() { u.press("Ctrl+D", "Ctrl+D"); u.send(input.Event{Kind: input.Close}) })
	want(t, "asked", u.has("Unsaved"), true)
	want(t, "entities", u.Doc().Scene.Len(), 3)
}

func TestTheTitleNamesTheSceneAndMarksUnsavedChanges(t *testing.T) {
	u := editing(t, "add cube A")
	want(t, "unsaved", u.Title(), "main* - Level - Plinth")
	u.click("Menu/File", "Menu/File/Save")
	want(t, "saved", u.Title(), "main - Level - Plinth")
}

func TestTheStartPageMakesAProjectAndListsItAsRecent(t *testing.T) {
	u := atStartPage(t, t.TempDir())
	u.window.chosen = filepath.Join(u.home, `Tür "1"`)
	u.click("Start/newproject")
	wantIn(t, u.Title(), `Tür "1"`)
	u.click("Menu/File", "Menu/File/Close project", "Start/recent/"+u.window.chosen)
	wantIn(t, u.Title(), `Tür "1"`)
	u.click("Menu/File", "Menu/File/Close project", "Start/forget/"+u.window.chosen)
	want(t, "recent", len(u.restart().Settings.Recent), 0)
}

func TestTheLayoutAndReboundKeysAreRemembered(t *testing.T) {
	u := editing(t)
	width := u.rect("Tree").W
	u.drag(u.at("Splitter/tree"), u.at("Splitter/tree").Add(geom.Vec2{60}))
	u.click("Inspector/hide")
	u.press("F1")
	u.move(u.at("Keys/list"))
	for i := 0; i < 40 && !u.has("Keys/list/duplicate"); i++ {
		u.wheel(-1)
	}
	u.click("Keys/list/duplicate")
	u.press("Down", "Esc")
	u = u.restart()
	u.click("Start/recent/" + u.dir())
	want(t, "the tree's width", u.rect("Tree").W, width+60)
	want(t, "the inspector", u.has("Inspector"), false)
	u.run("add cube A")
	u.press("Ctrl+D", "Down")
	want(t, "entities", u.Doc().Scene.Len(), 2)
}

func TestSlowWorkShowsProgressAndCanBeCancelled(t *testing.T) {
	u := editing(t)
	cancelled := make(chan struct{})
	u.window.pump = func() {
		u.window.pump = u.RunFrames
		u.RunFrames()
		u.click("Progress/Cancel")
		<-cancelled
	}
	u.Later(func() error {
		return u.Shell.wait("Baking", func(ctx context.Context, _ func(int, int)) error {
			<-ctx.Done()
			close(cancelled)
			return ctx.Err()
		})
	})
	u.RunFrames()
	wantIn(t, u.said(), "Baking was cancelled")
	want(t, "progress", u.has("Progress"), false)
}
