//go:build cgo && linux

package windowtest

import (
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"plinth/editor/command"
	"plinth/engine/geom"
)

// showModel looks at one of the corpus's test models from the front, seeing so many metres across in 640 pixels.
func showModel(t *testing.T, file string, across, height float64) *studio {
	name := strings.TrimSuffix(file, filepath.Ext(file))
	path := corpus(t, filepath.Join("gltf", name, file))
	s := newStudio(t)
	s.do("reset Sky; reset Ambient; import " + command.Quote(path) + "; place " + name + "; add sun; set Transform.rotation -30 25 0; set Light.shadows false")
	s.look(vec{0, height, 20}, origin)
	s.View.Ortho, s.View.Size = across, geom.Vec2{640, 640}
	s.draw()
	return s
}

func isGreen(c color.NRGBA) bool { return c.G > 120 && c.R < c.G/2 && c.B < c.G/2 }
func isRed(c color.NRGBA) bool   { return c.R > 120 && c.G < c.R/2 && c.B < c.R/2 }
func isDark(c color.NRGBA) bool  { return max(c.R, c.G, c.B) < 70 }

func (s *studio) has(at image.Point, reach int, wanted func(color.NRGBA) bool) bool {
	_, found := find(s.shown, near(at, reach), wanted)
	return found
}

// passes wants a green mark at each place, and no red anywhere.
func (s *studio) passes(marks ...image.Point) {
	s.Helper()
	for _, at := range marks {
		if !s.has(at, 16, isGreen) {
			s.Errorf("there is no green mark at %v", at)
		}
	}
	if s.has(image.Pt(320, 320), 319, isRed) {
		s.Error("a red mark shows")
	}
}

// unlike returns the mean difference, from 0 to 255, between the squares round two points.
func (s *studio) unlike(a, b image.Point, reach int) (mean float64) {
	for y := -reach; y < reach; y++ {
		for x := -reach; x < reach; x++ {
			p, q := s.shown.NRGBAAt(a.X+x, a.Y+y), s.shown.NRGBAAt(b.X+x, b.Y+y)
			mean += math.Abs(float64(p.R)-float64(q.R)) + math.Abs(float64(p.G)-float64(q.G)) + math.Abs(float64(p.B)-float64(q.B))
		}
	}
	return mean / float64(12*reach*reach)
}

func TestNegativeScaleShowsItsPassMarksAndLightsMirroredSpheresAlike(t *testing.T) {
	s := showModel(t, "NegativeScaleTest.glb", 11, 0)
	s.passes(image.Pt(320, 167), image.Pt(429, 167), image.Pt(320, 235), image.Pt(429, 235))
	for _, y := range []int{379, 452, 525} {
		if d := s.unlike(image.Pt(378, y), image.Pt(494, y), 18); d > 5 {
			t.Errorf("the spheres at y = %d differ by %.1f", y, d)
		}
	}
}

func TestMirroredNormalMapsLookLikeTheGeometryBesideThem(t *testing.T) {
	s := showModel(t, "NormalTangentMirrorTest.glb", 3, 0)
	s.Shading = "normals"
	s.draw()
	for _, row := range [][]int{{48, 116, 186, 258}, {384, 452, 521, 590}} {
		for _, y := range []int{149, 234, 320, 405, 491} {
			for _, x := range row[1:] {
				if d := s.unlike(image.Pt(row[0], y), image.Pt(x, y), 14); d > 5 {
					t.Errorf("the bump at %d, %d differs by %.1f", x, y, d)
				}
			}
		}
	}
}

func TestEachAlphaModeEndsAtItsMark(t *testing.T) {
	s := showModel(t, "AlphaBlendModeTest.glb", 9, 1)
	if s.has(image.Pt(320, 320), 319, isRed) {
		t.Error("a red mark shows")
	}
	stripes := func(x, y int) bool {
		return s.has(image.Pt(x, y), 4, func(c color.NRGBA) bool { return int(c.G)-int(c.R) > 90 })
	}
	for x, top := range map[int]int{116: 262, 337: 287, 434: 316, 533: 344} { // opaque, and the cut-offs 0.25, 0.5 and 0.75
		if !stripes(x, top+9) || stripes(x, top-14) {
			t.Errorf("the stripes at x = %d do not end at y = %d", x, top)
		}
	}
	if !stripes(225, 366) || stripes(225, 275) || s.has(image.Pt(225, 275), 4, isDark) {
		t.Error("the blended stripes do not fade out upward")
	}
}

func TestTextureSettingsShowTheirPassMarks(t *testing.T) {
	s := showModel(t, "TextureSettingsTest.glb", 11, -0.5)
	var marks []image.Point
	for row := range 8 {
		marks = append(marks, image.Pt(345, 146+60*row))
	}
	s.passes(marks...)
}

