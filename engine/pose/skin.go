package pose

import (
	"slices"
	"sync"

	"plinth/engine/asset"
	"plinth/engine/geom"
	"plinth/engine/mesh"
)

// SkinnedMesh is one of a model's meshes in a pose.
type SkinnedMesh struct {
	Matrix geom.Affine // into the model's space
	Bounds geom.Box    // before Matrix; it holds every vertex, and may be loose
	// Data is what deforms the mesh, as deform.glsl reads it; it is empty if nothing does. First come the number of rows
	// to a joint and the row at which the joints begin; then the weight of each morph target in a row of its own; then
	// for each joint the three rows of a matrix, and for dual quaternions, those two.
	Data [][4]float32

	rest    *mesh.Mesh
	mu      sync.Mutex
	skinned mesh.Mesh // has no indices until it is asked for
}

// The rows to a joint.
const linearRows, dualQuatRows = 3, 5

// Skin sets the Meshes from the Nodes and the posture.
func (f *Pose) Skin() {
	f.Bounds = geom.EmptyBox()
	for i := range f.Meshes {
		p, from := &f.Meshes[i], &f.Rig.submeshes[i]
		p.rest, p.Matrix, p.Bounds, p.Data, p.skinned.Indices = from.Mesh, f.Nodes[from.Node], from.Mesh.Bounds, p.Data[:0], nil
		skin := f.Rig.skinOf(from)
		skinned := skin != nil
		if skinned || len(p.rest.Morphs) > 0 {
			reach := p.morph(f.Rig.weightsOf(&f.posture, from.Node))
			p.Bounds = widened(p.Bounds, reach)
			if skinned {
				p.bind(f, skin, reach)
			}
		}
		f.Bounds.Join(p.Bounds.Mapped(&p.Matrix))
		if skinned && f.DualQuat {
			// A vertex then lies on an arc of at most half a turn, whose ends are within the bounds.
			half := p.Bounds.Size().Len() / 2
			p.Bounds = widened(p.Bounds, geom.Box{Min: geom.Vec3{-half, -half, -half}, Max: geom.Vec3{half, half, half}})
		}
	}
}

func widened(b, by geom.Box) geom.Box {
	return geom.Box{Min: b.Min.Add(by.Min), Max: b.Max.Add(by.Max)}
}

// morph begins the Data, and returns how far the targets can move a vertex.
func (p *SkinnedMesh) morph(weights []float32) (reach geom.Box) {
	p.Data = append(p.Data, [4]float32{0, float32(1 + len(p.rest.Morphs))})
	for i := range p.rest.Morphs {
		p.Data = append(p.Data, [4]float32{weights[i]})
		var moved geom.Box
		moved.Add(p.rest.Morphs[i].Bounds.Min.Mul(float64(weights[i])))
		moved.Add(p.rest.Morphs[i].Bounds.Max.Mul(float64(weights[i])))
		reach = widened(reach, moved)
	}
	return reach
}

// bind appends the joints, as seen from the mesh's node. That node's place thus cancels out, as glTF demands, but it still tells a mirror.
func (p *SkinnedMesh) bind(f *Pose, skin *asset.Skin, reach geom.Box) {
	into, solid := p.Matrix.Inverse()
	if !solid {
		p.Matrix = geom.Identity()
	}
	p.Data[0][0] = linearRows
	if f.DualQuat {
		p.Data[0][0] = dualQuatRows
	}
	p.Bounds = widened(p.rest.Unweighted, reach)
	for i, moved := range p.rest.JointBounds {
		m := f.Nodes[skin.Joints[i]].Mul(&skin.InverseBinds[i])
		m = into.Mul(&m)
		if !moved.Empty() {
			moved = widened(moved, reach)
			p.Bounds.Join(moved.Mapped(&m))
		}
		if f.DualQuat {
			p.Data = appendDualQuat(p.Data, &m, &skin.InverseBinds[i])
		} else {
			p.Data = appendRows(p.Data, &m)
		}
	}
}

