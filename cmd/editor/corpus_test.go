package main

import (
	"math"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"plinth/editor/command"
	"plinth/internal/testenv"
)

// runQuietly runs plinth, which must neither fail nor warn, and returns the lines that it prints.
func runQuietly(t *testing.T, args ...string) []string {
	t.Helper()
	return runWarning(t, false, args...)
}

// runWarning is runQuietly for a run that must warn, or must not.
func runWarning(t *testing.T, warns bool, args ...string) []string {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.Command("plinth", args...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil || stderr.Len() > 0 != warns {
		t.Fatalf("plinth %q: %v\n%s", args, err, &stderr)
	}
	return strings.Split(strings.TrimSuffix(string(out), "\n"), "\n")
}

func TestCorpusModelsKeepTheirTrianglesAndBounds(t *testing.T) {
	for _, cells := range testenv.CorpusRows(t, "expected.tsv") {
		t.Run(cells[0], func(t *testing.T) {
			t.Parallel()
			first, moved := filepath.Join(t.TempDir(), "p"), filepath.Join(t.TempDir(), "moved here")
			place := "place " + command.Quote(path.Base(cells[0]))
			runQuietly(t, "new", first)
			// The import also names what is not drawn: a vendor's extensions, and the lamp's transmission.
			warns := cells[0] == testenv.LacksItsMaterials
			out := runWarning(t, warns || slices.Contains([]string{"issue-261.gltf", "LightsPunctualLamp.gltf"}, path.Base(cells[0])), "exec", first, "-c", "import "+command.Quote(testenv.Shared(t, cells[0]))+"\n"+
				place+"; stats; newscene parts; "+place+"; unpack; stats; save")
			if len(out) != 3 || !strings.HasPrefix(out[0], "assets/") {
				t.Fatalf("want an asset's path and two lines of stats, got %q", out)
			}
			if err := os.Rename(first, moved); err != nil {
				t.Fatal(err)
			}
			out = append(out, runWarning(t, warns, "exec", moved, "-c", "stats; setscene parts; stats")...)
			for i, stage := range []string{"placed", "unpacked", "placed and moved", "unpacked and moved"} {
				checkStats(t, stage, out[1+i], cells)
			}
		})
	}
}

func checkStats(t *testing.T, stage, line string, row []string) {
	var got struct {
		Triangles int       `json:"triangles"`
		Min       []float64 `json:"min"`
		Max       []float64 `json:"max"`
	}
	if err := json.Unmarshal([]byte(line), &got); err != nil || strconv.Itoa(got.Triangles) != row[1] || len(got.Min) != 3 {
		t.Fatalf("%s: %s, want %s triangles (%v)", stage, line, row[1], err)
	}
	want, largest := make([]float64, 6), 0.0
	for i := range want {
		var err error
		if want[i], err = strconv.ParseFloat(row[2+i], 64); err != nil {
			return // the table gives no bounds for this model
		}
		largest = max(largest, math.Abs(want[i]))
	}
	for i, x := range append(got.Min, got.Max...) {
		if math.Abs(x-want[i]) > 1e-6+1e-5*largest {
			t.Fatalf("%s: %s, want the bounds %v", stage, line, want)
		}
	}
}

func TestARayPassesThroughTheKitsArchedDoorway(t *testing.T) {
	corpus := testenv.Shared(t, "corpus")
	dir := t.TempDir()
	runQuietly(t, "new", dir)
	out := runQuietly(t, "exec", dir, "-c", "import "+corpus+`/kit/dungeon/wall_doorway.glb
		place wall_doorway.glb Wall; unpack; select *_door; delete
		add cube Behind; move 0 1 -5
		raycast 0 1 10 0 0 -1; raycast 1.7 1 10 0 0 -1; quit --discard`)
	if out[1] != `{"entity":"Behind","point":[0,1,-4.5],"normal":[0,0,1]}` || !strings.HasPrefix(out[2], `{"entity":"Wall/`) {
		t.Errorf("got %q, want the cube behind the doorway, and then the wall beside it", out)
	}
}
