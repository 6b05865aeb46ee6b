package tilemap

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/png"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"plinth/editor/command"
	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/job"
	"plinth/engine/mesh"
	"plinth/engine/renderable"
	"plinth/project"
	"plinth/project/workspace"
	"plinth/viewport"
)

func must(b *testing.B, err error) {
	if err != nil {
		b.Fatal(err)
	}
}

// BenchmarkStroke times a frame in which the brush moves on to a cell that it changes, in a map that is full of a terrain. It includes the
// meshes that the renderer would ask for, and reports the memory that the map takes.
func BenchmarkStroke(b *testing.B) {
	for _, side := range []int{100, 1000} {
		b.Run(fmt.Sprint(side*side), func(b *testing.B) {
			dir, log := filepath.Join(b.TempDir(), "level"), slog.New(slog.DiscardHandler)
			must(b, project.Create(dir))
			w, err := workspace.Open(dir, log, job.Block)
			must(b, err)
			defer w.Close()
			s := command.NewSession(io.Discard, log)
			must(b, s.Enter(w, ""))
			sheet := filepath.Join(b.TempDir(), "sheet.png")
			var file bytes.Buffer
			must(b, cmp.Or(png.Encode(&file, image.NewGray(image.Rect(0, 0, 192, 64))), os.WriteFile(sheet, file.Bytes(), 0o666)))
			must(b, s.Run("import "+command.Quote(sheet)+"; add tilemap; set Tilemap.image sheet.png; newtileset; terrain rock 47 A1"))
			before := heap()
			must(b, s.Run(fmt.Sprintf("painttiles rock 0 0 %d %d", side-1, side-1)))
			held, drawn := heap()-before, map[*mesh.Mesh]bool{}
			for sub := range renderable.Of(s.Document().World).Submeshes(1) {
				drawn[sub.Mesh] = true
			}
			v, tool := viewport.New(s.Document(), geom.Vec2{1000, 600}, 1), &tileTool{session: s, options: &toolOptions{Mode: eraseMode}}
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
				for sub := range renderable.Of(s.Document().World).Submeshes(1) {
					if !drawn[sub.Mesh] {
						drawn[sub.Mesh] = sub.Mesh.Expanded() != nil
					}
				}
				for _, gone := range renderable.Of(s.Document().World).Retired() {
					delete(drawn, gone)
				}
			}
			b.ReportMetric(held/1e6, "MB")
			if !tool.Cancel() {
				b.Fatal("no stroke was under way")
			}
		})
	}
}

func heap() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}
