package sound_test

import (
	"encoding/binary"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"plinth/engine/action"
	"plinth/engine/asset"
	"plinth/engine/audio"
	"plinth/engine/component"
	"plinth/engine/content"
	"plinth/engine/geom"
	"plinth/engine/plugins/internal/rig"
	"plinth/engine/plugins/sound"
	"plinth/engine/plugins/trigger"
	"plinth/engine/plugins/walker"
	"plinth/engine/scene"
	"plinth/engine/world"
)

type (
	vec    = geom.Vec3
	source = sound.AudioSource
)

const half, quarter, broken asset.ID = "00000000000000a1", "00000000000000a2", "00000000000000a3"

// steady is a WAV file with half a second of one level.
func steady(level float64) *fstest.MapFile {
	data, _ := binary.Append([]byte("RIFF\x00\x00\x00\x00WAVEfmt "), binary.LittleEndian, []uint32{16, 1 | 1<<16, 8000, 16000, 2 | 16<<16})
	data = binary.LittleEndian.AppendUint32(append(data, "data"...), 8000)
	return &fstest.MapFile{Data: append(data, slices.Repeat(binary.LittleEndian.AppendUint16(nil, uint16(level*(1<<15))), 4000)...)}
}

type level struct {
	*rig.Level
	t      testing.TB
	files  fstest.MapFS
	assets *content.Assets
	mix    *audio.Manager
}

func start(t testing.TB, entities ...*scene.Entity) *level {
	l := &level{t: t, mix: audio.New(nil, nil), files: fstest.MapFS{"assets/half.wav": steady(0.5), "assets/quarter.WAV": steady(0.25), "assets/broken.ogg": {Data: []byte("OggS")}}}
	for name, id := range map[string]asset.ID{"half.wav": half, "quarter.WAV": quarter, "broken.ogg": broken} {
		l.files["assets/"+name+".meta"] = &fstest.MapFile{Data: content.Meta{ID: id}.Encode()}
	}
	l.assets = content.OpenAssets(l.files, func(string) {})
	s, _ := scene.Load(nil, entities)
	l.Level = rig.StartWorld(t, world.New(s, l.assets.Library))
	l.Sound.Group = l.mix.NewGroup()
	return l
}

// music loops, and is the same everywhere.
func music(id asset.ID, changes ...func(*source)) *scene.Entity {
	return rig.Entity("Music", vec{}, rig.With(sound.Type, append([]func(*source){func(s *source) { s.Sound, s.Loop, s.Spatial = id, true, false }}, changes...)...))
}

// hear runs steps with the 800 frames of each, and checks the last of those. A change of gain needs two.
func (l *level) hear(steps int, left, right float64) {
	l.t.Helper()
	block := make([][2]float64, 800)
	for range steps {
		l.Run(1)
		l.mix.Stream(block)
	}
	if got := block[799]; math.Abs(got[0]-left) > 1e-6 || math.Abs(got[1]-right) > 1e-6 {
		l.t.Errorf("after %d steps the mix is %.6f, want [%.6f %.6f]", l.Steps, got, left, right)
	}
}

func (l *level) set(e *scene.Entity, change func(*source)) {
	l.Tweak(e, func(e *scene.Entity) { change(scene.Get[source](e)) })
}

func TestTheWalkerOrElseTheCameraIsTheListener(t *testing.T) {
	fire := music(half, func(s *source) { s.Spatial, s.Near, s.Range, s.Falloff = true, 1, 11, audio.Linear })
	holder, camera := rig.Entity("Holder", vec{0, 0, 50}), rig.Entity("Camera", vec{-6, 0, 50}, rig.With[component.Camera](component.CameraType))
	fire.Parent = holder.ID
	l := start(t, holder, fire, camera)
	l.hear(1, 0, 0.5*0.5)
	l.Tweak(holder, func(e *scene.Entity) { e.Transform.Position[0] = -9 })
	l.hear(2, 0.5*0.8, 0)

	l.Add(rig.Entity("Player", vec{-9, 0, 59}, rig.With(walker.Type, func(w *walker.Walker) { w.Gravity = 0 })))
	l.Run(1)
	eye, _ := l.View(geom.Vec2{1, 1})
	ahead := 0.5 * (11 - math.Hypot(9, eye.Pose.Origin[1])) / 10 * math.Sqrt(0.5)
	l.hear(2, ahead, ahead)

	l.Sound.Listener = new(geom.Identity())
	l.hear(2, 0, 0)
}

func TestASoundEndsUnlessItLoops(t *testing.T) {
	once := music(quarter, func(s *source) { s.Loop = false })
	l := start(t, music(half), once)
	l.hear(29, 0.75, 0.75)
	l.hear(2, 0.5, 0.5)
	l.set(once, func(s *source) { s.Volume = 2 })
	l.hear(60, 0.5, 0.5)
	l.set(once, func(s *source) { s.Loop = true })
	l.hear(60, 1, 1)
}

