package windowtest

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"testing"

	"plinth/engine/geom"
	"plinth/engine/renderable"
)

var bands = []color.NRGBA{{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {}}

// flatStudio sees 10 m across of a 2D scene with a black background.
func flatStudio(t testing.TB) *studio {
	s := newStudio(t)
	s.look(vec{0, 0, 10}, vec{})
	s.View.Ortho = 10
	s.writeImage("bands.png", bands...)
	s.do("2d on; set Scene2D.background #000000")
	return s
}

// shows compares a point's pixel with sRGB values.
func (s *studio) shows(what string, x, y, r, g, b float64) {
	s.Helper()
	got := s.seen(x, y, 0)
	if max(math.Abs(float64(got.R)-r), math.Abs(float64(got.G)-g), math.Abs(float64(got.B)-b)) > 4 {
		s.Errorf("%s: %v, %v is %v, want %.0f %.0f %.0f", what, x, y, got, r, g, b)
	}
}

func TestASpriteIsItsTextureTimesItsColourInEveryMode(t *testing.T) {
	s := flatStudio(t)
	s.do("add sprite Back; set Sprite.size 10 10; set Sprite.color #404040; place bands.png; set Sprite.size 8 2; set Sprite.color #80ffff")
	for _, mode := range []string{"2d on", "2d off"} {
		for _, s.Shading = range []renderable.Shading{renderable.SolidShading, renderable.LitShading} {
			s.do(mode)
			s.shows("red", -3, 0, 128, 0, 0)
			s.shows("green", -1, 0, 0, 255, 0)
			s.shows("what is transparent", 3, 0, 64, 64, 64)
			s.shows("above it", -1, 1.2, 64, 64, 64)
		}
	}
	s.do("2d on; set Sprite.flipX true; set Sprite.pivot 0.5 0")
	s.shows("red, flipped", 3, 1.5, 128, 0, 0)
	s.shows("below the pivot", 3, -0.5, 64, 64, 64)
	s.do("set Sprite.color #ffffff80")
	s.shows("half see-through", 3, 1.5, 160, 32, 32)
}

func TestSpritesAreDrawnByOrderThenDepthThenTree(t *testing.T) {
	s := flatStudio(t)
	s.do("add sprite A; set Sprite.color #ff0000; add sprite B; set Sprite.color #00ff00")
	s.shows("the later", 0, 0, 0, 255, 0)
	s.do("select A; duplicate; parent B")
	s.shows("a child", 0, 0, 255, 0, 0)
	s.do("select B; set Transform.position.z 1; select B/A; set Transform.position.z -0.5")
	s.shows("the nearer", 0, 0, 0, 255, 0)
	s.do("set Sprite.order 1")
	s.shows("the higher order", 0, 0, 255, 0, 0)
}

func TestAFrameOfASheetTakesNothingFromItsNeighbours(t *testing.T) {
	s := flatStudio(t)
	s.do("place bands.png; set Sprite.size 8 8; set Sprite.filter smooth")
	s.shows("halfway between two bands", -2+0.025, 0, 77, 178, 0) // the pixel's middle is 0.2 texels into the green
	s.shows("no dark fringe toward what is transparent", 2-0.025, 0, 0, 0, 178)
	s.do("set Sprite.filter sharp")
	s.shows("a sharp edge", -2+0.025, 0, 0, 255, 0)
	s.do("set Sprite.filter smooth; set Sprite.columns 4; set Sprite.frame 1")
	s.shows("the frame's left edge", -3.97, 0, 0, 255, 0)
	s.shows("its right edge", 3.97, 0, 0, 255, 0)
	s.do("set Sprite.size 0.1 0.1")
	s.shows("the frame, two pixels wide", 0.02, 0.02, 0, 255, 0)
	s.do("reset Sprite; set Sprite.image bands.png; set Sprite.regionCorner 32 0; set Sprite.regionSize 16 16")
	s.shows("a region", 0.4, 0, 0, 0, 255)
}

func TestFramesFollowTheRate(t *testing.T) {
	s := flatStudio(t)
	s.do("place bands.png; set Sprite.columns 4; set Sprite.frames 3; set Sprite.rate 10; play; step 5")
	s.shows("before a tenth of a second", 0, 0, 255, 0, 0)
	s.do("step")
	s.shows("after it", 0, 0, 0, 255, 0)
	s.do("step 12")
	s.shows("round again", 0, 0, 255, 0, 0)
	s.do("set Sprite.loop false; step 60")
	s.shows("at the end", 0, 0, 0, 0, 255)
	s.do("set Sprite.playing false; step")
	s.shows("stopped", 0, 0, 255, 0, 0)
}

// glow is how much of white shows at a distance from a light, in a darkness of 0.8.
func glow(distance, radius, intensity float64) float64 {
	left := max(1-distance*distance/(radius*radius), 0)
	return 255 * (0.2 + 0.8*min(intensity*left*left, 1))
}

func TestLightsCutIntoTheDarkness(t *testing.T) {
	s := flatStudio(t)
	s.do("set Scene2D.darkness 0.8; add sprite; set Sprite.size 10 10")
	s.shows("without any light", 0, 0, 255, 255, 255)
	s.do("add light2d; set Light2D.radius 4; set Light2D.color #ff0000; move -1 0 0")
	s.shows("its middle", -1, 0, 255, 51, 51)
	s.shows("halfway out", 1.025, 0, glow(2.025, 4, 1), 51, 51)
	s.shows("beyond it", 3.5, 0, 51, 51, 51)
	s.do("duplicate; set Light2D.color #0000ff; set Light2D.intensity 1.5; move 4 0 0")
	s.shows("between two", 1.025, 0, glow(2.025, 4, 1), 51, glow(1.975, 4, 1.5))
	s.do("select has:Light2D; set visible false; set Scene2D.darkColor #0000ff")
	s.shows("with the lights off", -1, 0, 51, 51, 255)
}

func TestTextAndImagesKeepToTheirAnchorsAndGoWithTheirScene(t *testing.T) {
	s := flatStudio(t)
	s.View.Size = geom.Vec2{480, 360} // a unit is half a pixel
	s.do("add light2d; move 99 0 0; add image; set Image.image bands.png; set Image.size 160 40; set Image.anchor bottom-right; move -20 20 0")
	s.do(`add text; set Text.text "HH"; set Text.size 100; set Text.color #00ff00; set Text.anchor top-left`)
	for _, mode := range []string{"2d on", "2d off"} {
		s.do(mode)
		s.draw()
		if got := s.shown.NRGBAAt(400, 340); got != bands[0] {
			t.Errorf("%s: the image's first band is %v", mode, got)
		}
		if !s.has(image.Pt(35, 30), 28, isGreen) || s.has(image.Pt(160, 60), 60, isGreen) || s.has(image.Pt(60, 130), 60, isGreen) {
			t.Errorf("%s: the letters are not in the top left corner alone", mode)
		}
	}
	s.do("newscene other")
	for range 10 {
		s.draw()
	}
	if n := s.renderer.Counts().Textures; s.has(image.Pt(35, 30), 28, isGreen) || n != 1 {
		t.Errorf("the text still shows in another scene, or is among the %d textures", n)
	}
}

func manySprites(t testing.TB, n int) *studio {
	s := flatStudio(t)
	s.do("place bands.png; set Sprite.columns 4; set Sprite.size 0.03 0.03; move -4.98 -4.98 0")
	for frame := 1; frame < 4; frame++ {
		s.do(fmt.Sprintf("duplicate; move 0.04 0 0; set Sprite.frame %d; set Sprite.order %d; set Sprite.flipX %v; set Sprite.color #ff%d0ff", frame%3, -frame, frame == 2, frame))
	}
	s.do(fmt.Sprint("set Sprite.filter smooth; select has:Sprite; arraygrid 50 ", n/200, " 1 0.2 0.04 0; select"))
	return s
}

func TestSpritesFromOneSheetAreOneDrawCall(t *testing.T) {
	if got := manySprites(t, 50_000).draw(); got.DrawCalls != 1 || got.Objects != 50_000 {
		t.Errorf("%d sprites took %d draw calls", got.Objects, got.DrawCalls)
	}
}

// BenchmarkSprites is a frame of 1280 by 720 with 50,000 sprites of one sheet, in four frames, colours and orders.
func BenchmarkSprites(b *testing.B) {
	s := manySprites(b, 50_000)
	s.View.Size = geom.Vec2{1280, 720}
	calls := s.draw().DrawCalls
	for b.Loop() {
		s.renderer.Draw(s.target, s.Picture)
		s.renderer.Finish()
	}
	b.ReportMetric(float64(calls), "draw-calls")
}

func TestTheGridOfA2DSceneLiesOverItsSprites(t *testing.T) {
	s := flatStudio(t)
	s.Grid = 1
	s.do("add sprite; set Sprite.size 4 4; set Sprite.color #000000")
	s.draw()
	if !s.has(image.Pt(100, 90), 2, func(c color.NRGBA) bool { return c.G > 100 }) {
		t.Error("the sprite hides the Y axis")
	}
}

func TestABodyShadowsOneLightAndNotAnother(t *testing.T) {
	s := flatStudio(t)
	s.do("set Scene2D.darkness 0.8; add sprite; set Sprite.size 10 10; add body2d Wall; set Body2D.kind static; set Body2D.size 1 2")
	s.do("add light2d West; set Light2D.radius 9; set Light2D.intensity 9; set Light2D.color #ff0000; move -3 0 0")
	s.shows("before the wall", -1, 0, 255, 51, 51)
	s.shows("the wall itself", 0.3, 0, 255, 51, 51)
	s.shows("behind it", 2, 0, 51, 51, 51)
	s.shows("just within the shadow, whose edge rises 1 in 2.5", 2, 1.85, 51, 51, 51)
	s.shows("just outside it", 2, 2.15, 255, 51, 51)
	s.do("duplicate; set Light2D.color #0000ff; move 6 0 0")
	s.shows("in the first one's shadow", 2, 0, 51, 51, 255)
	s.shows("in the second one's", -2, 0, 255, 51, 51)
	s.shows("in both lights", 0, 3, 255, 51, 255)
	s.do("select Wall; move 0 -3 0")
	s.shows("with the wall moved away", 2, 0, 255, 51, 255)
	s.do("undo; set Body2D.kind dynamic; play")
	s.shows("as play begins", 2, 0, 51, 51, 255)
	s.do("step 45")
	s.shows("once the wall has fallen 2.8 m", 2, 0, 255, 51, 255)
}

func TestMoreShadowingLightsThanTheStencilHasValuesKeepApart(t *testing.T) {
	s := flatStudio(t)
	s.do("set Scene2D.darkness 0.8; add sprite; set Sprite.size 10 10; add body2d; set Body2D.size 1 2")
	s.do("add light2d; set Light2D.radius 9; set Light2D.color #010000; move -3 0 0; array 254 0 0 0; add light2d; set Light2D.intensity 9; set Light2D.color #0000ff; move 3 0 0")
	s.shows("in the shadow of the first 255", 2, 0, 51, 51, 255)
}
