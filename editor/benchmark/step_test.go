//go:build cgo

package benchmark

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"plinth/editor/internal/settings"
	"plinth/editor/internal/shell"
	"plinth/engine/input"
	"plinth/engine/play"
	"plinth/internal/console"
)

// BenchmarkStep is one step of a level in which every prop spins.
func BenchmarkStep(b *testing.B) {
	each(b, []int{100_000}, func(b *testing.B, l level) {
		c := l.open(b)
		defer c.Workspace.Close()
		c.run("select Prop_*; attach Spin")
		c.Workspace.DiscardOwn() // or the journal would be written beside the first steps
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

// BenchmarkPlayAndStop times each with its frame of the interface, without drawing.
func BenchmarkPlayAndStop(b *testing.B) {
	each(b, []int{100_000}, func(b *testing.B, l level) {
		prefs, _ := settings.Load("") // the defaults
		s := shell.New(noWindow{}, prefs, new(console.Scrollback), quiet)
		defer s.Close()
		check(b, s.OpenProject(l.dir(b), "level", false))
		c := typist{s.Session, b}
		c.run("select Prop_*; attach Spin; select " + l.middle())
		s.Session.Workspace.Discarding = true
		times := map[string][]time.Duration{}
		for b.Loop() {
			for _, line := range []string{"play", "step", "stop"} {
				start := time.Now()
				c.run(line)
				s.RunFrames()
				times[line] = append(times[line], time.Since(start))
			}
		}
		for line, all := range times {
			slices.Sort(all)
			b.ReportMetric(all[len(all)/2].Seconds()*1000, line+"-ms")
		}
	})
}
