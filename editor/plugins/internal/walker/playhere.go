// Package walker is the editor's half of the Walker: playing from a place in the viewport.
package walker

import (
	"errors"
	"math"

	"plinth/editor/command"
	"plinth/engine/geom"
	"plinth/engine/plugins/walker"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/engine/world"
	"plinth/project/edit"
)

// standing is the most metres that the camera may be above the ground to count as standing on it.
const standing = 6

func init() { command.RegisterPlayerStart(command.PlayerStart{Place: placeWalker}) }

func placeWalker(w *world.World, aim command.Aim) (edit.Op, error) {
	view, pixel := aim.View, aim.Pixel
	feet, found := groundBelow(w, view.Pose.Origin, standing)
	if !found || aim.Chosen {
		hit, ok := renderable.Of(w).Raycast(view.Ray(pixel), math.Inf(1), anything)
		if !ok {
			return edit.Op{}, errors.New("there is nothing to stand on there; aim at a floor, or right-click one")
		}
		aside := hit.Point.Add(hit.Normal.Mul(0.5)) // of a wall
		feet, found = groundBelow(w, aside, math.Inf(1))
		if !found || hit.Normal[1] > 0.7 {
			feet = hit.Point
		}
	}
	right := view.Pose.Axes[0] // which tells the way even when it looks straight down
	return stand(w, feet, geom.Atan2(-right[2], right[0])), nil
}

func anything(scene.Slot) bool { return true }

func groundBelow(w *world.World, from geom.Vec3, limit float64) (geom.Vec3, bool) {
	hit, ok := renderable.Of(w).Raycast(geom.Ray{Origin: from, Dir: geom.Vec3{0, -1, 0}}, limit, anything)
	return hit.Point, ok
}

// stand puts the player at a place in the world, or adds one there.
func stand(w *world.World, feet geom.Vec3, yaw float64) edit.Op {
	return edit.Op{Run: func(e *edit.Edit) error {
		var players []scene.Slot
		for _, m := range w.Members(walker.Type) {
			if w.Flags(m.Slot)&world.Hidden == 0 {
				players = append(players, m.Slot)
			}
		}
		if players == nil {
			player, gap := scene.NewEntity("Walker"), e.Gap(scene.Root, e.Scene.LastChild(scene.Root))
			player.Set(walker.Type, walker.Type.New())
			player.Order, player.Transform.Position, player.Transform.Rotation[1] = gap.Next(), geom.RoundVec(feet), geom.Round(yaw)
			_, err := e.Add(player)
			return err
		}
		slot := e.Scene.Sort(players)[0]
		player := e.Scene.At(slot).Copy()
		into, _ := w.Matrix(e.Scene.Parent(slot)).Inverse() // under a flat parent it has no place anyway
		facing := geom.Euler(geom.Vec3{0, yaw, 0})
		back := into.Vector(facing.Axes[2])
		player.Transform.Position, player.Transform.Rotation[1] = geom.RoundVec(into.Point(feet)), geom.Round(geom.Atan2(back[0], back[2]))
		return e.Put(slot, player)
	}}
}
