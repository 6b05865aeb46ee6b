package main

import (
	"fmt"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"plinth/editor/command"
	"plinth/engine/geom"
	"plinth/internal/testenv"
)

const limbFile = "../../engine/plugins/animation/testdata/limb.gltf"

func boundsIn(t *testing.T, stats string) geom.Box {
	var b struct {
		Min geom.Vec3 `json:"min"`
		Max geom.Vec3 `json:"max"`
	}
	if err := json.Unmarshal([]byte(stats), &b); err != nil {
		t.Fatal(stats, err)
	}
	return geom.Box(b)
}

func wantBounds(t *testing.T, what string, got, want geom.Box) {
	t.Helper()
	largest := 0.0
	for i := range 3 {
		largest = max(largest, want.Max[i], -want.Min[i])
	}
	for i := range 3 {
		if a, b := got.Min[i]-want.Min[i], got.Max[i]-want.Max[i]; !(max(a, -a, b, -b) <= 1e-4*largest) {
			t.Fatalf("%s: the bounds are %v, want %v", what, got, want)
		}
	}
}

func TestCorpusClipsGiveTheirBoundsAlsoAfterAnExportAndWithImportSettings(t *testing.T) {
	byFile := map[string][][]string{}
	for _, cells := range testenv.CorpusRows(t, "posed.tsv") {
		byFile[cells[0]] = append(byFile[cells[0]], cells)
	}
	for file, rows := range byFile {
		t.Run(file, func(t *testing.T) {
			t.Parallel()
			dir, exported := t.TempDir(), command.Quote(filepath.Join(t.TempDir(), "again.glb"))
			poses := "; attach Animator\n"
			for _, row := range rows {
				poses += fmt.Sprintf("set Animator.clip %s; play; step %s; stats; stop\n", row[1], row[2])
			}
			name := path.Base(file)
			runQuietly(t, "new", dir)
			out := runQuietly(t, "exec", dir, "-c", "import "+command.Quote(testenv.Shared(t, file))+"; place "+name+poses+
				"export "+exported+"; delete; import "+exported+"; place again.glb"+poses+
				"delete; importsetting "+name+" scale 0.5; importsetting "+name+" up z; place "+name+poses+"quit --discard")
			for i, row := range rows {
				var n [6]float64
				var err error
				for j := range n {
					if n[j], err = strconv.ParseFloat(row[3+j], 64); err != nil {
						t.Fatal(err)
					}
				}
				what, want := "clip "+row[1]+" at step "+row[2], geom.Box{Min: geom.Vec3(n[:3]), Max: geom.Vec3(n[3:])}
				wantBounds(t, what, boundsIn(t, out[1+i]), want)
				wantBounds(t, what+", exported", boundsIn(t, out[2+len(rows)+i]), want)
				wantBounds(t, what+", halved and stood up", boundsIn(t, out[2+2*len(rows)+i]), want.Mapped(&geom.Affine{Axes: [3]geom.Vec3{{0.5, 0, 0}, {0, 0, -0.5}, {0, 0.5, 0}}}))
			}
		})
	}
}

func TestAnExportKeepsAPoseAndHasEachClipOnce(t *testing.T) {
	needReaders(t)
	dir, file := t.TempDir(), filepath.Join(t.TempDir(), "posed.glb")
	runQuietly(t, "new", dir)
	out := runQuietly(t, "exec", dir, "-c", "import "+limbFile+`; place limb; attach Animator; handle Animator Upper; rotate 0 0 90
		select limb; duplicate; set name Other; move 0 0 -5; export `+command.Quote(file)+"; select *; delete; import "+command.Quote(file)+`
		place posed; attach Animator; play; step 60; stats; clips; stop; quit --discard`)
	wantBounds(t, "both lie along -X, and have slid 2 m", boundsIn(t, out[2]), geom.Box{Min: geom.Vec3{0, -0.5, -5.5}, Max: geom.Vec3{2, 0.5, 0.5}})
	if clips := strings.Join(out[3:], ","); clips != "Slide,Twist,Arc,Jump,Shift" {
		t.Errorf("the clips are %s", clips)
	}
	if found := validate(t, []string{file})[0]; len(found) > 0 {
		t.Errorf("the validator finds %+v", found)
	}
}

func TestJointsArePosedAndScrubbedWhileStatsIgnoreThem(t *testing.T) {
	dir := t.TempDir()
	runQuietly(t, "new", dir)
	out := runQuietly(t, "exec", dir, "-c", "import "+limbFile+`; place limb; attach Animator; save; joints
		scrub 1.5; scrub; raycast 3 9 0 0 -1 0; stats
		handle Animator lower.l 0; move 0 1 0; get Animator.joints; undo
		handle Animator 1; rotate 0 0 90; scale 2 1 1; get Animator.joints.Lower_L; undo; undo; get Animator.joints
		play; scrub; step 30; scrub 1; step 15; scrub; stop`)
	for i, want := range []string{
		"Upper", "Lower_L", `{"clip":"Slide","time":1.5,"duration":2}`, `{"entity":"limb","point":[3,2,0],"normal":[0,1,0]}`,
		`{"scene":"main","entities":1,"selected":1,"triangles":68,"min":[-0.5,0,-0.5],"max":[0.5,2,0.5],"unsaved":false}`,
		`{"Upper":{"move":[0,1,0],"turn":[0,0,0],"grow":[0,0,0]}}`, `{"move":[0,0,0],"turn":[0,0,90],"grow":[1,0,0]}`, "{}",
		`{"clip":"Slide","time":0,"duration":2}`, `{"clip":"Slide","time":1.25,"duration":2}`,
	} {
		if out[1+i] != want {
			t.Errorf("line %d is %s, want %s", i, out[1+i], want)
		}
	}
}
