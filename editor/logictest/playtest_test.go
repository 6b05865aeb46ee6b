package logictest

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"plinth/engine/geom"
	"plinth/engine/renderable"
	"plinth/project"
)

// leap walks 2 m, jumps, and walks on for two seconds.
const leap = "hold forward; step 30; hold jump; step 120"

func TestAPlaytestIsKeptUndoneSavedAndReplayed(t *testing.T) {
	l := chasm(t, 2)
	file := filepath.Join(l.Workspace.Project.Dir, "playtests", "first run.playtest.json")
	l.run(`record "first run"`, leap)
	end := l.at("Player")
	l.want("stop; playtests", "ok: first run reaches Exit in 2.2 s")
	l.want("undo; playtests; redo; playtests", "ok: first run reaches Exit in 2.2 s")
	if _, err := os.Stat(file); err == nil {
		t.Error("it is written before it is saved")
	}
	l.run("save")
	text, err := os.ReadFile(file)
	l.must(err)
	l.holds(string(text), `"forward": "0=1"`, `"jump": "30=1"`, `"name": "Exit"`)
	l.run("newscene other; replay FIRST RUN; step 150")
	l.near("the end of the replay", l.at("Player"), end, 0)
	l.run(`stop; renameplaytest "first run" second; renamescene moved; save`)
	l.want("playtests", "ok: second reaches Exit in 2.2 s")
	l.want("deleteplaytest second; save; playtests", "")
	l.fails("replay second", `there is no playtest "second"`)
	l.fails("record a/b", "cannot name a playtest")
}

func TestAFailedPlaytestSaysWhereItPartedAndWhatItMet(t *testing.T) {
	for edit, want := range map[string]string{
		"add cube Crate; move 0 0.5 -7; scale 1 3 1":                             "after 1.6 s, at 0.00 0.00 -6.20 in main, where the player runs into Crate",
		"select Far; move 0 0 -2":                                                "where the player falls short",
		"select Exit; move 0 0 -3":                                               "its route is the same",
		"select Player; set Walker.speed 3":                                      "where the player touches nothing new",
		"add trigger Spikes; move 0 1 -6;" + rule(`"enter"`, `{"do":"restart"}`): "where the scene now ends, after Spikes has fired",
	} {
		l := chasm(t, 2)
		l.run("record first run", leap, "stop", edit)
		l.holds(l.run("playtests"), "FAIL: first run no longer reaches Exit; ", want)
		l.holds(l.run("problems"), "error: playtests: playtest first run no longer reaches Exit")
	}
}

func TestGoalsMustComeInTheirOrderAcrossScenes(t *testing.T) {
	l := newLevel(t, "newscene cellar; shape box -9 -1 -9 9 0 9; add walker; add goal Last; move 0 0 -3; setscene main",
		"shape box -9 -1 -9 9 0 9; add walker; add goal A; move 0 0 -2; add goal B; move 0 0 -4; add goal Door; move 0 0 -6", rule(`"arrive"`, `{"do":"scene","scene":"cellar"}`))
	l.want("play; hold forward; step 150; stop; keepplay tour; playtests", "ok: tour reaches A, then B, then Door, then Last in 1.8 s")
	l.holds(l.run("select A; move 0 0 -3; playtests"), "FAIL: tour no longer reaches B")
	l.holds(l.run("undo; setscene cellar; select Last; move 5 0 0; playtests"), "no longer reaches Last")
	l.holds(l.run("delete; add goal Last; move 0 0 -3; playtests"), "ok: tour")
}

func TestADamagedPlaytestIsNamedAndTheOthersRun(t *testing.T) {
	l := chasm(t, 2)
	l.run("record good", leap, "stop; save")
	dir := filepath.Join(l.Workspace.Project.Dir, "playtests")
	text, err := os.ReadFile(filepath.Join(dir, "good.playtest.json"))
	l.must(err)
	l.must(os.WriteFile(filepath.Join(dir, "bad.playtest.json"), []byte(strings.Replace(string(text), "30=1", "30=much", 1)), 0o666))
	l.holds(l.run("playtests"), "FAIL: bad cannot be read: playtests/bad.playtest.json:", `"30=much"; expected STEP=AMOUNT`, "ok: good")
	l.holds(l.run("problems"), "error: playtests/bad.playtest.json")
}

// state is all of a running level that can be seen.
func (l *level) state() string {
	w := l.Workspace.Current.World
	var b strings.Builder
	for slot, e := range w.Scene.All() {
		fmt.Fprintln(&b, slot, e.ID, e.Name, w.Flags(slot), *w.Matrix(slot))
		for _, c := range e.Components {
			fmt.Fprintln(&b, string(c.Type.Value(c.Data).AppendJSON(nil, l.Workspace.Current.Names())))
		}
		if f := renderable.Of(w).Poses.Current(slot); f != nil {
			fmt.Fprintln(&b, f.Nodes)
		}
	}
	for particles := range renderable.ParticlesOf(w).All() {
		fmt.Fprintln(&b, particles.Particles)
	}
	return b.String() + l.run("vars", "fired")
}

