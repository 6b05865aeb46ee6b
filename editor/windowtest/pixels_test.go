//go:build cgo && linux

package windowtest

import (
	"fmt"
	"image"
	"image/color"
	"os"
	"testing"
)

var background = color.NRGBA{0x35, 0x3a, 0x45, 255}

func at(picture image.Image, p image.Point) color.NRGBA {
	return color.NRGBAModel.Convert(picture.At(p.X, p.Y)).(color.NRGBA)
}

func find(picture image.Image, in image.Rectangle, wanted func(color.NRGBA) bool) (color.NRGBA, bool) {
	for y := in.Min.Y; y < in.Max.Y; y++ {
		for x := in.Min.X; x < in.Max.X; x++ {
			if c := at(picture, image.Pt(x, y)); wanted(c) {
				return c, true
			}
		}
	}
	return color.NRGBA{}, false
}

func near(p image.Point, pixels int) image.Rectangle { return image.Rectangle{p, p}.Inset(-pixels) }

func isBlue(c color.NRGBA) bool   { return c == color.NRGBA{0x4f, 0x9c, 0xf9, 255} }
func isOrange(c color.NRGBA) bool { return c.R > 0xf0 && c.G > 0x90 && c.G < 0xb0 && c.B < 0x50 }

func (e *editor) probe(commands string, x, y, z float64) color.NRGBA {
	e.Helper()
	return at(e.picture(commands), e.screen(x, y, z))
}

func TestSolidModeDrawsWhatTheSceneSays(t *testing.T) {
	u := newUser(t)
	e := u.open(u.project)
	if _, found := find(e.picture("camera 0 5 0.001 0 0 0"), near(e.screen(1, 0, 0.5), 2), func(c color.NRGBA) bool { return c.R > background.R+8 }); !found {
		t.Error("an empty scene has no grid line at x = 1")
	}
	for _, c := range []struct {
		what, commands string
		holds          func(color.NRGBA) bool
	}{
		{"unlit is the colour itself", "add cube; move 0 3 0; set Material.color #c04020; set Material.unlit true; camera 0 3 3 0 3 0",
			func(c color.NRGBA) bool { return c == color.NRGBA{0xc0, 0x40, 0x20, 255} }},
		{"half of white over the background", "set Material.color #ffffff80",
			func(c color.NRGBA) bool { return c.R >= 153 && c.R <= 156 }},
		{"a scene without a light is lit", "set Material.color #ff0000; set Material.unlit false",
			func(c color.NRGBA) bool { return c.R > 150 && c.R < 255 && c.G == 0 }},
		{"what is not visible is not drawn", "set visible false", func(c color.NRGBA) bool { return c == background }},
		{"a plane shows its front", "delete; add plane; move 0 3 0; rotate 90 0 0", func(c color.NRGBA) bool { return c.G > 150 }},
		{"and so it does in a mirror", "scale -1 1 1", func(c color.NRGBA) bool { return c.G > 150 }},
		{"but not its back", "scale 1 -1 1", func(c color.NRGBA) bool { return c == background }},
		{"huge and zero scales draw nothing wrong", "set Transform.scale 1e15 0 1e-15", func(c color.NRGBA) bool { return c == background }},
	} {
		if got := e.probe(c.commands+"; select", 0.2, 3.2, 0); !c.holds(got) {
			t.Errorf("%s: got %v", c.what, got)
		}
		e.ask("select *; stats")
	}
}

func TestAMirrorDoesNotChangeTheShadeOfAFace(t *testing.T) {
	u := newUser(t)
	e := u.open(u.project)
	plain := e.probe("add cube; select; camera 2 2 3 0 0 0", 0.2, 0.2, 0.5)
	if mirrored := e.probe("select Cube; scale 1 1 -1; select", 0.2, 0.2, 0.5); mirrored != plain || plain == background {
		t.Errorf("plain %v, mirrored %v", plain, mirrored)
	}
}

func TestGeometryHidesTheGridButNotTheMarks(t *testing.T) {
	u := newUser(t)
	e := u.open(u.project)
	picture := e.picture("add plane; scale 6 1 6; set Material.unlit true; set Material.color #000000; select; camera 3 4 5 0 0 0")
	if c, found := find(picture, near(e.screen(0, 0, 0), 60), func(c color.NRGBA) bool { return c.R+c.G+c.B > 0 }); found {
		t.Errorf("the grid shows through a floor, as %v", c)
	}
	picture = e.picture("add cube; move 0 -1 0; tool move")
	if _, found := find(picture, near(e.screen(-0.5, -0.5, -0.5), 2), isOrange); !found {
		t.Error("no mark on the corner of a selected cube under the floor")
	}
	if _, found := find(picture, near(e.screen(0, -1, 0.6), 3), isBlue); !found {
		t.Error("no Z arrow")
	}
}

