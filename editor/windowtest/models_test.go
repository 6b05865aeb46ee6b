//go:build cgo && linux

package windowtest

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"strings"
	"testing"

	"plinth/engine/geom"
	"plinth/engine/render"
	"plinth/engine/renderable"
	"plinth/internal/testenv"
)

// headOn sees 4 m across of one of the test models, each a wall of 2 by 2 m that faces +Z.
func headOn(t *testing.T, names ...string) *studio {
	s := newStudio(t)
	s.look(vec{0, 0, 5}, vec{})
	s.View.Ortho = 4
	for _, name := range names {
		data, err := os.ReadFile("../../cmd/editor/testdata/models/" + name)
		s.check(err)
		s.write(name, data)
	}
	s.do("place " + names[0] + "; unpack")
	return s
}

func TestBlendersLightsAreAboutAsBrightAsThere(t *testing.T) {
	const albedo = 0.2
	distance := vec{4, 1, 5.9}.Len()
	for name, irradiance := range map[string]float64{"lamp.gltf": 1000 / (4 * math.Pi * distance * distance) * 5.9 / distance, "sun.gltf": 1} {
		t.Run(name, func(t *testing.T) {
			c := headOn(t, name).seen(0, 0, 0)
			if got, want := (geom.Color{c.R}).Light()[0], albedo*irradiance/math.Pi; got < want/1.3 || got > want*1.3 {
				t.Errorf("the wall has %.3f, and in Blender %.3f", got, want)
			}
		})
	}
}

func TestGoldIsGoldAndGlassIsSeenThrough(t *testing.T) {
	s := headOn(t, "gold.gltf", "glass.gltf")
	s.do("set Ambient.intensity 1; set Ambient.color #ffffff")
	gold := s.seen(0, 0, 0)
	s.do("place glass; move 0 0 1")
	for what, c := range map[string]color.NRGBA{"gold": gold, "gold behind glass": s.seen(0, 0, 0)} {
		if c.R < 120 || c.G >= c.R || int(c.B) > int(c.G)-20 {
			t.Errorf("%s is %v", what, c)
		}
	}
}

func TestAnotherTextureFitsQuantizedUVs(t *testing.T) {
	s := headOn(t, "packed.gltf", "halves.png")
	s.do("select Wall; paint halves.png; set Material.unlit true")
	s.shows("the left half", -0.5, 0, 255, 0, 0)
	s.shows("the right half", 0.5, 0, 0, 0, 255)
}

func TestATintKeepsTheTexture(t *testing.T) {
	s := headOn(t, "packed.gltf")
	before := [2]color.NRGBA{s.seen(-0.5, 0, 0), s.seen(0.5, 0, 0)}
	s.do(`select Wall; tint "#ff00ff"`)
	for i, c := range before {
		s.shows("without its green", float64(i)-0.5, 0, float64(c.R), 0, float64(c.B))
	}
}

func TestColoursAreFilteredInLinearLightAndAsTheSamplerSays(t *testing.T) {
	for name, grey := range map[string]bool{"checker.gltf": true, "nearest.gltf": false} {
		t.Run(name, func(t *testing.T) {
			s := headOn(t, name)
			s.View.Ortho = 90
			for _, s.Shading = range []renderable.Shading{renderable.LitShading, renderable.SolidShading, renderable.LitShading} {
				s.draw()
				if c := s.seen(0, 0, 0); grey && math.Abs(float64(c.R)-188) > 2 || !grey && c.R != 0 && c.R != 255 {
					t.Errorf("from afar in %s mode it is %v", s.Shading, c)
				}
			}
		})
	}
}