func TestASourceFollowsWhatIsDoneToIt(t *testing.T) {
	group, m := rig.Entity("Group", vec{}), music(half)
	m.Parent = group.ID
	l := start(t, group, m)
	for _, c := range []struct {
		do   func()
		want float64
	}{
		{func() {}, 0.5},
		{func() { l.set(m, func(s *source) { s.Volume = 0.5 }) }, 0.25},
		{func() { l.set(m, func(s *source) { s.Sound = quarter }) }, 0.125},
		{func() { l.Tweak(group, func(e *scene.Entity) { e.Hidden = true }) }, 0},
		{func() { l.Tweak(group, func(e *scene.Entity) { e.Hidden = false }) }, 0.125},
		{func() { l.set(m, func(s *source) { s.Autoplay = false }) }, 0},
		{func() { l.set(m, func(s *source) { s.Autoplay = true }) }, 0.125},
		{func() { l.Tweak(m, func(e *scene.Entity) { e.Remove(sound.Type) }) }, 0},
		{func() { l.Tweak(m, func(e *scene.Entity) { e.Set(sound.Type, m.Component(sound.Type)) }) }, 0.5},
		{func() { l.Add(music(quarter)) }, 0.75},
		{func() { l.Delete(m) }, 0.25},
		{l.Close, 0},
	} {
		c.do()
		l.hear(2, c.want, c.want)
	}
}

func TestADamagedSoundIsNamedOnceAndTheRestPlays(t *testing.T) {
	bad := music(broken)
	l := start(t, bad, music(broken), music(quarter), music(""))
	l.hear(5, 0.25, 0.25)
	if got := l.Warnings(); len(got) != 1 || !strings.Contains(got[0], "AudioSource of Music: assets/broken.ogg: the file is cut short") {
		t.Errorf("it warned %q", got)
	}
	if err := scene.Get[source](bad).Check(l.World.Context(l.Slot(bad))); err == nil || !strings.Contains(err.Error(), "assets/broken.ogg") {
		t.Errorf("Check gives %v", err)
	}
}

func TestASoundThatIsSavedAgainTakesOverUnlessItIsDamaged(t *testing.T) {
	l := start(t, music(half))
	l.hear(2, 0.5, 0.5)
	for i, c := range []struct {
		file *fstest.MapFile
		want float64
	}{{steady(0.125), 0.125}, {&fstest.MapFile{Data: steady(0.75).Data[:500]}, 0.125}, {steady(0.75), 0.75}} {
		c.file.ModTime, l.files["assets/half.wav"] = time.Unix(int64(1+i), 0), c.file
		l.assets.Scan()
		if _, err := l.assets.Sound(half); err != nil { // which waits for it
			t.Fatal(err)
		}
		l.assets.Changes()
		l.hear(2, c.want, c.want)
	}
}

func TestATriggerPlaysAndStopsASourceEvenAsItHidesIt(t *testing.T) {
	bell, player := music(half, func(s *source) { s.Autoplay, s.Loop = false, false }), rig.Entity("Ball", vec{9, 0, 0})
	zone := &trigger.Trigger{Size: vec{2, 2, 2}, Enabled: true, By: player.ID}
	zone.Enter, zone.Leave = []action.Action{{Do: sound.PlayVerb}, {Do: action.Hide}}, []action.Action{{Do: sound.StopVerb, Target: bell.ID}}
	bell.Set(trigger.Type, zone)
	l := start(t, bell, player)
	put := func(x float64) { l.Tweak(player, func(e *scene.Entity) { e.Transform.Position[0] = x }) }
	for range 2 {
		l.hear(2, 0, 0)
		put(0)
		l.hear(1, 0.5, 0.5)
		l.hear(20, 0.5, 0.5)
		put(9)
	}
	l.Tweak(bell, func(e *scene.Entity) { e.Remove(sound.Type) })
	l.hear(2, 0, 0)
	if len(l.Warnings()) != 1 || !strings.Contains(l.Warnings()[0], "leave.0: Music has no AudioSource to stop") {
		t.Errorf("it warned %q", l.Warnings())
	}
}

func crowd(t testing.TB, n int) *level {
	all := []*scene.Entity{rig.Entity("Camera", vec{}, rig.With[component.Camera](component.CameraType))}
	for i := range n {
		e := music(half, func(s *source) { s.Spatial = true })
		e.Transform.Position, all = vec{float64(i % 100), 0, float64(i / 100)}, append(all, e)
	}
	l := start(t, all...)
	l.Run(3)
	return l
}

func TestAWarmStepWithSourcesAllocatesNothing(t *testing.T) {
	l := crowd(t, 300)
	if got := testing.AllocsPerRun(10, func() { l.Run(1) }); got != 0 {
		t.Errorf("it allocates %g times", got)
	}
}

func BenchmarkStepWith10000Sources(b *testing.B) {
	l := crowd(b, 10_000)
	for b.Loop() {
		l.Run(1)
	}
}
