package action

import (
	"iter"
	"math"

	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/engine/world"
)

// How near the player must be to use something, in metres, and the cosine of how far it may look past it.
const (
	reach, reach2D = 2.5, 1.5
	facing         = 0.64
)

// Usables is a [Behaviour] some of whose entities answer [Use].
type Usables interface {
	Usables() iter.Seq[scene.Slot]
}

// user finds what the player uses.
type user struct {
	heading float64 // along X, of a player that is seen from the side; 0 until it has moved
}

func (u *user) advance(r *Runner) {
	if way := r.Level.Input.Axis("left", "right"); way != 0 {
		u.heading = math.Copysign(1, way)
	}
	if !r.Level.Input.Pressed("use") {
		return
	}
	player := r.Level.Player()
	if player == scene.Root {
		return
	}
	best, least := scene.Root, math.Inf(1)
	for _, b := range r.behaviours {
		usables, ok := b.(Usables)
		if !ok {
			continue
		}
		for slot := range usables.Usables() {
			if score, ok := u.rate(r, player, slot); ok && score < least {
				best, least = slot, score
			}
		}
	}
	if best != scene.Root {
		r.Raise(Event{Kind: Use, Entity: r.World.Scene.At(best).ID, Other: r.World.Scene.At(player).ID})
	}
}

// rate is false if the player cannot use an entity. Of several, it uses the one with the lowest score.
func (u *user) rate(r *Runner, player, slot scene.Slot) (score float64, ok bool) {
	w := r.World
	if slot == player || w.Scene.At(slot) == nil || w.Flags(slot)&world.Hidden != 0 {
		return 0, false
	}
	box, m := renderable.Of(w).SubtreeBounds([]scene.Slot{slot}), w.Matrix(player)
	if box.Empty() {
		box = geom.Box{Min: w.Matrix(slot).Origin, Max: w.Matrix(slot).Origin}
	}
	character, t := scene.Find[component.Character](w.Scene.At(player))
	if t == nil {
		way := box.Nearest(m.Origin).Sub(m.Origin).Vec2()
		return way.Len(), way.Len() <= reach2D && way[0]*u.heading > -0.3
	}
	eye, forward := m.Origin.Add(geom.Vec3{0, character.EyeHeight(), 0}), geom.Unit(m.Axes[2]).Mul(-1)
	if box.Distance(eye) > reach && box.Distance(m.Origin) > reach {
		return 0, false
	}
	look := forward
	if view, has := r.Level.View(geom.Vec2{1, 1}); has && r.director.camera == 0 {
		look = view.Forward()
		forward = geom.Unit(geom.Vec3{look[0], 0, look[2]})
	}
	notPlayer := func(each scene.Slot) bool { return w.Scene.At(each) != nil && !w.Scene.Under(each, player) }
	if hit, hits := renderable.Of(w).Raycast(geom.Ray{Origin: eye, Dir: look}, reach, notPlayer); hits && w.Scene.Under(hit.Slot, slot) {
		return -2, true
	}
	inTheWay := func(each scene.Slot) bool { return notPlayer(each) && !w.Scene.Under(each, slot) }
	for _, point := range [2]geom.Vec3{box.Center(), box.Nearest(eye)} {
		way := point.Sub(eye)
		level := geom.Vec3{way[0], 0, way[2]}
		faced := level.Dot(forward) >= facing*level.Len()
		if faced && !renderable.Of(w).Blocks(geom.Ray{Origin: eye, Dir: geom.Unit(way)}, way.Len()-0.1, inTheWay) {
			return -geom.Unit(way).Dot(look), true
		}
	}
	return 0, false
}
