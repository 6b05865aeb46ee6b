package play_test

import (
	"log/slog"
	"runtime"
	"slices"
	"testing"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/play"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/engine/world"
)

type spark struct{ Born int }

var sparkType = schema.Register(spark{}, schema.Info{})

// sparks spawns so many cubes in each step, which rise for one step and are destroyed in it.
func sparks(count int, spawned func(scene.Slot)) play.Plugin {
	return play.Plugin{Name: "Sparks", Moves: 1, Start: func(l *play.Level) play.System {
		rise := play.Each(sparkType, func(s *play.Step, slot scene.Slot, _ *spark) {
			s.Move(slot).Position[1]++
			s.Destroy(slot)
		})
		return planner(func(f *play.Frame) {
			rise.Plan(f)
			f.Add(func(s *play.Step) {
				e := scene.NewEntity("Spark")
				e.Set(sparkType, &spark{l.Steps})
				e.Set(component.ModelType, &component.Model{Asset: asset.Primitive("cube")})
				for i := range count {
					one := e.Copy()
					one.Transform.Position[0] = float64(i)
					s.Spawn(one, scene.Root, spawned)
				}
			})
		})
	}}
}

type planner func(*play.Frame)

func (p planner) Plan(f *play.Frame) { p(f) }

func startEmpty(plugins ...play.Plugin) *play.Level {
	return play.Start(world.New(scene.New(), asset.NewLibrary(nil)), new(input.Actions), slog.New(slog.DiscardHandler), plugins...)
}

func runSteps(t *testing.T, l *play.Level, steps int) {
	t.Helper()
	for range steps {
		if err := l.Step(); err != nil {
			t.Fatal(err)
		}
	}
}

func liveBytes() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

func TestSpawningAndDestroyingLeavesMemoryFlat(t *testing.T) {
	const perStep, steps = 100, 100_000
	l := startEmpty(sparks(perStep, nil))
	runSteps(t, l, 1000)
	before := liveBytes()
	runSteps(t, l, steps)
	after, s := liveBytes(), l.World.Scene
	t.Logf("%d bytes before and %d after, in %d slots", before, after, s.Slots())
	// One bit left by each entity would be 1.25 MB.
	if after > before+256<<10 || s.Slots() > 3*perStep+1 {
		t.Errorf("the heap grew by %d bytes, and there are %d slots", after-before, s.Slots())
	}
	if got := renderable.Of(l.World).Triangles(); s.Len() != perStep || got != 12*perStep {
		t.Errorf("%d entities are left, with %d triangles", s.Len(), got)
	}
}

func TestASpawnedEntityBeginsAfreshInASlotThatWasUsed(t *testing.T) {
	var slots []scene.Slot
	l := startEmpty(sparks(3, func(slot scene.Slot) { slots = append(slots, slot) }))
	seen := map[scene.ID]bool{}
	for step := range 20 {
		slots = slots[:0]
		runSteps(t, l, 1)
		for i, slot := range slots {
			e := l.World.Entity(slot)
			if at := l.World.Matrix(slot).Origin; seen[e.ID] || l.World.Scene.Slot(e.ID) != slot || at != (geom.Vec3{float64(i)}) {
				t.Fatalf("in step %d, spark %d is @%v at %v", step, i, e.ID, at)
			}
			seen[e.ID] = true
		}
		if members := l.World.Members(sparkType); len(members) != 3 || members[0].Data.(*spark).Born != step {
			t.Fatalf("after step %d the members are %v", step, members)
		}
	}
}

func TestSpawnedIDsAreTheSameInEveryRun(t *testing.T) {
	var runs [2][]scene.ID
	for i := range runs {
		l := startEmpty(sparks(5, nil))
		l.Tasks.Cores = 1 + 3*i
		runSteps(t, l, 7)
		for slot := range l.World.Scene.Children(scene.Root) {
			runs[i] = append(runs[i], l.World.Scene.At(slot).ID)
		}
	}
	if len(runs[0]) != 5 || !slices.Equal(runs[0], runs[1]) {
		t.Errorf("the runs have %v and %v", runs[0], runs[1])
	}
}

func TestEventsArriveInTheOrderOfTheirTasks(t *testing.T) {
	type ping struct{ from int }
	var heard []int
	l := startEmpty(
		play.Plugin{Name: "Listener", Start: func(l *play.Level) play.System {
			play.On(l, func(p ping) { heard = append(heard, p.from) })
			play.On(l, func(string) { t.Error("an event of another type has come") })
			return planner(func(*play.Frame) {})
		}},
		play.Plugin{Name: "Sender", Start: func(*play.Level) play.System {
			return planner(func(f *play.Frame) { f.Split(4, 1, func(s *play.Step) { play.Emit(s, ping{s.From}) }) })
		}},
	)
	runSteps(t, l, 1)
	if !slices.Equal(heard, []int{0, 1, 2, 3}) {
		t.Errorf("heard %v", heard)
	}
}
