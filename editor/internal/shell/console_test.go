package shell

import (
	"testing"
	"time"

	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/viewport"
)

func TestTheConsoleRunsLinesTypedAtOnceAndRecallsThem(t *testing.T) {
	u := editing(t)
	u.atOnce(func() {
		u.press("`")
		for _, line := range []string{"add cube A", "move 1 0 0", "move 0 5 0"} {
			u.write(line)
			u.press("Enter")
		}
		u.press("Up", "Up", "Up", "Down", "Enter", "`", "E")
	})
	want(t, "position", u.position("A"), geom.Vec3{2, 5})
	want(t, "the tool after leaving the console", u.Session.Settings.Editing.Tool, viewport.RotateTool)
}

func TestTheConsoleCompletesCommandsAndScenes(t *testing.T) {
	u := editing(t, "newscene cave", "newscene tower")
	u.press("`")
	u.write(`\setsc`)
	u.press("Tab", "C", "Tab", "Enter")
	want(t, "scene", u.Doc().Name, "cave")
	u.write("setsene")
	u.press("Enter")
	wantIn(t, u.said(), `"setscene"`)
}

func TestTheConsolesKeyGoesByItsPlace(t *testing.T) {
	u := editing(t)
	for _, typing := range []bool{true, false} {
		u.send(input.Event{Kind: input.KeyDown, Key: "`", Place: "`"}, input.Event{Kind: input.Text, Rune: '²'}, input.Event{Kind: input.KeyUp, Key: "`", Place: "`"})
		want(t, "typing", u.Typing(), typing)
	}
}

func TestThePaletteRunsWhatIsTypedRightAfterItsKey(t *testing.T) {
	u := editing(t)
	for _, search := range []string{"add sphere", "move 0 2 0"} {
		u.atOnce(func() { u.press("Ctrl+P"); u.write(search); u.press("Enter") })
	}
	want(t, "position", u.position("Sphere"), geom.Vec3{0, 0.5 + 2})
	want(t, "open", u.has("Palette/search"), false)
}

func TestAClickInTheHistoryGoesBackAndForward(t *testing.T) {
	u := threeCubes(t)
	u.click("Tabs/History")
	last, first := u.steps(), u.steps()-4
	u.click("History/steps/" + u.Doc().StepLabel(first-1))
	want(t, "back", u.tree(), "A")
	u.click("History/steps/" + u.Doc().StepLabel(last-1))
	want(t, "forward", u.position("C"), geom.Vec3{6})
}

func TestAResultShowsBrieflyAndThenAsksForNoMoreFrames(t *testing.T) {
	u := editing(t, "add cube A")
	u.wait(time.Minute)
	u.run("save")
	due, _ := u.Due()
	want(t, "it goes after", due.Sub(u.Now()), 3*time.Second)
	wantIn(t, u.said(), "Saved main")
}

func TestADialogClosesThePaletteAndTakesTheKeys(t *testing.T) {
	u := editing(t, "add cube", "play", "move 1 0 0")
	u.press("Ctrl+P")
	u.run("toggleplay")
	want(t, "palette", u.has("Palette/search"), false)
	want(t, "asked", u.dialog != nil, true)
	u.press("Enter")
	want(t, "still asking", u.dialog != nil, false)
}

func TestProblemsAreFoundAgainAfterAGlanceAtAnotherScene(t *testing.T) {
	u := editing(t, "newscene other", "setscene main", "add cube", "scale 0 1 1")
	u.click("Tabs/Problems")
	u.run("setscene other")
	u.run("setscene main")
	u.wait(time.Second)
	want(t, "problems", u.problems.Badge(u.Host).Count, 1)
}
