//go:build cgo && linux

package windowtest

import (
	"fmt"
	"image/color"
	"math"
	"testing"

	"plinth/engine/geom"
	"plinth/engine/renderable"
)

type vec = geom.Vec3

const (
	floor    = "add plane Floor; scale 8 1 8; set Material.roughness 1; "
	overhead = "add sun; rotate -90 0 0; "
	// facing is what a white, rough surface gives back of a light that it faces, to a viewer beside that:
	// 0.96 is scattered, and a quarter of the other 0.04 is mirrored this way.
	facing = 0.97
)

var (
	red, green, blue = color.NRGBA{255, 0, 0, 255}, color.NRGBA{0, 255, 0, 255}, color.NRGBA{0, 0, 255, 255}
	origin           vec
)

func TestASunLightsByTheCosineAndLightsAdd(t *testing.T) {
	s := newStudio(t)
	s.do(floor)
	s.expectGrey("no light", origin, 0)
	s.do(overhead + "set Light.intensity 0.5")
	s.expectGrey("half a sun", origin, facing/2)
	s.do("rotate 60 0 0")
	s.expectGrey("at 60 degrees", origin, facing/4)
	s.do(overhead + "set Light.color #ff0000; set Light.intensity 0.5")
	s.expect("with a red one", origin, 3*facing/4, facing/4, facing/4)
	s.do("set visible false")
	s.expectGrey("which is not visible", origin, facing/4)
	if got := s.seen(4.5, 0, 0); got != (color.NRGBA{0x10, 0x20, 0x30, 255}) {
		t.Errorf("without a sky the background is %v", got)
	}
}

func TestALampFadesToNothingAtItsRangeAndASpotAtItsEdge(t *testing.T) {
	s := newStudio(t)
	s.do(floor + "add pointlight; move 0 1 0; set Light.range 2")
	const halfway = 0.75 * 0.75 / 1.75 // as the manual gives it
	s.expectGrey("at half its range", origin, facing*halfway)
	s.expectGrey("past it", vec{1.8, 0, 0}, 0)
	s.do("set Light.kind spot; rotate -90 0 0")
	s.expectGrey("on a spot's axis", origin, facing*halfway)
	s.expectGrey("outside its 30 degrees", vec{0.65, 0, 0}, 0)
	for _, kind := range []string{"spot", "point"} {
		s.do("set Light.kind " + kind)
		s.look(vec{0, 0.5, 0}, vec{-90, 0, 0})
		s.expectGrey("from inside the volume of a "+kind, origin, facing*halfway)
	}
}

func TestEachKindOfLightCastsAShadowOfTheStrengthThatIsSet(t *testing.T) {
	for _, kind := range []string{"sun", "pointlight", "spotlight"} {
		t.Run(kind, func(t *testing.T) {
			s := newStudio(t)
			s.do(floor + "add cube; move -2 2 0; add " + kind + " L; move -4 4 0; set Transform.rotation -45 -90 0; set Light.range 40; set Light.shadows false")
			open, beside := s.seen(0, 0, 0), s.seen(0, 0, 1.8)
			s.do("set Light.shadows true")
			s.expectGrey("behind the cube", origin, 0)
			if open.R < 128 || s.seen(0, 0, 1.8) != beside {
				t.Errorf("without shadows it is %v, and beside the shadow %v became %v", open, beside, s.seen(0, 0, 1.8))
			}
			full := geom.Color{open.R}.Light()[0]
			s.do("set Light.shadowStrength 0.75")
			s.expectGrey("at three quarters' strength", origin, full/4)
			s.do("select Cube; set Material.color #ffffff80")
			s.expectGrey("behind what is see-through", origin, full)
		})
	}
}

