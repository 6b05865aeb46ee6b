package logictest

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"plinth/editor/command"
	"plinth/engine/geom"
	"plinth/internal/testenv"
	"plinth/project"
)

// at returns an entity's position.
func (l *level) at(name string) (p geom.Vec3) {
	l.t.Helper()
	l.must(json.Unmarshal([]byte(l.run("select "+name, "get Transform.position")), &p))
	return p
}

func (l *level) near(what string, got, want geom.Vec3, within float64) {
	l.t.Helper()
	if got.Sub(want).Len() > within {
		l.t.Errorf("%s: got %.4g, want %.4g", what, got, want)
	}
}

// chasm has a Walker at the origin, and the Goal Exit on the far side of a gap that begins 2 m ahead.
func chasm(t testing.TB, wide float64) *level {
	return newLevel(t, "shape box -3 -1 -2 3 0 3; set name Near", fmt.Sprintf("shape box -3 -1 %g 3 0 %g; set name Far", -12-wide, -2-wide),
		fmt.Sprintf("add goal Exit; move 0 0 %g", -8-wide), "add walker Player")
}

func TestNavpathNeedsNoBakeAndFollowsEdits(t *testing.T) {
	l := newLevel(t, "shape box -10 -1 -10 10 0 10")
	l.want("navpath -3 0 -4 3 0 4", `{"reached":true,"length":10,"points":[[-3,0,-4],[3,0,4]]}`)
	l.run("shape box -10 0 0 10 3 0.2")
	l.holds(l.run("navpath -3 0 -4 3 0 4"), `{"reached":false`)
	l.run("undo; play; step")
	l.holds(l.run("navpath -3 0 -4 3 0 4"), `"length":10,`)
	l.holds(l.run("navpath 50 0 0 3 0 4"), `{"reached":false,"length":0,"points":[]}`)
	l.fails("navpath 1 2 3", "navpath X Y Z X Y Z")
}

func TestProblemsNamesWhatCannotBeReachedOnlyWhereThereIsAGoal(t *testing.T) {
	l := chasm(t, 4)
	l.run("add trigger Alarm; move 0 1 -9")
	l.want("reach Exit; problems", "true")
	l.run("select Far Exit Alarm; move 0 0 -3")
	l.want("reach Exit; reach Alarm; reach Near; problems", "false false true error: scenes/main.scene.json: Exit: the player cannot reach this Goal "+
		"warning: scenes/main.scene.json: Alarm: the player cannot reach this Trigger")
	l.want("select Player; set Walker.jumpHeight 2; reach Exit; undo; select Exit; delete; problems", "true")
	l.run("undo; select Player; delete")
	l.holds(l.run("problems"), "warning: ", "no player")
	l.fails("reach Exit", "no player")
}

func TestReachCountsWhatTheLevelMayDo(t *testing.T) {
	const (
		wall  = "select Far; move 0 0 9; select Exit; move 0 0 9; shape box -30 -9 -4 30 9 -3; set name Wall;"
		cliff = "select Far; move 0 2.2 9; select Exit; move 0 2.2 9;"
	)
	on := func(event, action string) string { return rule(`"`+event+`"`, action) }
	for name, c := range map[string]struct {
		script string
		want   bool
	}{
		"a wall":                 {wall, false},
		"a wall that is hidden":  {wall + on("use", `{"do":"hide"}`), true},
		"a wall that is raised":  {wall + on("use", `{"do":"tween","field":"Transform.position.y","value":"30","seconds":1}`), true},
		"a wall that turns red":  {wall + "attach Material;" + on("use", `{"do":"set","field":"Material.color","value":"#ff0000"}`), false},
		"a bridge that is shown": {"shape box -1 -1 -11 1 0 -2; set visible false;" + on("start", `{"do":"show"}`), true},
		"a hidden bridge":        {"shape box -1 -1 -11 1 0 -2; set visible false", false},
		"a ferry":                {"add path R; set Path.points [[0,-1,-3],[0,-1,-10]]; shape box -1 -1 -4 1 0 -2; attach FollowPath; set FollowPath.path R", true},
		"a timeline's ferry":     {"shape box -1 -1 -4 1 0 -2; set name F; attach Timeline; key F Transform.position 0; move 0 0 -7; key F Transform.position 4; move 0 0 7", true},
		"a teleport":             {"add empty Pad; move 0 0 -13; add trigger; move 2 1 2;" + on("enter", `{"do":"teleport","target":"other","to":"Pad"}`), true},
		"one out of reach":       {"add empty Pad; move 0 0 -13; add trigger; move 2 9 2;" + on("enter", `{"do":"teleport","target":"other","to":"Pad"}`), false},
		"a better jump":          {"add trigger;" + on("enter", `{"do":"set","target":"other","field":"Walker.jumpHeight","value":"4"}`), true},
		"a deadly curtain":       {"select Far Exit; move 0 0 9; add trigger; move 0 0 -4; set Trigger.size 60 60 1;" + on("enter", `{"do":"restart"}`), false},
		"a cliff":                {cliff, false},
		"a cliff and a crate":    {cliff + "add cube; move 2 0.5 2; attach Pushable", true},
		"a cliff and a lift":     {cliff + "add path R; set Path.points [[2,-1,-1],[2,2,-1]]; shape box 1 -1 -2 3 -0.8 0; attach FollowPath; set FollowPath.path R", true},
	} {
		if got := chasm(t, 9).run(c.script, "reach Exit"); got != fmt.Sprint(c.want) {
			t.Errorf("%s: reach is %s", name, got)
		}
	}
}

