package renderable

import (
	"plinth/engine/geom"
	"plinth/engine/pose"
	"plinth/engine/scene"
)

// These tell how a step's new poses move faces. Call them once the poses have been skinned, and before they are swapped.

// Changing reports whether an entity has a new pose.
func (p *Poses) Changing(slot scene.Slot) bool {
	f := p.buffers[slot]
	return f != nil && f.next.Changed
}

// Block takes an entity's new pose back, and reports whether it had one.
func (p *Poses) Block(slot scene.Slot) bool {
	changing := p.Changing(slot)
	if changing {
		p.buffers[slot].next.Changed = false
	}
	return changing
}

// Corners returns those of a posed face in its entity's space, now and in the new pose; false if it has none.
func (p *Poses) Corners(f *Face) (now, next [3]geom.Vec3, ok bool) {
	b := p.buffers[f.Slot]
	if f.Posed == 0 || !p.Changing(f.Slot) || int(f.Posed) > len(b.submeshes) || int(f.Index) >= b.submeshes[f.Posed-1].Mesh.TriangleCount() {
		return now, next, false
	}
	return cornersIn(&b.now.Meshes[f.Posed-1], int(f.Index)), cornersIn(&b.next.Meshes[f.Posed-1], int(f.Index)), true
}

func cornersIn(m *pose.SkinnedMesh, face int) (corners [3]geom.Vec3) {
	shape := m.Mesh()
	for i := range corners {
		corners[i] = m.Matrix.Point(shape.Corner(3*face + i))
	}
	return corners
}

// Sweep visits the faces of an entity with a new pose whose way there touches a box. All is in the entity's space.
func (p *Poses) Sweep(slot scene.Slot, within geom.Box, visit func(now Face, next [3]geom.Vec3)) {
	b := p.buffers[slot]
	for n := range b.submeshes {
		now, next := &b.now.Meshes[n], &b.next.Meshes[n]
		swept := now.Bounds.Mapped(&now.Matrix)
		swept.Join(next.Bounds.Mapped(&next.Matrix))
		if !swept.Touches(&within) {
			continue
		}
		for face := range b.submeshes[n].Mesh.TriangleCount() {
			from, to, way := cornersIn(now, face), cornersIn(next, face), geom.EmptyBox()
			for i := range 3 {
				way.Add(from[i])
				way.Add(to[i])
			}
			if way.Touches(&within) {
				visit(Face{from, slot, int32(n + 1), int32(face)}, to)
			}
		}
	}
}