func TestShadowsFadeWithDistanceAndSoften(t *testing.T) {
	s := newStudio(t)
	s.do(floor + "add cube; move -2 2 0; add sun; set Transform.rotation -45 -90 0")
	edge := func() (pixels int) {
		for z := 0.3; z < 0.7; z += 0.002 {
			if r := s.seen(0, 0, z).R; r > 10 && r < 200 {
				pixels++
			}
		}
		return pixels
	}
	s.look(vec{0, 0.5, 0.5}, vec{-90, 0, 0})
	sharp := edge()
	s.do("set Light.shadowSoftness 6")
	if edge() < 2*sharp {
		t.Errorf("the edge is %d wide, and was %d", edge(), sharp)
	}
	s.look(vec{0, 10, 0}, vec{-90, 0, 0})
	s.do("set Light.shadowDistance 9")
	s.expectGrey("past the distance", origin, facing*math.Sqrt(0.5))
}

func TestNoSurfaceShadesItself(t *testing.T) {
	s := newStudio(t)
	s.do("add plane; scale 400 1 400; add sun L; move 0 3 0; set Light.range 60; set Light.angle 55; set Light.intensity 2")
	for _, kind := range []string{"sun", "point", "spot"} {
		for _, pitch := range []int{-90, -40, -12, -4} {
			for _, softness := range []int{0, 1, 8} {
				s.look(vec{1, 1.7, 6}, vec{-15, 10, 0})
				s.do(fmt.Sprintf("set Light.kind %s; set Transform.rotation %d 25 0; set Light.shadowSoftness %d; set Light.shadows false", kind, pitch, softness))
				s.draw()
				without := s.shown
				s.do("set Light.shadows true")
				s.draw()
				for i, x := range s.shown.Pix {
					if int(without.Pix[i])-int(x) > 2 {
						t.Fatalf("a %s at %d degrees, of softness %d, darkens pixel %d, %d from %d to %d", kind, pitch, softness, i/4%200, i/800, without.Pix[i], x)
					}
				}
			}
		}
	}
}

func TestAShadowMapIsDrawnAgainOnlyWhenSomethingInItMoves(t *testing.T) {
	s := newStudio(t)
	s.do(floor + "add cube Near; move 2 1 0; add cube Far; move 40 1 0; add pointlight; move 0 1 0; set Light.shadows true; set Light.range 5")
	// At first, one for each side of the light but the upper, where nothing is.
	for _, step := range []struct {
		commands string
		maps     int
	}{{"", 5}, {"", 0}, {"set Light.color #ff0000", 0}, {"select Far; move 1 0 0", 0}, {"select Near; set Material.color #00ff00", 0}, {"move 0.1 0 0", 1}, {"delete", 1}, {"undo", 1}} {
		s.do(step.commands)
		if s.draw().ShadowMaps != step.maps {
			t.Errorf("after %q, %d maps are drawn; want %d", step.commands, s.stats.ShadowMaps, step.maps)
		}
	}
	s.do(overhead)
	if first, second := s.draw(), s.draw(); first.ShadowMaps == 0 || second.ShadowMaps != 0 {
		t.Errorf("a sun draws %d maps, and then %d", first.ShadowMaps, second.ShadowMaps)
	}
}

func TestACutoutHasHolesAndSoHasItsShadow(t *testing.T) {
	s := newStudio(t)
	s.writeImage("half.png", red, color.NRGBA{})
	s.do(floor + "add sun; set Transform.rotation -45 0 0; add plane; scale 2 1 2; move 0 3 0; set Material.texture half.png; set Material.roughness 1; set Material.textureAlpha cutout")
	lit := facing * math.Sqrt(0.5)
	s.expect("the opaque half", vec{-0.5, 3, 0}, lit, 0.008, 0.008)
	s.expectGrey("the floor through the hole", vec{0.5, 0, 0}, lit)
	s.expectGrey("its shadow", vec{-0.5, 0, -3}, 0)
	s.expectGrey("the light through the hole", vec{0.5, 0, -3}, lit)
}

