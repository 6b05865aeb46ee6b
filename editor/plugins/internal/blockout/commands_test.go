package blockout_test

import (
	"math"
	"path/filepath"
	"strings"
	"testing"

	"plinth/editor/command"
)

const (
	cube  = "shape box 0 0 0 2 2 2; "
	top   = cube + "face 1 9 1 0 -1 0; "
	hall  = "room 0 0 4 0 4 4 0 4; "
	shell = 4.5*4.5*3.5 - 4*4*3
	door  = 1 * 2.25 * 0.25
	slab  = "shape box 0 0 0 4 1 4; set name Slab; shape box 1 -1 1 2 2 2; set name Cut; carve Slab; "
)

func TestEachCommandLeavesTheVolumeThatArithmeticGives(t *testing.T) {
	for line, want := range map[string]float64{
		"solid 0 0 4 0 4 2 2 2 2 4 0 4 --height 2 --base 7": 24,
		"solid 0 0 0 4 2 4 2 2 4 2 4 0 0 0":                 12,
		"solid 10000 10000 10003 10000 10000 10004":         6,
		hall: shell,
		"room 0 0 4 0 4 4 0 4 --height 2 --thickness 0.5":                     5*5*3 - 32,
		hall + "opening door":                                                 shell - door,
		hall + "opening door 2 0; opening window 4 2":                         shell - door - 1.25*0.25,
		hall + "face 2 1 2 1 0 0; move 2 0 0":                                 6.5*4.5*3.5 - 72,
		hall + "vertex 4 0 4; delete; undo; edge 2 0 0; duplicate":            shell,
		hall + "opening door 4 2; room 4 0 8 0 8 4 4 4; selectall":            8.5*4.5*3.5 - 96 + 3 - door,
		hall + "room 4.25 0 8 0 8 4 4.25 4; opening door 4 2; selectall":      8.5*4.5*3.5 - 96 + 3 - door,
		hall + "room 0 0 4 0 4 4 0 4 --base 3.25; selectall":                  2*shell - 4.5*4.5*0.25,
		hall + "opening door; makesolid":                                      shell - door,
		top + "move 0 1 0":                                                    12,
		top + "scale 0.5 1 0.5":                                               2.0 / 3 * (4 + 1 + 2),
		top + "scale 0 1 0":                                                   8.0 / 3,
		top + "extrude 1":                                                     12,
		top + "face 9 1 1 -1 0 0 --add; extrude 1":                            18,
		top + "inset 0.5; extrude -1":                                         7,
		top + "inset 0.5; extrude -5":                                         6,
		cube + "edge 2 1 2; bevel 0.5":                                        8 - 0.25,
		cube + "edge 1 2 2; move 0 -2 0":                                      4,
		cube + "clip 1 1 1 1 1 0":                                             4,
		cube + "clip 0.5 0 0 1 0 0 --split; selectall":                        8,
		cube + "hollow 0.25":                                                  8 - 1.5*1.5*1.5,
		"add cube; scale 4 2 2; hollow 0.5":                                   16 - 3,
		"add cube; scale -2 2 2; rotate 0 30 0; face 0 9 0 0 -1 0; extrude 1": 12,
		cube + "shape box 1 1 1 3 3 3; selectall; join":                       15,
		slab + "select Slab":                                                  15,
		slab + "move 2.5 0 0; select Slab":                                    15.5,
		slab + "duplicate; move 1 0 1; select Slab":                           14,
		slab + "set Shape.size 2 3 1; select Slab":                            14,
		slab + "face 1.5 9 1.5 0 -1 0; move 0 -1.5 0; select Slab":            15.5,
		slab + "set visible false; select Slab":                               16,
		slab + "delete; select Slab":                                          16,
		slab + "delete; undo; select Slab":                                    15,
		slab + "selectall; move 10000 0 -10000; group; rotate 0 37 0":         15,
		slab + "selectall; group G; prefab P; place P; move 9 0 0; selectall": 30,
		slab + "select Slab; clip 3 0 0 -1 0 0 --split; selectall":            15,
		slab + "play; select Cut; move 2.5 0 0; keep; stop; select Slab":      15.5,
		"shape box 0 0 0 4 1 4; shape box 0 0 0 1 1 1; carve; selectall":      15,
		"add path; set Path.points [[0,0,0],[4,0,0],[4,0,4]]; attach Sweep; set Sweep.width 1; set Sweep.height 2; handle Path 2; move 0 0 1": 18,
		"add path; set Path.points [[0,0,0],[4,0,0]]; attach Sweep; opening door 2 1; select Path":                                            3 - door,
	} {
		d := newDesigner(t)
		d.wantVolume(line, want)
		drawn, w := 0.0, d.Document().World
		for _, top := range d.Document().Tops() {
			for _, slot := range w.Scene.Subtree(nil, top) {
				drawn += drawnVolume(w, slot)
			}
		}
		if math.Abs(drawn-want) > 1e-3 {
			t.Errorf("%s: what is drawn holds %v, want %v", line, drawn, want)
		}
	}
}

