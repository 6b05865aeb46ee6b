package export

import (
	"cmp"
	"slices"

	"plinth/engine/component"
	"plinth/engine/geom"
)

// layerGap is the metres along Z between two sprites of a 2D scene, of which one is drawn over the other.
const layerGap = 0.001

// layered is a sprite's surface, with what decides when it is drawn.
type layered struct {
	surface, order int
	z              float64     // in the world
	into           geom.Affine // from the world into its entity's space
}

// stackLayers lifts each sprite of a 2D scene in front of those that are drawn before it, since glTF has no order but depth.
// It returns the Z of the foremost.
func (l *Level) stackLayers(sprites []layered) (front float64) {
	slices.SortStableFunc(sprites, func(a, b layered) int { return cmp.Or(cmp.Compare(a.order, b.order), cmp.Compare(a.z, b.z)) })
	for i, s := range sprites {
		front = geom.Round(max(s.z, front+layerGap))
		if i == 0 {
			front = s.z
		}
		lifted := *l.surfaces[s.surface].submesh
		lifted.Matrix.Origin = geom.RoundVec(lifted.Matrix.Origin.Add(s.into.Vector(geom.Vec3{0, 0, front - s.z})))
		l.surfaces[s.surface].submesh = &lifted
	}
	return front
}

// addCameraInFront returns the node of a 2D scene's camera, which in glTF sees nothing behind it.
func (e *encoder) addCameraInFront(entity *entity, c *component.Camera) int {
	own, _ := entity.cameraInto.Inverse() // it was made from that
	ahead := max(e.front+1+c.Near-own.Origin[2], 0)
	place, seeing := geom.At(geom.RoundVec(entity.cameraInto.Vector(geom.Vec3{0, 0, ahead}))), *c
	seeing.Far += ahead
	e.partNodes = append(appendIndex(appendNode(e.partNodes, entity.Name+" view", &place), `,"camera":`, e.camera(entity.Name, &seeing)), '}')
	e.parts++
	return len(e.entities) + e.parts - 1
}
