package replay

import (
	"cmp"
	"math"

	"plinth/engine/collision"
	"plinth/engine/component"
	"plinth/engine/content"
	"plinth/engine/geom"
	"plinth/engine/play"
	"plinth/engine/renderable"
	"plinth/engine/scene"
)

// whatItMet says why the player is not at a place where it should be by now.
func whatItMet(l *play.Level, expected geom.Vec3) (scene.ID, string) {
	w := l.World
	way := expected.Sub(w.Matrix(l.Player()).Origin)
	level := geom.Vec3{way[0], 0, way[2]}
	met := func(slot scene.Slot, text string) (scene.ID, string) {
		return w.Scene.At(slot).ID, text + w.Scene.Path(slot)
	}
	if level.Len() > 2 {
		return lastEvent(l, "where the player is taken elsewhere")
	}
	if ahead := touching(l, geom.Unit(level)); level.Len() > parted/2 && ahead != scene.Root {
		return met(ahead, "where the player runs into ")
	}
	above, below := touching(l, geom.Vec3{0, 1, 0}), touching(l, geom.Vec3{0, -1, 0})
	switch {
	case way[1] > parted/2 && above != scene.Root:
		return met(above, "where the player's head hits ")
	case way[1] > parted/2 && below == scene.Root:
		return 0, "where the player falls short, with nothing to stand on"
	case math.Abs(way[1]) > parted/2 && below != scene.Root:
		return met(below, "where the player stands at another height, on ")
	}
	return lastEvent(l, "where the player touches nothing new; its start, its settings or what carries it may have changed")
}

// lastEvent adds what has just fired to a text, if anything has.
func lastEvent(l *play.Level, text string) (scene.ID, string) {
	if log := &l.Game.Log; log.Len() > 0 {
		if e := log.Latest(0); math.Abs(l.Time()-e.Seconds) <= (content.RouteStride+1)*play.Seconds {
			return e.Entity, text + ", after " + e.Name + " has fired (" + e.What + ")"
		}
	}
	return 0, text
}

// touching returns what lies right at the player in a direction, or Root.
func touching(l *play.Level, direction geom.Vec3) (found scene.Slot) {
	const margin = 0.15
	w, player := l.World, l.Player()
	other := func(slot scene.Slot) bool { return !w.Scene.Under(slot, player) }
	at := w.Matrix(player).Origin
	character, t := scene.Find[component.Character](w.Scene.At(player))
	if t == nil {
		return touchingInPlane(l, direction, margin, other)
	}
	radius, height := character.Cylinder()
	half := geom.Vec3{radius, 0.3 * height, radius}
	probe := at.Add(geom.Vec3{0, 0.65 * height, 0}).Add(direction.Mul(margin))
	if direction[1] != 0 {
		probe, half = at.Add(geom.Vec3{0, (direction[1] + 1) * height / 2, 0}), geom.Vec3{0.7 * radius, 2 * margin, 0.7 * radius}
	}
	best := math.Inf(-1)
	collision.Of(w).Faces(geom.Box{Min: probe.Sub(half), Max: probe.Add(half)}, other, func(f renderable.Face) {
		bounds := geom.Box{Min: f.Corners[0], Max: f.Corners[0]}
		bounds.Add(f.Corners[1])
		bounds.Add(f.Corners[2])
		from := at.Add(geom.Vec3{0, height / 2, 0})
		if ahead := geom.Unit(bounds.Nearest(from).Sub(from)).Dot(direction); cmp.Or(cmp.Compare(ahead, best), cmp.Compare(found, f.Slot)) > 0 {
			best, found = ahead, f.Slot
		}
	})
	return found
}

func touchingInPlane(l *play.Level, direction geom.Vec3, margin float64, accept func(scene.Slot) bool) scene.Slot {
	bounds := renderable.Of(l.World).SubtreeBounds([]scene.Slot{l.Player()})
	half := bounds.Size().Mul(0.5)
	reach := max(math.Abs(direction[0])*half[0]+math.Abs(direction[1])*half[1], 0.5) + margin
	for _, caster := range play.Systems[play.Caster](l) {
		for _, side := range []float64{0, -0.8, 0.8} {
			from := bounds.Center().Add(geom.Vec3{direction[1] * half[0], direction[0] * half[1]}.Mul(side))
			if slot, _, hits := caster.Cast(geom.Ray{Origin: from, Dir: direction}, reach, accept); hits {
				return slot
			}
		}
	}
	return scene.Root
}
