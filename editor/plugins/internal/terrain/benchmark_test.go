package terrain

import (
	"fmt"
	"io"
	"log/slog"
	"path/filepath"
	"testing"

	"plinth/editor/command"
	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/job"
	"plinth/project"
	"plinth/project/workspace"
	"plinth/viewport"
)

func must(b *testing.B, err error) {
	if err != nil {
		b.Fatal(err)
	}
}

// atEachResolution runs body on a terrain of 1 m quads.
func atEachResolution(b *testing.B, body func(*testing.B, *command.Session)) {
	for _, n := range []int{128, 512, 1024} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			dir, log := filepath.Join(b.TempDir(), "level"), slog.New(slog.DiscardHandler)
			must(b, project.Create(dir))
			w, err := workspace.Open(dir, log, job.Block)
			must(b, err)
			defer w.Close()
			s := command.NewSession(io.Discard, log)
			must(b, s.Enter(w, ""))
			must(b, s.Run(fmt.Sprintf("add terrain; set Terrain.size %d; set Terrain.resolution %d", n, n)))
			body(b, s)
		})
	}
}

func BenchmarkBuild(b *testing.B) {
	atEachResolution(b, func(b *testing.B, s *command.Session) {
		for seed := 2; b.Loop(); seed++ {
			must(b, s.Run(fmt.Sprint("set Terrain.seed ", seed)))
		}
	})
}

func BenchmarkDrag(b *testing.B) { atEachResolution(b, drag) }

func BenchmarkDragWhereAllIsSculpted(b *testing.B) {
	atEachResolution(b, func(b *testing.B, s *command.Session) {
		must(b, s.Run("sculpt flatten 0 0 0 --radius 2000 --strength 0.5"))
		drag(b, s)
	})
}

func BenchmarkDragWhereAllIsOverridden(b *testing.B) {
	atEachResolution(b, func(b *testing.B, s *command.Session) {
		must(b, s.Run("prefab Ground; sculpt flatten 0 0 0 --radius 2000 --strength 0.5"))
		drag(b, s)
	})
}

// drag times a frame in which the default brush moves by a metre, round a circle that crosses chunks.
func drag(b *testing.B, s *command.Session) {
	v, tool := viewport.New(s.Document(), geom.Vec2{1000, 600}, 1), &sculptTool{options: new(defaultOptions)}
	must(b, v.Camera.Aim(geom.Vec3{0, 150, 60}, geom.Vec3{}, 0))
	var outline debugdraw.Buffer
	view, in, degrees := v.View(), viewport.Input{Over: true}, 0.0
	in.Down[input.Left], in.Pressed[input.Left] = true, true
	for b.Loop() {
		sin, cos := geom.SinCos(degrees)
		in.Mouse, _ = view.Project(geom.Vec3{40 * cos, 0, 40 * sin})
		must(b, tool.Update(v, in))
		outline.Clear()
		tool.Draw(v, &outline, nil)
		in.Pressed[input.Left], degrees = false, degrees+1.43
	}
	if !tool.Cancel() {
		b.Fatal("no stroke was under way")
	}
}
