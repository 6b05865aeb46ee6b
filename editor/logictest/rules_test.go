package logictest

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"plinth/engine/geom"
	"plinth/engine/renderable"
	"plinth/engine/stage"
	"plinth/engine/world"
	"plinth/internal/onscreen"
	"plinth/project"
)

const ground = "var n 0; add plane Floor; scale 60 1 60; add walker Player"

func TestThreeKeysOpenADoorInASecond(t *testing.T) {
	l := newLevel(t, ground, `add text Count; set Text.text "Keys: {n} {other}"`,
		"add sphere Key; scale 0.1 0.1 0.1; move 0 3 0; attach Trigger; set Trigger.size 10 80 10", rule(`"enter"`, `{"do":"destroy"}`, count),
		"prefab Key; move 0 0 -2; duplicate; move 0 0 -2; duplicate; move 0 0 -2",
		"add cube Door; move 0 1 -9", rule(`"use","if":"n >= 3"`, `{"do":"tween","field":"Transform.rotation","value":"0 90 0","seconds":1}`), "save")
	l.want("problems", "")
	before := string(l.Document().Encode())
	l.want("play; step 5; hold use; step; hold use 0; step; var n", "0")
	l.want("hold forward; step 200; hold forward 0; var n", "3")
	if shown := onscreen.Items(l.Document().World, &geom.View{Size: geom.Vec2{16, 9}}, world.Hidden)[0].Text.Text; shown != "Keys: 3 {other}" {
		t.Errorf("the text shows %q", shown)
	}
	l.want("hold use; step; step 30; get Transform.rotation; step 60; get Transform.rotation; tweaks", "[0,45,0] [0,90,0]")
	l.holds(l.run("fired"), "Door  Rules: use, by Player: since n >= 3 (n is 3)")
	l.want("keep --all; stop; var n", "0")
	if after := string(l.Document().Encode()); after != before {
		t.Errorf("play has left\n%s", after)
	}
}

func TestUseNeedsThePlayerNearFacingAndInSight(t *testing.T) {
	for setup, used := range map[string]string{
		"move 0 1 -2": "1", "move 0 0.2 -1.2": "1", "move 0 1 -5": "0", "move 0 1 2": "0", "move 2 1 0": "0",
		"move 0 1 -2; set visible false": "0", "move 0 1 -2.2; add cube Wall; scale 4 6 0.1; move 0 1 -1": "0",
	} {
		l := newLevel(t, ground, "add cube Lever", rule(`"use"`, count), setup)
		l.want("play; step 2; hold use; step 10; var n", used)
	}
}

func TestRulesServeA2DLevel(t *testing.T) {
	l := newLevel(t, "var n 0; 2d on; add body2d; set Body2D.kind static; scale 40 1 1; move 0 -1 0; add player P; add empty Start; move -10 0.5 0",
		"add empty Sign; move 1 0 0", rule(`"use"`, count),
		"add trigger Pit; move 5 0 0", rule(`"enter"`, `{"do":"teleport","target":"other","to":"Start"}`, `{"do":"add","variable":"n","value":"10"}`), "select P; play; step 30")
	l.want("hold use; step; var n; hold right", "1")
	for i := 0; l.run("step; var n") != "11"; i++ {
		if i == 300 {
			t.Fatal("the player never enters")
		}
	}
	l.want("get Transform.position.x; hold right 0; step 60; var n", "-10 11")
}

func TestWhenFiresEachTimeItsConditionTurnsTrue(t *testing.T) {
	l := newLevel(t, "var n 0; var left false; var right false; add empty Gate", rule(`"when","if":"left and right"`, count), "play")
	l.want("var left true; step; var n; var right on; step 5; var n; var left false; step; var left true; step; var n", "0 1 2")
}

func TestRulesOfOneEventAreJudgedBeforeAnyActs(t *testing.T) {
	l := newLevel(t, "var open false; add empty A",
		rule(`"message","name":"go","if":"not open"`, `{"do":"set","variable":"open","value":true}`),
		rule(`"message","name":"go","if":"open"`, `{"do":"set","variable":"open","value":"not open"}`))
	l.want("play; send go; var open; send go; var open", "true false")
}

func TestTimersAndWaitsKeepTime(t *testing.T) {
	l := newLevel(t, "var n 0; add empty A", rule(`"timer","seconds":0.11`, count), rule(`"start"`, `{"do":"wait","seconds":2}`, `{"do":"hide"}`))
	l.want("play; step 119; get visible; step; get visible; step 540; var n", "true false 100")
}

