package benchmark

import (
	"fmt"
	"testing"

	"plinth/engine/input"
	"plinth/engine/play"
)

// BenchmarkStep is one step of a level in which every prop spins.
func BenchmarkStep(b *testing.B) {
	each(b, []int{100_000}, func(b *testing.B, l level) {
		c := l.open(b)
		defer c.Workspace.Close()
		c.run("select Prop_*; attach Spin")
		c.Workspace.Discarding = true
		for _, cores := range []int{1, 2} {
			b.Run(fmt.Sprint("cores=", cores), func(b *testing.B) {
				running := play.Start(c.Document().World.Fork(), new(input.Actions), quiet)
				running.Tasks.Cores = cores
				for range 10 {
					check(b, running.Step())
				}
				b.ReportAllocs()
				for b.Loop() {
					check(b, running.Step())
				}
			})
		}
	})
}