func TestBlendedSurfacesAreLitAndDrawnFromBackToFront(t *testing.T) {
	s := newStudio(t)
	s.do(floor + "set Material.color #000000; set Material.unlit true; " + overhead)
	s.do("add plane Top; move 0 2 0; set Material.color #ff000080; set Material.unlit true; add plane; move 0 1 0; set Material.color #00ff0080; set Material.unlit true")
	s.expect("red over green", origin, 0.5, 0.25, 0)
	s.do("move 0 2 0")
	s.expect("green over red", origin, 0.25, 0.5, 0)
	s.do("delete; select Top; set Material.unlit false; set Material.roughness 1; set Material.color #ffffff80")
	s.expectGrey("in the sun", origin, facing/2)
}

func TestANormalMapTurnsASurfaceAndEmissionNeedsNoLight(t *testing.T) {
	s := newStudio(t)
	s.writeImage("right.png", color.NRGBA{218, 128, 218, 255})
	s.writeImage("up.png", color.NRGBA{128, 218, 218, 255})
	s.Shading = "normals"
	const turned = 0.5 + 0.5*math.Sqrt2/2
	for _, each := range []struct {
		commands string
		want     vec
	}{
		{floor, vec{0.5, 1, 0.5}}, {"set Material.normalMap right.png", vec{turned, turned, 0.5}},
		{"scale -1 1 1", vec{1 - turned, turned, 0.5}}, {"set Material.normalMap up.png", vec{0.5, turned, 1 - turned}},
	} {
		s.do(each.commands)
		c := s.seen(0, 0, 0)
		if got := (vec{float64(c.R), float64(c.G), float64(c.B)}).Mul(1.0 / 255); got.Sub(each.want).Len() > 0.02 {
			t.Errorf("after %q the normal shows as %.2f, want %.2f", each.commands, got, each.want)
		}
	}
	s.Shading = renderable.LitShading
	s.do("set Material.emission #ff8000")
	s.expect("in the dark", origin, 1, 0.216, 0)
}

func TestEachChannelShowsWhatTheMaterialSays(t *testing.T) {
	s := newStudio(t)
	s.do(floor + "set Material.color #204080; set Material.metallic 0.2; set Material.roughness 0.6; set Material.emission #ff0000")
	for shading, want := range map[renderable.Shading]color.NRGBA{
		"albedo": {0x20, 0x40, 0x80, 255}, "metallic": {51, 51, 51, 255}, "roughness": {153, 153, 153, 255}, "occlusion": {255, 255, 255, 255},
		"emission": red, renderable.WireShading: {0x10, 0x20, 0x30, 255},
	} {
		s.Shading, s.shown = shading, nil
		if s.seen(1, 0, 2) != want {
			t.Errorf("%s shows %v, want %v", shading, s.seen(1, 0, 2), want)
		}
	}
	s.Shading = "depth"
	s.do("add cube; move 0 3 0")
	if s.seen(0, 3.5, 0).R <= s.seen(2, 0, 0).R {
		t.Error("what is nearer is not brighter")
	}
}

func TestAmbientFogAndExposureAreSettingsOfTheScene(t *testing.T) {
	s := newStudio(t)
	s.do(floor + "set Ambient.intensity 0.25")
	s.expectGrey("ambient", origin, 0.25)
	s.do("set Post.exposure 1")
	s.expectGrey("a stop more", origin, 0.5)
	s.do("undo; set Fog.enabled true; set Fog.color #ff0000; set Fog.density 0.1; set Fog.start 3")
	through := math.Exp(-0.7)
	s.expect("through 7 m of fog", origin, 1-through+0.25*through, 0.25*through, 0.25*through)
	s.do("set Fog.enabled false; set Post.toneMapping neutral; set Ambient.intensity 0.5")
	s.expectGrey("below the knee", origin, 0.5)
	s.do("set Ambient.intensity 1.1")
	bright := s.seen(0, 0, 0).R
	s.do("set Ambient.intensity 3")
	if bright >= s.seen(0, 0, 0).R {
		t.Errorf("above 1, %d is no darker than %v", bright, s.seen(0, 0, 0))
	}
	s.do("set Material.unlit true; set Post.exposure 2")
	s.expectGrey("unlit", origin, 1)
}