func TestEachInstanceHasItsOwnVariablesAndLinks(t *testing.T) {
	l := newLevel(t, "add empty Chest; attach Variables; set Variables.values.n 0; addchild cube Lid", rule(`"when","if":"n == 2"`, `{"do":"hide"}`),
		"select Chest", rule(`"message","name":"hit"`, count, `{"do":"set","target":"Lid","field":"Transform.position.y","value":"1"}`),
		"prefab Chest; place Chest B; set Variables.values.n 1; add empty Maker; move 7 0 0", rule(`"start"`, `{"do":"spawn","prefab":"Chest"}`),
		"editprefab Chest; renamescene Box; setscene main; save")
	l.want("problems; play; select B; send hit; get Variables.values.n; select B/Lid; get visible", "2 false")
	l.want("select has:Variables; get Variables.values.n; get Transform.position.x", "0 2 0 0 0 7")
	l.want("send hit; select Lid; get Transform.position.y; get visible; tweaks", "1 1 1 true false true")
}

func TestVariablesLastAcrossScenesAndRestarts(t *testing.T) {
	l := newLevel(t, "var n 0; newscene b; add empty B", rule(`"start"`, count), rule(`"timer","seconds":1`, `{"do":"restart"}`),
		"setscene main; add trigger T; add walker; select T", `set Trigger.enter [{"do":"wait","seconds":0.5},`+count+`]`, rule(`"when","if":"n > 0"`, `{"do":"scene","scene":"b"}`))
	l.want("play; step 200; var n; stop; var n", "4 0")
}

func TestVariablesAreUndoneSavedAndTyped(t *testing.T) {
	l := newLevel(t, `var a 1.5; var b TRUE; var c two words; var d "3"; var a 2; undo; save`)
	l.want("vars", `a 1.5 b true c "two words" d "3"`)
	text, err := os.ReadFile(filepath.Join(l.Workspace.Project.Dir, "project.json"))
	l.must(err)
	l.holds(string(text), `"d": "3"`)
	l.fails("var not 1", "conditions use that word")
	l.fails("var e", `no variable "e"`)
	l.fails("play; var a many", "holds a number")
}

func TestALoopOfMessagesIsStoppedAndNamed(t *testing.T) {
	l := newLevel(t, "add empty A; add empty B", rule(`"message","name":"pong"`, `{"do":"send","target":"A","name":"ping"}`, `{"do":"send","target":"A","name":"ping"}`),
		"select A", rule(`"message","name":"ping"`, `{"do":"send","target":"B","name":"pong"}`), "play; send ping; step 2")
	l.holds(l.logged.String(), `a loop of messages has been stopped: "ping" to A → "pong" to B → "ping" to A`)
}

func TestRunawaySpawningPausesPlay(t *testing.T) {
	l := newLevel(t, "add empty Bat", rule(`"start"`, `{"do":"spawn","prefab":"Bat"}`), "prefab Bat; play")
	l.fails("step", "play is paused", "Bat", "run away")
}

func TestProblemsFindsLogicThatCannotWork(t *testing.T) {
	l := newLevel(t, "var n 0; var far 0; newscene b; add empty", rule(`"start"`, `{"do":"add","variable":"far","value":"1"}`), "save; setscene main; closescene b",
		"add empty A", rule(`"enter"`), rule(`"use","if":"kyes > 1"`), rule(`"use","if":"n > 1"`, `{"do":"send","name":"open"}`), rule(`"use","if":"far"`),
		rule(`"start"`, `{"do":"spawn","prefab":"Bat"}`, `{"do":"destroy","target":"other"}`, `{"do":"tween","field":"Light.range","value":"1"}`))
	found := l.run("problems")
	l.holds(found, "no Trigger", `no variable "kyes"`, "variable n, which nothing sets", "nobody hears it", "Bat", "no other to act on", "A has no Light")
	if strings.Contains(found, "variable far") {
		t.Errorf("another scene sets it: %s", found)
	}
	l.fails(rule(`"use","if":"n >="`), "it ends where")
	l.fails(rule(`"timer"`), "seconds")
	l.fails(`rule {"do":[]}`, `needs "on"`)
	l.fails(`rule {"on":"use",`, "not valid JSON")
}

func TestAnActionBlendsToACameraAndBack(t *testing.T) {
	l := newLevel(t, "add camera A; add camera B; move 10 0 0",
		rule(`"start"`, `{"do":"camera","seconds":1}`, `{"do":"wait","seconds":2}`, `{"do":"return"}`), "play")
	for _, x := range []float64{5, 10, 10, 0} {
		l.run("step 30")
		if view, _ := l.Workspace.Playing().Level.View(geom.Vec2{1, 1}); view.Pose.Origin[0] != x {
			t.Errorf("the view is at %v, want x %g", view.Pose.Origin, x)
		}
	}
}

