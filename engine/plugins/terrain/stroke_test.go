package terrain_test

import (
	"errors"
	"maps"
	"math"
	"reflect"
	"slices"
	"testing"

	"plinth/engine/plugins/terrain"
	"plinth/engine/renderable"
	"plinth/engine/scene"
)

func TestATouchMovesTheGroundByTheBrushsProfile(t *testing.T) {
	l := newLand(t, nil, asItIs)
	l.stroke(raise(4, 2), vec{0, 7, 0})
	l.expect(millimetre, vec{0, 2, 0}, vec{2, 1, 0}, vec{0, 1, -2}, vec{4, 0, 0}, vec{3, 0, 3})
	l.stroke(terrain.Brush{Mode: terrain.Lower, Radius: 4, Amount: 2, Hardness: 0.5}, vec{20, 0, 20})
	l.expect(millimetre, vec{20, -2, 20}, vec{22, -2, 20}, vec{23, -1, 20}, vec{24, 0, 20})
}

func TestOnePassRaisesByTheAmountHoweverItIsCutUp(t *testing.T) {
	for _, step := range []float64{40, 2.5, 0.125} {
		l := newLand(t, nil, asItIs)
		s := l.begin(raise(4, 2))
		for x := -20.0; x <= 20; x += step {
			s.To(vec{x, 0, 0})
		}
		l.show(s)
		l.expect(0.01, vec{-7, 2, 0}, vec{0, 2, 0}, vec{11, 2, 0}, vec{0, 0, 4})
	}
}

func TestTouchesOfLessThanAMillimetreAddUpAndALiftLeavesAGap(t *testing.T) {
	l := newLand(t, nil, asItIs)
	s := l.begin(raise(2, 0.0004))
	s.To(vec{-10, 0, 0})
	for range 48 {
		s.Dwell(0.5)
		l.show(s)
	}
	s.Lift()
	s.To(vec{10, 0, 0})
	l.show(s)
	l.expect(1e-6, vec{-10, 0.01, 0}, vec{})
}

func TestFlattenGoesToTheHeightOfItsFirstPoint(t *testing.T) {
	l := newLand(t, nil, hilly)
	outside, before := l.height(0, 6), l.height(20, 20)
	l.stroke(terrain.Brush{Mode: terrain.Flatten, Radius: 6, Hardness: 0.5, Strength: 1}, vec{-10, 3, 0}, vec{10, -9, 0})
	l.stroke(terrain.Brush{Mode: terrain.Flatten, Radius: 6, Strength: 0.25}, vec{20, before + 8, 20})
	l.expect(millimetre, vec{-10, 3, 0}, vec{0, 3, 2}, vec{12, 3, 0}, vec{0, outside, 6}, vec{20, before + 2, 20})
}

func TestSmoothSpreadsASpikeAndLeavesAnEvenSlope(t *testing.T) {
	smooth := terrain.Brush{Mode: terrain.Smooth, Radius: 4, Hardness: 1, Strength: 1}
	l := newLand(t, nil, asItIs)
	l.stroke(raise(0.5, 9), vec{})
	l.stroke(smooth, vec{})
	l.expect(millimetre, vec{0, 1, 0}, vec{-1, 1, -1}, vec{1, 1, 0}, vec{2, 0, 0})

	l = newLand(t, slope(), func(t *terrain.Terrain) { t.HeightMap, t.Height = "slope.png", 30 })
	smooth.Radius = 20
	l.stroke(smooth, vec{-32, 0, -32}, vec{32, 0, 32})
	if len(l.terrain().Sculpt) > 0 {
		t.Errorf("it has changed %v", slices.Collect(maps.Keys(l.terrain().Sculpt)))
	}
}

func TestABrushIsInMetresOfTheWorld(t *testing.T) {
	l := newLand(t, nil, asItIs)
	l.put(func(e *scene.Entity) {
		e.Transform = scene.Transform{Position: vec{100, 5, 0}, Rotation: vec{0, 90, 0}, Scale: vec{2, 4, 0.5}}
	})
	l.stroke(raise(8, 2), vec{104, 0, 20})
	l.expect(4*millimetre, vec{104, 7, 20}, vec{108, 6, 20}, vec{104, 6, 24}, vec{112, 5, 20}, vec{104, 5, 12})
}

func TestAStrokeRebuildsAndRewritesOnlyItsChunks(t *testing.T) {
	l := newLand(t, nil, func(t *terrain.Terrain) { t.Size, t.Resolution, t.Height = 96, 96, 10 })
	l.stroke(raise(100, 1), vec{})
	for _, each := range []struct {
		at      vec
		rebuilt []int
		written []string
	}{
		{vec{}, []int{4}, []string{"96:1,1"}},
		{vec{-13, 0, 0}, []int{4}, []string{"96:1,1"}},
		{vec{-14, 0, 0}, []int{3, 4}, []string{"96:1,1"}}, // which turns the normals on the border
		{vec{-16, 0, -16}, []int{0, 1, 3, 4}, []string{"96:0,0", "96:0,1", "96:1,0", "96:1,1"}},
	} {
		meshes, stored := l.meshes(), l.terrain().Sculpt
		l.stroke(raise(2, 1), each.at)
		var rebuilt []int
		for i, m := range l.meshes() {
			if m != meshes[i] {
				rebuilt = append(rebuilt, i)
			}
		}
		written := slices.DeleteFunc(slices.Sorted(maps.Keys(stored)), func(key string) bool { return stored[key] == l.terrain().Sculpt[key] })
		if !slices.Equal(rebuilt, each.rebuilt) || !slices.Equal(written, each.written) {
			t.Errorf("a touch at %v rebuilt %v and wrote %v", each.at, rebuilt, written)
		}
	}
}

