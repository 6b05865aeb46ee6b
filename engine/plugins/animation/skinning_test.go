package animation_test

import (
	"bytes"
	"math"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/content"
	"plinth/engine/geom"
	"plinth/engine/mesh"
	"plinth/engine/plugins/animation"
	"plinth/engine/plugins/internal/rig"
	"plinth/engine/pose"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/engine/world"
)

type vec = geom.Vec3

// limbs runs a level in which each entity shows the limb, after replacing pairs of texts in its file.
func limbs(t testing.TB, entities []*scene.Entity, replace ...string) *rig.Level {
	data, err := os.ReadFile("testdata/limb.gltf")
	if err != nil {
		t.Fatal(err)
	}
	for i := 0; i < len(replace); i += 2 {
		if !bytes.Contains(data, []byte(replace[i])) {
			t.Fatalf("the limb has no %s", replace[i])
		}
		data = bytes.Replace(data, []byte(replace[i]), []byte(replace[i+1]), 1)
	}
	assets := asset.NewLibrary(func(name string) (*asset.Model, error) {
		file, err := content.ReadModel(fstest.MapFS{name: {Data: data}}, name)
		if err != nil {
			return nil, err
		}
		return file.Model, nil
	})
	assets.SetFiles([]asset.File{{ID: "1", Path: "limb.gltf", Kind: asset.ModelKind}})
	s, _ := scene.Load(nil, entities)
	return rig.StartWorld(t, world.New(s, assets))
}

func limb(clip string, changes ...func(*animation.Animator)) *scene.Entity {
	return rig.Entity("Limb", vec{}, scene.Component{Type: component.ModelType, Data: &component.Model{Asset: "1"}},
		rig.With(animation.Type, append(changes, func(a *animation.Animator) { a.Clip = clip })...))
}

func one(t testing.TB, clip string, changes ...func(*animation.Animator)) (*rig.Level, *scene.Entity) {
	e := limb(clip, changes...)
	return limbs(t, []*scene.Entity{e}), e
}

func middle(l *rig.Level) vec { return new(renderable.Of(l.World).Bounds()).Center() }

func playClip(l *rig.Level, e *scene.Entity, clip string) {
	l.Tweak(e, func(e *scene.Entity) { scene.Get[animation.Animator](e).Clip = clip })
}

func TestEachKindOfKeyGivesItsPose(t *testing.T) {
	for _, c := range []struct {
		clip  string
		steps int
		want  vec
	}{
		{"Slide", 30, vec{1, 1, 0}}, {"0", 90, vec{3, 1, 0}}, {"slide", 150, vec{1, 1, 0}},
		{"Arc", 60, vec{0, 3, 0}}, {"2", 30, vec{0, 2.5, 0}}, // the parabola 4t - 2t²
		{"Jump", 119, vec{0, 1, 0}}, {"Shift", 45, vec{0, 1, 0.75}}, {"", 30, vec{0, 1, 0}},
	} {
		l, _ := one(t, c.clip)
		l.Run(c.steps)
		rig.Near(t, c.clip, middle(l), c.want, 1e-5)
	}
}

func TestAClipThatDoesNotLoopStaysOnItsLastKey(t *testing.T) {
	l, _ := one(t, "Jump", func(a *animation.Animator) { a.Loop = false })
	l.Run(400)
	rig.Near(t, "at three times the size", renderable.Of(l.World).Bounds().Max, vec{1.5, 6, 1.5}, 1e-5)
}

func TestSpeedScalesTimeAndMayRunBackward(t *testing.T) {
	for speed, x := range map[float64]float64{2: 2, 0: 0, -1: 3} {
		l, _ := one(t, "Slide", func(a *animation.Animator) { a.Speed = speed })
		l.Run(30)
		rig.Near(t, "after half a second", middle(l), vec{x, 1, 0}, 1e-5)
	}
}

