package blockout_test

import (
	"bytes"
	"encoding/json"
	"log/slog"
	"math"
	"path/filepath"
	"strings"
	"testing"

	"plinth/editor/command"
	_ "plinth/editor/plugins"
	"plinth/engine/geom"
	"plinth/engine/job"
	_ "plinth/engine/plugins"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/engine/world"
	"plinth/internal/logging"
	"plinth/project"
	"plinth/project/workspace"
)

// designer types into a project of its own.
type designer struct {
	testing.TB
	*command.Session
	out      *bytes.Buffer
	warnings *[]string
}

func newDesigner(t testing.TB) designer {
	dir := filepath.Join(t.TempDir(), "level")
	d := designer{TB: t, out: new(bytes.Buffer), warnings: new([]string)}
	d.must(project.Create(dir))
	log := slog.New(logging.To(func(level slog.Level, text string) {
		if level >= slog.LevelWarn {
			*d.warnings = append(*d.warnings, text)
		}
	}))
	w, err := workspace.Open(dir, log, job.Block)
	d.must(err)
	t.Cleanup(w.Close)
	d.Session = command.NewSession(d.out, log)
	d.must(d.Enter(w, ""))
	return d
}

func (d designer) must(err error) {
	d.Helper()
	if err != nil {
		d.Fatal(err)
	}
}

// ask returns what a line prints, on one line.
func (d designer) ask(line string) string {
	d.Helper()
	d.out.Reset()
	if err := d.Run(line); err != nil {
		d.Fatalf("%s: %v", line, err)
	}
	return strings.ReplaceAll(strings.TrimSpace(d.out.String()), "\n", " ")
}

func (d designer) want(line, answer string) {
	d.Helper()
	if got := d.ask(line); got != answer {
		d.Errorf("%s\ngot  %s\nwant %s", line, got, answer)
	}
}

// volume runs a line, and asks for that of the selection, which must be closed.
func (d designer) volume(line string) float64 {
	d.Helper()
	var answer struct {
		Volume float64
		Closed bool
	}
	d.ask(line)
	d.must(json.Unmarshal([]byte(d.ask("volume")), &answer))
	if !answer.Closed {
		d.Errorf("%s: it is not closed", line)
	}
	return answer.Volume
}

func (d designer) wantVolume(line string, want float64) {
	d.Helper()
	if got := d.volume(line); math.Abs(got-want) > 1e-5 {
		d.Errorf("%s: the volume is %v, want %v", line, got, want)
	}
}

func (d designer) refused(line, why string) {
	d.Helper()
	before := string(d.Document().Encode())
	if err := d.Run(line); err == nil || !strings.Contains(err.Error(), why) || string(d.Document().Encode()) != before {
		d.Errorf("%s: got %v, want nothing changed because %q", line, err, why)
	}
}

// drawnVolume is that within the triangles that a world draws for an entity.
func drawnVolume(w *world.World, slot scene.Slot) (sum float64) {
	origin := w.Matrix(slot).Origin
	renderable.Of(w).DrawnFaces(geom.Box{Min: geom.Vec3{-1e6, -1e6, -1e6}, Max: geom.Vec3{1e6, 1e6, 1e6}}, func(other scene.Slot) bool { return other == slot }, func(f renderable.Face) {
		sum += f.Corners[0].Sub(origin).Dot(f.Corners[1].Sub(origin).Cross(f.Corners[2].Sub(origin))) / 6
	})
	return sum
}