func TestAnEditedTerrainEqualsOneBuiltAfresh(t *testing.T) {
	l := newLand(t, nil, hilly)
	for i, resolution := range []int{64, 7, 100, 33, 100, 64} {
		l.set(func(t *terrain.Terrain) { t.Resolution = resolution })
		for n := range 4 {
			sin, cos := math.Sincos(float64(4*i + n))
			l.stroke(raise(1+3*float64(n), 2), vec{9 * float64(n) * sin, 0, 9 * float64(n) * cos})
			if fresh := newLand(t, nil, func(t *terrain.Terrain) { *t = *l.terrain() }); !reflect.DeepEqual(l.meshes(), fresh.meshes()) {
				t.Fatalf("they differ after touch %d at %d", n, resolution)
			}
		}
	}
}

func TestSculptingOutlivesAnotherResolutionAndSize(t *testing.T) {
	l := newLand(t, nil, asItIs)
	l.stroke(raise(0.5, 4), vec{8, 0, -16})
	l.set(func(t *terrain.Terrain) { t.Resolution = 128 })
	l.expect(millimetre, vec{8, 4, -16}, vec{8.5, 2, -16}, vec{7.5, 1, -16.5}, vec{9, 0, -16})
	l.stroke(raise(0.25, 1), vec{8.5, 0, -16})
	l.expect(millimetre, vec{8, 4, -16}, vec{8.5, 3, -16})
	l.set(func(t *terrain.Terrain) { t.Resolution = 1 })
	l.stroke(raise(1, 8), vec{32, 0, 32})
	l.set(func(t *terrain.Terrain) { t.Resolution, t.Size = 128, 128 })
	l.expect(millimetre, vec{16, 4 + 8*(80.0/128)*(32.0/128), -32}, vec{17, 3 + 8*(81.0/128)*(32.0/128), -32}, vec{64, 8, 64})
}

func TestTheStoredFormIsAsTheManualSays(t *testing.T) {
	l := newLand(t, nil, asItIs)
	l.stroke(terrain.Brush{Mode: terrain.Lower, Radius: 1.2, Amount: 0.25, Hardness: 1}, vec{2, 0, -32})
	if want := map[string]string{"64:1,0": "0 -250*3 0*30 -250 0*989"}; !maps.Equal(l.terrain().Sculpt, want) {
		t.Errorf("it is %v", l.terrain().Sculpt)
	}
	l.stroke(terrain.Brush{Mode: terrain.Flatten, Radius: 9, Strength: 1, Hardness: 1}, vec{2, 0, -32})
	if len(l.terrain().Sculpt) > 0 {
		t.Errorf("a chunk without offsets is kept: %v", l.terrain().Sculpt)
	}
}

func TestADamagedChunkIsAnErrorAndIsKept(t *testing.T) {
	for _, damaged := range [][2]string{
		{"64:0,0", ""}, {"64:0,0", "5*1023"}, {"64:0,0", "5*1024 1"}, {"64:0,0", "5*9223372036854775807"}, {"64:0,0", "1*0 5*1024"},
		{"64:0,0", "x 5*1023"}, {"64:0,0", "999999999*1024"}, {"64:3,0", "5*1024"}, {"64:-1,0", "5*1024"}, {"064:0,0", "5*1024"},
		{"0:0,0", "5*1024"}, {"2048:0,0", "5*1024"}, {"hill", "5*1024"},
	} {
		key, text := damaged[0], damaged[1]
		l := newLand(t, nil, func(t *terrain.Terrain) { t.Sculpt = map[string]string{key: text, "64:1,1": "2000*1024"} })
		l.stroke(raise(2, 1), vec{16, 0, 16})
		l.expect(millimetre, vec{-16, 0, -16}, vec{16, 3, 16})
		damage, ok := errors.AsType[terrain.Damage](renderable.Of(l.World).Problem(slot))
		if kept, has := l.terrain().Sculpt[key]; !ok || damage.Key != key || !has || kept != text {
			t.Errorf("%q: the problem is %v, and the text %q", damaged, renderable.Of(l.World).Problem(slot), kept)
		}
		s := l.begin(raise(2, 1))
		s.To(vec{-16, 0, -16})
		if err := s.Apply(new(terrain.Terrain)); (err != nil) != (key == "64:0,0") {
			t.Errorf("%q: a stroke there gives %v", damaged, err)
		}
	}
}