func appendRows(data [][4]float32, m *geom.Affine) [][4]float32 {
	for i := range 3 {
		data = append(data, [4]float32{float32(m.Axes[0][i]), float32(m.Axes[1][i]), float32(m.Axes[2][i]), float32(m.Origin[i])})
	}
	return data
}

// appendDualQuat splits a joint's matrix into a scaling about the joint, which blends linearly, and the rigid motion that follows it.
func appendDualQuat(data [][4]float32, m, inverseBind *geom.Affine) [][4]float32 {
	rigid := geom.Identity()
	x := geom.Unit(m.Axes[0])
	if z := geom.Unit(x.Cross(m.Axes[1])); z != (geom.Vec3{}) {
		rigid.Axes = [3]geom.Vec3{x, z.Cross(x), z}
	}
	bind, _ := inverseBind.Inverse() // any pivot gives the same matrix
	rigid.Origin = m.Point(bind.Origin).Sub(rigid.Vector(bind.Origin))
	back, _ := rigid.Inverse()
	scaling, turn := back.Mul(m), rigid.Quat()
	data = appendRows(data, &scaling)
	for _, q := range [2]geom.Quat{turn, geom.MulQuat(rigid.Origin.Mul(0.5).Vec4(0), turn)} {
		data = append(data, [4]float32{float32(q[0]), float32(q[1]), float32(q[2]), float32(q[3])})
	}
	return data
}

// Mesh returns the mesh with its positions deformed, before Matrix, and valid until the next Skin.
// The first call for a pose computes them; any goroutine may make it.
func (p *SkinnedMesh) Mesh() *mesh.Mesh {
	if len(p.Data) == 0 {
		return p.rest
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.skinned.Indices == nil {
		positions := slices.Grow(p.skinned.Positions[:0], len(p.rest.Positions))
		for vertex := range p.rest.Positions {
			positions = append(positions, geom.Narrow(p.deform(vertex)))
		}
		p.skinned = *p.rest
		p.skinned.Positions, p.skinned.Bounds, p.skinned.Tree = positions, p.Bounds, nil
	}
	return &p.skinned
}

// deform does as deform.glsl does.
func (p *SkinnedMesh) deform(vertex int) geom.Vec3 {
	m, rows, first := p.rest, int(p.Data[0][0]), int(p.Data[0][1])
	at := geom.Wide(m.Positions[vertex])
	for i := range m.Morphs {
		if offsets, weight := m.Morphs[i].Positions, p.Data[1+i][0]; offsets != nil && weight != 0 {
			at = at.Add(geom.Wide(offsets[vertex]).Mul(float64(weight)))
		}
	}
	if rows == 0 || m.Weights[vertex] == [4]float32{} {
		return at
	}
	var sums [dualQuatRows]geom.Quat
	for i, weight := range m.Weights[vertex] {
		joint := first + rows*int(m.Joints[vertex][i])
		if weight == 0 || joint >= len(p.Data) { // a vertex that no index uses may name any joint
			continue
		}
		for row, data := range p.Data[joint : joint+rows] {
			each := geom.Quat{float64(data[0]), float64(data[1]), float64(data[2]), float64(data[3])}
			if row == linearRows && each.Dot(sums[row]) < 0 { // the short way round
				weight = -weight
			}
			sums[row] = sums[row].Add(each.Mul(float64(weight)))
		}
	}
	at = (geom.Vec3{sums[0].Dot(at.Vec4(1)), sums[1].Dot(at.Vec4(1)), sums[2].Dot(at.Vec4(1))})
	if rows == linearRows {
		return at
	}
	length := max(sums[3].Len(), 1e-9)
	turn, shift := sums[3].Mul(1/length), sums[4].Mul(1/length)
	axis := turn.Vec3()
	at = at.Add(axis.Cross(axis.Cross(at).Add(at.Mul(turn[3]))).Mul(2))
	return at.Add(shift.Vec3().Mul(turn[3]).Sub(axis.Mul(shift[3])).Add(axis.Cross(shift.Vec3())).Mul(2))
}
