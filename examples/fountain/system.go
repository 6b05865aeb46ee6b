package fountain

import (
	"math"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/play"
	"plinth/engine/scene"
)

const gravity = 9.81

func init() {
	play.Register(play.Plugin{Name: "Fountain", Start: startFountains})
	play.Register(play.Plugin{Name: "Drop", Moves: 25, Start: func(l *play.Level) play.System {
		return play.Each(DropType, func(s *play.Step, slot scene.Slot, d *Drop) {
			age := l.Time() - d.Thrown
			if age >= d.Life {
				s.Destroy(slot)
				return
			}
			at := &s.Move(slot).Position
			*at = at.Add(d.Velocity.Sub(geom.Vec3{0, gravity * age, 0}).Mul(play.Seconds))
		})
	}})
}

// fountains is the system of one level.
type fountains struct {
	level  *play.Level
	bursts map[scene.Slot]int // drops that were asked for in the last step
	thrown int
}

func startFountains(l *play.Level) play.System {
	sys := &fountains{level: l, bursts: map[scene.Slot]int{}}
	play.On(l, func(b burst) { sys.bursts[b.fountain] += b.drops })
	return sys
}

// Plan reads the sprays, which a task may not do, and adds a task for each fountain that throws in this step.
func (sys *fountains) Plan(f *play.Frame) {
	for _, m := range f.World.Members(Type) {
		fountain := m.Data.(*Fountain)
		spray, err := asset.Get[Spray](f.World.Assets, fountain.Spray, Sprays.Kind)
		if err != nil {
			sys.level.WarnOf(m.Slot, Type.Name, err)
		}
		if spray == nil {
			spray = &plainSpray
		}
		drops := sys.bursts[m.Slot]
		if fountain.Running {
			dueBy := func(step int) int { return int(float64(step) * spray.Rate / 60) }
			drops += dueBy(sys.level.Steps+1) - dueBy(sys.level.Steps)
		}
		if drops == 0 {
			continue
		}
		first := sys.thrown
		sys.thrown += drops
		f.Add(func(s *play.Step) {
			for i := range drops {
				s.Spawn(newDrop(spray, s.World.Matrix(m.Slot).Origin, first+i, sys.level.Time()), scene.Root, nil)
			}
		})
	}
	clear(sys.bursts)
}

// newDrop turns each drop from the last by the golden angle, which spreads them evenly.
func newDrop(spray *Spray, from geom.Vec3, number int, now float64) *scene.Entity {
	sin, cos := math.Sincos(float64(number) * math.Pi * (3 - math.Sqrt(5)))
	e := scene.NewEntity("Drop")
	e.Transform.Position = from
	e.Transform.Scale = geom.Vec3{spray.Size, spray.Size, spray.Size}
	e.Set(component.ModelType, &component.Model{Asset: spray.Model})
	e.Set(DropType, &Drop{Velocity: geom.Vec3{cos / 4, 1, sin / 4}.Normalize().Mul(spray.Speed), Thrown: now, Life: spray.Life})
	return e
}
