package walker_test

import (
	"math"
	"os"
	"testing"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/content"
	"plinth/engine/geom"
	"plinth/engine/plugins/internal/rig"
	"plinth/engine/plugins/trigger"
	"plinth/engine/plugins/walker"
	"plinth/engine/scene"
	"plinth/engine/world"
	"plinth/internal/testenv"
)

// inSample runs one of the sample's scenes with p as its only Walker, and without its triggers.
func inSample(t *testing.T, name string, p *scene.Entity) *rig.Level {
	fsys := os.DirFS("../../../project/sample")
	file, err := content.ReadScene(fsys, name)
	if err != nil {
		t.Fatal(err)
	}
	l := rig.StartWorld(t, world.New(file.Scene, content.OpenAssets(fsys, func(string) {}).Library))
	for _, e := range file.Scene.Snapshot().All() {
		if e.Component(walker.Type) != nil || e.Component(trigger.Type) != nil {
			l.Tweak(e, func(e *scene.Entity) { e.Remove(walker.Type); e.Remove(trigger.Type) })
		}
	}
	l.Add(p)
	return l
}

// walkTo turns p toward each place in turn, and fails unless it gets there at nearly its full speed.
func walkTo(t *testing.T, l *rig.Level, p *scene.Entity, places ...vec) {
	t.Helper()
	for _, place := range places {
		way := place.Sub(l.At(p))
		l.Tweak(p, func(e *scene.Entity) { e.Transform.Rotation[1] = geom.Atan2(-way[0], -way[2]) })
		l.Hold(int(math.Round(math.Hypot(way[0], way[2])*15)), "forward")
		rig.Near(t, "its feet", l.At(p), place, 0.1)
		rests(t, l, p)
	}
}

func TestItWalksTheSamplesBridgeStairsAndDoorway(t *testing.T) {
	p := player(vec{-1, 0.5, 7.5})
	l := inSample(t, "courtyard", p)
	walkTo(t, l, p, vec{-1, 0.88, 5}, vec{-1, 0.5, 3})
	l.Tweak(p, func(e *scene.Entity) { e.Transform.Position = vec{4, 0.5, 0.6} })
	walkTo(t, l, p, vec{4, 1.5, -2.6}, vec{4, 0.5, 0.6}, vec{4, 1.5, -2.6})
	for _, slot := range l.World.Scene.Named("Door") {
		l.Tweak(l.World.Scene.At(slot), func(e *scene.Entity) { e.Hidden = false })
		l.Hold(60, "forward")
		if l.At(p)[2] < -3.5 {
			t.Errorf("it went through the door to %v", l.At(p))
		}
		l.Delete(l.World.Scene.At(slot))
	}
	walkTo(t, l, p, vec{4, 1.5, -4.6})
}

func TestItWalksUpToTheSamplesDais(t *testing.T) {
	p := player(vec{1, 0, 0})
	walkTo(t, inSample(t, "hall", p), p, vec{1, 1.5, -3.2}, vec{1, 0.5, 0})
}

func TestItWalksADungeonKitsFloorsAndStairs(t *testing.T) {
	kit := testenv.Shared(t, "corpus/kit/dungeon")
	assets, p := content.OpenAssets(os.DirFS(kit), func(string) {}).Library, player(vec{0, 0, 18})
	level, files := []*scene.Entity{p}, []asset.File{}
	for name, at := range map[string]vec{
		"floor_tile_large": {0, 0, 18}, "floor_dirt_large": {0, 0, 14}, "floor_wood_large": {0, 0, 10}, "floor_tile_grate": {0, 0, 7},
		"floor_tile_small_broken_A": {0, 0, 5}, "stairs": {}, "floor_tile_small": {0, 4, -1}, "wall": {0, 4, -2},
	} {
		files = append(files, asset.File{ID: asset.ID(name), Path: name + ".gltf.glb", Kind: asset.ModelKind})
		level = append(level, rig.Entity(name, at, scene.Component{Type: component.ModelType, Data: &component.Model{Asset: asset.ID(name)}}))
	}
	assets.SetFiles(files)
	s, _ := scene.Load(nil, level)
	l := rig.StartWorld(t, world.New(s, assets))
	walkTo(t, l, p, vec{0, 0.05, 5}, vec{0, 4.05, -0.8}, vec{0, 0.05, 18}, vec{0, 4.05, -0.8})
	l.Hold(60, "forward", "run")
	if l.At(p)[2] < -1.5 {
		t.Errorf("it went into the wall, to %v", l.At(p))
	}
	rests(t, l, p, "forward")
}

func TestItNeverRocksAgainstTheSamplesRoughWalls(t *testing.T) {
	p := player(vec{})
	l := inSample(t, "hall", p)
	for yaw := 0.0; yaw < 360; yaw += 11 {
		l.Tweak(p, func(e *scene.Entity) { e.Transform.Position, e.Transform.Rotation[1] = vec{-5.3, 0.52, -1.5}, yaw })
		l.Run(10)
		for range 40 {
			from := l.At(p)
			l.Hold(1, "forward")
			if l.At(p).Sub(from).Dot(l.Facing(p)) < -1e-3 {
				t.Fatalf("facing %g°, it went back from %v to %v", yaw, from, l.At(p))
			}
		}
	}
}
