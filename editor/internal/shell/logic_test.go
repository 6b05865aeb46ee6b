package shell

import (
	"os"
	"testing"

	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/rules"
	"plinth/engine/scene"
	"plinth/engine/timeline"
)

// No test may open the user's own editor.
func init() { _ = os.Setenv("PLINTH_EDITOR", "true") }

// search chooses the first match in a list that a widget opens.
func (u *user) search(widget, text string) {
	u.t.Helper()
	u.click(widget)
	u.write(text)
	u.press("Enter")
}

func TestARuleIsMadeByMouseAndKeys(t *testing.T) {
	u := editing(t, "add cube Gate", "move 3 0 0", "add cube Lever", "attach Rules", "camera 0 4 10 0 0 0")
	u.search(components+"Rules/add", "starts")
	rule := components + "Rules/rules." + scene.Get[rules.Rules](u.entity("Lever")).Keys()[0]
	u.search(rule+".do/add", "tween")
	u.click(rule + ".do.0.target/pick")
	u.clickAt(u.seen(3, 0, 0), input.Left)
	u.search(rule+".do.0.field", "rotation")
	u.enter(rule+".do.0.value.y", "90")
	u.search(rule+".do/add", "add")
	u.search(rule+".do.1.variable", "pulls")
	u.run("play", "step 60", "var pulls")
	want(t, "the variable", u.said(), "1")
	want(t, "the selection", u.selected(), "Lever")
	u.run("select Gate", "get Transform.rotation")
	want(t, "the turn", u.said(), "[0,90,0]")
	u.run("panel variables on")
	u.enter("Variables/variables/pulls", "7")
	u.click("Variables/fired/Lever")
	u.run("var pulls")
	want(t, "the running value", u.said(), "7")
	want(t, "what the log selects", u.selected(), "Lever")
	u.run("stop", "select Lever")
	u.click(rule + "/remove")
	want(t, "rules", len(scene.Get[rules.Rules](u.entity("Lever")).Rules), 0)
}

func TestAGizmoDragIsRecordedAsAKeyThatCanBeDragged(t *testing.T) {
	u := twoCubes(t, "panel timeline on")
	moved := u.selected()
	u.run("add timeline T", "select "+moved)
	u.enter("Timeline/time", "2")
	u.click("Timeline/record")
	u.alongX(2)
	u.up(input.Left)
	at := u.position(moved)
	u.click("Timeline/end")
	want(t, "the entity itself", u.position(moved), geom.Vec3{})
	line := scene.Get[timeline.Timeline](u.entity("T"))
	track := line.Tracks(u.Doc().World.Context(u.Doc().Scene.Slot(u.entity("T").ID)))[0]
	want(t, "halfway", track.At(1).Vec3(), at.Mul(0.5))
	want(t, "it has moved", at[0] > 1, true)
	first, last := u.at("Timeline/tracks/"+track.Points[0].ID), u.at("Timeline/tracks/"+track.Points[1].ID)
	u.drag(last, last.Add(last.Sub(first)))
	want(t, "the length", scene.Get[timeline.Timeline](u.entity("T")).Length(), 4)
	u.press("Ctrl+Z")
	want(t, "the length before", scene.Get[timeline.Timeline](u.entity("T")).Length(), 2)
}

func TestAButtonSendsAMessageDuringPlay(t *testing.T) {
	u := editing(t, "add empty Gate", `rule {"on":"message","name":"go on","do":[{"do":"hide"}]}`, "play")
	u.click(components + `Rules/send "go on"`)
	want(t, "hidden", u.entity("Gate").Hidden, true)
}
