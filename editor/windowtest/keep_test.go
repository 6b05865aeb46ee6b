//go:build cgo && linux

package windowtest

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"plinth/editor/command"
	"plinth/engine/geom"
	"plinth/engine/play"
	"plinth/engine/render"
	"plinth/engine/renderable"
	"plinth/internal/testenv"
)

const roomSide = 12

// newKeep has so many roofed rooms along each side of a square, round the origin. Each has 40 pieces of a public kit, barred gates and a lamp.
func newKeep(t testing.TB, across int) *studio {
	kit := testenv.Shared(t, "corpus/kit/dungeon")
	s, random := newStudio(t), rand.New(rand.NewPCG(1, 2))
	s.renderer.Tolerance = 1
	furniture := []string{"barrel_large", "box_large", "chair", "chest", "table_medium", "column"}
	files := map[string]string{}
	for _, name := range append([]string{"floor_tile_large", "floor_wood_large", "wall", "wall_gated", "pillar", "torch_mounted"}, furniture...) {
		found, _ := filepath.Glob(filepath.Join(kit, name+".*glb")) // the pattern is valid
		s.do("import " + command.Quote(found[0]))
		files[name] = filepath.Base(found[0])
	}
	s.do("newscene keep; add sun; set Transform.rotation -50 30 0")
	for i := range across * across {
		var lines strings.Builder
		corner := vec{float64(i%across-across/2) * roomSide, 0, float64(i/across-across/2) * roomSide}
		place := func(name string, at vec, pitch, yaw int) {
			at = at.Add(corner)
			_, _ = fmt.Fprintln(&lines, "place", files[name], "; move", at[0], at[1], at[2], "; set Transform.rotation", pitch, yaw, 0, ";")
		}
		gates := [2]int{random.IntN(3), random.IntN(3)}
		for j := range 9 {
			x, z := float64(j%3*4-4), float64(j/3*4-4)
			place("floor_tile_large", vec{x, 0, z}, 0, 0)
			place("floor_wood_large", vec{x, 4, z}, 180, 0)
			wall := "wall"
			if j < 6 && gates[j/3] == j%3 {
				wall = "wall_gated"
			}
			if j < 6 {
				place(wall, [2]vec{{x, 0, -6}, {-6, 0, x}}[j/3], 0, 90*(j/3))
			}
		}
		place("pillar", vec{-6, 0, -6}, 0, 0)
		place("torch_mounted", vec{2, 2.5, -5.5}, 0, 0)
		place("torch_mounted", vec{-5.5, 2.5, 2}, 0, 90)
		for _, spot := range random.Perm(16)[:13] {
			along, turn := float64(spot%4*2-4), geom.Euler(vec{0, 90 * float64(spot/4), 0})
			place(furniture[random.IntN(len(furniture))], turn.Vector(vec{along, 0, 4}), 0, random.IntN(360))
		}
		_, _ = fmt.Fprintln(&lines, "add pointlight; set Light.range 11; set Light.shadows true; move", corner[0]+1, 3, corner[2]+1)
		s.do(strings.ReplaceAll(lines.String(), "\n", " "))
	}
	return s
}

// settle draws until nothing is left to do in the background.
func (s *studio) settle() render.Stats {
	for s.draw(); ; time.Sleep(2 * time.Millisecond) {
		version := s.renderer.Version()
		s.renderer.Collect()
		if s.renderer.Pending() == 0 {
			s.draw()
			if s.renderer.Pending() == 0 && s.renderer.Version() == version {
				return s.stats
			}
		}
	}
}

// turnRound times frames of the editor's default size, from cameras round the origin.
func (s *studio) turnRound(b *testing.B, from vec, pitch float64, each func()) {
	aim := func(i int) {
		turn := geom.Euler(vec{0, 20 + 37*float64(i%30), 0})
		s.look(turn.Vector(from), vec{pitch, 20 + 37*float64(i%30), 0})
		s.View.Size, s.View.Far = geom.Vec2{1056, 624}, 100+3*from.Len()
	}
	for i := range 5 {
		aim(i)
		s.settle()
	}
	var total render.Stats
	for i := 0; b.Loop(); i++ {
		aim(i)
		each()
		total.Add(s.renderer.Draw(s.target, s.Picture))
		s.renderer.Finish()
	}
	b.ReportMetric(float64(total.Triangles/b.N), "triangles")
}

func BenchmarkKeep(b *testing.B) {
	for _, across := range []int{3, 16, 50} {
		for _, view := range []string{"solid", "lit", "overview"} {
			b.Run(fmt.Sprint(40*across*across, "/", view), func(b *testing.B) {
				s, from, pitch := newKeep(b, across), vec{0, 1.7, 0}, 0.0
				if view != "lit" {
					s.Shading = renderable.SolidShading
				}
				if view == "overview" {
					from, pitch = vec{0, 1, 1}.Mul(float64(roomSide*(across+1))), -45
				}
				s.turnRound(b, from, pitch, func() {})
			})
		}
	}
}

// BenchmarkCharacters times a step and a frame. Ten stand in the camera's room, and the rest in others.
func BenchmarkCharacters(b *testing.B) {
	for _, count := range []int{30, 300} {
		for _, shading := range []renderable.Shading{renderable.SolidShading, renderable.LitShading} {
			b.Run(fmt.Sprint(count, "/", shading), func(b *testing.B) {
				s, random := newKeep(b, 7), rand.New(rand.NewPCG(3, 4))
				s.do("import " + command.Quote(testenv.Shared(b, "formats/models/skinned/KnightCharacter.glb")))
				for i := range count {
					reach := 80.0
					if i < 10 {
						reach = 9
					}
					s.do(fmt.Sprint("place KnightCharacter; attach Animator; scale 0.3 0.3 0.3; move ", reach*(random.Float64()-0.5), " 0 ", reach*(random.Float64()-0.5)))
				}
				s.Shading = shading
				level := play.StartPreview(s.Document().World, &play.Preview{All: true}, s.Session.Log)
				b.Cleanup(level.Close)
				s.turnRound(b, vec{0, 1.7, 0}, 0, func() { s.check(level.Step()) })
			})
		}
	}
}