func TestAnotherClipFadesInWhileTheOldOneRunsOn(t *testing.T) {
	l, e := one(t, "Slide", func(a *animation.Animator) { a.Fade = 1 })
	l.Run(30)
	playClip(l, e, "Shift")
	rig.Near(t, "at the change", middle(l), vec{1, 1, 0}, 1e-5)
	l.Run(30)
	rig.Near(t, "half of Slide at 1 s, and of Shift at 0.5 s", middle(l), vec{1, 1, 0.25}, 1e-5)
	playClip(l, e, "")
	rig.Near(t, "a second change does not jump", middle(l), vec{1, 1, 0.25}, 1e-5)
	l.Run(30)
	rig.Near(t, "half way from there to rest", middle(l), vec{0.5, 1, 0.125}, 1e-5)
	l.Run(31)
	rig.Near(t, "at rest", middle(l), vec{0, 1, 0}, 1e-5)
}

func TestATweakOfAnotherFieldKeepsTheTime(t *testing.T) {
	l, e := one(t, "Slide")
	l.Run(30)
	l.Tweak(e, func(e *scene.Entity) { scene.Get[animation.Animator](e).Speed = 2 })
	l.World.Reload()
	l.Run(15)
	rig.Near(t, "after a second of the clip", middle(l), vec{2, 1, 0}, 1e-5)
	l.Tweak(e, func(e *scene.Entity) { e.Remove(animation.Type) })
	rig.Near(t, "without the Animator", middle(l), vec{0, 1, 0}, 1e-5)
}

func volume(l *rig.Level, e *scene.Entity) (sum float64) {
	renderable.Of(l.World).Meshes(e, func(m *mesh.Mesh, _ *geom.Affine) {
		for i := 0; i < len(m.Indices); i += 3 {
			sum += m.Corner(i).Dot(m.Corner(i+1).Cross(m.Corner(i+2))) / 6
		}
	})
	return sum
}

func TestATwistedLimbCollapsesWhenBlendedLinearlyAndKeepsItsVolumeWithDualQuaternions(t *testing.T) {
	for _, c := range []struct {
		skinning           animation.Skinning
		waist, least, most float64
	}{
		{animation.Linear, math.Cos(85 * math.Pi / 180), 0.5, 0.8}, // a smooth one would keep 34% of its 2 m³
		{animation.DualQuat, 1, 1.65, 2.25},                        // flat faces between the rings cut off or add a little
	} {
		l, e := one(t, "Twist", func(a *animation.Animator) { a.Skinning, a.Loop = c.skinning, false })
		if got := volume(l, e); math.Abs(got-2) > 1e-5 {
			t.Fatalf("%s: it begins with %g m³", c.skinning, got)
		}
		l.Run(120)
		renderable.Of(l.World).Meshes(e, func(m *mesh.Mesh, _ *geom.Affine) {
			for _, p := range m.Positions {
				if radius := math.Hypot(float64(p[0]), float64(p[2])); math.Abs(float64(p[1])-1) < 1e-3 && math.Abs(radius-c.waist*math.Sqrt(0.5)) > 1e-5 {
					t.Errorf("%s: a corner of the waist is %g from the axis", c.skinning, radius)
				}
			}
		})
		if got := volume(l, e); got < c.least || got > c.most {
			t.Errorf("%s: twisted it has %g m³, want %g to %g", c.skinning, got, c.least, c.most)
		}
	}
}

func TestARotationTakesTheShortWay(t *testing.T) {
	l, e := one(t, "Twist")
	l.Run(60)
	sin, cos := geom.SinCos(85)
	rig.Near(t, "the lower joint's X", renderable.Of(l.World).Poses.Current(l.Slot(e)).Nodes[2].Axes[0], vec{cos, 0, -sin}, 1e-6)
}

func TestDualQuaternionsCarryScale(t *testing.T) {
	l, _ := one(t, "Jump", func(a *animation.Animator) { a.Loop, a.Skinning = false, animation.DualQuat })
	l.Run(121)
	rig.Near(t, "at three times the size", renderable.Of(l.World).Bounds().Max, vec{1.5, 6, 1.5}, 1e-5)
}

