//go:build cgo

package benchmark

import (
	"fmt"
	"os"
	"runtime"
	"slices"
	"testing"
	"time"

	"plinth/engine/geom"
	"plinth/viewport"
)

type operation struct{ name, setup, timed, after string }

// time reports the timed commands alone. Stopping the benchmark's own timer costs more than a small edit does.
func (o operation) time(c typist) {
	var spent time.Duration
	for c.b.Loop() {
		c.run(o.setup)
		start := time.Now()
		c.run(o.timed)
		spent += time.Since(start)
		c.run(o.after)
	}
	c.b.ReportMetric(float64(spent.Nanoseconds())/float64(c.b.N), "ns/op")
}

func BenchmarkOne(b *testing.B) {
	for _, o := range []operation{
		{"move", "", "move 1 0 0", "undo"},
		{"add", "", "add cube", "undo"},
		{"delete", "", "delete", "undo"},
		{"reparent", "", "parent Shelf", "undo"},
		{"undo", "delete", "undo", ""},
	} {
		b.Run(o.name, func(b *testing.B) {
			each(b, []int{1000, 100_000}, func(b *testing.B, l level) {
				c := l.open(b)
				c.run("select " + l.middle())
				o.time(c)
			})
		})
	}
}

func BenchmarkPick(b *testing.B) {
	each(b, []int{1000, 100_000}, func(b *testing.B, l level) {
		c := l.open(b)
		c.run("select " + l.middle())
		doc := c.Document()
		v, at := viewport.New(doc, geom.Vec2{1050, 600}, 1), doc.MeanOrigin()
		check(b, v.Camera.Aim(at.Add(geom.Vec3{1, 4, 3}), at.Sub(geom.Vec3{0, 0.2, 0}), 100))
		i := 0
		for b.Loop() {
			check(b, v.Click(geom.Vec2{325 + float64(i%20)*20, 200 + float64(i/20%10)*20}, false))
			i++
		}
	})
}

// BenchmarkAll reports the median of several tries at each edit of all the props,
// and how many times as long that is as moving them. Each try is the first edit
// after opening, and the edits take turns, so that a slow second falls on all alike.
func BenchmarkAll(b *testing.B) {
	const tries = 7
	edits := [][2]string{
		{"move", "move 1 0 0"}, {"duplicate", "duplicate"}, {"delete", "delete"}, {"reparent", "parent Shelf"},
		{"color", "set Material.color #ff8000"}, {"field", "set Transform.rotation.y 30"},
	}
	each(b, []int{100_000}, func(b *testing.B, l level) {
		times := make([][]float64, len(edits))
		for b.Loop() {
			for try := range tries * len(edits) {
				c, i := l.open(b), try%len(edits)
				c.run("select Prop_*")
				runtime.GC()
				start := time.Now()
				c.run(edits[i][1])
				times[i] = append(times[i], time.Since(start).Seconds()*1000)
			}
		}
		median := func(i int) float64 { return slices.Sorted(slices.Values(times[i]))[len(times[i])/2] }
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(median(0), "move-ms")
		for i := 1; i < len(edits); i++ {
			b.ReportMetric(median(i)/median(0), edits[i][0]+"/move")
		}
	})
}

func liveBytes() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

// BenchmarkSession opens a level, moves all of it and saves. With PLINTH_MILLION set it does so for 1,000,000 props too.
func BenchmarkSession(b *testing.B) {
	sizes := []int{100_000}
	if os.Getenv("PLINTH_MILLION") != "" {
		sizes = append(sizes, 1_000_000)
	}
	each(b, sizes, func(b *testing.B, l level) {
		l.dir(b)
		totals := map[string]float64{}
		timed := func(name string, run func()) {
			runtime.GC()
			start := time.Now()
			run()
			totals[name+"-ms"] += time.Since(start).Seconds() * 1000
		}
		for b.Loop() {
			var c typist
			before := liveBytes()
			timed("open", func() { c = l.open(b) })
			totals["live-MB"] += (liveBytes() - before) / 1e6
			timed("move", func() { c.run("select Prop_*; move 0 0.5 0") })
			timed("save", func() { c.run("save") })
			c.run(fmt.Sprintf("select %s; move 0 1 0", l.middle()))
			timed("resave", func() { c.run("save") })
		}
		for unit, total := range totals {
			b.ReportMetric(total/float64(b.N), unit)
		}
		b.ReportMetric(0, "ns/op")
	})
}
