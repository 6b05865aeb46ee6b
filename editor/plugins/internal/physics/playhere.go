package physics

import (
	"errors"
	"math"

	"plinth/editor/command"
	"plinth/engine/geom"
	"plinth/engine/plugins/physics"
	"plinth/engine/scene"
	"plinth/engine/world"
	"plinth/project/edit"
)

func init() { command.RegisterPlayerStart(command.PlayerStart{In2D: true, Place: placePlatformer}) }

// placePlatformer puts the Platformer where the ray meets its plane, or a new one at Z = 0.
func placePlatformer(w *world.World, aim command.Aim) (edit.Op, error) {
	ray := aim.View.Ray(aim.Pixel)
	slot := w.First(physics.PlatformerType)
	if math.Abs(ray.Dir[2]) < 1e-6 {
		return edit.Op{}, errors.New("the view runs along the XY plane; look at it from the front")
	}
	at := ray.Origin.Add(ray.Dir.Mul((w.Matrix(slot).Origin[2] - ray.Origin[2]) / ray.Dir[2]))
	return edit.Op{Run: func(e *edit.Edit) error {
		if slot == scene.Root {
			player, err := edit.NewEntity("player", "")
			if err != nil {
				return err
			}
			gap := e.Gap(scene.Root, e.Scene.LastChild(scene.Root))
			player.Order, player.Transform.Position = gap.Next(), geom.RoundVec(at)
			_, err = e.Add(player)
			return err
		}
		player := e.Scene.At(slot).Copy()
		into, _ := w.Matrix(e.Scene.Parent(slot)).Inverse() // under a flat parent it has no place anyway
		player.Transform.Position = geom.RoundChanged(player.Transform.Position, into.Point(at))
		return e.Put(slot, player)
	}}, nil
}