func TestARayMeetsThePose(t *testing.T) {
	l, _ := one(t, "Slide")
	l.Run(90)
	down := func(x float64) bool {
		_, hit := renderable.Of(l.World).Raycast(geom.Ray{Origin: vec{x, 9, 0}, Dir: vec{0, -1, 0}}, 20, func(scene.Slot) bool { return true })
		return hit
	}
	if down(0) || !down(3) {
		t.Errorf("where it was: %v; where it is: %v", down(0), down(3))
	}
}

func TestAForkBeginsAtTheStartAndSharesNoPose(t *testing.T) {
	l, e := one(t, "Slide")
	renderable.Of(l.World).Poses.Change(l.Slot(e), func(f *pose.Pose) { f.Seek(1.5) })
	fork := rig.StartWorld(t, l.World.Fork())
	fork.Run(30)
	rig.Near(t, "the fork", middle(fork), vec{1, 1, 0}, 1e-5)
	rig.Near(t, "its source", middle(l), vec{3, 1, 0}, 1e-5)
}

func TestADamagedClipOrSkinIsNamedAndTheRestPlays(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{`"output":8`, `"output":99`, `the clip \"Twist\" is damaged: channel 0: accessor 99 does not exist`},
		{`"output":8`, `"output":7`, `the clip \"Twist\" is damaged: channel 0: accessor 7 is VEC3, not VEC4`},
		{`"output":8`, `"output":-1`, `the clip \"Twist\" is damaged: /samplers/0/output`},
		{`"node":2,`, `"node":20,`, `the clip \"Twist\" is damaged: channel 0: node 20 does not exist`},
		{`"input":6,"output":8`, `"input":3,"output":8`, `the clip \"Twist\" is damaged: channel 0: the times of its keys`},
		{`"VEC4","componentType":5126,"count":2}`, `"VEC4","componentType":5126,"count":1}`, `2 keys need 8 numbers`},
		{`"VEC4","componentType":5126,"count":2}`, `"VEC4","componentType":5126,"count":2000000000}`, `the clip \"Twist\" is damaged: channel 0: accessor 8: a count of`},
		{`"joints":[1,2]`, `"joints":[1]`, `the skin \"Arm\" is damaged: Limb uses joint 1`},
		{`"joints":[1,2]`, `"joints":[1,7]`, `the skin \"Arm\" is damaged: node 7 does not exist`},
		{`"joints":[1,2]`, `"joints":[1,2,0]`, `only 2 inverse bind matrices`},
	} {
		broken, sound := limb("Twist"), limb("Shift")
		l := limbs(t, []*scene.Entity{broken, sound}, c.old, c.new)
		l.Run(60)
		if told := strings.Join(l.Warnings(), "\n"); !strings.Contains(told, "limb.gltf") || !strings.Contains(told, c.want) {
			t.Errorf("%s: told %q, want %s", c.new, told, c.want)
		}
		if got := renderable.Of(l.World).Bounds().Max[2]; math.Abs(got-1.5) > 1e-5 {
			t.Errorf("%s: the other limb reaches to %g, want 1.5", c.new, got)
		}
	}
}

func TestAMissingClipIsToldOnce(t *testing.T) {
	l, _ := one(t, "Dance")
	l.Run(3)
	if told := l.Warnings(); len(told) != 1 || !strings.Contains(told[0], `no clip \"Dance\"; it has Slide, Twist`) || !strings.Contains(told[0], "the Animator of ") {
		t.Errorf("told %q", told)
	}
}

func TestAStepAllocatesNothing(t *testing.T) {
	l := limbs(t, []*scene.Entity{limb("Twist", func(a *animation.Animator) { a.Skinning = animation.DualQuat }), limb("2"), limb("shift")})
	l.Run(10)
	if n := testing.AllocsPerRun(50, func() { l.Run(1) }); n > 0 {
		t.Errorf("a step allocates %g times", n)
	}
}
