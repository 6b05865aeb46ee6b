//go:build cgo && linux

package windowtest

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"plinth/engine"
	"plinth/engine/internal/testproject"
	"plinth/engine/play"
	"plinth/engine/render"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

// Probe has its task call probe.
type Probe struct{}

var (
	probeType = schema.Register(Probe{}, schema.Info{})
	probe     func()
)

func init() {
	play.Register(play.Plugin{Name: "Probe", Start: func(*play.Level) play.System {
		return play.Each(probeType, func(*play.Step, scene.Slot, *Probe) { probe() })
	}})
}

func TestAFrameGoesThroughItsPhasesAndIsDrawnWhileTasksRun(t *testing.T) {
	g := start(t)
	testproject.AddScene(g.files, "probe", `"Probe":{}`)
	g.do("setscene probe")
	level, running := g.state.Scene.Level(), make(chan int, 100)
	level.Tasks.Cores, probe = 2, func() { running <- 0 }
	phases, updates := "", 0
	g.state.Update = func() {
		for len(running) > 0 {
			<-running
		}
		phases, updates = phases+"U", updates+1
	}
	g.state.PreRender = func(*render.Picture) { phases += "<" }
	g.state.Render = func() {
		phases += "R"
		if updates == level.Steps {
			return
		}
		select {
		case <-running:
			phases += "!"
		case <-time.After(patience):
		}
	}
	g.state.PostRender = func() { phases += ">" }
	g.check(g.App.Run(engine.Loop{Frames: 6}))
	if !regexp.MustCompile(`^(<R>|U+<R!>){6}$`).MatchString(phases) || updates == 0 || updates != level.Steps {
		t.Errorf("%s, in %d steps", phases, level.Steps)
	}
}

func TestATaskThatPanicsPausesAndTheGameGoesOn(t *testing.T) {
	g := start(t)
	testproject.AddScene(g.files, "probe", `"Probe":{}`)
	g.do("setscene probe")
	probe = func() { panic("broken") }
	var err error
	for deadline := time.Now().Add(patience); err == nil || g.differ(first, pixels{{11, 19}: plain(white)}) == ""; {
		err = g.App.Run(engine.Loop{Frames: 2})
		if time.Now().After(deadline) {
			t.Fatalf("no message shows; Run gives %v", err)
		}
	}
	if !g.Paused() || !strings.Contains(err.Error(), "broken") {
		t.Errorf("paused: %v; Run gives %v", g.Paused(), err)
	}
	g.do("setscene red")
	g.until(func() string { return unless(g.state.Scene.Level().Steps > 0, "the next scene does not run") })
}

func TestTheConsoleDropsDownAndSwitchesScenes(t *testing.T) {
	g := start(t)
	g.xdotool("search --name First windowfocus --sync key grave")
	g.until(func() string {
		return unless(g.differ(first, pixels{{190, 10}: plain(white)}) != "" && g.differ(first, pixels{{190, 190}: plain(white)}) == "", "no console")
	})
	g.xdotool(`type \setscene`)
	g.xdotool("key space g r e e n space r o o m Return grave")
	g.shows(first, room(testproject.Green, white))
}

func TestAWalkerHasTheMouseUntilEscAndAgainAfterAClick(t *testing.T) {
	g := start(t)
	testproject.AddScene(g.files, "walk", `"Walker":{"gravity":0}`)
	g.do("setscene walk")
	g.Scenes.Input.Bindings["mark"] = append(g.Scenes.Input.Bindings["mark"], "M")
	marks := 0
	g.state.Update = func() {
		if g.Scenes.Input.Held("mark") {
			marks++
		}
	}
	w := g.state.Scene.Level().World
	// turns returns how far some input turns the Walker. The key that follows shows when it has all arrived.
	turns := func(input string) float64 {
		before, seen := w.Local(w.Scene.Slot(1)).Rotation[1], marks
		g.xdotool(input)
		g.xdotool("key m")
		g.until(func() string { return unless(marks > seen, "the key does not arrive") })
		return w.Local(w.Scene.Slot(1)).Rotation[1] - before
	}
	const right = "mousemove_relative 5 0 mousemove_relative 30 0"
	turns("mousemove 100 100 search --name First windowfocus --sync")
	if turn := turns(right); turn >= 0 {
		t.Errorf("turned left by %v", turn)
	}
	turns("key Escape")
	if turn := turns(right); turn != 0 {
		t.Errorf("a free mouse turned it by %v", turn)
	}
	turns("mousemove 100 100 click 1")
	if turn := turns(right); turn >= 0 {
		t.Errorf("turned left by %v after a click", turn)
	}
}

func TestCommandsPauseStepAndQuit(t *testing.T) {
	g := start(t)
	var answers, errs strings.Builder
	g.check(g.App.Run(engine.Loop{
		Commands: strings.NewReader("pause; setscene door; step 30\nsetscene gren\nstep x\nstats\nscenes\nquit\nscenes"), Answers: &answers, Errors: &errs,
	}))
	if !regexp.MustCompile(`^\{"scene":"Green Room","entities":3,"triangles":4,"min":\[-1.5,-1.5,0\],"max":\[1.5,1.5,0\],"steps":2[5-8],"paused":true,.*\}
Green Room\ndoor\nhud\nred\n$`).MatchString(answers.String()) || strings.Count(errs.String(), "error: ") != 2 {
		t.Error(&answers, &errs)
	}
}