// rewindsExactly plays some seconds of changing input, and goes back by some of them, one after the other.
func (l *level) rewindsExactly(seconds int, back ...int) {
	l.t.Helper()
	states := []string{""}
	l.run("play")
	for i := range seconds {
		l.run(fmt.Sprintf("hold forward %d; hold right %d; hold turnLeft %g; hold jump %d; step 60", min(i%4, 1), min(i%5, 1), 0.3*float64(i%3), i%2))
		states = append(states, l.state())
	}
	same := func(what string, second int) {
		l.t.Helper()
		got, want := strings.Split(l.state(), "\n"), strings.Split(states[second], "\n")
		for i := range min(len(got), len(want)) {
			if got[i] != want[i] {
				l.t.Fatalf("%s, at %d s:\n got %.400s\nwant %.400s", what, second, got[i], want[i])
			}
		}
	}
	for _, by := range back {
		l.run(fmt.Sprint("rewind ", float64(by)+0.25), "trail; step 15")
		same(fmt.Sprint("back by ", by), seconds-by)
		l.run(fmt.Sprint("step ", 60*by))
		same(fmt.Sprint("on again from ", by), seconds)
	}
}

func TestTheSampleIsExactlyTheSameAfterARewind(t *testing.T) {
	for _, name := range []string{"courtyard", "hall", "cave"} {
		made(t, project.CreateSample, "setscene "+name).rewindsExactly(12, 1, 7, 3, 11)
	}
}

func TestScriptsSpawnsAndBodiesAreExactlyTheSameAfterARewind(t *testing.T) {
	l := scripted(t, `
local bats, count = {}, 0
local function nap(seconds) wait(seconds) return seconds, nil, "rested" end
function start()
	while true do
		local ok, slept, _, word = pcall(nap, math.random())
		count = count + 1
		bats[count] = spawn("Bat", math.random(-5, 5), 9, 0)
		vars.said = word .. count
		if count % 3 == 0 then bats[count - 2]:destroy() end
	end
end
function update(dt) vars.n = vars.n + math.random() end`)
	l.run("editprefab Bat; select Bat; attach Body2D; attach Emitter; setscene main; 2d on; add body2d; set Body2D.kind static; set Body2D.size 300 1; add player; move 0 1 0",
		"add empty", rule(`"timer","seconds":0.7`, `{"do":"tween","field":"Transform.position.x","value":"3","by":true,"seconds":1}`, `{"do":"wait","seconds":2}`, `{"do":"spawn","prefab":"Bat"}`))
	l.rewindsExactly(14, 2, 9, 1, 13)
	l.holds(l.run("var said"), "rested")
}

func TestAgentsAndDoorsAreExactlyTheSameAfterARewind(t *testing.T) {
	l := newLevel(t, "shape box -20 -1 -20 20 0 20; add walker; add cube; move 0 0.5 -2; attach Pushable; add agent; move -6 0 6; arraygrid 4 1 2 2 0 2",
		"shape box -9 0 3 9 3 3.3", rule(`"timer","seconds":2.5`, `{"do":"tween","field":"Transform.position.y","value":"2","by":true,"seconds":0.5}`))
	l.rewindsExactly(9, 1, 6, 8)
}

func TestARewindCrossesARestartAndReplaysWhatTheDesignerSent(t *testing.T) {
	l := newLevel(t, "var n 0; shape box -9 -1 -9 9 0 9; add walker P; add trigger; move 0 1 -7", rule(`"enter"`, count, `{"do":"restart"}`),
		"add empty Bell", rule(`"message","name":"ring"`, count))
	l.want("play; hold forward; step 30; select Bell; send ring; step 30; var n 10; step 60; var n", "11")
	end := l.at("P")
	l.want("rewind 1.25; var n", "1")
	l.near("before the restart", l.at("P"), geom.Vec3{0, 0, -3}, 1e-6)
	l.want("rewind 0.5; var n; step 105; var n", "0 11")
	l.near("after it again", l.at("P"), end, 0)
	l.want("rewind 99; var n; rewind -99; var n", "0 11")
}

func TestTweaksOutlastARewindAndTheTrailShowsWhatTheyDo(t *testing.T) {
	l := chasm(t, 4)
	l.run("play", "hold forward; step 30; hold jump; step 150; select Near; set name Edge; add cube Late; move 9 0 0; rewind 2.6")
	l.near("where it was", l.at("Player"), geom.Vec3{0, 0, -1.6}, 1e-6)
	l.holds(l.run("trail"), `{"steps":156,"goals":[],`)
	l.holds(l.run("set Walker.jumpHeight 3; trail"), `"goals":["Exit"],"end":[0,0,-12`)
	l.near("where it still is", l.at("Player"), geom.Vec3{0, 0, -1.6}, 1e-6)
	l.near("what was added later", l.at("Late"), geom.Vec3{9, 0, 0}, 0)
	l.run("select Edge; step 156; rewind 1; step 60")
	l.near("where the trail ended", l.at("Player"), geom.Vec3{0, 0, -12}, 1e-6)
	l.want("keep; stop; get Walker.jumpHeight; keepplay made it; playtests", "3 ok: made it reaches Exit in 2.8 s")
}

func TestTouchingTheControlsEndsTheReplay(t *testing.T) {
	l := newLevel(t, "shape box -19 -1 -19 19 0 19; add walker P")
	l.run("play; hold forward; step 60; hold forward 0; hold right; step 60; rewind 1.5; step 15; hold right 0; hold left; step 45")
	l.near("its feet", l.at("P"), geom.Vec3{-3, 0, -3}, 1e-6)
	l.fails("trail", "no input to come")
	l.fails("stop; rewind 1", "not running")
}