func TestReachIn2DGoesByTheBodies(t *testing.T) {
	l := newLevel(t, "2d on; add body2d Floor; set Body2D.kind static; set Body2D.size 6 1; duplicate; set name Far; move 11 0 0; add goal Exit; move 12 1 0; add player; move 0 1 0")
	l.want("reach Exit; select Far Exit; move 5 0 0; reach Exit", "true false")
}

func TestABody2DAboveA3DFloorIsAProblemWhoseFixMakesItFallOnThat(t *testing.T) {
	l := newLevel(t, "shape box -5 -1 -5 5 0 5; set name Floor; add cube Crate; move 0 3 0; attach Body2D")
	l.holds(l.run("problems"), "Crate: its Body2D will fall through Floor", "use a Pushable")
	l.want("fix; problems; play; step 60; get Transform.position", "[0,0.5,0]")
	l.want("stop; undo; select Floor; attach Body2D; set Body2D.kind static; problems", "")
}

func TestAWalkerRidesAModelThatItsClipMoves(t *testing.T) {
	l := newLevel(t, "import "+command.Quote(testenv.Shared(t, "faults/ferry.gltf")))
	l.run("place ferry; attach Animator; set Animator.speed 0.1; add walker W; move 2 0.05 -2; play; step 100")
	l.near("its feet", l.at("W"), geom.Vec3{5.3, 0, -2}, 0.15)
}

func TestAnImportedCharacterGoesFrontFirstAndPlaysItsGait(t *testing.T) {
	l := made(t, project.CreateSample, "newscene n; shape box -20 -1 -20 20 0 20; add path R; set Path.points [[0,0,0],[9,0,0]]; add empty Post; move 9 0 0; place guard; set name G")
	heading := func(script string) float64 {
		var turn geom.Vec3
		l.must(json.Unmarshal([]byte(l.run("select G", script, "play; step 40; get Transform.rotation")), &turn))
		return math.Mod(turn[1]+360, 360)
	}
	for script, want := range map[string]float64{ // its +Z is along the world's +X at 90°
		"attach FollowPath; set FollowPath.path R": 90, "attach FollowPath; set FollowPath.path R; set FollowPath.flip on": 270,
		"attach LookAt; set LookAt.target Post": 90, "attach Agent; set Agent.target Post": 90, "attach Walker; set Walker.view third": 180,
	} {
		if got := heading(script); math.Abs(got-want) > 1e-6 {
			t.Errorf("%s: it is turned by %g", script, got)
		}
		l.run("stop; detach " + strings.TrimSuffix(strings.Fields(script)[1], ";"))
	}
	l.run("attach Walker; set Walker.view third; play; step 5")
	l.want("get Animator.clip; hold forward; step 5; get Animator.clip; hold jump; step 5; get Animator.clip", `"Idle" "Walk" "Jump"`)
}