func TestAntiAliasingMixesOnlyEdges(t *testing.T) {
	s := newStudio(t)
	s.do("add plane; scale 5 1 5; rotate 0 20 0; set Material.unlit true")
	mixed := func() (n int) {
		s.draw()
		for i := 0; i < len(s.shown.Pix); i += 4 {
			if r := s.shown.Pix[i]; r != 0x10 && r != 255 {
				n++
			}
		}
		return n
	}
	off := mixed()
	s.do("set Post.antiAliasing true")
	if off != 0 || mixed() < 200 || mixed() > 1200 { // the rim is 400 pixels long
		t.Errorf("%d pixels are mixed without it, and %d with it", off, mixed())
	}
}

func TestTheSkyIsAGradientAPanoramaOrACube(t *testing.T) {
	s := newStudio(t)
	toward := func(what string, rotation vec, want color.NRGBA) {
		t.Helper()
		s.look(origin, rotation)
		p, light := s.View.Forward(), geom.Color{want.R, want.G, want.B}.Light()
		s.expect(what, p, light[0], light[1], light[2])
	}
	s.do("set Sky.kind gradient; set Sky.top #0000ff; set Sky.ground #00ff00; set Sky.horizon #ff0000")
	toward("the top", vec{90, 0, 0}, blue)
	toward("the ground", vec{-90, 0, 0}, green)
	s.writeImage("round.png", red, green, blue)
	s.do("set Sky.kind panorama; set Sky.image round.png")
	toward("ahead", origin, green)
	toward("to the right", vec{0, -100, 0}, blue)
	s.do("set Sky.turn 100")
	toward("turned", origin, blue)
	s.writeImage("red.png", red)
	s.do("set Sky.turn 0; set Sky.kind cube; set Sky.front round.png; set Sky.left red.png")
	toward("the front's right", vec{0, -35, 0}, blue)
	toward("the left", vec{0, 90, 0}, red)
	toward("a face without an image", vec{0, 180, 0}, color.NRGBA{})
}

func TestFarFromTheOriginLightAndShadowAreTheSame(t *testing.T) {
	s := newStudio(t)
	s.do(floor + "add cube; move -2 2 0; add sun; set Transform.rotation -45 -90 0; selectall; move 20000 0 -30000")
	s.View.Pose.Origin = vec{20000, 10, -30000}
	s.expectGrey("the shadow", vec{20000, 0, -30000}, 0)
	s.expectGrey("beside it", vec{20000, 0, -29998}, facing*math.Sqrt(0.5))
}

// BenchmarkLights is a frame of 1280 by 720 over a floor with 256 cubes, each of which may have a lamp of 1.2 m range.
func BenchmarkLights(b *testing.B) {
	for _, n := range []int{1, 256} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			s := newStudio(b)
			s.do("reset Post; reset Ambient; reset Sky; add plane; scale 80 1 80")
			for i := range 256 {
				s.do(fmt.Sprint("add cube; scale 0.5 0.5 0.5; move ", i%16*3-22, " 0.25 ", i/16*2-15))
				if i < n {
					s.do(fmt.Sprint("add pointlight; set Light.range 1.2; move ", i%16*3-22, " 0.6 ", float64(i/16*2)-14.5))
				}
			}
			s.look(vec{0, 30, 8}, vec{-75, 0, 0})
			s.View.Size = geom.Vec2{1280, 720}
			s.draw()
			for b.Loop() {
				s.renderer.Draw(s.target, s.Picture)
				s.renderer.Finish()
			}
		})
	}
}
