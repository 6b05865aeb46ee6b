package tilemap

import (
	"fmt"
	"io"
	"log/slog"
	"path/filepath"
	"testing"

	"plinth/editor/command"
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

// BenchmarkStroke times a frame in which the brush moves on to a cell that it changes, in a map that is full.
func BenchmarkStroke(b *testing.B) {
	for _, side := range []int{100, 500} {
		b.Run(fmt.Sprint(side*side), func(b *testing.B) {
			dir, log := filepath.Join(b.TempDir(), "level"), slog.New(slog.DiscardHandler)
			must(b, project.Create(dir))
			w, err := workspace.Open(dir, log, job.Block)
			must(b, err)
			defer w.Close()
			s := command.NewSession(io.Discard, log)
			must(b, s.Enter(w, ""))
			must(b, s.Run(fmt.Sprintf("add tilemap; painttiles B1:E4 0 0 %d %d --shuffle", side-1, side-1)))
			v, tool := viewport.New(s.Document(), geom.Vec2{1000, 600}, 1), &tileTool{options: new(defaultOptions)}
			must(b, v.Camera.Aim(geom.Vec3{50, 50, 100}, geom.Vec3{50, 50, 0}, 0))
			view, in := v.View(), viewport.Input{Over: true}
			in.Down[input.Left] = true
			for n := 0; b.Loop(); n++ {
				x, y := n%100, n/100%100
				if y%2 == 1 {
					x = 99 - x
				}
				in.Pressed[input.Left] = n%10000 == 0
				if in.Pressed[input.Left] {
					tool.Cancel()
				}
				in.Mouse, _ = view.Project(geom.Vec3{float64(x) + 0.5, float64(y) + 0.5, 0})
				must(b, tool.Update(v, in))
			}
			if !tool.Cancel() {
				b.Fatal("no stroke was under way")
			}
		})
	}
}
