// Package goal marks the places that a level is about reaching.
package goal

import (
	"math"

	"plinth/engine/action"
	"plinth/engine/component"
	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/play"
	"plinth/engine/plugins/internal/each"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/engine/world"
)

// Goal is reached once in each run of its level, and not while it is hidden.
type Goal struct {
	Radius float64 `unit:"m" range:"0.05,1000" step:"0.01" help:"How near the player must come: a Walker anywhere from its feet to its head, and a Platformer with its origin."`
}

// Type is the schema of [Goal].
var Type = schema.Register(Goal{Radius: 1}, schema.Info{
	Help: "A place that the player must be able to reach. Problems and playtests tell when it no longer can.", Icon: "goal", Kind: true,
})

// GoalRadius makes it a [component.Goal].
func (g *Goal) GoalRadius() float64 { return g.Radius }

// Raises makes it an [action.Source].
func (*Goal) Raises(kind action.EventKind) bool { return kind == action.Arrive }

// Sketch draws its radius.
func (g *Goal) Sketch(b *debugdraw.Buffer, m *geom.Affine, s debugdraw.Style) {
	b.Sphere(m.Origin, g.Radius, s)
}

// It moves nothing, but takes a late turn so as to see where the player goes in a step.
func init() { play.Register(play.Plugin{Name: "Goal", Moves: math.MaxInt - 1, Start: start}) }

type system struct {
	each.States[bool] // whether it has been reached
	level             *play.Level
	player            scene.Slot
	run               func(*play.Step)
}

func start(l *play.Level) play.System {
	sys := &system{level: l}
	sys.run = sys.watch
	play.On(l, func(g play.Goal) { l.Game.Reached = append(l.Game.Reached, g) })
	return sys
}

func (sys *system) Plan(f *play.Frame) {
	sys.Begin(f.World.Members(Type), sys.level.Steps)
	if len(sys.Now) > 0 {
		sys.player = sys.level.Player()
		f.Add(sys.run)
	}
}

func (sys *system) watch(s *play.Step) {
	w := s.World
	if sys.player == scene.Root {
		return
	}
	from, to := w.Matrix(sys.player).Origin, w.NextMatrix(sys.player).Origin
	if w.Teleported(sys.player) {
		from = to
	}
	for i := range sys.Now {
		e := &sys.Now[i]
		if e.State || w.Flags(e.Slot)&world.Hidden != 0 {
			continue
		}
		at := w.NextMatrix(e.Slot).Origin
		if character, t := scene.Find[component.Character](w.Scene.At(sys.player)); t != nil {
			_, height := character.Cylinder()
			at[1] -= min(max(at[1]-to[1], 0), height)
		} else {
			at[2] = to[2]
		}
		if geom.NearestOn(from, to, at).Sub(at).Len() <= e.Data.(*Goal).Radius {
			e.State, s.Subject = true, e.Slot
			play.Emit(s, play.Goal{Entity: w.Scene.At(e.Slot).ID, Name: w.Scene.At(e.Slot).Name})
			action.Announce(s, action.Arrive, w.Scene.At(sys.player).ID)
		}
	}
}