func TestNoGapOfASheetShowsAtAnyZoom(t *testing.T) {
	s := flatStudio(t)
	sheet := image.NewNRGBA(image.Rect(0, 0, 110, 110)) // tiles of 32 pixels, from 3 on, with black gaps of 3
	for i := range 110 * 110 {
		sheet.SetNRGBA(i%110, i/110, color.NRGBA{A: 255})
		if x, y := i%110, i/110; x%35 >= 3 && y%35 >= 3 {
			sheet.SetNRGBA(x, y, color.NRGBA{255, 255, 255, 255})
		}
	}
	var file bytes.Buffer
	s.check(png.Encode(&file, sheet))
	s.write("sheet.png", file.Bytes())
	s.do("place sheet.png; set Sprite.regionCorner 38 38; set Sprite.regionSize 32 32; set Sprite.size 1 1; set Scene2D.background #ffffff")
	for s.View.Ortho = 3; s.View.Ortho < 150; s.View.Ortho *= 1.17 {
		s.draw()
		for i, level := range s.shown.Pix {
			if level < 254 {
				t.Fatalf("seeing %.1f m across, pixel %d has %d", s.View.Ortho, i/4, level)
			}
		}
	}
}

func TestManyBrightLightsAreWhite(t *testing.T) {
	s := newStudio(t)
	s.do("add plane; scale 10 1 10" + strings.Repeat("; add pointlight; move 0 1 0; set Light.intensity 1e9", 9))
	for _, mapping := range []string{"none", "neutral", "filmic"} {
		s.do("set Post.toneMapping " + mapping)
		s.expectGrey(mapping, vec{1, 0, 0}, 1)
	}
}

func TestAPictureThatTheDriverRefusesIsAFailureAndTheNextIsDrawn(t *testing.T) {
	s := newStudio(t)
	s.do("add cube; set Material.unlit true")
	s.draw()
	vast := s.Picture
	vast.View.Size = geom.Vec2{1 << 20, 1}
	s.renderer.Draw(s.target, vast)
	if err := s.renderer.TakeFailure(); !errors.Is(err, render.ErrFramebuffer) {
		t.Errorf("got %v", err)
	}
	s.draw()
	s.expectGrey("afterwards", vec{}, 1)
}

func TestAShaderWithACubeSamplerIsAProblemAndTheObjectStays(t *testing.T) {
	s := newStudio(t)
	s.write("cube.frag", []byte("uniform samplerCube u_Env;\nout vec4 color;\nvoid main() { color = texture(u_Env, vec3(1.0)); }\n"))
	s.do("add cube; set Material.unlit true; set Material.shader cube")
	s.expectGrey("the built-in shader", vec{}, 1)
	id, _ := s.World.Assets.Find("cube.frag", "")
	if shader, err := s.World.Assets.Shader(id); err != nil || shader.Err == nil {
		t.Errorf("there is no problem: %v", err)
	}
}

func TestAFloatSkyKeepsWhatIsBrighterThanWhite(t *testing.T) {
	s := newStudio(t)
	s.write("sky.hdr", []byte("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n"+strings.Repeat("\x80\x40\x20\x84", 2))) // 8, 4 and 2
	s.do("set Sky.kind panorama; set Sky.image sky; set Post.exposure -4")
	s.expect("a panorama", vec{}, 0.5, 0.25, 0.125)
	s.do("set Sky.kind cube; set Sky.down sky")
	s.expect("a cube", vec{}, 0.5, 0.25, 0.125)
}

func TestASpritePlaysATagOfItsAsepriteFile(t *testing.T) {
	s := flatStudio(t)
	data, err := os.ReadFile(testenv.Shared(t, "formats/images/slime_paletted.aseprite"))
	s.check(err)
	s.write("slime.aseprite", data)
	pictures := func(tag string) map[string]bool {
		seen := map[string]bool{}
		s.do("set Sprite.animation " + tag + "; play")
		for range 45 {
			s.do("step 2")
			s.draw()
			seen[string(s.shown.Pix)] = true
		}
		s.do("stop")
		return seen
	}
	s.do("place slime")
	if up, down, all := pictures("Up"), pictures("down"), pictures(`""`); len(up) < 2 || len(down) < 2 || len(all) <= max(len(up), len(down)) {
		t.Errorf("its tags show %d and %d pictures, and all its frames %d", len(up), len(down), len(all))
	}
}
