package physics_test

import (
	"fmt"
	"testing"

	"plinth/engine/plugins/internal/rig"
	"plinth/engine/renderable"
	"plinth/engine/scene"
)

func farWalls(n int) (all []*scene.Entity) {
	for i := range n {
		all = append(all, body(200+float64(i%100)*2, float64(i/100)*2, static))
	}
	return all
}

// BenchmarkShadows moves something by 30 cm in an edit, and asks for the edges of a light with 10 walls near it.
func BenchmarkShadows(b *testing.B) {
	for mover, name := range []string{"light", "body"} {
		for _, walls := range []int{100, 10000} {
			b.Run(fmt.Sprintf("moved %s/%d walls", name, walls), func(b *testing.B) {
				all := []*scene.Entity{lamp(0, 0)}
				for i := range 10 {
					all = append(all, body(float64(i%5)*1.5-3, float64(i/5)*4-2, static))
				}
				l := rig.Start(b, append(all, farWalls(walls)...)...)
				edges, by := renderable.ShadowEdges(l.World, []renderable.Edge{}, l.Slot(all[0]), false), 0.3
				for b.Loop() {
					l.Tweak(all[mover], func(e *scene.Entity) { e.Transform.Position[0] += by })
					edges, by = renderable.ShadowEdges(l.World, edges[:0], l.Slot(all[0]), false), -by
				}
			})
		}
	}
}

func BenchmarkStep(b *testing.B) {
	b.Run("1000 bodies awake", func(b *testing.B) {
		l := rig.Start(b, heap(1000)...)
		for b.Loop() {
			if l.Steps == 0 || l.Steps == 180 { // they have met after a second, and still tumble after three
				b.StopTimer()
				l = rig.Start(b, heap(1000)...)
				l.Run(60)
				b.StartTimer()
			}
			l.Run(1)
		}
	})
	for _, walls := range []int{100, 10000} {
		b.Run(fmt.Sprintf("a player, 1000 asleep and %d walls", walls), func(b *testing.B) {
			all := append(farWalls(walls), floor(), player(-90, 0))
			for i := range 1000 {
				all = append(all, body(float64(i%100)*1.5-80, 0.5+skin+float64(i/100)*(1+skin)))
			}
			l := rig.Start(b, all...)
			l.Run(300)
			for b.Loop() {
				l.Run(1)
			}
		})
	}
}
