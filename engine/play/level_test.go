package play

import (
	"bytes"
	"errors"
	"log/slog"
	"strings"
	"sync/atomic"
	"testing"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/scene"
	"plinth/engine/task"
	"plinth/engine/world"
)

// The slots of the entities that start makes.
const room, door scene.Slot = 1, 2

// start runs a Room with a Door in it, both of which have a Camera.
func start(plugins ...Plugin) (*Level, *bytes.Buffer) {
	entities := []*scene.Entity{scene.NewEntity("Room"), scene.NewEntity("Door")}
	for _, e := range entities {
		e.Set(component.CameraType, component.CameraType.New())
	}
	entities[1].Parent = entities[0].ID
	s, _ := scene.Load(nil, entities)
	log := new(bytes.Buffer)
	return Start(world.New(s, asset.NewLibrary(nil)), new(input.Actions), slog.New(slog.NewTextHandler(log, nil)), plugins...), log
}

func forEach(name string, moves int, run func(*Step, scene.Slot), after ...string) Plugin {
	return Plugin{Name: name, Moves: moves, After: after, Start: func(*Level) System {
		return Each(component.CameraType, func(s *Step, slot scene.Slot, _ *component.Camera) { run(s, slot) })
	}}
}

type planner func(*Frame)

func (p planner) Plan(f *Frame) { p(f) }

func planning(name string, plan planner) Plugin {
	return Plugin{Name: name, Start: func(*Level) System { return plan }}
}

func mustStep(t *testing.T, l *Level) {
	t.Helper()
	if err := l.Step(); err != nil {
		t.Fatal(err)
	}
}

func TestMoversTakeTurnsAndTheWorldChangesOnlyAtFinish(t *testing.T) {
	var seen [2]float64
	l, _ := start(
		planning("Idle", func(*Frame) {}),
		forEach("Double", 2, func(s *Step, slot scene.Slot) { s.Move(slot).Position[0] *= 2 }),
		forEach("Watch", 3, func(s *Step, _ scene.Slot) {
			seen = [2]float64{s.World.Matrix(door).Origin[0], s.World.NextMatrix(door).Origin[0]}
		}),
		forEach("Add", 1, func(s *Step, slot scene.Slot) { s.Move(slot).Position[0]++ }))
	mustStep(t, l)
	l.Begin()
	during := l.World.Matrix(door).Origin[0]
	if err := l.Finish(); err != nil || during != 4 || seen != [2]float64{4, 12} || l.World.Matrix(door).Origin[0] != 12 || l.Steps != 2 {
		t.Errorf("the door went from %g to %v, and a task saw %v (%v)", during, l.World.Matrix(door).Origin, seen, err)
	}
}

func TestThenWaitsForAllThatTheSystemHasAdded(t *testing.T) {
	var done, early atomic.Int32
	l, _ := start(planning("Phases", func(f *Frame) {
		for phase := range int32(3) {
			f.Then()
			f.Split(20, 1, func(*Step) {
				if (done.Add(1)-1)/20 != phase {
					early.Add(1)
				}
			})
			f.Then()
		}
	}))
	l.Tasks.Cores = 7
	mustStep(t, l)
	if done.Load() != 60 || early.Load() != 0 {
		t.Errorf("%d tasks ran, %d out of turn", done.Load(), early.Load())
	}
}

func TestAPanicNamesItsEntityAndLeavesTheWorldAsItWas(t *testing.T) {
	broken := true
	l, _ := start(forEach("Hinge", 1, func(s *Step, slot scene.Slot) {
		s.Move(slot).Position[1]++
		if broken {
			s.Switch("cellar")
			s.Change(slot, func(e *scene.Entity) error { e.Hidden = true; return nil })
		}
		if broken && slot == door {
			panic("rusted")
		}
	}))
	version, err := l.World.Version(), l.Step()
	if err == nil || !strings.Contains(err.Error(), "the Hinge of Room/Door: panic: rusted") {
		t.Errorf("got %v", err)
	}
	if l.World.Version() != version || l.Steps != 0 || l.TakeSwitch() != "" || l.World.Entity(room).Hidden {
		t.Error("the step has left a trace")
	}
	broken = false
	mustStep(t, l)
	if l.World.Matrix(door).Origin != (geom.Vec3{0, 2, 0}) {
		t.Errorf("one step later the door is at %v", l.World.Matrix(door).Origin)
	}
}

