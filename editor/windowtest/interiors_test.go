//go:build cgo && linux

package windowtest

import (
	"image/color"
	"math"
	"strings"
	"testing"

	"plinth/engine/geom"
)

// matte is what a white, rough surface gives back of an even ambient light from above.
const matte = 0.995

func (s *studio) lightAt(p vec) float64 { return geom.Color{s.seen(p[0], p[1], p[2]).G}.Light()[0] }

func TestANewSceneShowsTheCornersOfARoomWithoutLamps(t *testing.T) {
	s := newStudio(t)
	s.do("newscene room; add cube; scale 8 0.2 8; move 0 -0.1 0; duplicate; move 0 3.2 0; add cube; scale 8 3 0.2; move 0 1.5 -4.1; add cube; scale 0.2 3 8; move -4.1 1.5 0")
	s.look(vec{1, 1.5, 1}, vec{0, 45, 0})
	s.View.Size = geom.Vec2{400, 300}
	wall, corner, floor := vec{-1, 1.5, -4}, vec{-3.95, 1.5, -4}, vec{-1.7, 0, -1.7}
	if w, c, f := s.lightAt(wall), s.lightAt(corner), s.lightAt(floor); c > 0.8*w || f < 1.15*w {
		t.Errorf("the wall has %.3f, the corner %.3f and the floor %.3f", w, c, f)
	}
	s.do("reset Ambient") // which is how the first release stored its scenes
	s.expectGrey("the wall of a stored scene", wall, 0.25*0.8*matte)
	s.expectGrey("its corner", corner, 0.25*0.8*matte)
}

func TestAmbientOcclusionLeavesWhatIsOpenAlone(t *testing.T) {
	s := newStudio(t)
	s.do("set Ambient.intensity 0.5; set Ambient.occlusion 1; add plane; scale 200 1 200")
	s.expectGrey("from above", vec{}, 0.5*matte)
	s.look(vec{0, 1, 0}, vec{})
	got := s.lightAt(vec{0, 0, -9})
	s.do("set Ambient.occlusion 0")
	s.expectGrey("at a glancing angle", vec{0, 0, -9}, got)
}

func TestTheSkyLightsWhatFacesItAndShowsInMirrors(t *testing.T) {
	s, red, blue := newStudio(t), color.NRGBA{R: 255, A: 255}, color.NRGBA{B: 255, A: 255}
	s.writeImage("halves.png", red, blue) // toward -X, and toward +X
	s.do("set Sky.kind panorama; set Sky.image halves; set Ambient.intensity 0.25; set Ambient.sky 1; add cube; set Material.roughness 1")
	s.expect("the top", vec{}, 0.5, 0, 0.5)
	s.look(vec{5, 0, 0}, vec{0, 90, 0})
	if c := s.seen(0, 0, 0); c.B < 248 || c.R > 30 {
		t.Errorf("the side toward +X is %v", c)
	}
	s.do("set Sky.turn 180; set Material.metallic 1; set Material.roughness 0")
	s.expect("a mirror, under the sky turned round", vec{}, 1, 0, 0)

	s.write("bright.hdr", []byte("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n"+strings.Repeat("\x80\x80\x80\x84", 2))) // 8 times white
	s.do("set Sky.image bright; set Material.metallic 0; set Material.roughness 1; set Material.color #404040")
	s.expectGrey("under a sky that is brighter than white", vec{}, 8*(0.96*geom.RGB(0x404040).Light()[0]+0.04))
}

func TestAVolumeHasItsOwnAmbientLightFogAndExposure(t *testing.T) {
	s := newStudio(t)
	s.do("set Ambient.intensity 0.5; add plane; scale 20 1 20; add volume; set Volume.size 4 2 4; set Volume.blend 2; set Volume.color #ffffff; set Volume.intensity 0.1")
	s.expectGrey("inside", vec{}, 0.1*matte)
	s.expectGrey("halfway through its blend", vec{3, 0, 0}, 0.3*matte)
	s.expectGrey("outside", vec{4.5, 0, 0}, 0.5*matte)
	s.do("duplicate; set Volume.size 1 2 1; set Volume.blend 0; set Volume.intensity 0.8")
	s.expectGrey("in a smaller one", vec{}, 0.8*matte)
	s.do("set Volume.priority -1")
	s.expectGrey("unless that has a lower priority", vec{}, 0.1*matte)
	s.do("delete; select Volume; set Volume.ambient false; set Volume.blend 0; set Volume.fog true; set Volume.fogColor #000000; set Volume.fogDensity 0.7")
	s.expectGrey("through a metre of its fog", vec{}, 0.5*matte*math.Exp(-0.7))
	s.expectGrey("beside that", vec{3, 0, 0}, 0.5*matte)
	s.do("set Volume.fog false; set Volume.exposure -1")
	s.expectGrey("with the camera outside", vec{}, 0.5*matte)
	s.do("set Volume.size 4 30 4")
	s.expectGrey("with the camera inside", vec{4.5, 0, 0}, 0.25*matte)
	s.do("set visible false")
	s.expectGrey("once it is not visible", vec{}, 0.5*matte)
}

func TestOnlyWhatIsBrighterThanWhiteBlooms(t *testing.T) {
	s, beside := newStudio(t), vec{0.9, 0, 0}
	s.Background = geom.RGB(0)
	s.do("set Post.bloom 1; add cube; set Material.emission #00ff00")
	s.expectGrey("beside what is just white", beside, 0)
	s.do("set Material.glow 8")
	if near, far := s.lightAt(beside), s.lightAt(vec{4, 0, 0}); near < 0.1 || far > near/4 {
		t.Errorf("the glow is %.3f beside it, and %.3f far away", near, far)
	}
	s.do("set Post.bloom 0")
	s.expectGrey("without bloom", beside, 0)
}

func TestAnObjectMayCastNoShadow(t *testing.T) {
	s, shadow := newStudio(t), vec{0, 0, -2}
	s.do("add plane; scale 20 1 20; add sun; set Transform.rotation -45 0 0; add cube; move 0 2 0")
	s.expectGrey("in its shadow", shadow, 0)
	s.do("shadows off")
	s.expectGrey("without that", shadow, facing*math.Sqrt(0.5))
	s.do("undo")
	s.expectGrey("with it again", shadow, 0)
}
