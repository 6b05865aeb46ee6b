package reach

import (
	"cmp"
	"errors"
	"slices"

	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/engine/world"
)

// ErrNoPlayer is of a level that has none.
var ErrNoPlayer = errors.New("the scene has no player; add a Walker, or in 2D a Player")

// Plan is all that an exploration needs of a world. It never changes.
type Plan struct {
	// Targets are the level's Goals, then its Triggers, and then those that were asked for.
	Targets []Spot
	// Doubt, unless empty, names something in the level that may take the player further than can be worked out.
	Doubt string

	goals     int // among the Targets
	abilities Abilities
	level     Course
	sources   []Spot // of the teleports
	teleports []teleport
	anytime   []geom.Vec3 // where the player may be put from anywhere
	crates    []geom.Box
}

// teleport is what happens to a player that touches a spot.
type teleport struct {
	to   []geom.Vec3
	exit bool // it always does, so that the player cannot go on from there
}

// PlayerOf returns the entity that the player steers, or Root.
func PlayerOf(w *world.World) scene.Slot {
	return cmp.Or(w.First(schema.Implementing[component.Character]()...), w.First(schema.Implementing[Player]()...))
}

// Goals lists the entities that have one.
func Goals(w *world.World) []world.Member { return members[component.Goal](w) }

func members[I any](w *world.World) (all []world.Member) {
	for _, t := range schema.Implementing[I]() {
		all = append(all, w.Members(t)...)
	}
	return all
}

// NewPlan reads a world, at a cost that follows its logic and what has changed since the last time.
func NewPlan(w *world.World, more ...scene.Slot) (*Plan, error) {
	slot := PlayerOf(w)
	if slot == scene.Root || !scene.Has[Player](w.Scene.At(slot)) {
		return nil, ErrNoPlayer
	}
	p := new(Plan)
	l := readLogic(w, slot, p)
	player, _ := scene.Find[Player](l.best)
	p.abilities, p.level = player.Abilities(w, l.best), player.Course(w, l.best, l.soft())
	p.abilities.Speed, p.abilities.Gravity = max(p.abilities.Speed, 1e-3), max(p.abilities.Gravity, 1e-3)
	for _, m := range Goals(w) {
		if w.Flags(m.Slot)&world.Hidden == 0 || l.changes(m.Slot) {
			p.Targets = append(p.Targets, l.swept(SpotOf(w, m.Slot))...)
		}
	}
	p.goals = len(p.Targets)
	for _, m := range members[Entrance](w) {
		if _, _, forPlayer := m.Data.(Entrance).Entrance(); forPlayer && l.watchesPlayer(m.Slot) && !l.moves(m.Slot) && !scene.Has[component.Goal](w.Scene.At(m.Slot)) {
			p.Targets = append(p.Targets, SpotOf(w, m.Slot))
		}
	}
	for _, target := range more {
		if !slices.ContainsFunc(p.Targets, func(s Spot) bool { return s.Slot == target }) {
			p.Targets = append(p.Targets, l.swept(SpotOf(w, target))...)
		}
	}
	for _, m := range members[Crate](w) {
		if bounds := m.Data.(Crate).CrateBounds(w, m.Slot); !bounds.Empty() && m.Slot != slot {
			p.crates = append(p.crates, bounds)
		}
	}
	return p, nil
}

// Only returns a plan for the targets of one entity.
func (p *Plan) Only(slot scene.Slot) *Plan {
	own := *p
	own.Targets, own.goals = slices.DeleteFunc(slices.Clone(p.Targets), func(s Spot) bool { return s.Slot != slot }), 0
	return &own
}

// SpotOf returns a Goal's sphere or a Trigger's box; and for anything else, the metre round its origin and its bounds.
func SpotOf(w *world.World, slot scene.Slot) Spot {
	e, m := w.Scene.At(slot), w.Matrix(slot)
	s := Spot{Slot: slot, Center: m.Origin, Radius: 1, Box: geom.EmptyBox(), Matrix: *m}
	if goal, t := scene.Find[component.Goal](e); t != nil {
		s.Radius = goal.GoalRadius()
	} else if _, t := scene.Find[component.Sensor](e); t != nil {
		return sensedSpot(w, slot)
	} else if bounds := renderable.Of(w).SubtreeBounds([]scene.Slot{slot}); bounds.Size() != (geom.Vec3{}) {
		s.Box, s.Matrix = bounds.Grown(0.1), geom.Identity()
	}
	return s
}

// sensedSpot is of an entity that has a Sensor. With a body of the 2D physics it senses what touches that.
func sensedSpot(w *world.World, slot scene.Slot) Spot {
	e := w.Scene.At(slot)
	sensor, _ := scene.Find[component.Sensor](e)
	s := Spot{Slot: slot, Matrix: *w.Matrix(slot)}
	s.Box, _ = sensor.Sensed()
	if bounds := renderable.Of(w).BoundsOf(e); scene.Has[component.PlanarBody](e) && !bounds.Empty() {
		s.Box = bounds.Grown(0.05)
	}
	return s
}

// Unreached lists the entities of the Targets that the player cannot get to anywhere.
func (m *Map) Unreached() (slots []scene.Slot) {
	reached := map[scene.Slot]bool{}
	for i, s := range m.Targets {
		reached[s.Slot] = reached[s.Slot] || m.Reached(i)
	}
	for _, s := range m.Targets {
		if !reached[s.Slot] {
			slots, reached[s.Slot] = append(slots, s.Slot), true
		}
	}
	return slots
}
