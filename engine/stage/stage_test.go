package stage

import (
	"log/slog"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"plinth/engine/content"
	"plinth/engine/geom"
	"plinth/engine/internal/testproject"
	"plinth/engine/play"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/internal/logging"
)

// Fault panics in every step.
type Fault struct{}

var faultType = schema.Register(Fault{}, schema.Info{})

func init() {
	play.Register(play.Plugin{Name: "Fault", Start: func(*play.Level) play.System {
		return play.Each(faultType, func(*play.Step, scene.Slot, *Fault) { panic("broken") })
	}})
}

type fixture struct {
	*testing.T
	*Manager
	files  fstest.MapFS
	logged map[slog.Level][]string
}

func open(t *testing.T) fixture {
	f := fixture{T: t, files: testproject.New(), logged: map[slog.Level][]string{}}
	var mu sync.Mutex
	var err error
	f.Manager, err = Open(f.files, slog.New(logging.To(func(level slog.Level, text string) {
		mu.Lock()
		defer mu.Unlock()
		f.logged[level] = append(f.logged[level], text)
	})))
	f.check(err)
	return f
}

func (f fixture) check(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f fixture) start(name string) *Scene {
	f.Helper()
	s, err := f.Start(name)
	f.check(err)
	return s
}

func (f fixture) steps(n int) {
	f.Helper()
	for range n {
		f.check(f.Step(nil))
	}
}

func TestScenesAreFoundInAnyLetterCase(t *testing.T) {
	f := open(t)
	first, second := f.start(""), f.start("GREEN room")
	if first.Name() != "red" || second.Name() != "Green Room" || f.Find("green ROOM") != second || f.Find("hud") != nil {
		t.Errorf("started %q and %q", first.Name(), second.Name())
	}
	testproject.AddScene(f.files, "HUD")
	if upper, lower := f.start("HUD"), f.start("hud"); upper.Name() != "HUD" || f.Find("hud") != lower {
		t.Error("the exact spelling does not come first")
	}
	if len(f.logged[slog.LevelWarn]) > 0 {
		t.Error(f.logged)
	}
}

func TestASwitchThatFailsLeavesTheSceneRunning(t *testing.T) {
	f := open(t)
	f.files[content.ScenePath("damaged")] = &fstest.MapFile{Data: []byte("{")}
	s := f.start("red")
	level := s.Level()
	for name, want := range map[string]string{
		"gren room": `there is no scene "gren room"; did you mean "Green Room"?`, "../project": "there is no scene", "damaged": "scenes/damaged.scene.json:1",
	} {
		if err := f.Switch(s, name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", name, err)
		}
	}
	f.steps(1)
	if s.Level() != level || level.Steps != 1 || s.Name() != "red" {
		t.Errorf("%s runs", s.Name())
	}
	f.Stop(s)
	if f.Switch(s, "hud") == nil || s.Level() != nil || len(f.Active()) > 0 {
		t.Error("a scene that was stopped runs")
	}
}

func TestATriggerSwitchesItsOwnSceneAndNoOther(t *testing.T) {
	f := open(t)
	door, hud := f.start("door"), f.start("hud")
	f.steps(5)
	if door.Name() != "Green Room" || hud.Name() != "hud" || hud.Level().Steps != 5 {
		t.Errorf("%s and %s run", door.Name(), hud.Name())
	}
	delete(f.files, content.ScenePath("Green Room"))
	f.check(f.Switch(door, "door"))
	f.steps(5)
	if door.Name() != "door" || len(f.logged[slog.LevelWarn]) != 1 {
		t.Errorf("%s runs, with %q", door.Name(), f.logged)
	}
}

func TestASceneMadeInCodeBeginsAfreshEachTime(t *testing.T) {
	f := open(t)
	testproject.AddScene(f.files, "source", `"Spin":{"speed":60}`)
	file, err := content.ReadScene(f.files, "source")
	f.check(err)
	f.check(f.Create("Made", file.Scene))
	if f.Create("RED", file.Scene) == nil || f.Create(" ", file.Scene) == nil {
		t.Error("a name that is taken or empty is not refused")
	}
	if names, _ := f.Names(); !slices.Contains(names, "Made") {
		t.Error(names)
	}
	early := f.start("made")
	f.steps(10)
	late := f.start("made")
	f.steps(5)
	early.Paused = true
	f.steps(1)
	for s, want := range map[*Scene]float64{early: 15, late: 6} {
		w := s.Level().World
		if got := geom.Round(w.Local(w.Scene.Slot(1)).Rotation[1]); got != want {
			t.Errorf("turned by %v, not %v", got, want)
		}
	}
}

func TestATaskThatPanicsNamesItsSceneAndEntity(t *testing.T) {
	f := open(t)
	testproject.AddScene(f.files, "faulty", `"Fault":{}`)
	_, other := f.start("faulty"), f.start("red")
	if err := f.Step(nil); err == nil || !strings.HasPrefix(err.Error(), "scene faulty: the Fault of E1: panic: broken") || other.Level().Steps != 1 {
		t.Error(err)
	}
}

func TestWithoutACameraAllOfTheSceneIsInView(t *testing.T) {
	f := open(t)
	testproject.AddScene(f.files, "wide", testproject.Model("red", 1000, 0), testproject.Model("blue", 1300, 40))
	testproject.AddScene(f.files, "empty")
	wide, empty := f.start("wide"), f.start("empty")
	for _, size := range []geom.Vec2{{1600, 900}, {100, 900}} {
		for s, points := range map[*Scene][]geom.Vec3{wide: {{999.5, -0.5, 0}, {1300.5, 40.5, 0}}, empty: {{}}} {
			view := s.View(size)
			for _, p := range points {
				at, ok := view.Project(p)
				if depth := view.Depth(p); !ok || at[0] < 0 || at[1] < 0 || at[0] > size[0] || at[1] > size[1] || depth < view.Near || depth > view.Far {
					t.Errorf("%s: %v is at %v of %v", s.Name(), p, at, size)
				}
			}
		}
	}
}
