package gltfread

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"plinth/engine/asset"
	"plinth/engine/geom"
	"plinth/engine/mesh"
)

var (
	jointData = attribute[[4]float32]{"JOINTS_0", []string{"VEC4"}, func(v *[4]float32, _ int) bool {
		for i, joint := range v {
			v[i] = float32(math.Floor(float64(joint)))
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

func (r *reader) readSkins(model *asset.Model) error {
	model.Skins = make([]asset.Skin, len(r.doc.Skins))
	for i, from := range r.doc.Skins {
		skin, err := &model.Skins[i], from.err
		skin.Name = cmp.Or(from.name, "Skin "+strconv.Itoa(i))
		if err == nil {
			err = r.readJoints(skin, &from.value, model)
		}
		if err != nil {
			*skin = asset.Skin{Name: skin.Name, Err: r.fault("skin", skin.Name, err)}
		}
	}
	for i := range r.doc.Nodes {
		node := &model.Nodes[i]
		skin, err := optional(model.Skins, r.doc.Nodes[i].Skin, "skin")
		if err != nil {
			skin = &asset.Skin{Name: node.Name, Err: r.fault("skin of", node.Name, err)}
		}
		for _, s := range orDefault(node.Shape, asset.Shape{}).Surfaces {
			if used := len(s.Mesh.JointBounds); skin != nil && skin.Err == nil && used > len(skin.Joints) {
				*skin = asset.Skin{Name: skin.Name, Err: r.fault("skin", skin.Name, damaged("%s uses joint %d, but it has only %d", node.Name, used-1, len(skin.Joints)))}
			}
		}
		node.Skin = skin
	}
	return nil
}

func (r *reader) readJoints(skin *asset.Skin, from *skinJSON, model *asset.Model) error {
	for _, joint := range from.Joints {
		if _, err := lookup(model.Nodes, joint, "node"); err != nil {
			return err
		}
	}
	n := len(from.Joints)
	if n == 0 || n > maxJoints {
		return damaged("it has %d joints, and may have 1 to %d", n, maxJoints)
	}
	skin.Joints, skin.InverseBinds = ints(from.Joints), slices.Repeat([]geom.Affine{geom.Identity()}, n)
	if from.InverseBinds == nil {
		return nil
	}
	numbers, err := r.numbers(*from.InverseBinds, "MAT4", false)
	if err != nil {
		return err
	} else if len(numbers) < 16*n {
		return damaged("it has %d joints, but only %d inverse bind matrices", n, len(numbers)/16)
	}
	for i := range skin.InverseBinds {
		column := func(j int) geom.Vec3 { return geom.Wide([3]float32(numbers[16*i+4*j:])) }
		skin.InverseBinds[i] = geom.Affine{Axes: [3]geom.Vec3{column(0), column(1), column(2)}, Origin: column(3)}
	}
	return nil
}
