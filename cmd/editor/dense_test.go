package main

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"plinth/editor/command"
)

// gridOBJ writes a surface of 2 × 150² triangles, whose u and v run from 0 to 1.
func gridOBJ(t *testing.T, name string, at func(u, v float64) (x, y, z float64)) string {
	const n = 150
	var text strings.Builder
	for i := range (n + 1) * (n + 1) {
		x, y, z := at(float64(i%(n+1))/n, float64(i/(n+1))/n)
		fmt.Fprintf(&text, "v %.6f %.6f %.6f\n", x, y, z)
	}
	for i := range n * n {
		first := i/n*(n+1) + i%n + 1
		fmt.Fprintln(&text, "f", first, first+n+1, first+n+2, first+1)
	}
	file := filepath.Join(t.TempDir(), name)
	must(t, os.WriteFile(file, []byte(text.String()), 0o666))
	return command.Quote(file)
}

func TestDenseModelsAreDroppedExactly(t *testing.T) {
	ball := gridOBJ(t, "ball.obj", func(u, v float64) (x, y, z float64) {
		ring := math.Sin(v * math.Pi)
		return ring * math.Cos(2*math.Pi*u), math.Cos(v * math.Pi), -ring * math.Sin(2*math.Pi*u)
	})
	slope := gridOBJ(t, "slope.obj", func(u, v float64) (x, y, z float64) { return 20*u - 10, 0.75 * (20*u - 10), 20*v - 10 })
	project := filepath.Join(t.TempDir(), "p")
	runQuietly(t, "new", project)
	const fall = "; drop; get Transform.position.y; "
	out := runQuietly(t, "exec", project, "-c", "import "+ball+" "+slope+"; place slope; place ball; move 0 9 0"+fall+"place ball; move 0 19 1.2"+fall+"add cube; move 4 19 5"+fall+"save")
	// On a slope of 3 in 4; on that ball, 1.2 m aside of it; and on one edge.
	for i, want := range []float64{1.25, 1.25 + 1.6, 0.75*4.5 + 0.5} {
		var got float64
		must(t, json.Unmarshal([]byte(out[2+i]), &got))
		if math.Abs(got-want) > 0.002 {
			t.Errorf("drop %d ends at %g, want %g", i, got, want)
		}
	}
}