func TestManyOfOneKindAreOneDrawCallAndAreTintedWhenSelected(t *testing.T) {
	u := newUser(t)
	e := u.open(u.project)
	commands := "add cube; set Material.unlit true; set Material.color #0000ff"
	for step := 1; step <= 128; step *= 2 {
		commands += fmt.Sprintf("; select *; duplicate; move 0 0 %d", -2*step)
	}
	e.expect(commands+"; set Material.color #00ff00; camera 0.1 1 4 0 0 -20; view", `"draw_calls":1,"objects":256`)
	e.expect("camera 0 0 4 0 0 20; view", `"draw_calls":0,"objects":0`)
	if got := e.probe("select *; tool select; camera 0 0 4 0 0 0", 0.25, 0.25, 0.5); got.R < 0x60 || got.B > 0xc0 {
		t.Errorf("a blue cube among 256 selected is %v", got)
	}
}

func TestTexturesWrapAndFacesShowAsTheirModelSays(t *testing.T) {
	model, u := corpus(t, "gltf/TextureSettingsTest/TextureSettingsTest.glb"), newUser(t)
	e := u.open(u.project)
	e.ask(fmt.Sprintf(`import "%s"`, model))
	picture := e.picture("place TextureSettingsTest; select; camera 0 -0.5 11 0 -0.5 0")
	tests := image.Rectangle{e.screen(-0.5, 2.9, 0), e.screen(4.9, -5.3, 0)}
	if _, found := find(picture, tests, func(c color.NRGBA) bool { return c.G > 120 && c.R < c.G/2 && c.B < c.G/2 }); !found {
		t.Error("none of the model's green pass marks shows")
	}
	if c, found := find(picture, tests, func(c color.NRGBA) bool { return c.R > 150 && c.G < 40 && c.B < 40 }); found {
		t.Errorf("one of the model's red failure marks shows, as %v", c)
	}
}

func TestAClickAtDisplayScaleTwoPicksWhatIsUnderIt(t *testing.T) {
	u := newUser(t)
	e := u.open(u.project, "--scale", "2")
	e.ask("add cube Left; move -1 0 0; add cube Right; move 1 0 0; select; camera 0 1 6 0 0 0; stats")
	e.clickAt(e.screen(-1, 0, 0.5))
	e.expect("stats", `"selected":1`)
	e.expect("get name", `"Left"`)
}

func TestATooltipShowsWhileTheMouseRests(t *testing.T) {
	u := newUser(t)
	e := u.open(u.project)
	button := e.widget("Toolbar/snap")
	e.xdotool("mousemove %d %d", button.X, button.Y)
	// Asking the editor would make it draw, so this reads the screen itself.
	e.until("the tooltip's plate covers the viewport's tabs", func() bool {
		return e.screenPixel(button.Add(image.Pt(18, 50))) == color.NRGBA{0x15, 0x17, 0x1b, 255}
	})
}

// screenPixel reads Xvfb's own memory, which is an XWD image of 32-bit pixels.
func (u user) screenPixel(p image.Point) color.NRGBA {
	screen, err := os.ReadFile(framebuffer)
	u.check(err)
	return pixelIn(screen, p)
}

func pixelIn(screen []byte, p image.Point) color.NRGBA {
	pixel := screen[len(screen)-4*(1600*(900-p.Y)-p.X):]
	return color.NRGBA{pixel[2], pixel[1], pixel[0], 255}
}

func TestPaintingOnlyWhatChangedGivesTheSamePictureAsPaintingAll(t *testing.T) {
	u := newUser(t)
	e := u.open(u.project)
	e.xdotool("mousemove 800 890")
	for _, commands := range []string{
		"add cube Crate; add pointlight; add path", "select Crate; set Material.color #3080ff; move 1 0 0", "select *", "tool rotate; camera 3 3 3 0 0 0",
		`select Crate; set name "A name that is much too long for the scene tree"`, "panel history on; undo; undo", "panel tree off", "newscene other", "about",
	} {
		e.ask(commands + "; view")
		e.xdotool("getmouselocation") // once the server has answered this, it has taken the frame
		screen, err := os.ReadFile(framebuffer)
		e.check(err)
		whole := e.picture("")
		for i := range 1600 * 900 {
			if p := image.Pt(i%1600, i/1600); pixelIn(screen, p) != at(whole, p) && !p.In(near(image.Pt(800, 890), 24)) { // not under the cursor
				t.Fatalf("after %s, %v is %v and should be %v", commands, p, pixelIn(screen, p), at(whole, p))
			}
		}
	}
}
