package export

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/internal/testenv"
)

func TestACancelledExportLeavesTheOldFile(t *testing.T) {
	file := filepath.Join(t.TempDir(), "level.glb")
	check(t, os.WriteFile(file, []byte("old"), 0o666))
	for name, entities := range map[string][]*scene.Entity{"while encoding": {cube("A")}, "while writing": nil} {
		ctx, cancel := context.WithCancel(t.Context())
		if entities == nil {
			cancel()
		}
		err := Take("main", worldOf(nil, entities...)).Save(ctx, file, func(int, int) { cancel() })
		cancel()
		same(t, name+": cancelled", errors.Is(err, context.Canceled), true)
		data, _ := os.ReadFile(file)
		left, _ := os.ReadDir(filepath.Dir(file))
		same(t, name+": what is left", fmt.Sprint(string(data), len(left)), "old1")
	}
}

func TestAnExportGoesThroughALink(t *testing.T) {
	target, link := filepath.Join(t.TempDir(), "target.glb"), filepath.Join(t.TempDir(), "link.glb")
	check(t, os.WriteFile(target, nil, 0o666))
	testenv.Need(t, os.Symlink(target, link))
	check(t, Take("main", worldOf(nil)).Save(t.Context(), link, func(int, int) {}))
	data, err := os.ReadFile(target)
	check(t, err)
	same(t, "the target is a GLB", strings.HasPrefix(string(data), "glTF"), true)
}

// BenchmarkExport has 100,000 props in blocks of 100, each with components of its own.
func BenchmarkExport(b *testing.B) {
	for _, colors := range []int{8, 100_000} {
		b.Run(fmt.Sprint(colors, " colours"), func(b *testing.B) {
			entities := make([]*scene.Entity, 100_000)
			for i := range entities {
				e := painted(fmt.Sprint("Prop ", i), geom.RGB(uint32(i%colors)))
				e.Transform.Position, e.Transform.Rotation[1] = geom.Vec3{float64(i % 317), 0, float64(i / 317)}, float64(i%360)
				entities[i] = e
				if i%100 != 0 {
					e.Parent = entities[i-i%100].ID
				}
			}
			w, file := worldOf(nil, entities...), filepath.Join(b.TempDir(), "level.glb")
			b.ReportAllocs()
			for b.Loop() {
				check(b, Take("main", w).Save(b.Context(), file, func(int, int) {}))
			}
		})
	}
}
