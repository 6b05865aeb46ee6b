//go:build cgo && linux

package windowtest

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"plinth/engine/geom"
	"plinth/engine/renderable"
)

// comparison is of a picture with the same in full detail.
type comparison struct {
	changed   int     // pixels
	blurred   float64 // the greatest difference in the mean of a block of 16 by 16
	triangles [2]int  // with the shortcuts, and without
}

func (s *studio) compare() (c comparison) {
	c.triangles[0] = s.draw().Triangles
	quick := s.shown
	s.FullDetail = true
	c.triangles[1] = s.draw().Triangles
	s.FullDetail = false
	sums := map[[3]int]float64{}
	for i := 0; i < len(quick.Pix); i += 4 {
		if !bytes.Equal(quick.Pix[i:i+3], s.shown.Pix[i:i+3]) {
			c.changed++
		}
		for channel := range 3 {
			sums[[3]int{i % quick.Stride / 64, i / quick.Stride / 16, channel}] += (float64(quick.Pix[i+channel]) - float64(s.shown.Pix[i+channel])) / 256
		}
	}
	for _, sum := range sums {
		c.blurred = max(c.blurred, math.Abs(sum))
	}
	return c
}

func (s *studio) lookAtRandom(random *rand.Rand, reach, low, high, pitch float64) {
	s.look(vec{reach * (2*random.Float64() - 1), low + (high-low)*random.Float64(), reach * (2*random.Float64() - 1)}, vec{pitch + 50*(random.Float64()-0.5), 360 * random.Float64(), 0})
	s.View.Size = geom.Vec2{320, 208}
}

func TestOcclusionChangesNoPixelOfTheKeep(t *testing.T) {
	s, random := newKeep(t, 7), rand.New(rand.NewPCG(5, 6))
	s.renderer.Tolerance = 0
	var triangles [2]int
	for i := range 36 {
		s.Shading = renderable.SolidShading
		if i%9 == 0 {
			s.Shading = renderable.LitShading
		}
		s.lookAtRandom(random, 30, 0.2, 4.5, 0)
		if i%12 == 11 {
			s.View.Ortho = 6
		}
		if i%4 == 3 { // the very next picture must be right
			s.do(fmt.Sprint("select wall*; move ", random.Float64()-0.5, " 0 ", random.Float64()-0.5))
		}
		c := s.compare()
		if c.changed > 0 {
			t.Errorf("camera %d, %s: %d pixels differ", i, s.Shading, c.changed)
		}
		triangles = [2]int{triangles[0] + c.triangles[0], triangles[1] + c.triangles[1]}
	}
	if triangles[0] > triangles[1]/2 {
		t.Errorf("%d of %d triangles are drawn", triangles[0], triangles[1])
	}
}

func TestDetailChangesLittleOfTheKeep(t *testing.T) {
	s, random := newKeep(t, 7), rand.New(rand.NewPCG(7, 8))
	s.look(vec{0, 200, 0}, vec{-90, 0, 0})
	s.Shading = renderable.SolidShading
	s.settle()
	for i := range 12 {
		height := 1.7 * math.Pow(1.45, float64(i))
		s.lookAtRandom(random, 20, height, height, -min(7*float64(i), 65))
		if i%4 == 1 {
			s.Shading = renderable.LitShading
		}
		if c := s.compare(); c.blurred > 20 || height > 50 && c.triangles[0] > c.triangles[1]/6 {
			t.Errorf("from %.0f m, %s: %+v", height, s.Shading, c)
		}
		s.Shading = renderable.SolidShading
	}
}

// behindAWall has a red ball, and enough besides to be worth culling, 10 m before the camera.
func behindAWall(t *testing.T) *studio {
	s := newStudio(t)
	s.renderer.Tolerance = 0
	s.look(vec{0, 0, 10}, vec{})
	s.do("add sphere Ball; set Material.color #ff0000; set Material.unlit true; move 0 0 -1; arraygrid 1 1 700 0 0 -0.1; add plane Wall; scale 40 1 40; rotate 90 0 0; move 0 0 5")
	return s
}

func TestOnlyWhatIsOpaqueAndFacesTheCameraHides(t *testing.T) {
	s := behindAWall(t)
	if stats := s.draw(); stats.Objects != 1 {
		t.Errorf("%d objects are drawn behind a wall", stats.Objects-1)
	}
	s.writeImage("holes.png", color.NRGBA{})
	s.write("cut.frag", []byte("#include <surface>\nvoid main() { discard; }"))
	for _, change := range []string{"rotate 180 0 0", "scale 1 -1 1", "set Material.color #ffffff20", "set Material.texture holes; set Material.textureAlpha cutout", "set Material.shader cut", "set visible false", "move 0 0 4.95"} {
		s.do("select Wall; " + change)
		if c := s.seen(0, 0, 0); c.R < 200 || c.G > 120 {
			t.Errorf("after %s the ball is %v", change, c)
		}
		s.do(strings.Repeat("undo;", 1+strings.Count(change, ";")))
	}
}

func TestAShaderMayMoveWhatIsHiddenIntoView(t *testing.T) {
	s := behindAWall(t)
	s.write("near.vert", []byte("#include <instance>\nin vec3 in_Position;\nvoid main() { gl_Position = g_ViewProjection * vec4(placePoint(in_Position) + vec3(0, 0, 8), 1); }"))
	s.write("near.frag", []byte("out vec4 color;\nvoid main() { color = vec4(0, 1, 0, 1); }"))
	s.do("add cube; set Material.shader near")
	s.expect("the cube", vec{}, 0, 1, 0)
}

func TestWhatIsHiddenStillCastsItsShadowAndItsLight(t *testing.T) {
	s := behindAWall(t)
	s.do("select Wall; scale 0.1 1 0.1; add plane; scale 40 1 40; move 0 -3 0; add pointlight; set Light.shadows true; set Light.range 30; move 0 1 -3; add sun; rotate -60 0 0")
	if c := s.compare(); c.changed > 0 || c.triangles[0] > c.triangles[1]/10 {
		t.Errorf("%+v", c)
	}
}

func TestALargeTextureIsSharpWhereItShowsLargeAndSmallElsewhere(t *testing.T) {
	const side = 2048
	s, stripes := newStudio(t), image.NewGray(image.Rect(0, 0, side, side))
	for i := range stripes.Pix {
		stripes.Pix[i] = uint8(i / 2 % 2 * 255)
	}
	var file bytes.Buffer
	s.check(png.Encode(&file, stripes))
	s.write("stripes.png", file.Bytes())
	s.do("add plane; scale 8 1 8; set Material.texture stripes; set Material.unlit true")
	s.settle()
	s.expectGrey("from afar", vec{}, 0.5)
	if bytes := s.renderer.Counts().TextureBytes; bytes > 2<<20 {
		t.Errorf("from afar it takes %d bytes", bytes)
	}
	const texel = 8.0 / side
	s.View.Ortho = 20 * texel
	s.settle()
	s.expectGrey("a dark stripe", vec{texel, 0, 0}, 0)
	s.expectGrey("a light one", vec{3 * texel, 0, 0}, 1)
}
