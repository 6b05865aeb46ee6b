package stage

import (
	"log/slog"
	"runtime"
	"slices"
	"strings"
	"testing"
	"weak"

	"plinth/engine/asset"
	"plinth/engine/internal/testproject"
	"plinth/engine/world"
	"plinth/internal/logging"
)

func (f fixture) model(name string) *asset.Model {
	f.Helper()
	model, err := f.Assets.Model(testproject.ID(name))
	f.check(err)
	return model
}

func (f fixture) loaded() int { return len(slices.Collect(f.Assets.Loaded())) }

func TestASwitchFreesOnlyWhatTheOldSceneAloneUsed(t *testing.T) {
	f := open(t)
	f.check(f.Keep("yellow"))
	s := f.start("red")
	red, blue, yellow := f.model("red"), f.model("blue"), f.model("yellow")
	f.check(f.Switch(s, "green room"))
	loaded := slices.Collect(f.Assets.Loaded())
	if len(loaded) != 3 || slices.Contains(loaded, red) || !slices.Contains(loaded, blue) || !slices.Contains(loaded, yellow) {
		t.Errorf("%d models are loaded", len(loaded))
	}
	other := f.start("red")
	f.Stop(s)
	if f.loaded() != 3 || f.model("blue") != blue {
		t.Errorf("%d models are loaded with one scene left", f.loaded())
	}
	f.Stop(other)
	if f.loaded() != 1 || f.model("yellow") != yellow {
		t.Errorf("%d models are loaded with no scene", f.loaded())
	}
	if f.Keep("purple") == nil {
		t.Error("a model that is not there is kept")
	}
}

func alive[T any](all []weak.Pointer[T]) int {
	return len(slices.DeleteFunc(all, func(p weak.Pointer[T]) bool { return p.Value() == nil }))
}

func TestAThousandSwitchesLeaveNoWorldOrImageBehind(t *testing.T) {
	f := open(t)
	s := f.start("red")
	var worlds []weak.Pointer[world.World]
	var images []weak.Pointer[asset.Image]
	for i := range 1000 {
		f.check(f.Switch(s, []string{"hud", "red"}[i%2]))
		f.steps(1)
		worlds = append(worlds, weak.Make(s.Level().World))
		for model := range f.Assets.Loaded() {
			if pixels := weak.Make(model.Shapes[0].Surfaces[0].Material.Texture.Image); !slices.Contains(images, pixels) {
				images = append(images, pixels)
			}
		}
	}
	runtime.GC()
	if worlds, images := alive(worlds), alive(images); worlds != 1 || images != 2 || f.loaded() != 2 {
		t.Errorf("%d worlds, %d images and %d models are alive", worlds, images, f.loaded())
	}
	runtime.KeepAlive(s)
}

func TestOnlyADebugBuildLogsMemory(t *testing.T) {
	f := open(t)
	testproject.AddScene(f.files, "spinning", `"Spin":{}`)
	s := f.start("spinning")
	f.steps(100)
	f.Stop(s)
	text := strings.Join(f.logged[slog.LevelDebug], "\n")
	for _, want := range []string{"scene spinning starts: 1 entities, arena", "scene spinning grows", "scene spinning ends", "0 scenes, 0 models"} {
		if strings.Contains(text, want) != logging.DebugBuild || strings.Count(text, want) > 2 {
			t.Errorf("looking for %q in:\n%s", want, text)
		}
	}
}
