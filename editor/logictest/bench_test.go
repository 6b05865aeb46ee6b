package logictest

import (
	"bytes"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"plinth/engine/geom"
	"plinth/engine/navigation"
	"plinth/internal/testenv"
	"plinth/project"
	"plinth/project/survey"
)

// keep is that of 10,000 pieces. Its gates are opened, so that all 250 rooms can be reached; the Goal is in a corner.
func keep(b *testing.B) *level {
	script, err := exec.Command("python3", testenv.Shared(b, "peers/make_keep.py"), "10000").Output()
	testenv.Need(b, err)
	l := newLevel(b)
	for line := range bytes.Lines(script) {
		l.run(string(line))
		if bytes.Contains(line, []byte("place wall_gated")) {
			l.run("attach Collider; set Collider.shape none")
		}
	}
	l.run("add walker Player; move 0 0.1 0; add goal Exit; move 84 0 84")
	return l
}

// followed times an edit until a survey has caught up, and reports the longest that any call has held the caller.
func followed(b *testing.B, l *level, follow func(wake func())) {
	var longest time.Duration
	woken := make(chan struct{}, 1)
	await := func() {
		for {
			began := time.Now()
			follow(func() {
				select {
				case woken <- struct{}{}:
				default:
				}
			})
			longest = max(longest, time.Since(began))
			if survey.Of(l.Document()).Pending() == 0 {
				return
			}
			<-woken
		}
	}
	began := time.Now()
	await()
	first, held := time.Since(began), longest
	longest = 0
	for i := 0; b.Loop(); i++ {
		l.run(fmt.Sprintf("select Prop_%06d; move 0.3 0 0.2", 30+i%10+40*(i*37%250)))
		await()
	}
	b.ReportMetric(first.Seconds(), "s-at-first")
	b.ReportMetric(held.Seconds()*1000, "ms-held-at-first")
	b.ReportMetric(longest.Seconds()*1000, "ms-held")
}

func BenchmarkKeep(b *testing.B) {
	l := keep(b)
	s := survey.Of(l.Document())
	b.Run("navigation after a move", func(b *testing.B) {
		followed(b, l, func(wake func()) { s.Navigation.Follow(navigation.DefaultSize, geom.Vec3{}, wake) })
	})
	for _, whole := range []bool{false, true} {
		b.Run(fmt.Sprint("reach after a move, overlay ", whole), func(b *testing.B) {
			followed(b, l, func(wake func()) { s.Reach.Follow(whole, wake) })
			if found, err := s.Reach.Last(); err != nil || found.Unreached() != nil {
				b.Fatal("the Goal is not reached: ", err)
			}
		})
	}
	b.Run("replay a minute", func(b *testing.B) {
		l.run("record minute; hold forward", strings.Repeat("hold turnLeft 0.3; step 70; hold jump; hold turnLeft 0; step 50; hold jump 0;", 30), "stop")
		for b.Loop() {
			l.run("select Exit; move 0 0 0.01; playtests")
		}
	})
	b.Run("step 200 Agents", func(b *testing.B) {
		l.run("add agent; move -54 0.1 -50; arraygrid 10 1 20 12 0 6; play; hold forward; hold turnLeft 0.3; hold run; step 30")
		var longest time.Duration
		for b.Loop() {
			began := time.Now()
			l.must(l.Workspace.Playing().Step(nil))
			longest = max(longest, time.Since(began))
		}
		b.ReportMetric(longest.Seconds()*1000, "ms-longest")
		l.run("stop")
	})
}

func BenchmarkRewindTenSecondsOfTenMinutes(b *testing.B) {
	for _, name := range []string{"courtyard", "hall", "cave"} {
		b.Run(name, func(b *testing.B) {
			l := made(b, project.CreateSample, "setscene "+name, "play; hold turnLeft 0.5; hold left 0.3; step 36000")
			for b.Loop() {
				l.run("rewind 10")
				b.StopTimer()
				l.run("step 637")
				b.StartTimer()
			}
		})
	}
}

func BenchmarkGodotExport(b *testing.B) {
	l, dir := keep(b), b.TempDir()
	export := func(b *testing.B, dir string) {
		if _, err := l.Workspace.ExportToGodot(dir); err != nil {
			b.Fatal(err)
		}
	}
	b.Run("first", func(b *testing.B) {
		for b.Loop() {
			dir = filepath.Join(dir, "new")
			export(b, dir)
		}
	})
	b.Run("after adding a light", func(b *testing.B) {
		for b.Loop() {
			l.run("add pointlight")
			export(b, dir)
		}
	})
}
