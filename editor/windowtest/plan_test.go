//go:build cgo && linux

package windowtest

import (
	"image/color"
	"testing"
)

func isFill(c color.NRGBA) bool { return c.R < 0x20 && c.G < 0x20 && c.B < 0x28 }

func TestAPlanFillsCutWallsAndLeavesDoorsAndFloorsLight(t *testing.T) {
	u := newUser(t)
	e := u.open(u.project)
	e.ask("room -3 -3 3 -3 3 3 -3 3 --thickness 0.5; opening door 0 3; add sun; rotate -60 20 0; move 9 0 0; select; camera 0 9 1 0 0 0; plan; stats")
	for _, shading := range []string{"shading solid", "shading lit"} {
		picture := e.picture(shading)
		wall, door, floor := at(picture, e.screen(1.4, 0, 3.25)), at(picture, e.screen(0.1, 0, 3.35)), at(picture, e.screen(1.4, 0, 1.4))
		if !isFill(wall) || isFill(door) || isFill(floor) || door == background {
			t.Errorf("%s: the wall is %v, the door %v and the floor %v", shading, wall, door, floor)
		}
	}
	if roof := e.probe("shading solid; cutaway off", 1.4, 0, 3.35); roof.R < 150 {
		t.Errorf("without the cutaway the roof is %v", roof)
	}
}

func TestSolidModeDrawsCreasesAndTheSelectionIsASilhouette(t *testing.T) {
	u := newUser(t)
	e := u.open(u.project)
	picture := e.picture("add cube; move 0 3 0; set Material.unlit true; tool select; camera 2 5 3 0 3 0")
	grey := func(c color.NRGBA) bool { return c.R < 200 && c.R > 80 && c.B >= c.R }
	if _, found := find(picture, near(e.screen(0.5, 3, 0.5), 2), grey); !found {
		t.Error("no crease along the near edge")
	}
	if c, found := find(picture, near(e.screen(0.1, 3.1, 0.5), 20), grey); found {
		t.Errorf("a line of %v across a face", c)
	}
	_, rim := find(picture, near(e.screen(-0.5, 3, 0.5), 3), isOrange)
	if _, caged := find(picture, near(e.screen(0.5, 3, 0.5), 4), isOrange); !rim || caged {
		t.Errorf("a rim at its side: %v; along its near edge: %v", rim, caged)
	}
}
