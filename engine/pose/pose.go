package pose

import (
	"plinth/engine/debugdraw"
	"plinth/engine/geom"
)

// Pose is one model in one pose. [Pose.Play], [Pose.Place] and [Pose.Skin] make that, in this order,
// and allocate nothing once they have run.
type Pose struct {
	Rig *Rig
	Playback
	posture  localPose
	Nodes    []geom.Affine // in the model's space
	Meshes   []SkinnedMesh // in the order of the model's
	Bounds   geom.Box      // round them, nearly exact
	DualQuat bool          // Skin keeps volume, and does not blend linearly
	// Changed is for the tasks of one step to tell each other that this is a new pose.
	Changed bool

	spare localPose
}

// New returns one that has no pose yet.
func New(r *Rig) *Pose {
	return &Pose{Rig: r, Nodes: make([]geom.Affine, len(r.order)), Meshes: make([]SkinnedMesh, len(r.submeshes))}
}

// Offsets are a designer's changes to a posture.
type Offsets interface {
	// Offset returns what is done to a joint within its own space; false for nothing.
	Offset(joint string) (geom.Affine, bool)
}

// Place sets the Nodes from the posture.
func (f *Pose) Place(offsets Offsets) {
	for _, node := range f.Rig.order {
		m := f.local(node, offsets)
		if parent := f.Rig.parents[node]; parent >= 0 {
			m = f.Nodes[parent].Mul(&m)
		}
		f.Nodes[node] = m
	}
}

func (f *Pose) local(node int, offsets Offsets) geom.Affine {
	m := f.Rig.local(&f.posture, node)
	if joint := f.Rig.joints[node]; joint >= 0 {
		if offset, ok := offsets.Offset(f.Rig.Joints[joint].Name); ok {
			return m.Mul(&offset)
		}
	}
	return m
}

// Base returns where Place would put a joint with these offsets, but without its own.
func (f *Pose) Base(joint int, offsets Offsets) geom.Affine {
	node := f.Rig.Joints[joint].Node
	m := f.Rig.local(&f.posture, node)
	for node = f.Rig.parents[node]; node >= 0; node = f.Rig.parents[node] {
		above := f.local(node, offsets)
		m = above.Mul(&m)
	}
	return m
}

// Sketch draws the skeleton of an entity whose space m maps into the world: from each joint, a wedge to each of its children.
func (f *Pose) Sketch(b *debugdraw.Buffer, m *geom.Affine, s debugdraw.Style) {
	for _, joint := range f.Rig.Joints {
		if joint.parent < 0 {
			continue
		}
		from, to := m.Point(f.Nodes[f.Rig.Joints[joint.parent].Node].Origin), m.Point(f.Nodes[joint.Node].Origin)
		along := to.Sub(from)
		if along.LenSqr() == 0 {
			continue
		}
		u, v := geom.Perpendiculars(geom.Unit(along))
		for _, side := range [4]geom.Vec3{u, v, u.Mul(-1), v.Mul(-1)} {
			waist := from.Add(along.Mul(0.15)).Add(side.Mul(0.06 * along.Len()))
			b.Line(from, waist, s)
			b.Line(waist, to, s)
		}
	}
}