func TestThePlayerRidesATween(t *testing.T) {
	l := newLevel(t, "add cube Lift; scale 3 1 3; move 0 -0.5 0",
		rule(`"start"`, `{"do":"wait","seconds":0.5}`, `{"do":"tween","field":"Transform.position","by":true,"value":"6 3 0","seconds":1,"ease":"smooth"}`), "add walker")
	l.want("play; step 120; get Transform.position", "[6,3,0]")
}

func TestAFollowerWaitsAtEachPointAndEases(t *testing.T) {
	l := newLevel(t, "add path R; set Path.points [[0,0,0],[0,4,0],[0,8,0]]; add cube; attach FollowPath; set FollowPath.path R",
		"set FollowPath.wait 1; set FollowPath.ease on; set FollowPath.end bounce; play")
	// 4 m take 2 s. After a quarter of that, 3/16 - 2/64 of the way is done.
	for i, y := range []float64{0, 0, 0.625, 2, 3.375, 4, 4, 4, 4.625, 6, 7.375, 8, 8, 8, 7.375} {
		l.run("step 30")
		if got := l.Document().World.Matrix(l.Document().Selection().Active).Origin[1]; math.Abs(got-y) > 1e-3 {
			t.Errorf("after %g s it is at %g, want %g", float64(i+1)/2, got, y)
		}
	}
}

func TestTheSamplesDoorAndLiftWork(t *testing.T) {
	l := made(t, project.CreateSample, "newscene test", ground, "place Door; move -0.5 0 -1.5; select Leaf")
	l.want("problems; play; step 2; hold use; step 70; get Transform.rotation; hold use 0", "[0,0,0]")
	l.want("var keys 3; step; hold use; step 70; get Transform.rotation; stop", "[0,90,0]")
	l.want("place Lift; move 10 0 0; select Player; move 10 0.3 0; play; step 270; get Transform.position.y", "3.2")
}

func TestAnActionPlaysAClipFromItsStart(t *testing.T) {
	l := made(t, project.CreateSample, "newscene test; place guard; attach Animator",
		rule(`"message","name":"go"`, `{"do":"clip","name":"Walk"}`), rule(`"message","name":"bad"`, `{"do":"clip","name":"Fly"}`))
	l.holds(l.run("problems"), `has no clip "Fly"`)
	l.want("play; send go; step 20; send go; step 6; get Animator.clip", `"Walk"`)
	if seconds, _ := renderable.Of(l.Document().World).Poses.Current(l.Document().Selection().Active).Time(); math.Abs(seconds-0.1) > 1e-6 {
		t.Errorf("the clip is at %g s", seconds)
	}
}

func TestAGameHasTheProjectsVariablesPrefabsAndScripts(t *testing.T) {
	l := scripted(t, `function start() vars.n = vars.n + 1; spawn("bat", 0, vars.n, 0); wait(0.5); restart() end`)
	l.run("var n 10; save")
	game, err := stage.Open(os.DirFS(l.Workspace.Project.Dir), l.Log)
	l.must(err)
	place, err := game.Start("")
	l.must(err)
	defer game.Stop(place)
	for range 70 {
		l.must(game.Step(nil))
	}
	w := place.Level().World
	if bats := w.Scene.Named("Bat"); len(bats) != 1 || w.Matrix(bats[0]).Origin != (geom.Vec3{0, 13, 0}) {
		t.Errorf("after two restarts the bats are %v; it said %s", bats, l.logged.String())
	}
}

func BenchmarkWaitingRules(b *testing.B) {
	for _, side := range []int{1, 50} {
		b.Run(fmt.Sprint(4*side*side), func(b *testing.B) {
			l := newLevel(b, ground, "add cube; attach Spin; add empty E", rule(`"use"`, count), rule(`"when","if":"n > 3"`, count),
				rule(`"timer","seconds":1e6`, count), rule(`"message","name":"go"`, count))
			if side > 1 {
				l.run(fmt.Sprintf("arraygrid %d 1 %d 2 0 2", side, side))
			}
			l.steps(b)
		})
	}
}

func (l *level) steps(b *testing.B) {
	l.run("play; step")
	for b.Loop() {
		l.must(l.Workspace.Playing().Step(nil))
	}
}

func TestTweaksAreNotKeptInASceneThatHasBeenDeletedSince(t *testing.T) {
	l := newLevel(t, "newscene b; add cube; save; play; move 1 0 0")
	review, err := l.Workspace.StopPlay()
	l.must(err)
	l.run("deletescene b")
	l.holds(fmt.Sprint(review.Apply(review.Tweaks())), "b has been deleted")
	l.want("undo; setscene b; select Cube; get Transform.position", "[0,0,0]")
}
