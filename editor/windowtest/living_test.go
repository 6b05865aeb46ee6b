//go:build cgo && linux

package windowtest

import (
	"image/color"
	"math"
	"testing"

	"plinth/engine/geom"
	"plinth/engine/renderable"
	"plinth/engine/scene"
)

const limb = "import ../../engine/plugins/animation/testdata/limb.gltf; place limb; attach Animator; "

func TestTheGPUDrawsThePoseThatRaysMeet(t *testing.T) {
	s := newStudio(t)
	s.do(limb + "set Ambient.intensity 1; move -2 0 0; duplicate; move 4 0 0; set Animator.skinning dualquat; select limb")
	s.write("own.vert", []byte("#include <instance>\nin vec3 in_Position;\nvoid main() { gl_Position = g_ViewProjection * vec4(placePoint(in_Position), 1.0); }"))
	s.write("own.frag", []byte("out vec4 color;\nvoid main() { color = vec4(1.0); }"))
	s.look(vec{1, 4, 6}, vec{-25, 0, 0})
	for _, pose := range []string{
		"set Animator.clip Twist; scrub 2", "set Animator.clip Shift; scrub 1; set Animator.joints.Lower_L.turn 0 40 70",
		"set Animator.joints.Upper.grow 0.3 0 0; scale -1 1 1", "attach Material; set Material.color #ffffff80", "set Material.color #ffffff; set Material.shader own.frag",
	} {
		s.do(pose)
		for _, s.Shading = range []renderable.Shading{renderable.SolidShading, renderable.LitShading} {
			if stats := s.draw(); stats.DrawCalls != 1 {
				t.Errorf("%s, %s: %d draw calls, want one for both", pose, s.Shading, stats.DrawCalls)
			}
			covered, differing := 0, 0
			for i := range 200 * 200 {
				_, hit := renderable.Of(s.World).Raycast(s.View.Ray(geom.Vec2{float64(i%200) + 0.5, float64(i/200) + 0.5}), math.Inf(1), func(scene.Slot) bool { return true })
				if hit {
					covered++
				}
				if p := s.shown.NRGBAAt(i%200, i/200); hit == (geom.Color{p.R, p.G, p.B, p.A} == s.Background) {
					differing++
				}
			}
			if covered < 1000 || differing > covered/100 {
				t.Errorf("%s, %s: rays meet it at %d pixels, and %d are drawn otherwise", pose, s.Shading, covered, differing)
			}
		}
	}
}

func TestAShadowFollowsThePose(t *testing.T) {
	s := newStudio(t)
	s.do(floor + "add sun; rotate -45 0 0; " + limb + "play")
	lit := facing * math.Sqrt(0.5)
	s.expectGrey("behind the limb", vec{0, 0, -1.5}, 0)
	s.expectGrey("beside that", vec{2, 0, -1.5}, lit)
	s.do("step 60")
	s.expectGrey("where it was", vec{0, 0, -1.5}, lit)
	s.expectGrey("behind it now", vec{2, 0, -1.5}, 0)
}

// still is one particle of 2 m that stays where it is born, and goes from red to blue in 2 s.
const still = `add emitter; set Emitter.rate 0; set Emitter.bursts [{"count":1}]; set Emitter.speed 0; set Emitter.size 2; ` +
	`set Emitter.colors [{"at":0,"color":"#ff0000"},{"at":1,"color":"#0000ff"}]; `

func TestParticlesFollowTheirGradientAndCurveInOneDrawCall(t *testing.T) {
	s := newStudio(t)
	s.Background = geom.RGB(0)
	s.writeImage("white.png", color.NRGBA{255, 255, 255, 255})
	s.do(still + `set Emitter.image white.png; set Emitter.sizes [{"at":0,"value":1},{"at":1,"value":3}]; move -2.5 0 0; duplicate; move 5 0 0; play; step 1`)
	for _, s.Shading = range []renderable.Shading{renderable.SolidShading, renderable.LitShading} {
		if stats := s.draw(); stats.DrawCalls != 1 || stats.Objects != 2 {
			t.Errorf("%s: %+v, want two particles in one draw call", s.Shading, stats)
		}
		s.expect("at birth", vec{3.4, 0, 0.9}, 1, 0, 0)
		s.expectGrey("beyond its edge", vec{3.6, 0, 0}, 0)
	}
	s.do("step 60")
	half := geom.RGB(0x808080).Light()[0]
	s.expect("half way through its life", vec{4.4, 0, 0}, half, 0, half)
	s.expectGrey("beyond its edge", vec{4.6, 0, 0}, 0)
	s.do("set Emitter.colors.0.color #0000ff")
	s.expect("tweaked while paused", vec{4.4, 0, 0}, 0, 0, 1)
}

func TestParticlesAreSortedOrAddedAndTakeMeshesAndShaders(t *testing.T) {
	s := newStudio(t)
	s.Background = geom.RGB(0)
	s.do(still + "move 0 2 0; " + still + "set Emitter.colors.0.color #00ff00; play; step 1")
	s.expect("the nearer covers the other", origin, 1, 0, 0)
	s.do("select Emitter; set Emitter.additive true")
	s.expect("added", origin, 1, 1, 0)
	s.do("stop; select Emitter; delete; set Ambient.intensity 1; " + still + "set Emitter.mesh builtin:cube; play; step 1")
	if p := s.seen(0.9, 1, 0.9); p.R < 200 || p.B > 80 || s.stats.Triangles != 12 {
		t.Errorf("the corner of a red cube is %v, of %d triangles", p, s.stats.Triangles)
	}
	s.write("green.frag", []byte("out vec4 color;\nvoid main() { color = vec4(0.0, 1.0, 0.0, 1.0); }"))
	s.do("stop; newmaterial own; material own shader green.frag; select Emitter; set Emitter.material own; play; step 1")
	s.expect("through a shader", origin, 0, 1, 0)
}
