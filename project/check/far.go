package check

import (
	"fmt"

	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/project/edit"
)

// farOut is in metres. Beyond it float32, which games and GPUs use, has steps of a millimetre and more.
const farOut = 10_000

func init() {
	Register(func(d *edit.Document, report func(Problem)) func(scene.Slot, *scene.Entity) {
		isFar := func(slot scene.Slot) bool { return !(d.World.Matrix(slot).Origin.LenSqr() <= farOut*farOut) }
		return func(slot scene.Slot, _ *scene.Entity) {
			if isFar(slot) && !isFar(d.Scene.Parent(slot)) {
				report(Problem{
					Text:  fmt.Sprintf("is very far out, %.4g km from the origin, where positions lose precision", d.World.Matrix(slot).Origin.Len()/1000),
					Fixes: []Fix{Change("Reset its position", slot, func(e *scene.Entity) { e.Transform.Position = geom.Vec3{} })},
				})
			}
		}
	})
}