func TestTransformedTexturesPointAtTheirGreenMarks(t *testing.T) {
	s := showModel(t, "TextureTransformTest.gltf", 3.4, 0)
	for _, tip := range []image.Point{{84, 480}, {299, 405}, {502, 446}} {
		if !s.has(tip, 3, isDark) {
			t.Errorf("no arrow's tip is at %v", tip)
		}
	}
	for x, want := range map[int]color.NRGBA{40: green, 247: blue, 454: {0, 255, 255, 255}} {
		if c := s.shown.NRGBAAt(x, 145); (c.R > 120) != (want.R > 0) || (c.G > 120) != (want.G > 0) || (c.B > 120) != (want.B > 0) {
			t.Errorf("the square at x = %d is %v, want it like %v", x, c, want)
		}
	}
}

func TestVertexColoursLeaveWhatTheSampleShows(t *testing.T) {
	s := showModel(t, "VertexColorTest.glb", 2.2, 0)
	for _, x := range []int{161, 320, 494} {
		if d := s.unlike(image.Pt(x, 222), image.Pt(x, 475), 60); d > 4 {
			t.Errorf("the test at x = %d differs from its sample by %.1f", x, d)
		}
	}
}

func TestEachArrowOfTheOrientationTestMeetsItsTarget(t *testing.T) {
	s := showModel(t, "OrientationTest.glb", 12, 0)
	s.Shading = "albedo"
	for _, rotation := range []vec{{0, 0, 0}, {0, 90, 0}, {0, 180, 0}, {0, 270, 0}, {90, 0, 0}, {-90, 0, 0}} {
		s.View.Pose = geom.Euler(rotation)
		s.View.Pose.Origin = s.View.Pose.Axes[2].Mul(20)
		s.draw()
		// The arrow turns about the middle. Its target is whatever has its colour 3.4 to 4.2 m out, and must lie straight ahead of it.
		own := s.shown.NRGBAAt(320, 320)
		toward := func(from, to float64) (sum geom.Vec2) {
			for i := range 640 * 640 {
				if p := (geom.Vec2{float64(i%640 - 320), float64(i/640 - 320)}); p.Len()*12/640 > from && p.Len()*12/640 < to && s.shown.NRGBAAt(i%640, i/640) == own {
					sum = sum.Add(p)
				}
			}
			return sum.Normalize()
		}
		if arrow, target := toward(1.5, 2.8), toward(3.4, 4.2); !(arrow.Dot(target) > math.Cos(2*math.Pi/180)) {
			t.Errorf("seen from %v the arrow points along %.2f, and its target is at %.2f", rotation, arrow, target)
		}
	}
}

func TestRenderWritesTheLitPictureOfACamera(t *testing.T) {
	u := newUser(t)
	out := filepath.Join(u.home, "still.png")
	u.run(plinth, "exec", u.project, "-c", "add cube; set Material.color #ff0000; add sun; add camera Away; move 0 0 -3; add camera Front; move 0 0 3; save")
	middle := func(args ...string) (color.NRGBA, image.Point) {
		u.run(plinth, append([]string{"render", u.project, out}, args...)...)
		file, err := os.Open(out)
		u.check(err)
		defer file.Close() //nolint:errcheck // only read
		picture, err := png.Decode(file)
		u.check(err)
		return at(picture, picture.Bounds().Max.Div(2)), picture.Bounds().Size()
	}
	if c, size := middle("--camera", "front", "--size", "301x200"); !isRed(c) || size != image.Pt(301, 200) {
		t.Errorf("%v in %v", c, size)
	}
	if c, size := middle(); isRed(c) || size != image.Pt(1280, 720) {
		t.Errorf("the first camera has %v in %v", c, size)
	}
	u.run(plinth, "exec", u.project, "-c", `add empty; move 0 -1 1; attach Emitter; set Emitter {"speed":1,"spread":0,"gravity":[0,0,0],"size":0.4,"lifetime":5,"rate":60}; save`)
	for seconds, arrived := range map[string]bool{"0.2": false, "2": true} {
		if c, _ := middle("--camera", "front", "--seconds", seconds); isRed(c) == arrived {
			t.Errorf("after %s s the middle is %v; particles take 1 s to get there", seconds, c)
		}
	}
	for args, want := range map[string]string{"--seconds 601": "0 to 600", "--size 0x5": "from 1 to 8192", "--size big": "such as 1920x1080", "--camera Cube": "Cube has no Camera", "--scene mian": `"main"`} {
		text, err := u.command(plinth, append([]string{"render", u.project, out}, strings.Fields(args)...)...).CombinedOutput()
		if err == nil || !strings.Contains(string(text), want) {
			t.Errorf("%s: %s", args, text)
		}
	}
}
