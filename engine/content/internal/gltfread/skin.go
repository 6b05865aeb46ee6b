package gltfread

import (
	"cmp"
	"math"

	"plinth/engine/mesh"
)

var (
	jointData = attribute[[4]float32]{"JOINTS_0", []string{"VEC4"}, func(v *[4]float32, _ int) bool {
		for i, joint := range v {
			if !(joint >= 0 && joint <= math.MaxUint16) {
				v[i] = 0
			}
		}
		return true
	}}
	// Weights that were stored in bytes, or cut down to four, seldom add up to 1.
	weightData = attribute[[4]float32]{"WEIGHTS_0", []string{"VEC4"}, func(v *[4]float32, _ int) bool {
		zeroNonFinite(v[:])
		var sum float64
		for _, weight := range v {
			sum += float64(max(weight, 0))
		}
		for i, weight := range v {
			v[i] = float32(float64(max(weight, 0)) / cmp.Or(sum, 1))
		}
		return true
	}}
)

// readSkin gives a mesh its joints and weights, if the file has both.
func (r *reader) readSkin(m *mesh.Mesh, key meshKey) (err error) {
	if key.joints == absent || key.weights == absent {
		return nil
	}
	if m.Joints, err = jointData.read(r, &r.attributes.joints, key.joints, len(m.Positions)); err != nil {
		return err
	}
	m.Weights, err = weightData.read(r, &r.attributes.weights, key.weights, len(m.Positions))
	return err
}