func TestAFaultyPluginIsAnErrorThatNamesIt(t *testing.T) {
	nothing := func(*Step, scene.Slot) {}
	for want, plugins := range map[string][]Plugin{
		"Hen waits for Egg":      {forEach("Hen", 0, nothing, "Egg"), forEach("Egg", 0, nothing, "Hen")},
		"Late waits for Early":   {forEach("Early", 1, nothing, "Late"), forEach("Late", 2, nothing)},
		"Plan: panic: no idea":   {planning("Plan", func(*Frame) { panic("no idea") })},
		"Sly of Room: panic":     {forEach("Sly", 0, func(s *Step, slot scene.Slot) { s.Move(slot) })},
		"Room was moved out of":  {forEach("Far", 1, func(s *Step, slot scene.Slot) { s.Move(slot).Position[0] = 1e300 })},
		"Change of Room: panic:": {forEach("Change", 0, func(s *Step, slot scene.Slot) { s.Change(slot, nil) })},
	} {
		l, _ := start(plugins...)
		if err := l.Step(); err == nil || !strings.Contains(err.Error(), want) || *l.World.Matrix(door) != geom.Identity() {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAChangeThatFailsWarnsOnceAndChangesNothing(t *testing.T) {
	l, log := start(forEach("Zoom", 0, func(s *Step, slot scene.Slot) {
		s.Change(slot, func(e *scene.Entity) error {
			e.Set(component.CameraType, &component.Camera{Projection: component.Perspective, FOV: 500})
			return map[scene.Slot]error{door: errors.New("locked")}[slot]
		})
	}))
	mustStep(t, l)
	mustStep(t, l)
	v, _ := l.View(geom.Vec2{1, 1})
	if text := log.String(); strings.Count(text, "\n") != 2 || !strings.Contains(text, "Room: Camera.fov") || !strings.Contains(text, "Door: locked") || v.FOV != 60 {
		t.Errorf("the field of view is %g, and the log:\n%s", v.FOV, text)
	}
}

func TestTheViewIsTheFirstVisibleCamerasAsItMoves(t *testing.T) {
	l, _ := start(forEach("Lift", 1, func(s *Step, slot scene.Slot) {
		s.Move(slot).Position[1]++
		if s.World.Local(slot).Position[1] > 0 {
			s.Change(slot, func(e *scene.Entity) error { e.Hidden = true; return nil })
		}
	}))
	mustStep(t, l)
	if v, ok := l.View(geom.Vec2{1, 1}); !ok || v.Pose.Origin[1] != 1 || l.Steered() {
		t.Errorf("the view is from %v", v.Pose.Origin)
	}
	mustStep(t, l)
	if _, ok := l.View(geom.Vec2{1, 1}); ok {
		t.Error("a hidden camera gives a view")
	}
}

func TestAWarmStepReusesItsMemoryAndTellsOfIt(t *testing.T) {
	l, _ := start(forEach("Busy", 1, func(s *Step, slot scene.Slot) { s.Move(slot).Rotation[1] += task.Scratch[float64](s.Arena, 100)[0] + 1 }))
	l.Tasks.Cores = 1
	mustStep(t, l)
	allocations := testing.AllocsPerRun(20, func() { mustStep(t, l) })
	if m := l.Memory(); allocations != 0 || m.Scratch.Used != 1600 || m.Pooled != (task.Usage{Used: 1, Held: 1}) {
		t.Errorf("%g allocations, and %+v", allocations, m)
	}
}
