package viewport

import (
	"image"
	"slices"
	"testing"
	"time"

	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/scene"
)

// tally counts what is drawn in the world, and keeps all text.
type tally struct {
	lines, icons int
	texts        []string
}

func (c *tally) Point(geom.Vec3, debugdraw.Style)                 {}
func (c *tally) Triangle(_, _, _ geom.Vec3, _ debugdraw.Style)    {}
func (c *tally) Icon(geom.Vec3, *image.Alpha, debugdraw.Style)    { c.icons++ }
func (c *tally) Text(_ geom.Vec3, line string, _ debugdraw.Style) { c.texts = append(c.texts, line) }
func (c *tally) Line(_, _ geom.Vec3, s debugdraw.Style) {
	if !s.Screen {
		c.lines++
	}
}

func (s *stage) drawn() (c tally) {
	global := new(debugdraw.Buffer)
	s.Draw(global, FrameStats{Time: 2500 * time.Microsecond}, s.Viewport)
	global.Replay(s.ID(), &c)
	return c
}

func TestEachLayerOfTheOverlayHasItsSwitch(t *testing.T) {
	s := selecting(t)
	s.add("cube", "100%s", 0, 0, 0)
	s.add("pointlight", "Lamp", 3, 0, 0)
	s.add("camera", "Eye", -3, 0, 0)
	s.doc.Select()
	for _, c := range []struct {
		layer Overlay
		text  string // that it writes; if none, it draws lines
	}{
		{Overlay{Bounds: true}, ""}, {Overlay{Axes: true}, ""}, {Overlay{Lights: true}, ""}, {Overlay{Cameras: true}, ""},
		{Overlay{Names: true}, "100%s"}, {Overlay{Time: true}, "Frame 2.5 ms"}, {Overlay{Counts: true}, "3 entities, 12 triangles"},
	} {
		for _, c.layer.Shown = range []bool{false, true} {
			s.Settings.Overlay = c.layer
			got := s.drawn()
			if got.lines > 0 != (c.layer.Shown && c.text == "") || slices.Contains(got.texts, c.text) != (c.layer.Shown && c.text != "") {
				t.Errorf("%+v draws %+v", c.layer, got)
			}
		}
	}
}

func TestTheOverlayShowsTheRangeOfA2DLight(t *testing.T) {
	s := selecting(t)
	s.add("light2d", "Lamp", 0, 0, 0)
	s.doc.Select()
	for _, on := range []bool{false, true} {
		s.Settings.Overlay = Overlay{Shown: true, Lights: on}
		if got := s.drawn(); got.lines > 0 != on {
			t.Errorf("with light ranges %t, it draws %d lines", on, got.lines)
		}
	}
}

func TestMarksAreCappedAndALargeSelectionIsTinted(t *testing.T) {
	s := selecting(t)
	const boxLines = 12
	var cubes []scene.Slot
	for i := range 2 * maxOverlay {
		s.add("empty", "Marker", 0, 2, -float64(i)/10)
		cubes = append(cubes, s.add("cube", "Cube", 0, 0, -float64(i)/10))
	}
	s.doc.Select(cubes[:3]...)
	if got := s.drawn(); got.lines != 0 || len(s.Outlined()) != 3 || got.icons != maxIcons || s.selection.tinted() != nil {
		t.Errorf("three selected cubes draw %d lines and %d icons", got.lines, got.icons)
	}
	s.doc.Select(cubes...)
	if got := s.drawn(); got.lines != 0 || s.Outlined() != nil || s.selection.tinted().Len() != len(cubes) {
		t.Errorf("a large selection draws %d lines and tints %d", got.lines, s.selection.tinted().Len())
	}
	s.doc.Select()
	s.Settings.Overlay = Overlay{Shown: true, Bounds: true}
	if got := s.drawn(); got.lines != maxOverlay*boxLines {
		t.Errorf("the overlay draws %d lines", got.lines)
	}
}