func TestWhatWouldBreakASolidIsRefusedWithItsPlace(t *testing.T) {
	for _, c := range [][3]string{
		{"", "solid 0 0 2 2 2 0 0 2", "crosses itself, near 1 0 1"},
		{"", "solid 0 0 2 2 4 4", "touches itself"},
		{"", "room 0 0 2 2 2", "pairs"},
		{"", "room 0 0 2 2 2 0 --height 0", "--height"},
		{top, "move 0 -3 0", "inside out"},
		{top, "inset 1.5", "break Box"},
		{cube, "hollow 1", "break Box"},
		{cube, "clip 0 -1 0 0 1 0", "nothing is left"},
		{cube, "extrude 1", "select some faces"},
		{cube, "face 9 9 9 0 1 0", "no such face"},
		{cube, "carve Box", "out of itself"},
		{cube + "add empty E; select Box", "carve E", "nothing can be cut out of it"},
		{hall + "vertex 4 0 4", "move -6 0 -2", "crosses itself, near 0 0"},
		{hall + "edge 4 0 2", "extrude 1", "stays an outline"},
	} {
		d := newDesigner(t)
		d.ask(c[0])
		d.refused(c[1], c[2])
		if r := d.Document().Refusal(); strings.Contains(c[2], "near") && (r == nil || len(r.At) == 0) {
			t.Errorf("%s leaves nothing to mark", c[1])
		}
	}
}

func TestADoorGoesWithItsWallAndIsWalkedThrough(t *testing.T) {
	d := newDesigner(t)
	d.ask(hall + "opening door 2 0; edge 2 0 0; move 0 0 -2; room 0 -2 4 -2 4 -9 0 -9")
	d.want("raycast 2 1 3 0 0 -1", `{"entity":"Room 2","point":[2,1,-9],"normal":[0,0,1]}`)
	for x, want := range map[string]string{"2": "-8.7", "1": "-1.45"} {
		d.want("add walker; move "+x+" 0.1 2; play; hold forward; step 300; get Transform.position.z; stop; delete", want)
	}
}

func TestAnExportHasTheHolesAndNoCutter(t *testing.T) {
	d := newDesigner(t)
	file := command.Quote(filepath.Join(t.TempDir(), "out.glb"))
	d.ask(slab + "export " + file + "; newscene back; import " + file + "; place out.glb")
	d.want("raycast 1.5 9 1.5 0 -1 0; raycast 1.5 0.5 1.5 1 0 0", `null {"entity":"out","point":[2,0.5,1.5],"normal":[-1,0,0]}`)
}

func TestAnInstanceOverridesOnlyTheVerticesThatItMoves(t *testing.T) {
	d := newDesigner(t)
	d.ask(cube + "makesolid; prefab P; face 1 9 1 0 -1 0; move 0 1 0; editprefab P; select Box; face 0 -9 0 0 1 0; move 0 -1 0")
	d.wantVolume("setscene main; select Box", 16)
	d.wantVolume("face 1 9 1 0 -1 0; inset 0.5; extrude 1; save; newscene other; closescene main; setscene main; select Box", 17)
}
